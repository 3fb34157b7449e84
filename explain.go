package overland

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/overland/overland/internal/model"
)

// A Reason is why there is no route.
type Reason string

// The reasons. It is empty if finding out would have taken far longer than the search.
const (
	// ReasonMaxCost means that there are routes, but none within [Query.MaxCost].
	ReasonMaxCost Reason = "max-cost"
	// ReasonBudget means that more resources would give a route.
	ReasonBudget Reason = "budget"
	// ReasonBudgetAndMaxCost means that it would take both more resources and a higher [Query.MaxCost].
	ReasonBudgetAndMaxCost Reason = "budget-and-max-cost"
	// ReasonUnreachable means that nothing would.
	ReasonUnreachable Reason = "unreachable"
)

// An Explanation says why a query has no route.
type Explanation struct {
	Reason Reason
	// Needs has, for each resource that is enough alone, the least amount that gives a
	// route as both capacity and start: at any cost, for ReasonBudgetAndMaxCost. Has is what the mover starts with of the same.
	Needs, Has Amounts
	// Start and Goal say, where no more resources would help, what is wrong with the start and with every
	// goal: "avoided", or such as `in the blocked terrain "wall"`. Each is empty if nothing is.
	Start, Goal string
	// HasStops says that the query has some, so the goal may not be at fault.
	HasStops bool
	// OutOfMemory says that something is left out which a higher [Query.MaxMemory] might have found.
	OutOfMemory bool
}

// String puts the explanation in words, such as "needs 4 fuel, has 2".
func (e Explanation) String() string {
	if ends := e.ends(); ends != "" {
		return ends
	}
	switch e.Reason {
	case ReasonMaxCost:
		return "every route costs more than the most allowed"
	case ReasonUnreachable:
		if e.HasStops {
			return "no route makes every stop and then ends"
		}
		return "the goal cannot be reached"
	case ReasonBudget:
		return e.shortfall()
	case ReasonBudgetAndMaxCost:
		return e.shortfall() + ", and even then every route costs more than the most allowed"
	}
	return "finding the reason would take far longer than the search"
}

func (e Explanation) shortfall() string {
	var ways []string
	for _, name := range slices.Sorted(maps.Keys(e.Needs)) {
		ways = append(ways, fmt.Sprintf("%d %s, has %d", e.Needs[name], name, e.Has[name]))
	}
	if len(ways) == 0 {
		return "needs more resources"
	}
	return "needs " + strings.Join(ways, "; or ")
}

// How much work an explanation may take: a multiple of the search's, and an allowance on top.
const (
	explainFactor                    = 16
	explainAllowance                 = 1 << 19
	explainPerCell, mostAllowedCells = 16, 1 << 20
	smallMapCells                    = 128 * 128
	smallMapsAllowance               = 1 << 27
)

// Explain says why a query has no route. That takes several searches, which is why [Finder.Route]
// does not. If the query has a route, the error is [ErrHasRoute].
func (f *Finder) Explain(ctx context.Context, q Query) (Explanation, error) {
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return Explanation{}, err
	}
	defer w.release()
	if answer, err := w.solve(false); err != nil {
		return Explanation{}, err
	} else if answer.Found() {
		return Explanation{}, ErrHasRoute
	}
	p := &w.problem
	p.MaxWork = p.Work*explainFactor + explainAllowance + explainPerCell*int64(min(len(p.Cells), mostAllowedCells))
	if len(p.Cells) <= smallMapCells {
		p.MaxWork += smallMapsAllowance
	}
	w.engine = Auto
	e := explainer{workspace: w, capacity: p.Capacity, start: p.Start.Left, maxCost: p.MaxCost}
	explanation := Explanation{HasStops: p.All() != 0}
	if reason := e.reason(); e.err == nil {
		explanation.Reason = reason
	}
	if explanation.Reason == ReasonBudget || explanation.Reason == ReasonBudgetAndMaxCost {
		if needs, has := e.needs(); e.err == nil && len(needs) > 0 {
			explanation.Needs, explanation.Has = needs, has
		}
	}
	if explanation.Reason == ReasonUnreachable || explanation.Reason == "" {
		explanation.Start, explanation.Goal = w.obstruction(int32(p.Index(q.From))), w.obstruction(p.Goals...)
	}
	explanation.OutOfMemory = errors.Is(e.err, ErrMemory)
	if explanation.OutOfMemory || errors.Is(e.err, model.ErrEffort) {
		return explanation, nil
	}
	return explanation, e.err
}

// An explainer solves variations of a problem, until one fails.
type explainer struct {
	*workspace
	capacity, start model.Levels
	maxCost         float64
	err             error
	// legs are those of the last route, unless there were none or its cost overflowed.
	legs []model.Leg
}

// hasRoute solves the problem with another cap on the cost, and with an amount of the resources from first up to end.
func (e *explainer) hasRoute(maxCost float64, first, end, amount int) bool {
	if e.err != nil {
		return false
	}
	p := &e.problem
	p.Capacity, p.Start.Left, p.MaxCost = e.capacity, e.start, maxCost
	for r := first; r < end; r++ {
		p.Capacity[r], p.Start.Left[r] = int32(amount), int32(amount)
	}
	answer, err := e.solve(!e.solver.Sweeps())
	e.legs = answer.Legs
	if errors.Is(err, ErrOverflow) {
		return true
	}
	e.err = err
	return answer.Found()
}

func (e *explainer) reason() Reason {
	anyCost, all := math.Inf(1), len(e.resourceNames)
	capped := e.maxCost < anyCost
	switch {
	case capped && e.hasRoute(anyCost, 0, 0, 0):
		return ReasonMaxCost
	case all > 0 && e.hasRoute(e.maxCost, 0, all, MaxAmount):
		return ReasonBudget
	case capped && all > 0 && e.hasRoute(anyCost, 0, all, MaxAmount):
		e.maxCost = anyCost
		return ReasonBudgetAndMaxCost
	}
	return ReasonUnreachable
}

// needs doubles each resource until it is enough, since small amounts are the quickest to try. A route shows how
// little it needs itself, which is mostly the least. So tries of one less take turns with bisection.
func (e *explainer) needs() (needs, has Amounts) {
	needs, has = Amounts{}, Amounts{}
	for r, name := range e.resourceNames {
		if len(e.resourceNames) > 1 && !e.hasRoute(e.maxCost, r, r+1, MaxAmount) {
			continue
		}
		tooLittle, enough := int(e.start[r]), e.leastFor(r, MaxAmount)
		for stride, oneLess := 1, false; enough-tooLittle > 1 && e.err == nil; oneLess = !oneLess {
			amount := tooLittle + min(stride, (enough-tooLittle)/2)
			if oneLess && enough <= mostTimesAsMuch*max(tooLittle, 1) {
				amount = enough - 1
			}
			if e.hasRoute(e.maxCost, r, r+1, amount) {
				enough = e.leastFor(r, amount)
			} else {
				tooLittle, stride = amount, min(max(2*stride, amount/2), MaxAmount)
			}
		}
		needs[name], has[name] = enough, int(e.start[r])
	}
	return needs, has
}

// mostTimesAsMuch keeps a try of one less from being far larger than any that has failed.
const mostTimesAsMuch = 8

// leastFor returns the least amount of a resource, up to one that is enough, that pays for the route just found.
func (e *explainer) leastFor(r, enough int) int {
	p := &e.problem
	return sort.Search(enough, func(amount int) bool {
		p.Capacity[r], p.Start.Left[r] = int32(amount), int32(amount)
		return e.legs != nil && p.Affords(e.legs)
	})
}
