package search

import (
	"math"

	"github.com/overland/overland/internal/graph"
)

// A scale turns totals into the keys of a queue.
type scale struct {
	// A key is a total in units, rounded up. If there are none to a cost, it is the leading bits of the total.
	unitsPerCost float64
	// coarse says that labels of one key may differ in their totals.
	coarse bool
}

// Finer grains leave too few labels in a bucket.
const mostGrainsInAStep = 8

// newScale counts in grains. Without any that are of use, a search that can correct its labels has coarse keys, which make larger batches.
func newScale(m *graph.Metric, corrects bool) scale {
	switch {
	case m.Cheapest < 1e-300:
	case m.Grain > 0 && !(corrects && m.Cheapest > mostGrainsInAStep*m.Grain):
		return scale{unitsPerCost: 1 / m.Grain}
	case corrects:
		return scale{0.6 / m.Cheapest, true}
	}
	return scale{}
}

// noise is how far past a whole number of units rounding may take a total. No simple fraction is near it.
const noise = 0.00139

func (s scale) key(total float64) uint64 {
	switch units := total * s.unitsPerCost; {
	case s.unitsPerCost == 0:
		return math.Float64bits(total) >> 20 // numbers that are not negative sort as their bits do
	case units < 1<<42:
		return uint64(int64(float64(units) + (1 - noise)))
	case units < 1<<62:
		return uint64(int64(units))
	}
	return 1 << 62
}

// stillCheaper returns the most that a label in the queue may total if it is to beat one of some cost that has been taken.
func (s scale) stillCheaper(cost float64) float64 {
	if s.coarse && cost > 0 {
		return cost * (1 - 1e-10)
	}
	return -1
}
