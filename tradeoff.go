package overland

import (
	"context"
	"math"
	"slices"
	"sort"
	"unsafe"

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
	t := &trader{workspace: w, resource: r, start: w.problem.Start.Left[r], withSteps: withSteps}
	result := Tradeoff{Resource: f.resourceNames[r], Capacity: int(w.problem.Capacity[r])}
	best, err := t.try(result.Capacity)
	for err == nil && best.Found() {
		best, err = t.leastCapacity(best)
		if err == nil {
			var row TradeoffRow
			row, err = t.row(best)
			result.Rows, best = append(result.Rows, row), t.pop()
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
	// dearer has the tries that were too little for the rows so far, by rising capacity. They narrow the search for later rows.
	dearer []offer
}

// An offer is the answer at a capacity. Its budget is the least capacity at which its route is legal.
type offer struct {
	model.Answer
	capacity, budget int
}

func (t *trader) setCapacity(capacity int) {
	t.problem.Capacity[t.resource] = int32(capacity)
	t.problem.Start.Left[t.resource] = min(t.start, int32(capacity))
}

func (t *trader) row(best offer) (row TradeoffRow, err error) {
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

func (t *trader) try(capacity int) (offer, error) {
	t.setCapacity(capacity)
	// A route shows how little it needs, which saves tries. The sweep is quicker to make those tries, unless the capacity is vast.
	withLegs := t.withSteps || t.engine != Auto || capacity > mostPlainTries || !t.solver.Sweeps() || t.rules.EachMove == 0
	answer, err := t.solve(withLegs)
	if err != nil || !answer.Found() {
		return offer{capacity: capacity}, err
	}
	if !withLegs {
		return offer{model.Answer{Outcome: model.Solved, Cost: answer.Cost}, capacity, capacity}, nil
	}
	answer.Legs = slices.Clone(answer.Legs)
	return offer{answer, capacity, sort.Search(capacity, func(less int) bool {
		t.setCapacity(less)
		return t.problem.Affords(answer.Legs)
	})}, nil
}

// leastCapacity finds the least capacity that gives an offer's cost, and leaves the offer for one unit less on top of dearer.
// A try of one less mostly settles it, and is worth repeating after a route with capacity to spare. Bisection bounds the worst case.
func (t *trader) leastCapacity(best offer) (offer, error) {
	allowed := model.Allowance(best.Cost)
	isAsCheap := func(o offer) bool { return o.Found() && o.Cost <= allowed }
	for isAsCheap(t.top()) {
		if other := t.pop(); other.budget < best.budget {
			best = other
		}
	}
	for oneLess := true; best.budget > t.top().capacity+1; oneLess = !oneLess && best.budget < best.capacity {
		capacity := (t.top().capacity + best.budget) / 2
		if oneLess {
			capacity = best.budget - 1
		}
		other, err := t.try(capacity)
		if isAsCheap(other) {
			best = other
		} else if err == nil {
			err = t.push(other)
		}
		if err != nil {
			return offer{}, err
		}
	}
	return best, nil
}

func (t *trader) top() offer {
	if len(t.dearer) == 0 {
		return offer{capacity: -1}
	}
	return t.dearer[len(t.dearer)-1]
}

func (t *trader) pop() offer {
	top := t.top()
	t.dearer = slices.Delete(t.dearer, max(len(t.dearer)-1, 0), len(t.dearer))
	return top
}

func (t *trader) push(o offer) error {
	t.dearer = append(t.dearer, o)
	legs := 0
	for i := range t.dearer {
		legs += len(t.dearer[i].Legs)
	}
	return t.problem.Charge(0, model.ByOffers, int64(legs)*int64(unsafe.Sizeof(model.Leg{})))
}
