package search

import (
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A Table has the least weight from each cell to a goal, for a mover that never runs out, may turn for free and may cut a ranged move short.
type Table struct {
	merits []uint64
	// The table is complete wherever the weight plus the heuristic is within the Horizon. Elsewhere it may be too high.
	Horizon float64
	// Tally is that of a lightest route from the start.
	Tally float64
}

// Weight returns the entry for a cell.
func (t *Table) Weight(cell int) float64 { return costOf(t.merits[cell]) }

// TableFeatures are what a table supports. It leaves out what only limits a mover, and takes a cell that acts once at its best.
const TableFeatures = graph.StepFeatures | model.Resources | model.Turns | model.Ranges | model.Hexes | model.Links | model.Once | model.Staying |
	model.Giving | model.Steering | model.Sliding | model.ManyGoals | model.Avoiding | model.Blocking

// turningFeatures are those under which a table that tallies nothing counts every turn but the first.
const turningFeatures = model.Resources | model.Turns | model.Hexes | model.Staying | model.Giving | model.ManyGoals | model.Avoiding | model.Blocking

// pastStart is how many of the cheapest moves a table goes on for. Otherwise all near the start would look as good as the best route.
const pastStart = 4

// Fill searches a backward graph from some goals until it is past a start, with a heuristic that leads
// there. With no start it fills the whole table. It reports whether the meter let it finish.
func (s *Search) Fill(t *Table, p *model.Problem, g *graph.Graph, m *graph.Metric, goals model.CellSet, start int32, toStart CellHeuristic) bool {
	s.reset(p, g, nil, Pass{Heuristic: toStart, Metric: m, Dive: start != model.None})
	clear(t.merits)
	t.merits, s.store, s.tally = model.Sized(t.merits, len(p.Cells)), &s.costs, 0
	s.costs.use(t.merits)
	s.scale = newScale(m, start == model.None && len(g.Rays) == 0)
	s.setLimit(math.MaxFloat64)
	s.costs.start, s.costs.passed = start, model.Sized(s.costs.passed, len(p.Rules.Actions))
	for _, cells := range s.costs.passed {
		clear(cells[:cap(cells)])
	}
	if start != model.None && m.Tallied == (graph.Prices{}) && len(g.Rays) == 0 && p.Features().Within(turningFeatures) && p.Rules.TurnCost > 0 {
		s.store = &s.pareto
		s.pareto.beginTable(goals)
	} else {
		s.costs.beginAt(goals)
	}
	model.Finish(p, s)
	t.Horizon, t.Tally, s.costs.best = s.limit, float64(s.tally), nil
	return p.Err == nil
}

// beginTable leaves the resources out.
func (f *paretoStore) beginTable(goals model.CellSet) {
	f.fit(f.p, 0)
	f.relaxed, f.tabled = false, true
	f.held = model.State{Course: model.Course{Heading: model.NoHeading}}
	f.beginAt(goals)
}

// enter gives each cell of the table the least cost of its labels.
func (f *paretoStore) enter(batch []label) {
	for i := range batch {
		merit := &f.costs.best[batch[i].cell]
		*merit = max(*merit, meritOf(batch[i].cost))
	}
}

func (c *costStore) findStart(batch []label) {
	for i := range batch {
		if l := &batch[i]; l.cell == c.start && l.cost <= costOf(c.best[l.cell]) {
			c.tally = math.Float32frombits(l.state)
			c.setLimit(l.cost + pastStart*c.Metric.Cheapest)
		}
	}
}

// A ranged move is followed back to the first cell that it could start from. The label there counts the hops as its node, and
// carries the rest of the move, which is mostly beaten by its turn: it ends where landing is as light as passing over.

func (c *costStore) resumeRays(batch []label) {
	for i := range batch {
		l := &batch[i]
		rest := *l
		rest.action = max(l.action, ^l.action)
		if l.action < 0 {
			l.cost = math.MaxFloat64 // it is not its cell's best
		}
		hop := &c.Metric.Hops[rest.action]
		if rest.node <= 0 || hop.Most <= 1 || c.isTakenOver(int(rest.cell), rest.cost, rest.action) {
			continue
		}
		// Where only its spending limits a move, the count starts afresh, so the first to pass a cell does for all.
		if c.p.Rules.Actions[rest.action].MaxHops >= max(c.p.Width, c.p.Height) {
			c.passed[rest.action].Fit(len(c.best))
			rest.node = 1
			if !c.passed[rest.action].Add(int(rest.cell)) {
				continue
			}
		}
		c.followRay(rest, &hop.Arc)
	}
}

func (c *costStore) beginRays(batch []label, action int32) {
	landings, offset := &c.Metric.Arcs[action], c.p.Index(c.p.Rules.Actions[action].Direction)
	isSquare := c.p.Rules.Layout == model.Square
	for i := range batch {
		l := &batch[i]
		first, next := &landings[c.p.Cells[l.cell]], int(l.cell)-offset
		if first.Weight < math.Inf(1) && (!isSquare || uint(next) < uint(len(c.best)) && !c.isTakenOver(next, l.cost+first.Weight, action)) {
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
	for at := p.Point(int(l.cell)); int(l.node) < hop.Most; arc = &hop.Arc {
		next, allowed := c.graph.Hop(a, at, int(l.node))
		if !allowed {
			return
		}
		at = next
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
