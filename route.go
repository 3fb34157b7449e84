package overland

import (
	"image"
	"math"
	"slices"
	"strconv"
	"unsafe"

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

// route spells out legal legs from the start of the problem posed, if the memory limit has room for that.
func (w *workspace) route(legs []model.Leg) (Route, error) {
	p := &w.problem
	each := int64(unsafe.Sizeof(Step{})+unsafe.Sizeof(model.Leg{})) + 8*int64(len(w.resourceNames))
	if err := p.Charge(0, model.ByResult, p.Held[model.ByResult]+each*int64(len(legs))); err != nil {
		return Route{}, err
	}
	return spellOut(w.rules, p.Start, &p.Capacity, legs), nil
}

// spellOut works out where each of some legal legs lands, what it costs and what it leaves.
func spellOut(rules *model.Rules, start model.State, capacity *model.Levels, legs []model.Leg) Route {
	route := Route{From: start.At, Steps: make([]Step, len(legs))}
	for r, resource := range rules.Resources {
		route.Resources = append(route.Resources, Supply{resource.Name, int(capacity[r]), int(start.Left[r])})
	}
	route.To = start.At
	held := amounts{levels: start.Left[:len(rules.Resources)]}
	for i := 0; i < len(legs); {
		leg := legs[i]
		a, hops, onto := &rules.Actions[leg.Action], int(leg.Hops), &rules.Terrains[leg.Terrain]
		step := Step{Move: a.Name, To: route.To, Cost: a.Price(onto, hops) + rules.Turn(start.Heading, a.Heading)}
		start.Heading = rules.Remembered(a.Heading)
		a.Pay(onto, hops, held.levels, capacity)
		steady := held.update(len(legs) - i)
		step.Left = held.left

		// A leg that leaves the levels as they were does so again, so most steps need no working out.
		end := i + 1
		for steady && rules.TurnCost == 0 && end < len(legs) && legs[end].Terrain == leg.Terrain && legs[end].Hops == leg.Hops &&
			rules.Actions[legs[end].Action].Move == a.Move {
			end++
		}
		route.To, route.Cost = repeat(route.Steps[i:end], legs[i:end], rules.Actions, &step, route.Cost)
		i = end
	}
	return route
}

// repeat fills in steps that differ from a model only in where they land, and returns the place and the total cost after them.
func repeat(steps []Step, legs []model.Leg, actions []model.Action, like *Step, total float64) (image.Point, float64) {
	at := like.To
	for i, leg := range legs {
		at, total = at.Add(actions[leg.Action].Direction.Mul(int(leg.Hops))), total+like.Cost
		step := &steps[i]
		step.Move, step.To, step.Cost, step.Left = like.Move, at, like.Cost, like.Left
	}
	return at, total
}

// amounts keeps a copy of some levels in the form that steps have.
type amounts struct {
	levels       []int32
	left, unused []int
}

// update makes a new copy unless the levels are as they were, which it reports. At most some more will be needed.
func (a *amounts) update(most int) (same bool) {
	count := len(a.levels)
	if slices.EqualFunc(a.levels, a.left, func(level int32, left int) bool { return int(level) == left }) {
		return true
	}
	if len(a.unused) == 0 {
		a.unused = make([]int, count*min(most, 32))
	}
	a.left, a.unused = a.unused[:count:count], a.unused[count:]
	for r, level := range a.levels {
		a.left[r] = int(level)
	}
	return false
}
