package search

import (
	"math"
	"math/bits"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A levelStore is for one resource. Under a consistent heuristic the labels of a cell are settled in order of cost, so
// each must have more left than all before it. A label's state is its level, and a cell's mark the least that is still news.
type levelStore struct {
	*Search
	resource int
	// effects is laid out as the metric's arcs.
	effects []effect
}

// An effect is what a step costs, the least level that it can be taken with, and how it changes that.
type effect struct {
	cost          float64
	least, change int32
}

func (v *levelStore) begin() {
	rules, r := v.p.Rules, v.resource
	v.marks, v.effects = model.Sized(v.marks, len(v.p.Cells)), v.effects[:0]
	for t := range rules.Terrains {
		for i := range rules.Actions {
			e, onto := effect{cost: v.Metric.Arcs[len(v.effects)].Weight, least: math.MaxInt32}, &rules.Terrains[t]
			if e.cost < math.Inf(1) {
				spend := int32(rules.Actions[i].Spending(onto, 1, r))
				e.least, e.change = max(spend, onto.Need[r]), onto.Gain[r]-spend
			}
			v.effects = append(v.effects, e)
		}
	}
	v.found[0] = v.root(uint32(v.p.Start.Left[r]))
	v.file(v.found[:1])
}

func (v *levelStore) keepsReserve(l *Label) bool { return int32(l.state) >= v.p.Keep[v.resource] }

func (v *levelStore) settle(batch []Label) []Label {
	kept, cells, marks := 0, 0, v.marks
	for i := range batch {
		l := &batch[i]
		level, mark := l.state, marks[l.Cell]
		marks[l.Cell], cells = max(mark, level+1), cells+one(mark == 0)
		batch[kept] = *l
		kept += one(level >= mark)
	}
	v.touched += cells
	return batch[:kept]
}

func (v *levelStore) expand(batch []Label) {
	found, marks, terrain := 0, v.marks, v.p.Cells[:len(v.marks)]
	effects, actions, top := v.effects, int32(len(v.p.Rules.Actions)), v.Metric.Top[v.resource]
	for i := range batch {
		from := &batch[i]
		level := int32(from.state)
		if from.state+1 < marks[from.Cell] {
			continue // a later label of the batch has more
		}
		for mask := v.graph.Masks[from.Cell]; mask != 0; mask &= mask - 1 {
			step := &v.graph.Steps[bits.TrailingZeros16(mask)%graph.MostSteps]
			to := from.Cell + step.Offset
			e := &effects[int32(terrain[to])*actions+step.Action]
			after := uint32(min(level+e.change, top))
			l := &v.found[found]
			l.Cost, l.Cell, l.Action, l.node, l.state = from.Cost+e.cost, to, step.Action, from.node, after
			found += one(level >= e.least) & one(after >= marks[to])
		}
	}
	v.file(v.found[:found])
}
