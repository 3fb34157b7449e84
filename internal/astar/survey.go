package astar

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A survey is a bound that knows the map: the higher of two charts. It takes a few searches with one state
// for each cell, and so pays where a search over labels would make one for each cell and amount.
type survey struct {
	surveyor
	other chart
	// charted counts the charts drawn. They hold for any mover that has no more than top.
	charted int
	top     model.Levels
	// asking has the price of each resource on the newer chart.
	asking prices
	// colour, unless -1, is that of the goals on a chessboard, and a route to them costs an odd amount just if it starts on the other.
	colour int
}

type prices [model.MaxResources]float64

// Forget drops the survey. Until then, problems may differ only in their levels and their most cost.
func (s *Searcher) Forget() { s.survey.charted = 0 }

func (v *survey) taken() bool { return v.charted > 0 }

func (v *survey) isPriced(resource int) bool { return v.taken() && v.asking[resource] > 0 }

func (v *survey) anyPriced() bool { return v.taken() && v.asking != prices{} }

// estimate bounds the cost from a point with some levels left.
func (v *survey) estimate(x, y int, left []int32) float64 {
	rest := v.chart.estimate(x, y, left, &v.Keep)
	if v.charted > 1 {
		rest = max(rest, v.other.estimate(x, y, left, &v.Keep))
	}
	if v.colour >= 0 && rest > 0 && rest < model.MaxCost {
		rest = wholeAbove(rest)
		rest += float64((int64(rest) + int64(x+y+v.colour)) & 1)
	}
	return rest
}

func (v *survey) atStart(c *chart) float64 {
	return c.estimate(v.Start.At.X, v.Start.At.Y, v.Start.Left[:len(v.Rules.Resources)], &v.Keep)
}

func (v *survey) bytes() int64 {
	if !v.taken() {
		return 0
	}
	return v.tollBytes() + v.otherBytes
}

// prepare gets ready to chart a problem, and reports whether its costs allow that.
func (v *survey) prepare(p *model.Problem, top *model.Levels) bool {
	v.Problem, v.charted, v.top, v.asking, v.colour = p, 0, *top, prices{}, goalColour(p)
	v.list(p, top[:len(p.Rules.Resources)])
	return v.dearest <= model.MaxCost
}

// redraw draws a chart at the prices asked, in place of the weaker chart or else the older.
// It returns about what the chart's route spends of a basket, or false if there can be no real route.
func (v *survey) redraw(counted *basket, keepNewer bool) (spent float64, possible bool, err error) {
	if v.charted == 1 || v.charted > 1 && (keepNewer || v.atStart(&v.chart) > v.atStart(&v.other)) {
		v.chart, v.other = v.other, v.chart
	}
	if v.charted, v.otherBytes = v.charted+1, 0; v.charted > 1 {
		v.otherBytes = v.other.tollBytes()
	}
	// If there is a route, then one enters no cell twice and lacks only what can be regained. That bounds the start's toll.
	mostBound, credit := v.longestRoute(), 0.0
	for r, price := range v.asking[:len(v.Rules.Resources)] {
		if credit += float64(price * float64(v.top[r]+1)); v.Rules.Regains(r) {
			mostBound += float64(price * (float64(v.top[r]) + float64(v.mostSpent[r]*float64(len(v.Cells)))))
		}
	}
	_, exponent := math.Frexp(mostToll / 2 / (mostBound + credit))
	v.scale = math.Ldexp(1, exponent-1)
	for r, price := range v.asking {
		v.prices[r] = int64(price * v.scale)
		if v.mostPrice[r] < math.Inf(1) { // rounding must not take a toll below 0
			v.prices[r] = max(0, v.prices[r]-v.prices[r]>>30-1)
		}
	}
	v.setTolls(v.Rules, &v.chart, counted)
	spent, reached, err := v.draw()
	if err != nil || !reached {
		v.charted = 0
	}
	return spent, reached && v.atStart(&v.chart) <= mostBound, err
}

// longestRoute is more than any route costs that enters no cell twice.
func (v *survey) longestRoute() float64 { return float64(len(v.Cells)) * max(v.dearest, 1e-200) }

// goalColour returns the colour of the goals, if they have one and just the moves that change colour cost an odd amount. Otherwise it is -1.
func goalColour(p *model.Problem) int {
	colourOf := func(at image.Point) int { return (at.X + at.Y) & 1 }
	colour := colourOf(p.Point(int(p.Goals[0])))
	if !p.Whole || p.Rules.TurnCost > 0 || slices.ContainsFunc(p.Goals, func(goal int32) bool { return colourOf(p.Point(int(goal))) != colour }) {
		return -1
	}
	for _, a := range p.Rules.Actions {
		for t := range p.Rules.Terrains {
			if a.MaxHops > 1 || a.Onto[t] && math.Mod(a.Price(&p.Rules.Terrains[t], 1), 2) != float64(colourOf(a.Direction)) {
				return -1
			}
		}
	}
	return colour
}
