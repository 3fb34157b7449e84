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

// Points returns the start, and the cell that each step lands on.
func (r Route) Points() []image.Point {
	points := append(make([]image.Point, 0, len(r.Steps)+1), r.From)
	for _, step := range r.Steps {
		points = append(points, step.To)
	}
	return points
}

// Corners returns the start, the end, and each point between at which the route changes its direction or its move.
// On hexes that takes the layout of the rules.
func (r Route) Corners(layout Layout) []image.Point {
	l, corners := model.Layout(layout), []image.Point{r.From}
	var last Step
	lastHeading := model.NoHeading
	for _, step := range r.Steps {
		end := len(corners) - 1
		switch heading := l.Heading(l.Way(corners[end], step.To)); {
		case heading == model.NoHeading:
		case heading == lastHeading && step.Move == last.Move:
			corners[end] = step.To
		default:
			corners, last, lastHeading = append(corners, step.To), step, heading
		}
	}
	return corners
}

// straightRoute is route with no needless turns. It keeps the cost, which a sum in another order might change in the last bit.
func (w *workspace) straightRoute(answer model.Answer) (Route, error) {
	if w.engine == Auto {
		w.straightener.Straighten(&w.problem, &w.problem, answer.Legs)
	}
	route, err := w.route(answer.Legs)
	if err == nil {
		route.Cost = answer.Cost
	}
	return route, err
}

// route spells out legal legs from the start of the problem posed, if the memory limit has room for that.
func (w *workspace) route(legs []model.Leg) (Route, error) {
	p := &w.problem
	each := int64(unsafe.Sizeof(Step{})+unsafe.Sizeof(model.Leg{})+unsafe.Sizeof(image.Point{})) + 8*int64(len(w.resourceNames))
	if err := p.Charge(0, model.ByResult, p.Held[model.ByResult]+each*int64(len(legs))); err != nil {
		return Route{}, err
	}
	return spellOut(p, legs), nil
}

// spellOut works out where each of some legal legs lands, what it costs and what it leaves.
func spellOut(p *model.Problem, legs []model.Leg) Route {
	rules, state := p.Rules, p.Start
	route := Route{From: state.At, Steps: make([]Step, len(legs))}
	for r, resource := range rules.Resources {
		route.Resources = append(route.Resources, Supply{resource.Name, int(p.Capacity[r]), int(state.Left[r])})
	}
	held := amounts{levels: state.Left[:len(rules.Resources)]}
	route.To = state.At
	for i := 0; i < len(legs); {
		cost, count, _ := p.ApplyAlike(&state, legs[i:])
		held.update(len(legs) - i)
		for end := i + count; i < end; i++ {
			a := &rules.Actions[legs[i].Action]
			route.To, route.Cost = route.To.Add(a.Direction.Mul(int(legs[i].Hops))), route.Cost+cost
			if count == 1 {
				route.To = state.At
			}
			step := &route.Steps[i]
			step.Move, step.To, step.Cost, step.Left = a.Name, route.To, cost, held.left
		}
	}
	return route
}

// amounts keeps a copy of some levels in the form that steps have.
type amounts struct {
	levels       []int32
	left, unused []int
}

// update makes a new copy unless the levels are as they were. At most some more will be needed.
func (a *amounts) update(most int) {
	count := len(a.levels)
	if slices.EqualFunc(a.levels, a.left, func(level int32, left int) bool { return int(level) == left }) {
		return
	}
	if len(a.unused) == 0 {
		a.unused = make([]int, count*min(most, 32))
	}
	a.left, a.unused = a.unused[:count:count], a.unused[count:]
	for r, level := range a.levels {
		a.left[r] = int(level)
	}
}
