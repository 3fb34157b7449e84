package search

import (
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A Table has the least weight from each cell to a goal, for a mover that never runs out, turns for free and may cut a ranged move short.
type Table struct {
	merits []uint64
	// The table is complete wherever the weight plus the heuristic is within the Horizon. Elsewhere it may be too high.
	Horizon float64
	// Tally is that of a lightest route from the start.
	Tally float64
}

// Weight returns the entry for a cell.
func (t *Table) Weight(cell int) float64 { return costOf(t.merits[cell]) }

// TableFeatures are what a table supports.
const TableFeatures = model.Resources | model.Turns | model.Ranges | model.ManyGoals | model.Avoiding

// pastStart is how many of the cheapest moves a table goes on for. Otherwise all near the start would look as good as the best route.
const pastStart = 4

// Fill searches a backward graph from the goals, with a heuristic that leads to the start. It reports whether the meter let it finish.
func (s *Search) Fill(t *Table, p *model.Problem, g *graph.Graph, m *graph.Metric, toStart CellHeuristic) bool {
	s.reset(p, g, nil, Pass{Heuristic: toStart, Metric: m, Dive: true})
	clear(t.merits)
	t.merits, s.store = model.Sized(t.merits, len(p.Cells)), &s.costs
	s.costs.use(t.merits)
	s.scale = newScale(m, false)
	s.setLimit(math.MaxFloat64)
	for _, goal := range p.Goals {
		s.costs.offer(label{cell: goal})
	}
	s.costs.flush()
	for s.Advance(1<<12) == model.GaveUp && p.Err == nil {
	}
	t.Horizon, t.Tally, s.costs.best = s.limit, float64(s.tally), nil
	return p.Err == nil
}

func (c *costStore) reachStart(l *label) {
	c.tally = math.Float32frombits(l.state)
	c.setLimit(l.cost + pastStart*c.Metric.Cheapest)
}

// A ranged move is followed back to the first cell that it could start from. The label there counts the hops as its node, and
// carries the rest of the move, which is mostly beaten by its turn: it ends where landing is as light as passing over.

func (c *costStore) resumeRays(batch []label) {
	for i := range batch {
		if l := &batch[i]; l.node > 0 {
			rest := *l
			rest.action = max(l.action, ^l.action)
			if hop := &c.Metric.Hops[rest.action]; hop.Most > 1 && !c.isTakenOver(int(l.cell), l.cost, rest.action) {
				c.followRay(rest, &hop.Arc)
			}
			if l.action < 0 {
				l.cost = math.MaxFloat64 // it is not its cell's best
			}
		}
	}
}

func (c *costStore) beginRays(batch []label, action int32) {
	landings, offset := &c.Metric.Arcs[action], c.p.Index(c.p.Rules.Actions[action].Direction)
	for i := range batch {
		l := &batch[i]
		first, next := &landings[c.p.Cells[l.cell]], int(l.cell)-offset
		if uint(next) < uint(len(c.best)) && first.Weight < math.Inf(1) && !c.isTakenOver(next, l.cost+first.Weight, action) {
			c.followRay(label{cost: l.cost, cell: l.cell, arrival: arrival{action, l.state}}, first)
		}
	}
}

func (c *costStore) isTakenOver(cell int, weight float64, action int32) bool {
	return costOf(c.best[cell])+c.Metric.Arcs[action][c.p.Cells[cell]].Weight <= weight+c.Metric.Hops[action].Weight && !c.p.Avoid.Has(cell)
}

// followRay takes a label on by a hop of some weight, and by more until the move could start.
func (c *costStore) followRay(l label, arc *graph.Arc) {
	p, a, hop := c.p, &c.p.Rules.Actions[l.action], &c.Metric.Hops[l.action]
	for at, allowed := p.Point(int(l.cell)), true; int(l.node) < hop.Most; arc = &hop.Arc {
		at, allowed = c.graph.Hop(a, at, int(l.node))
		if !allowed {
			return
		}
		l.cost, l.cell, l.node, l.state, p.Work = l.cost+arc.Weight, int32(p.Index(at)), l.node+1, tallied(l.state, arc), p.Work+1
		if c.graph.Ends(a, p.Cells[l.cell]) {
			if hop.Most == 1 {
				c.offer(l)
			} else if !c.isTakenOver(int(l.cell), l.cost, l.action) {
				if meritOf(l.cost) <= c.best[l.cell]+c.rounding {
					l.action = ^l.action
				}
				c.add(l)
			}
			return
		}
	}
}
