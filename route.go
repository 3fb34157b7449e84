package overland

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/model"
)

// A Route is a way from one cell to another. It shares no memory with the finder.
type Route struct {
	From, To image.Point
	Cost     float64
	Steps    []Step
	// Resources says what the mover set out with, in the order of the rules.
	Resources []Supply
}

// A Supply is a resource as a query had it.
type Supply struct {
	Name            string
	Capacity, Start int
}

// A Step is one move.
type Step struct {
	Move string
	To   image.Point
	// Cost is the step's own, with its turn.
	Cost float64
	// Left is what remains after it, in the order of [Route.Resources].
	// Steps in a row that leave the same share it, so copy it before changing it.
	Left []int
}

// FormatCost writes a cost without an exponent: exactly if it is whole, and otherwise
// to 12 significant digits, which hides the rounding in sums such as 0.1 + 0.2.
func FormatCost(cost float64) string {
	if cost != math.Trunc(cost) {
		cost, _ = strconv.ParseFloat(strconv.FormatFloat(cost, 'e', 11, 64), 64)
	}
	return strconv.FormatFloat(cost, 'f', -1, 64)
}

// route spells out legal legs from the start of the problem posed.
func (w *workspace) route(legs []model.Leg) Route {
	return spellOut(w.rules, w.problem.Start, &w.problem.Capacity, legs)
}

// spellOut works out where each of some legal legs lands, what it costs and what it leaves.
func spellOut(rules *model.Rules, start model.State, capacity *model.Levels, legs []model.Leg) Route {
	route := Route{From: start.At, Steps: make([]Step, len(legs))}
	for r, resource := range rules.Resources {
		route.Resources = append(route.Resources, Supply{resource.Name, int(capacity[r]), int(start.Left[r])})
	}
	at, heading, total := start.At, start.Heading, 0.0
	levels := start.Left[:len(rules.Resources)]
	var left, unused []int
	for i, leg := range legs {
		a, hops, onto := &rules.Actions[leg.Action], int(leg.Hops), &rules.Terrains[leg.Terrain]
		cost := a.Price(onto, hops)
		if rules.TurnCost > 0 {
			cost, heading = cost+rules.Turn(heading, a.Heading), a.Heading
		}
		a.Pay(onto, hops, levels, capacity)
		if !slices.EqualFunc(levels, left, func(a int32, b int) bool { return int(a) == b }) {
			if len(unused) == 0 {
				unused = make([]int, len(levels)*min(len(legs)-i, 32))
			}
			left, unused = unused[:len(levels):len(levels)], unused[len(levels):]
			for r, level := range levels {
				left[r] = int(level)
			}
		}
		at, total = at.Add(a.Direction.Mul(hops)), total+cost
		step := &route.Steps[i]
		step.Move, step.To, step.Cost, step.Left = a.Name, at, cost, left
	}
	route.To, route.Cost = at, total
	return route
}
