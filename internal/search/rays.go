package search

import "github.com/overland/overland/internal/model"

// mostHopsAtOnce keeps one move along a very long map from passing the meter by.
const mostHopsAtOnce = 64

// splitFeatures are those under which the rest of a ranged move is as good as a move of its own, from a cell that it passes over.
const splitFeatures = model.Resources | model.Turns | model.Ranges | model.CostLayers | model.SpendLayers | model.Hexes | model.Links | model.Once |
	model.Staying | model.Giving | model.NoGoal | model.ManyGoals | model.Avoiding | model.Blocking | model.Stopping | model.Backward

func (f *paretoStore) resumeRay(l *label) {
	p, origin := f.p, f.tree.Nodes.At(l.node).Cell
	f.hold(l)
	way := p.Rules.Layout.Way(p.Point(int(origin)), p.Point(int(l.cell)))
	if f.graph.Backward {
		way = way.Mul(-1)
	}
	f.followRay(l, ^l.action, origin, model.Hops(p.Rules.Actions[^l.action].Direction, way))
}

// followRay offers the landings of a ranged move by the label in hand, which may have made some hops of it from an
// origin. It is partial expansion: where going on would raise the total, the rest of the move waits in the queue.
func (f *paretoStore) followRay(from *label, action, origin int32, resumed int) {
	p, a, at := f.p, &f.p.Rules.Actions[action], f.p.Point(int(from.cell))
	least, most := f.hopRange(a, origin)
	turn, climb := p.Rules.Turn(f.held.Heading, a.Heading), 0.0
	for hops, maySplit := resumed, f.splits; hops < most; {
		cell := p.Index(at)
		if hops > 0 && maySplit {
			total, cost := 0.0, from.cost+turn+float64(a.CostPerCell*float64(hops))
			if f.couldPause(a, origin, cell) {
				f.passOver(a, hops)
				if f.isTakenOver(cell, cost) {
					most, maySplit = min(most, hops+a.MinHops-1), false
					continue
				}
				if hops > resumed {
					total = cost + f.estimate(at)
				}
			}
			if f.scale.key(total) > f.queue.current || hops-resumed >= mostHopsAtOnce {
				if total <= f.limit {
					f.push(total, label{cost: from.cost, cell: int32(cell), node: from.node, arrival: arrival{^action, from.state}})
				}
				return
			}
		}
		next, allowed := f.graph.Hop(a, at, hops)
		if !allowed {
			return
		}
		at, hops, climb, p.Work = next, hops+1, climb+f.graph.Climb(cell, p.Index(next)), p.Work+1
		if hops < least || !f.graph.Ends(a, p.TerrainAt(at)) || a.Slide && !f.graph.Backward && p.SlidesOn(a, at, hops) {
			continue
		}
		if !f.take(from, action, hops, origin, int32(p.Index(at)), climb) && f.graph.Backward {
			return // a longer move to the same landing spends no less
		}
	}
}

func (f *paretoStore) hopRange(a *model.Action, origin int32) (least, most int) {
	least, most = a.MinHops, f.Metric.MostHops(a)
	if !f.graph.Backward {
		most = min(most, a.MostHops(f.held.Left[:f.resources]))
	} else if a.Slide && f.p.SlidesOn(a, f.p.Point(int(origin)), 1) {
		least = a.MaxHops
	}
	if run := int(f.p.Rules.MostRun); run > 0 {
		most = min(most, run)
	}
	return least, most
}

// couldPause reports whether a label at a cell that a move passes over could make the rest of it. Backwards, that label
// is the landing, so it must land on the same, and win nothing that would cover a part of the way.
func (f *paretoStore) couldPause(a *model.Action, origin int32, cell int) bool {
	p, terrain := f.p, f.p.Cells[cell]
	if !f.graph.Backward {
		return a.From[terrain] && p.Rules.Landable[terrain]
	}
	onto := &p.Rules.Terrains[terrain]
	return terrain == p.Cells[origin] && !onto.Gives && p.Rules.Features&model.Giving == 0 && onto.CostLayer == 0 && onto.SpendLayers == nil && !p.Avoid.Has(cell)
}

// passOver makes the next state that of a move under way.
func (f *paretoStore) passOver(a *model.Action, hops int) {
	f.next.Course, f.next.Used = f.held.Course, f.held.Used
	f.next.Heading = f.p.Rules.Remembered(a.Heading)
	for r, level := range f.held.Left[:f.resources] {
		f.next.Left[r] = level - a.SpendPerCell[r]*int32(hops)
	}
	f.roundUp()
}

// isTakenOver reports whether a label at a cell could make the rest of the move in the next state, as
// cheaply and with as much left. Needs are checked against what was held before the move.
func (f *paretoStore) isTakenOver(cell int, cost float64) bool {
	enough := &f.scratch
	enough.Course, enough.Used = f.next.Course, f.next.Used
	for r := range f.p.Rules.Resources {
		enough.Left[r] = max(f.next.Left[r], min(f.held.Left[r], f.p.Rules.Resources[r].MostNeed))
	}
	for id := *f.head(int32(cell), enough.Made); id != 0; id = f.entry(id).next {
		if rival := f.entry(id); rival.level >= enough.Left[0] && rival.cost <= cost && (!f.detailed || f.beats(id, enough, cost)) {
			return true
		}
	}
	return false
}
