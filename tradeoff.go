package overland

import (
	"context"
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
}

// Tradeoff finds each capacity of a resource, from 0 to the one in force, at which the cost drops.
// The name may be empty if the rules have one resource. It takes a search or a few for each row,
// however large the capacity.
func (f *Finder) Tradeoff(ctx context.Context, q Query, resource string) (Tradeoff, error) {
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
	t := trader{w, r, w.problem.Start.Left[r]}
	result := Tradeoff{Resource: f.resourceNames[r], Capacity: int(w.problem.Capacity[r])}
	best, err := t.try(result.Capacity)
	for err == nil && best.Found() {
		var dearer offer
		best, dearer, err = t.leastCapacity(best)
		if err == nil {
			t.setCapacity(best.budget)
			row := TradeoffRow{Budget: best.budget}
			row.Route, err = w.straightRoute(best.Answer)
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
	resource int
	start    int32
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

func (t trader) try(capacity int) (offer, error) {
	t.setCapacity(capacity)
	answer, err := t.solve(true)
	if err != nil || !answer.Found() {
		return offer{}, err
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
