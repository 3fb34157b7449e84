package search

import "github.com/overland/overland/internal/model"

// mostHopsAtOnce keeps one move along a very long map from passing the meter by.
const mostHopsAtOnce = 64

// followRay offers the landings of a ranged move by the label in hand, which may have made some hops of it. It is
// partial expansion: where going on would raise the total, the rest of the move waits in the queue.
func (f *paretoStore) followRay(from *label, heading, action int32, resumed int) {
	p, a, turn := f.p, &f.p.Rules.Actions[action], f.turn(heading, action)
	at, held := p.Point(int(from.cell)), f.held[:f.resources]
	for hops, most, mayWait := resumed, a.MostHops(held), true; hops < most; {
		if cell := p.Index(at); hops > 0 && mayWait {
			total, cost := 0.0, from.cost+turn+float64(a.CostPerCell*float64(hops))
			if terrain := p.Cells[cell]; a.From[terrain] && p.Rules.Landable[terrain] {
				for r, level := range held {
					f.left[r] = level - a.SpendPerCell[r]*int32(hops)
				}
				f.roundUp()
				if f.isTakenOver(cell, action, cost) {
					most, mayWait = min(most, hops+a.MinHops-1), false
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
		var allowed bool
		at, allowed = f.graph.Hop(a, at, hops)
		if !allowed {
			return
		}
		hops, p.Work, f.left = hops+1, p.Work+1, f.held
		terrain := p.TerrainAt(at)
		if onto := &p.Rules.Terrains[terrain]; hops >= a.MinHops && a.Onto[terrain] && a.Pay(onto, hops, f.left[:f.resources], &f.Metric.Top) {
			f.offer(from.node, action, int32(p.Index(at)), model.Sum(from.cost, model.Sum(a.Price(onto, hops), turn)))
		}
	}
}

// isTakenOver reports whether a label at a cell that a move passes over could make the rest of the move
// itself, as cheaply and with as much left. Needs are checked against what was held before the move.
func (f *paretoStore) isTakenOver(cell int, action int32, cost float64) bool {
	enough := f.left
	for r := range f.p.Rules.Resources {
		enough[r] = max(enough[r], min(f.held[r], f.p.Rules.Resources[r].MostNeed))
	}
	for id := f.heads[cell]; id != 0; id = f.entry(id).next {
		if rival := f.entry(id); rival.level >= enough[0] && rival.cost <= cost && (!f.detailed || f.beats(id, action, cost, &enough)) {
			return true
		}
	}
	return false
}
