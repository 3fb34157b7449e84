package heuristic

import (
	"image"
	"math"

	"github.com/overland/overland/internal/model"
)

// A LandmarkBound is the heuristic of one search. It looks at the two tables that say most
// about the start: more would hardly narrow the search. It is never less than a distance.
type LandmarkBound struct {
	// goals has the greatest entry of a goal in each.
	active   [2][]int32
	goals    [2]int32
	unit     float64
	distance *Distance
}

// aim picks the tables for a problem with goals, and reports whether they show that there is no route.
func (b *LandmarkBound) aim(p *model.Problem, tables [][]int32) (noRoute bool) {
	start, bounds := p.Index(p.Start.At), [2]int32{math.MinInt32, math.MinInt32}
	for n, table := range tables {
		goal := int32(0)
		for _, cell := range p.Goals {
			goal = max(goal, table[cell])
		}
		noRoute = noRoute || table[start] == unreachable && goal != unreachable
		weaker := 0
		if bounds[1] < bounds[0] {
			weaker = 1
		}
		if bound := table[start] - goal; bound > bounds[weaker] {
			b.active[weaker], b.goals[weaker], bounds[weaker] = table, goal, bound
		}
		if n == 0 {
			b.active[1], b.goals[1] = table, goal
		}
	}
	return noRoute
}

// Units is the bound from the tables alone.
func (b *LandmarkBound) Units(cell int) int32 {
	return max(b.active[0][cell]-b.goals[0], b.active[1][cell]-b.goals[1])
}

// Estimate bounds the cost from a point with some levels left.
func (b *LandmarkBound) Estimate(at image.Point, left []int32, _ model.Made) float64 {
	return greater(b.distance.Estimate(at, left, 0), float64(b.Units(b.distance.p.Index(at)))*b.unit)
}

// EstimateAll is Estimate for some cells.
func (b *LandmarkBound) EstimateAll(cells []int32, estimates []float64) {
	b.distance.EstimateAll(cells, estimates)
	for i, cell := range cells {
		estimates[i] = greater(estimates[i], float64(b.Units(int(cell)))*b.unit)
	}
}
