package search

import (
	"math"
	"math/bits"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A costStore is for a mover whose state is its cell alone. It keeps the least cost offered to each cell, and takes a cell
// again if that falls, so it is right whatever the order of labels. A label's state holds the tally of its route.
type costStore struct {
	*Search
	// best is merits, or the table that a backward search fills.
	best, merits []uint64
	// rounding is the gain in merit that is too small to be real.
	rounding uint64
	// start is the cell that a table leads from, or none.
	start int32
	// passed has, for each action, the cells from which a move of it has been followed on.
	passed []model.CellBits
	// parent is the label in hand.
	parent    *label
	columns   columns
	cells     [mostFound]int32
	estimates [mostFound]float64
}

// A merit is a cost in a form that is higher for less, and 0 for infinity, so that a cleared table is an empty one.
func meritOf(cost float64) uint64 { return infiniteBits - math.Float64bits(cost) }

func costOf(merit uint64) float64 { return math.Float64frombits(infiniteBits - merit) }

const infiniteBits = 0x7ff << 52

func (c *costStore) begin() {
	c.merits = model.Sized(c.merits, len(c.p.Cells))
	c.use(c.merits)
	if !c.graph.Backward {
		c.offer(label{cell: int32(c.p.Index(c.p.Start.At)), node: model.None})
	}
	c.beginAt(c.p.Origins)
}

func (c *costStore) beginAt(cells model.CellSet) {
	for _, cell := range cells {
		c.offer(label{cell: cell, node: model.None})
	}
	c.flush()
}

func (c *costStore) use(table []uint64) {
	c.best, c.rounding = table, uint64(model.One(!c.Metric.SumsExactly()))<<8
}

func (c *costStore) mayEnd(*label) bool { return true }

func (c *costStore) outdoes(earlier, later *label) bool { return earlier.cost <= later.cost }

func (c *costStore) follow(from *label, action, cell int32) {
	start, end := c.graph.Forwards(int(from.cell), int(cell))
	arc := c.Metric.Exact(c.p, action, start, end)
	if cost := from.cost + arc.Weight; meritOf(cost) > c.best[cell]+c.rounding {
		c.add(label{cost: cost, cell: cell, node: from.node, arrival: arrival{action, tallied(from.state, &arc)}})
	}
}

func (c *costStore) settle(batch []label) []label {
	if len(c.graph.Rays) > 0 && c.tree == nil {
		c.resumeRays(batch)
		c.flush()
	}
	kept, best := 0, c.best
	for i := range batch {
		isBest := meritOf(batch[i].cost) == best[batch[i].cell]
		batch[kept] = batch[i]
		kept += model.One(isBest)
	}
	c.touched += kept
	return batch[:kept]
}

func (c *costStore) expand(batch []label) {
	if c.Expander == nil {
		for steps := c.columns.fill(batch, c.graph, c.p.Cells); steps != 0; steps &= steps - 1 {
			c.relax(batch, bits.TrailingZeros16(steps))
		}
		c.flush()
	}
	for i := 0; i < len(batch) && c.Expander != nil; i++ {
		c.parent = &batch[i]
		c.Expander.Expand(int(c.parent.cell), c.parent.action, c.parent.cost)
	}
	for i := 0; i < len(batch) && len(c.graph.Links) > 0; i++ {
		c.followLinks(&batch[i], 0)
	}
	for _, action := range c.graph.Rays {
		if c.tree == nil {
			c.beginRays(batch, action)
		} else {
			c.relaxUnmasked(batch, action)
		}
	}
	c.flush()
}

// relaxUnmasked is for a step that has no bit in the masks. Only a table has rays of more hops.
func (c *costStore) relaxUnmasked(batch []label, action int32) {
	a := &c.p.Rules.Actions[action]
	for i := range batch {
		if to, allowed := c.graph.Hop(a, c.p.Point(int(batch[i].cell)), 0); allowed && c.graph.Ends(a, c.p.TerrainAt(to)) {
			c.follow(&batch[i], action, int32(c.p.Index(to)))
		}
	}
}

// columns hold a batch field by field, which lets the loop that takes most of the time keep to registers.
type columns struct {
	cells            [256]int32
	costs            [256]float64
	masks            [256]uint16
	terrains, better [256]uint8
}

// fill returns the steps that any label may take.
func (t *columns) fill(batch []label, g *graph.Graph, terrain []uint8) (steps uint16) {
	for i := range batch {
		l := &batch[i]
		mask := g.Mask(l.cell)
		t.cells[uint8(i)], t.costs[uint8(i)], t.masks[uint8(i)], t.terrains[uint8(i)], steps = l.cell, l.cost, mask, terrain[l.cell], steps|mask
	}
	return steps
}

// listBetter lists the labels whose step forwards would lower a cost, if the map allows it. It takes no branch on that.
func (t *columns) listBetter(labels int, best []uint64, terrain []uint8, arcs *[model.MaxTerrains]graph.Arc, offset int) (count int) {
	terrain, _ = terrain[:len(best)], arcs[0]
	for i, from := range t.cells[:labels] {
		if to := uint(int(from) + offset); to < uint(len(best)) {
			t.better[uint8(count)] = uint8(i)
			count += model.One(meritOf(t.costs[i]+arcs[terrain[to]].Weight) > best[to])
		}
	}
	return count
}

// listBetterBack is the same for a step backwards, whose weight is that of the label's own terrain.
func (t *columns) listBetterBack(labels int, best []uint64, bit uint16, arcs *[model.MaxTerrains]graph.Arc, offset int) (count int) {
	for i, from := range t.cells[:labels] {
		if to := uint(int(from) + offset); to < uint(len(best)) {
			t.better[uint8(count)] = uint8(i)
			count += model.One(meritOf(t.costs[i]+arcs[t.terrains[i]].Weight) > best[to]) & model.One(t.masks[i]&bit != 0)
		}
	}
	return count
}

// relax takes one step from each label where that lowers a cost.
func (c *costStore) relax(batch []label, bit int) {
	t, step, offered := &c.columns, &c.graph.Steps[bit], uint(c.offered)
	arcs, terrain, mask, count := &c.Metric.Arcs[step.Action], c.p.Cells, uint16(1)<<bit, 0
	if c.graph.Backward {
		count = t.listBetterBack(len(batch), c.best, mask, arcs, int(step.Offset))
	} else {
		count = t.listBetter(len(batch), c.best, terrain, arcs, int(step.Offset))
	}
	if c.p.Rules.Features&graph.StepFeatures != 0 {
		c.relaxExactly(batch, t.better[:count], step, mask)
		return
	}
	for _, i := range t.better[:count] {
		from := &batch[i]
		cell, arc := from.cell+step.Offset, &arcs[terrain[from.cell+step.Landing]]
		if cost := from.cost + arc.Weight; t.masks[i]&mask != 0 && meritOf(cost) > c.best[cell]+c.rounding {
			l := &c.found[offered%mostFound]
			l.cost, l.cell, l.node, l.action, l.state = cost, cell, from.node, step.Action, tallied(from.state, arc)
			c.best[cell], c.cells[offered%mostFound], offered = meritOf(cost), cell, offered+1
		}
	}
	c.offered = int(offered)
}

// relaxExactly is for steps whose arcs are only lower bounds.
func (c *costStore) relaxExactly(batch []label, better []uint8, step *graph.Step, mask uint16) {
	for _, i := range better {
		if from := &batch[i]; c.columns.masks[i]&mask != 0 {
			c.follow(from, step.Action, from.cell+step.Offset)
		}
	}
}

func tallied(state uint32, arc *graph.Arc) uint32 {
	return math.Float32bits(math.Float32frombits(state) + arc.Tally)
}

// Offer is how an expander names a successor: the cell, the action in whose direction it lies, and its cost from the start.
func (s *Search) Offer(cell int, action int32, cost float64) {
	s.costs.offer(label{cost: cost, cell: int32(cell), node: s.costs.parent.node, arrival: arrival{action: action}})
}

func (c *costStore) offer(l label) {
	if meritOf(l.cost) > c.best[l.cell]+c.rounding {
		c.add(l)
	}
}

func (c *costStore) add(l label) {
	c.best[l.cell], c.found[c.offered], c.cells[c.offered] = max(c.best[l.cell], meritOf(l.cost)), l, l.cell
	c.offered++
	if c.offered == mostFound {
		c.flush()
	}
}

// flush queues the labels found.
func (c *costStore) flush() {
	if c.offered == 0 {
		return
	}
	found, estimates := c.found[:c.offered], c.estimates[:c.offered]
	c.written.Add(c.cells[:len(found)], len(c.best))
	c.Heuristic.(CellHeuristic).EstimateAll(c.cells[:len(found)], estimates)
	scale, limit, current := c.scale, c.limit, c.queue.current
	for i, estimate := range estimates {
		if total := found[i].cost + estimate; total <= limit {
			found[i].key = max(scale.key(total), current)
		} else {
			found[i].key = math.MaxUint64
		}
	}
	c.offered = 0
	c.queue.push(found)
}
