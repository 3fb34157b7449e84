package flood

import (
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// LegsByCost returns a route within a search without a goal, given the cost of each cell that it reached.
func (s *Style) LegsByCost(start, end image.Point, costAt func(image.Point) (float64, bool)) []model.Leg {
	return s.walkBack(nil, start, end, func(from, to image.Point) int {
		before, reached := costAt(from)
		if after, _ := costAt(to); reached {
			return int((after - before) / s.grain)
		}
		return 0
	})
}

// walkBack fills an empty slice with a route, given by how much the cost rises from a cell to its neighbour.
// The cheapest neighbour made the first offer. Going straight on comes first.
func (s *Style) walkBack(legs []model.Leg, start, at image.Point, rise func(from, to image.Point) int) []model.Leg {
	for last := 0; at != start; at = at.Sub(directions[last]) {
		straight, weight := last, 0
		for turn := range directions {
			if r := rise(at.Sub(directions[straight^turn]), at); r > weight {
				last, weight = straight^turn, r
			}
		}
		legs = append(legs, model.Leg{Action: s.actions[last], Hops: 1, Terrain: s.terrains[weight]})
	}
	slices.Reverse(legs)
	return legs
}
