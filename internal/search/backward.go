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
	s.reset(p, g, nil, Pass{Heuristic: toStart, Metric: m})
	clear(t.merits)
	t.merits, s.store, s.limit = model.Sized(t.merits, len(p.Cells)), &s.costs, math.MaxFloat64
	s.costs.use(t.merits)
	s.queue.begin(m, false)
	for _, goal := range p.Goals {
		s.costs.offer(Label{Cell: goal})
	}
	s.costs.flush()
	for s.Advance(1<<12) == model.GaveUp && p.Err == nil {
	}
	s.queue.drain(func([]Label) {})
	t.Horizon, t.Tally, s.costs.best = s.limit, float64(s.costs.tally), nil
	return p.Err == nil
}

func (c *costStore) reachStart(l *Label) {
	c.tally, c.limit = math.Float32frombits(l.state), l.Cost+pastStart*c.Metric.Cheapest
}

// resumeRays goes on with the ranged moves in a batch, whose nodes count their hops, and returns the other labels.
func (c *costStore) resumeRays(batch []Label) []Label {
	kept := batch[:0]
	for _, l := range batch {
		if l.Action < 0 {
			c.followRay(l, ^l.Action, int(l.node))
		} else {
			kept = append(kept, l)
		}
	}
	c.flush()
	return kept
}

// followRay goes back along an action that has been followed for some hops to a label's cell. It stops where landing
// is as light as passing over. Where going on would raise the total, the rest waits in the queue, and is mostly beaten there.
func (c *costStore) followRay(l Label, action int32, hops int) {
	p, a, hop := c.p, &c.p.Rules.Actions[action], &c.Metric.Hops[action]
	landing := func(cell int) *graph.Arc { return &c.Metric.Arcs[int(p.Cells[cell])*len(p.Rules.Actions)+int(action)] }
	at, now := p.Point(int(l.Cell)), l.Total
	first := landing(p.Index(at.Add(a.Direction.Mul(hops))))
	for most, arc, resumed := c.Metric.MostHops(a), first, hops; hops < most && first.Weight < math.Inf(1); hops++ {
		if cell := int(l.Cell); hops > 0 {
			if arc = hop; costOf(c.best[cell])+landing(cell).Weight <= l.Cost+hop.Weight && !p.Avoid.Has(cell) {
				return
			}
			if l.Total = l.Cost - first.Weight + hop.Weight + c.Heuristic.Estimate(at, nil); l.Total > now && hops > resumed {
				l.Action, l.node = ^action, int32(hops)
				c.queue.push([]Label{l})
				return
			}
		}
		var allowed bool
		if at, allowed = c.graph.Hop(a, at, hops); !allowed {
			return
		}
		p.Work++
		if l = (Label{Cost: l.Cost + arc.Weight, Cell: int32(p.Index(at)), state: tallied(l.state, arc)}); c.graph.Ends(a, p.Cells[l.Cell]) {
			c.offer(l)
		}
	}
}
