package overland

import (
	"image"
	"math"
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
	p := &w.problem
	return spellOut(w.rules, p.Start, &p.Capacity, legs, p.TerrainAt)
}

// spellOut works out where each of some legal legs lands, what it costs and what it leaves.
// It calls terrainAt once for each landing, in order.
func spellOut(rules *model.Rules, state model.State, capacity *model.Levels, legs []model.Leg, terrainAt func(image.Point) uint8) Route {
	route := Route{From: state.At, Steps: make([]Step, len(legs))}
	for r, resource := range rules.Resources {
		route.Resources = append(route.Resources, Supply{resource.Name, int(capacity[r]), int(state.Left[r])})
	}
	left := state.Left[:len(rules.Resources)]
	amounts := make([]int, len(legs)*len(left))
	for i, leg := range legs {
		a, hops, step := &rules.Actions[leg.Action], int(leg.Hops), &route.Steps[i]
		state.At = state.At.Add(a.Direction.Mul(hops))
		onto := &rules.Terrains[terrainAt(state.At)]
		step.Move, step.To, step.Cost = a.Name, state.At, a.Price(onto, hops)
		if rules.TurnCost > 0 {
			step.Cost += rules.Turn(state.Heading, a.Heading)
			state.Heading = a.Heading
		}
		route.Cost += step.Cost
		a.Pay(onto, hops, left, capacity)
		step.Left, amounts = amounts[:len(left):len(left)], amounts[len(left):]
		for r, level := range left {
			step.Left[r] = int(level)
		}
	}
	route.To = state.At
	return route
}
