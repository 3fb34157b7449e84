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
func (s *Search) Fill(t *Table, p *model.Problem, g *graph.Graph, m *graph.Metric, toStart Heuristic) bool {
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
	s.Dump("table") //DBG
	t.Horizon, t.Tally, s.costs.best = s.limit, float64(s.tally), nil
	return p.Err == nil
}

func (c *costStore) reachStart(l *label) {
	c.tally = math.Float32frombits(l.state)
	c.setLimit(l.cost + pastStart*c.Metric.Cheapest)
}

// resumeRays goes on with the ranged moves in a batch, whose nodes count their hops, and returns the other labels.
func (c *costStore) resumeRays(batch []label) []label {
	kept := batch[:0]
	for _, l := range batch {
		if l.action < 0 {
			c.followRay(&l, ^l.action, int(l.node))
		} else {
			kept = append(kept, l)
		}
	}
	c.flush()
	return kept
}

// followRay goes back along an action that lands on a label's cell, of which some hops have been followed. It stops where landing is
// as light as passing over. At each cell that it could start from, the rest waits for its turn, and is mostly beaten by then.
func (c *costStore) followRay(l *label, action int32, resumed int) {
	p, a, hop, landings := c.p, &c.p.Rules.Actions[action], &c.Metric.Hops[action], &c.Metric.Arcs[action]
	first, offset := &landings[p.Cells[l.cell]], p.Index(a.Direction)
	weight := func(hops int) float64 { return l.cost + first.Weight + float64(hop.Weight*float64(hops-1)) }
	isTakenOver := func(hops int) bool {
		cell := int(l.cell) - hops*offset
		return uint(cell) >= uint(len(c.best)) || costOf(c.best[cell])+landings[p.Cells[cell]].Weight <= weight(hops+1) && !p.Avoid.Has(cell)
	}
	if math.IsInf(first.Weight, 1) || isTakenOver(max(resumed, 1)) {
		return
	}
	for at, hops := p.Point(int(l.cell)-resumed*offset), resumed; hops < hop.Most; {
		var allowed bool
		if at, allowed = c.graph.Hop(a, at, hops); !allowed {
			return
		}
		hops, p.Work = hops+1, p.Work+1
		if !c.graph.Ends(a, p.TerrainAt(at)) {
			continue
		}
		if isTakenOver(hops) {
			return
		}
		c.offer(label{cost: weight(hops), cell: int32(p.Index(at)), arrival: arrival{state: tallied(tallied(l.state, first, 1), &hop.Arc, float32(hops-1))}})
		if hops < hop.Most {
			key := max(c.scale.key(weight(hops)+c.Heuristic.Estimate(at, nil)), c.queue.current)
			c.queue.push([]label{{key, l.cost, l.cell, int32(hops), arrival{^action, l.state}}})
		}
		return
	}
}
