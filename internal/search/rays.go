package search

import "github.com/overland/overland/internal/model"

// mostHopsAtOnce keeps one move along a very long map from passing the meter by.
const mostHopsAtOnce = 64

// followRay offers the landings of a ranged move, from a label or from where one under way has got to. It is
// partial expansion: where going on would raise the total, the rest of the move waits in the queue.
func (f *paretoStore) followRay(from *Label, action int32) {
	p, a, held := f.p, &f.p.Rules.Actions[action], f.left(from.state)
	at, hops := p.Point(int(from.Cell)), 0
	if from.Action < 0 {
		hops = int(from.Cell-f.tree.Nodes.At(from.node).Cell) / p.Index(a.Direction)
	}
	turned := from.Cost + f.turn(f.entry(from.state).action, action)
	for most, resumed, mayWait := a.MostHops(held), hops, true; hops < most; {
		if hops > 0 && mayWait {
			total, cost := from.Total, turned+float64(a.CostPerCell*float64(hops))
			if left, cell := f.leftAfter(a, held, hops), p.Index(at); a.From[p.Cells[cell]] && p.Rules.Landable[p.Cells[cell]] {
				if f.isTakenOver(cell, action, cost, left, held) {
					most, mayWait = min(most, hops+a.MinHops-1), false
					continue
				}
				if hops > resumed {
					total = cost + f.Heuristic.Estimate(at, left)
				}
			}
			if f.queue.key(total) > f.queue.current || hops-resumed >= mostHopsAtOnce {
				if total <= f.limit {
					f.queue.push([]Label{{from.Cost, total, int32(p.Index(at)), ^action, from.node, from.state}})
				}
				return
			}
		}
		var allowed bool
		if at, allowed = f.graph.Hop(a, at, hops); !allowed {
			return
		}
		if hops, p.Work = hops+1, p.Work+1; hops >= a.MinHops && a.Onto[p.TerrainAt(at)] {
			f.land(from, held, action, at, hops)
		}
	}
}

func (f *paretoStore) leftAfter(a *model.Action, held []int32, hops int) []int32 {
	left := f.scratch[:len(held)]
	for r, level := range held {
		left[r] = level - a.SpendPerCell[r]*int32(hops)
	}
	f.roundUp(left, held)
	return left
}

// isTakenOver reports whether a label at a cell that a move passes over could make the rest of the move
// itself, as cheaply and with as much left. Needs are checked against what was held before the move.
func (f *paretoStore) isTakenOver(cell int, action int32, cost float64, left, held []int32) bool {
	enough := f.enough[:len(left)]
	for r, level := range left {
		enough[r] = max(level, min(held[r], f.p.Rules.Resources[r].MostNeed))
	}
	for id := f.marks[cell]; id != 0; id = f.entry(id).next {
		if rival := f.entry(id); rival.cost+f.turn(rival.action, action) <= cost && model.Covers(f.left(id), enough) {
			return true
		}
	}
	return false
}
