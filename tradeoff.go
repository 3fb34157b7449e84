package overland

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/overland/overland/internal/model"
)

// A Tradeoff says what more of one resource buys.
type Tradeoff struct {
	Resource string
	// Capacity is the one in force, and the greatest considered.
	Capacity int
	// Rows has each capacity at which the cost drops, least first. It is empty if there is no route.
	Rows []TradeoffRow
}

// A TradeoffRow is a cheapest route for every capacity from Budget up to the next row's.
type TradeoffRow struct {
	Budget int
	Route  Route
	// Moves is how many the route has, even if its steps are left out.
	Moves int
}

// Tradeoff finds each capacity of a resource, from 0 to the one in force, at which the cost drops.
// The name may be empty if the rules have one resource. It takes a search or a few for each row,
// however large the capacity.
func (f *Finder) Tradeoff(ctx context.Context, q Query, resource string) (Tradeoff, error) {
	return f.tradeoff(ctx, q, resource, true)
}

// TradeoffCosts is [Finder.Tradeoff] with no steps in the routes, which on a large map take most of its time and memory.
func (f *Finder) TradeoffCosts(ctx context.Context, q Query, resource string) (Tradeoff, error) {
	return f.tradeoff(ctx, q, resource, false)
}

func (f *Finder) tradeoff(ctx context.Context, q Query, resource string, withSteps bool) (Tradeoff, error) {
	r := slices.Index(f.resourceNames, resource)
	switch {
	case len(f.resourceNames) == 0:
		return Tradeoff{}, badQuery("the rules have no resource to trade")
	case resource == "" && len(f.resourceNames) > 1:
		return Tradeoff{}, badQuery("the rules have several resources: name the one to trade")
	case resource == "":
		r = 0
	case r < 0:
		return Tradeoff{}, badQuery("%v", unknown("resource", resource, f.resourceNames))
	}
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return Tradeoff{}, err
	}
	defer w.release()
	t := trader{w, r, w.problem.Start.Left[r], withSteps}
	result := Tradeoff{Resource: f.resourceNames[r], Capacity: int(w.problem.Capacity[r])}
	best, err := t.try(result.Capacity)
	for err == nil && best.Found() {
		var dearer offer
		best, dearer, err = t.leastCapacity(best)
		if err == nil {
			var row TradeoffRow
			row, err = t.row(best)
			result.Rows, best = append(result.Rows, row), dearer
		}
	}
	if err != nil {
		return Tradeoff{}, err
	}
	slices.Reverse(result.Rows)
	return result, nil
}

// A trader solves one problem at several capacities of a resource.
type trader struct {
	*workspace
	resource  int
	start     int32
	withSteps bool
}

// An offer is a route, with the least capacity at which it is legal.
type offer struct {
	model.Answer
	budget int
}

func (t trader) setCapacity(capacity int) {
	t.problem.Capacity[t.resource] = int32(capacity)
	t.problem.Start.Left[t.resource] = min(t.start, int32(capacity))
}

func (t trader) row(best offer) (row TradeoffRow, err error) {
	p := &t.problem
	t.setCapacity(best.budget)
	row.Budget, row.Moves = best.budget, len(best.Legs)
	if t.withSteps {
		row.Route, err = t.straightRoute(best.Answer)
		return row, err
	}
	row.Route = spellOut(p, nil)
	row.Route.Cost, row.Route.Steps = best.Cost, nil
	for _, leg := range best.Legs {
		row.Route.To = p.Destination(row.Route.To, leg)
	}
	if len(best.Legs) == 0 && best.Cost > 0 {
		row.Route.To, row.Moves = p.Point(int(p.Goals[0])), int(math.Round(best.Cost/t.rules.EachMove))
	}
	return row, nil
}

const mostPlainTries = 256

func (t trader) try(capacity int) (offer, error) {
	t.setCapacity(capacity)
	// A route shows how little it needs, which saves tries. The sweep is quicker to make those tries, unless the capacity is vast.
	withLegs := t.withSteps || t.engine != Auto || capacity > mostPlainTries || !t.solver.Sweeps() || t.rules.EachMove == 0
	answer, err := t.solve(withLegs)
	if err != nil || !answer.Found() {
		return offer{}, err
	}
	if !withLegs {
		return offer{Answer: model.Answer{Outcome: model.Solved, Cost: answer.Cost}, budget: capacity}, nil
	}
	answer.Legs = slices.Clone(answer.Legs)
	return offer{answer, sort.Search(capacity, func(less int) bool {
		t.setCapacity(less)
		return t.problem.Affords(answer.Legs)
	})}, nil
}

// leastCapacity finds the least capacity that gives an offer's cost, and the best offer for one unit less.
// Tries of one less, which mostly settle it, take turns with bisection, which bounds the worst case.
func (t trader) leastCapacity(best offer) (least, dearer offer, err error) {
	allowed := model.Allowance(best.Cost)
	for tooLittle, bisect := -1, false; best.budget > tooLittle+1; bisect = !bisect {
		capacity := best.budget - 1
		if bisect {
			capacity = (tooLittle + best.budget) / 2
		}
		switch other, err := t.try(capacity); {
		case err != nil:
			return offer{}, offer{}, err
		case other.Found() && other.Cost <= allowed:
			best = other
		default:
			tooLittle, dearer = capacity, other
		}
	}
	return best, dearer, nil
}
