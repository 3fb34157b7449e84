package flood

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

const (
	features   = model.NoGoal | model.Avoiding
	mostWeight = 127
)

var directions = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A Style is a set of rules, as far as the flood is concerned.
type Style struct {
	// weightOf is 0 for a wall, and otherwise 1 plus twice the cost of a step onto the terrain, in grains.
	weightOf    [model.MaxTerrains]uint8
	grain       float64
	least, most int
	// actions is by direction, and terrains has one of each weight.
	actions  [4]int32
	terrains [mostWeight + 1]uint8
	starts   model.TerrainSet
}

// Recognise returns the style of some rules, whatever their names, or nil if the flood cannot answer for them.
func Recognise(rules *model.Rules) *Style {
	if !rules.Features.Within(features) || len(rules.Actions) != len(directions) {
		return nil
	}
	var metric graph.Metric
	metric.Fit(&model.Problem{Rules: rules, Board: model.Board{Shape: model.Shape{Width: 1}}}, &graph.Terms{})
	s := &Style{grain: metric.Grain, least: int(metric.Cheapest / metric.Grain), most: int(metric.Dearest / metric.Grain)}
	// Sums must be exact, as they are for halves and quarters and not for tenths.
	if fraction, _ := math.Frexp(s.grain); metric.Dearest > min(mostWeight*s.grain, 1<<24) || math.Mod(fraction, 1.0/(1<<16)) != 0 {
		return nil
	}
	for d, direction := range directions {
		action := slices.IndexFunc(rules.Actions, func(a model.Action) bool { return a.Direction == direction })
		if s.actions[d] = int32(action); action < 0 {
			return nil
		}
	}
	for t := range rules.Terrains {
		arcs := metric.Arcs[t*len(directions):][:len(directions)]
		s.starts[t] = !slices.ContainsFunc(rules.Actions, func(a model.Action) bool { return !a.From[t] })
		switch weight := arcs[0].Weight / s.grain; {
		case slices.ContainsFunc(arcs, func(a graph.Arc) bool { return a != arcs[0] }):
			return nil
		case math.IsInf(weight, 1):
		case weight == 0 || weight != math.Trunc(weight) || !s.starts[t]:
			return nil
		default:
			s.weightOf[t], s.terrains[int(weight)] = uint8(2*weight+1), uint8(t)
		}
	}
	return s
}

// Supports reports whether the flood can answer a problem under its rules, if it has any.
func (s *Style) Supports(p *model.Problem) bool {
	return s != nil && p.Features().Within(features) && s.starts[p.TerrainAt(p.Start.At)] && bitmap.Suits(p.Width, p.Height)
}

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

// walkBack overwrites legs with a route, given by how much the cost rises from a cell to its neighbour.
// The cheapest neighbour made the first offer. Going straight on comes first.
func (s *Style) walkBack(legs []model.Leg, start, at image.Point, rise func(from, to image.Point) int) []model.Leg {
	legs = legs[:0]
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
