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
	// parent is the label in hand.
	parent    *label
	columns   columns
	cells     [mostFound]int32
	estimates [mostFound]float64
	// tally is that of the route from the start, after a backward search.
	tally float32
}

// A merit is a cost in a form that is higher for less, and 0 for infinity, so that a cleared table is an empty one.
func meritOf(cost float64) uint64 { return infiniteBits - math.Float64bits(cost) }

func costOf(merit uint64) float64 { return math.Float64frombits(infiniteBits - merit) }

const infiniteBits = 0x7ff << 52

func (c *costStore) begin() {
	c.merits = model.Sized(c.merits, len(c.p.Cells))
	c.use(c.merits)
	c.offer(label{cell: int32(c.p.Index(c.p.Start.At)), node: model.None})
	c.flush()
}

func (c *costStore) use(table []uint64) {
	c.best, c.rounding = table, uint64(one(!c.Metric.SumsExactly()))<<8
}

func (c *costStore) keepsReserve(*label) bool { return true }

func (c *costStore) settle(batch []label) []label {
	if len(c.graph.Rays) > 0 {
		batch = c.resumeRays(batch)
	}
	kept, best := 0, c.best
	for i := range batch {
		isBest := meritOf(batch[i].cost) == best[batch[i].cell]
		batch[kept] = batch[i]
		kept += one(isBest)
	}
	c.touched += kept
	return batch[:kept]
}

func (c *costStore) expand(batch []label) {
	if c.Expander == nil {
		for steps := c.columns.fill(batch, c.graph); steps != 0; steps &= steps - 1 {
			c.relax(batch, bits.TrailingZeros16(steps))
		}
		c.flush()
	}
	for i := 0; i < len(batch) && (c.Expander != nil || len(c.graph.Rays) > 0); i++ {
		if c.parent = &batch[i]; c.Expander != nil {
			c.Expander.Expand(int(c.parent.cell), c.parent.action, c.parent.cost)
		}
		for _, action := range c.graph.Rays {
			c.followRay(c.parent, action, 0)
		}
	}
	c.flush()
}

// columns hold a batch field by field, which is what lets the loop that takes most of the time keep to registers.
type columns struct {
	cells  [mostBatch]int32
	costs  [mostBatch]float64
	masks  [mostBatch]uint16
	better [mostBatch]uint8
}

// fill returns the steps that any label may take.
func (t *columns) fill(batch []label, g *graph.Graph) (steps uint16) {
	for i := range batch {
		l := &batch[i]
		mask := g.Mask(l.cell)
		t.cells[uint8(i)], t.costs[uint8(i)], t.masks[uint8(i)], steps = l.cell, l.cost, mask, steps|mask
	}
	return steps
}

// listBetter lists the labels whose step would lower a cost, if the map allows it. It takes no branch on that.
func (t *columns) listBetter(labels int, best []uint64, terrain []uint8, arcs *[model.MaxTerrains]graph.Arc, offset, landing int) (count int) {
	terrain = terrain[:len(best)]
	for i, from := range t.cells[:labels] {
		if cell := int(from) + offset; uint(cell) < uint(len(best)) {
			t.better[uint8(count)] = uint8(i)
			count += one(meritOf(t.costs[i]+arcs[terrain[int(from)+landing]].Weight) > best[cell])
		}
	}
	return count
}

// relax takes one step from each label where that lowers a cost.
func (c *costStore) relax(batch []label, bit int) {
	step, t, mask := c.graph.Steps[bit], &c.columns, uint16(1)<<bit
	arcs, terrain, offered := &c.Metric.Arcs[step.Action], c.p.Cells, c.offered
	for _, i := range t.better[:t.listBetter(len(batch), c.best, terrain, arcs, int(step.Offset), int(step.Landing))] {
		if t.masks[i]&mask == 0 {
			continue
		}
		from := &batch[i]
		arc := &arcs[terrain[from.cell+step.Landing]]
		if cost, best := from.cost+arc.Weight, &c.best[from.cell+step.Offset]; meritOf(cost) > *best+c.rounding {
			l := &c.found[uint(offered)%mostFound]
			l.cost, l.cell, l.node, l.action, l.state = cost, from.cell+step.Offset, from.node, step.Action, tallied(from.state, arc, 1)
			*best, offered = meritOf(cost), offered+1
		}
	}
	c.offered = offered
}

func tallied(state uint32, arc *graph.Arc, times float32) uint32 {
	return math.Float32bits(math.Float32frombits(state) + float32(arc.Tally*times))
}

// Offer is how an expander names a successor: the cell, the action in whose direction it lies, and its cost from the start.
func (s *Search) Offer(cell int, action int32, cost float64) {
	s.costs.offer(label{cost: cost, cell: int32(cell), node: s.costs.parent.node, arrival: arrival{action: action}})
}

func (c *costStore) offer(l label) {
	if merit := meritOf(l.cost); merit > c.best[l.cell]+c.rounding {
		c.best[l.cell], c.found[c.offered] = merit, l
		if c.offered++; c.offered == mostFound {
			c.flush()
		}
	}
}

func (c *costStore) flush() {
	found, kept := c.found[:c.offered], 0
	cells, estimates := c.cells[:len(found)], c.estimates[:len(found)]
	for i := range found {
		cells[i] = found[i].cell
	}
	c.written.Add(cells, len(c.best))
	c.Heuristic.EstimateAll(cells, estimates)
	for i, estimate := range estimates {
		if total := found[i].cost + estimate; total <= c.limit {
			if kept < i {
				found[kept] = found[i]
			}
			found[kept].key, kept = max(c.scale.key(total), c.queue.current), kept+1
		}
	}
	c.offered = 0
	c.queue.push(found[:kept])
}
