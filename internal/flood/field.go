package flood

import (
	"slices"

	"github.com/overland/overland/internal/model"
)

// A route from a cell to a goal costs what the way back does, plus the goal's weight and less the cell's own.
// So a field is a flood that begins with a step onto each goal.

func (f *Plain) startBackwards() {
	f.count, f.waiting, f.lastKey = 0, 0, f.lastKey+int64(f.most)
	for _, cell := range f.p.Origins {
		if place := f.place(f.p.Point(int(cell))); f.unseen[place] == 1 {
			f.unseen[place], f.found[0] = 0, int32(place)
			f.file(f.found[:1])
		}
	}
}

// recordBackwards makes a node with no parent for each cell, and returns those that a route may land on.
func (f *Plain) recordBackwards(batch []int32) []int32 {
	rest := batch
	if float64(f.key)*f.grain > f.p.MaxCost {
		rest = append(f.found[:0], batch...)
		rest = slices.DeleteFunc(rest, func(place int32) bool { return float64(f.key-int64(f.codes[place]>>1))*f.grain > f.p.MaxCost })
	}
	for codes, key, grain, stride := f.codes, f.key, f.grain, int32(f.stride); len(rest) > 0; {
		nodes := f.tree.Nodes.Extend(len(rest))
		costs := f.tree.Costs.Extend(len(nodes))
		for i, place := range rest[:len(nodes)] {
			weight := codes[place] >> 1
			nodes[i], costs[i] = model.NewNode(model.None, place-stride, 0, f.terrains[weight]), float64(key-int64(weight))*grain
		}
		rest = rest[len(nodes):]
	}
	if len(f.p.Avoid) == 0 {
		return batch
	}
	return slices.DeleteFunc(batch, func(place int32) bool { return f.p.Avoid.Has(f.p.Index(f.tree.Point(int(place) - f.stride))) })
}
