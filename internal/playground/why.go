package playground

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sort"
	"strings"

	"github.com/overland/overland"
)

// A why says why there is no route, and offers a change that is known to give one.
type why struct {
	Text  string `json:"text"`
	Offer *offer `json:"offer,omitempty"`
}

// An offer has the settings to put in place of the scene's.
type offer struct {
	Label   string           `json:"label"`
	Budget  overland.Amounts `json:"budget"`
	Have    overland.Amounts `json:"have"`
	MaxCost *float64         `json:"maxCost,omitempty"`
}

func answerWhy(ctx context.Context, q question) (any, error) {
	explanation, err := q.finder.Explain(ctx, q.query)
	if err != nil {
		return nil, err
	}
	reason := explanation.Reason
	if reason == "" && explanation.OutOfMemory {
		return nil, overland.ErrMemory
	}
	if reason == "" || reason == overland.ReasonUnreachable {
		return why{Text: explanation.String()}, nil
	}

	t := trial{ctx: ctx, finder: q.finder, query: q.query, resources: q.finder.Rules().Resources}
	if reason != overland.ReasonBudget {
		t.query.MaxCost = nil
	}
	var faults, labels []string
	if reason != overland.ReasonMaxCost {
		faults, labels = t.supply(explanation.Needs)
	}
	if reason != overland.ReasonBudget && t.hasRoute() {
		t.query.MaxCost = new(t.cost)
		faults = append(faults, fmt.Sprintf("the cheapest route costs %.6g, which is over Max cost", t.cost))
		labels = append(labels, fmt.Sprintf("allow cost %.6g", t.cost))
	}
	return why{strings.Join(faults, "; "), &offer{strings.Join(labels, ", "), t.query.Budget, t.query.Have, t.query.MaxCost}}, t.err
}

// A trial changes a query until it has a route. It keeps the first error.
type trial struct {
	ctx       context.Context
	finder    *overland.Finder
	resources []overland.Resource
	query     overland.Query
	cost      float64
	err       error
}

func (t *trial) hasRoute() bool {
	if t.err != nil {
		return false
	}
	cost, err := t.finder.Cost(t.ctx, t.query)
	if !errors.Is(err, overland.ErrNoRoute) {
		t.cost, t.err = cost, err
	}
	return err == nil
}

// levels returns a resource's capacity under a query, and what the mover starts with.
func levels(r overland.Resource, query overland.Query) (capacity, start int) {
	capacity, given := query.Budget[r.Name]
	if !given {
		capacity = r.Capacity
	}
	start, given = query.Have[r.Name]
	switch {
	case given:
	case r.Start != nil:
		start = *r.Start
	default:
		start = capacity
	}
	return capacity, min(start, capacity)
}

// supply raises one resource that is enough alone, or else several. It raises what the mover starts with only if capacity will not do.
func (t *trial) supply(needs overland.Amounts) (faults, labels []string) {
	before, amounts := t.query, overland.Amounts{}
	tryWith := func(starts bool) bool {
		t.query.Budget, t.query.Have = maps.Clone(before.Budget), maps.Clone(before.Have)
		for _, r := range t.resources {
			if capacity, _ := levels(r, before); amounts[r.Name] > capacity {
				t.query.Budget[r.Name] = amounts[r.Name]
			}
			if _, start := levels(r, t.query); starts && amounts[r.Name] > start {
				t.query.Have[r.Name] = amounts[r.Name]
			}
		}
		return t.hasRoute()
	}
	works := func() bool { return tryWith(false) || tryWith(true) }

	for _, r := range t.resources {
		if amount, enough := needs[r.Name]; enough && len(amounts) == 0 {
			amounts[r.Name] = amount
		}
	}
	if len(amounts) == 0 {
		t.findTogether(amounts, works)
	}
	works()

	for _, r := range t.resources {
		oldCapacity, oldStart := levels(r, before)
		switch capacity, start := levels(r, t.query); {
		case start > oldStart:
			faults = append(faults, fmt.Sprintf("not enough %s: it needs %d and has %d", r.Name, start, oldStart))
		case capacity > oldCapacity:
			faults = append(faults, fmt.Sprintf("no room for enough %s: it needs %d and holds %d", r.Name, capacity, oldCapacity))
		default:
			continue
		}
		if len(t.resources) == 1 {
			labels = append(labels, fmt.Sprintf("give it %d", amounts[r.Name]))
		} else {
			labels = append(labels, fmt.Sprintf("set %s to %d", r.Name, amounts[r.Name]))
		}
	}
	return faults, labels
}

// findTogether doubles all the amounts until they work, and then lowers each as far as it can go.
func (t *trial) findTogether(amounts overland.Amounts, works func() bool) {
	for most := 0; most < overland.MaxAmount && !works(); {
		most = min(2*most+1, overland.MaxAmount)
		for _, r := range t.resources {
			amounts[r.Name] = most
		}
	}
	for _, r := range t.resources {
		amounts[r.Name] = sort.Search(amounts[r.Name], func(less int) bool {
			amounts[r.Name] = less
			return works()
		})
	}
}
