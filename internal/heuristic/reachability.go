package heuristic

import (
	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// ReachabilityFeatures are what a [Reachability] supports.
const ReachabilityFeatures = search.TableFeatures&^model.Links | model.Stopping

// A Reachability finds the cells from which a goal might be reached, whatever is spent on the way. If they
// run out before it comes to the start there is no route, so a goal in a locked room costs that room and not the map.
type Reachability struct {
	seen model.CellBits
	// The cells before grown have had their predecessors added.
	cells model.List[int32]
	grown int32
	// moves is how many it may still try.
	moves int64
}

// Reset forgets all cells.
func (r *Reachability) Reset() {
	for i := range r.cells.Len() {
		r.seen.Remove(int(*r.cells.At(i)))
	}
	r.cells.Reset()
	r.grown, r.moves = 0, 0
}

// RulesOut goes on backwards for about some moves, and reports whether it has shown that there is no route.
func (r *Reachability) RulesOut(p *model.Problem, g *graph.Graph, m *graph.Metric, moves int64) bool {
	if r.cells.Len() == 0 {
		g.Sync(p)
		r.seen.Fit(len(p.Cells))
		for _, goal := range p.Goals {
			r.add(int(goal))
		}
	}
	start := p.Index(p.Start.At)
	for r.moves += moves; r.moves > 0 && r.grown < r.cells.Len() && !r.seen.Has(start); r.grown++ {
		cell := int(*r.cells.At(r.grown))
		for i := 0; i < len(p.Rules.Actions) && !p.Avoid.Has(cell); i++ {
			a, at, allowed := &p.Rules.Actions[i], p.Point(cell), true
			for hops, most := 0, m.MostHops(a); hops < most && allowed; hops, r.moves = hops+1, r.moves-1 {
				at, allowed = g.Hop(a, at, hops)
				if allowed && hops+1 >= a.MinHops && g.Ends(a, p.TerrainAt(at)) {
					r.add(p.Index(at))
				}
			}
		}
	}
	return p.Charge(0, model.ByReachability, r.cells.Bytes()) == nil && r.grown == r.cells.Len() && !r.seen.Has(start)
}

func (r *Reachability) add(cell int) {
	if r.seen.Add(cell) {
		r.cells.Add(int32(cell))
	}
}
