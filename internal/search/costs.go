package search

import (
	"math"
	"math/bits"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A costStore is for a mover whose state is its cell alone. It keeps the least cost offered to
// each cell, and takes a cell again if that falls, so it is right whatever the order of labels.
// A label's state holds the tally of its route.
type costStore struct {
	*Search
	best []uint64
	// rounding is the gain in merit that is too small to be real.
	rounding uint64
	// tally is that of the route from the start, after a backward search.
	tally float32
}

// A merit is a cost in a form that is higher for less, and 0 for infinity, so that a cleared table is an empty one.
const infiniteBits = 0x7ff << 52

func meritOf(cost float64) uint64 { return infiniteBits - math.Float64bits(cost) }

func costOf(merit uint64) float64 { return math.Float64frombits(infiniteBits - merit) }

func (c *costStore) begin() {
	c.merits = model.Sized(c.merits, len(c.p.Cells))
	c.use(c.merits)
	c.offer(c.root(0))
	c.flush()
}

func (c *costStore) use(table []uint64) {
	c.best, c.rounding = table, uint64(one(c.Metric.Grain == 0 || c.Metric.Grain != math.Trunc(c.Metric.Grain)))<<8
}

func (c *costStore) keepsReserve(*Label) bool { return true }

func (c *costStore) settle(batch []Label) []Label {
	if len(c.graph.Rays) > 0 {
		batch = c.resumeRays(batch)
	}
	kept, best := 0, c.best
	for i := range batch {
		fresh := meritOf(batch[i].Cost) >= best[batch[i].Cell]
		batch[kept] = batch[i]
		kept += one(fresh)
	}
	c.touched += kept
	return batch[:kept]
}

func (c *costStore) expand(batch []Label) {
	if c.Expander == nil {
		c.file(c.found[:c.relaxSteps(batch)])
	}
	for i := 0; i < len(batch) && c.Expander != nil; i++ {
		c.Expander.Expand(&batch[i])
	}
	for _, action := range c.graph.Rays {
		for i := range batch {
			c.followRay(batch[i], action, 0)
		}
	}
	c.flush()
}

func (c *costStore) relaxSteps(batch []Label) (found int) {
	best, terrain, arcs, actions := c.best, c.p.Cells[:len(c.best)], c.Metric.Arcs, int32(len(c.p.Rules.Actions))
	for i := range batch {
		from := &batch[i]
		for mask := c.graph.Masks[from.Cell]; mask != 0; mask &= mask - 1 {
			step := &c.graph.Steps[bits.TrailingZeros16(mask)%graph.MostSteps]
			to, arc := from.Cell+step.Offset, &arcs[int32(terrain[from.Cell+step.Landing])*actions+step.Action]
			if cost := from.Cost + arc.Weight; meritOf(cost) > best[to]+c.rounding {
				best[to] = meritOf(cost)
				l := &c.found[found]
				l.Cost, l.Cell, l.Action, l.node, l.state = cost, to, step.Action, from.node, tallied(from.state, arc)
				found++
			}
		}
	}
	return found
}

func tallied(state uint32, arc *graph.Arc) uint32 {
	return math.Float32bits(math.Float32frombits(state) + arc.Tally)
}

// Offer is how an expander names a successor: the cell, the action in whose direction it lies, and the cost of getting there.
func (s *Search) Offer(from *Label, cell int, action int32, cost float64) {
	s.costs.offer(Label{Cost: from.Cost + cost, Cell: int32(cell), Action: action, node: from.node})
}

func (c *costStore) offer(l Label) {
	if merit := meritOf(l.Cost); merit > c.best[l.Cell]+c.rounding {
		c.best[l.Cell], c.found[c.offered] = merit, l
		if c.offered++; c.offered == len(c.found) {
			c.flush()
		}
	}
}

func (c *costStore) flush() {
	if c.offered > 0 {
		c.file(c.found[:c.offered])
		c.offered = 0
	}
}
