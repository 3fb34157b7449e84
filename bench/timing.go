package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

const noRoute = -1

// A result is the cost of each query, and the time that the set-up and the queries took.
type result struct {
	costs []float64
	took  time.Duration
}

type entrant func() (result, error)

func clocked(run func() ([]float64, error)) entrant {
	return func() (result, error) {
		runtime.GC()
		began := time.Now()
		costs, err := run()
		return result{costs, time.Since(began)}, err
	}
}

// timed makes an entrant of a function that sets up and then answers any query.
func timed(queries []mapfile.Query, setUp func() (func(mapfile.Query) (float64, error), error)) entrant {
	return clocked(func() ([]float64, error) {
		costs := make([]float64, len(queries))
		solve, err := setUp()
		for i := 0; i < len(queries) && err == nil; i++ {
			costs[i], err = solve(queries[i])
		}
		return costs, err
	})
}

// compare returns each entrant's best time in some rounds. They take turns, so that they share
// any noise, and must agree on every cost.
func compare(rounds int, entrants ...entrant) ([]time.Duration, error) {
	var want []float64
	best := slices.Repeat([]time.Duration{math.MaxInt64}, len(entrants))
	for range rounds {
		for i, run := range entrants {
			got, err := run()
			if err != nil {
				return nil, err
			}
			if want == nil {
				want = got.costs
			}
			if len(got.costs) != len(want) {
				return nil, fmt.Errorf("entrant %d gave %d costs, and entrant 0 gave %d", i, len(got.costs), len(want))
			}
			for q, cost := range got.costs {
				if math.Abs(cost-want[q]) > 1e-7*math.Abs(cost) {
					return nil, fmt.Errorf("query %d costs %v for entrant %d, and %v for entrant 0", q, cost, i, want[q])
				}
			}
			best[i] = min(best[i], got.took)
		}
	}
	return best, nil
}

func newFinder(rows []string, rules overland.Rules) (*overland.Finder, error) {
	grid, err := overland.NewGrid(rows...)
	if err != nil {
		return nil, err
	}
	return overland.New(grid, rules)
}

// An answer is what Overland is asked for.
type answer int

const (
	costs answer = iota
	routes
	// batchCosts prepares only if the queries would pay for it.
	batchCosts
)

// ours times the library from the rows of text on.
func ours(rows []string, rules overland.Rules, queries []mapfile.Query, wanted answer) entrant {
	return timed(queries, func() (func(mapfile.Query) (float64, error), error) {
		finder, err := newFinder(rows, rules)
		if err == nil && wanted == batchCosts && paysToPrepare(finder, queries) {
			err = finder.Prepare(context.Background(), 0)
		}
		return asker(finder, wanted), err
	})
}

func asker(finder *overland.Finder, wanted answer) func(mapfile.Query) (float64, error) {
	query := overland.Query{To: make([]image.Point, 1)}
	return func(q mapfile.Query) (cost float64, err error) {
		query.From, query.To[0] = q.From, q.To
		if wanted == routes {
			var route overland.Route
			route, err = finder.Route(context.Background(), query)
			cost = route.Cost
		} else {
			cost, err = finder.Cost(context.Background(), query)
		}
		if errors.Is(err, overland.ErrNoRoute) {
			return noRoute, nil
		}
		return cost, err
	}
}

func paysToPrepare(finder *overland.Finder, queries []mapfile.Query) bool {
	share, total := finder.PrepareShare(), 0.0
	for _, q := range queries {
		total += share(q.From, q.To)
	}
	return total >= 1
}

// ratios collects one column of a table.
type ratios []float64

func (r *ratios) add(a, b time.Duration) float64 {
	*r = append(*r, a.Seconds()/b.Seconds())
	return (*r)[len(*r)-1]
}

func (r ratios) String() string {
	if len(r) == 0 {
		return "not run"
	}
	logs := 0.0
	for _, ratio := range r {
		logs += math.Log(ratio)
	}
	return fmt.Sprintf("geometric mean %.2f, from %.2f to %.2f", math.Exp(logs/float64(len(r))), slices.Min(r), slices.Max(r))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// duel prints, for each map, a rival's time over Overland's.
func duel(family, rival string, arenas []*arena, rounds int, pair func(*arena) (theirs, ours entrant)) error {
	var speed ratios
	for _, a := range arenas {
		if !chosen(family, a) {
			continue
		}
		theirs, ours := pair(a)
		times, err := compare(rounds, theirs, ours)
		if err != nil {
			return fmt.Errorf("%s on %s: %w", family, a.name, err)
		}
		fmt.Printf("%-13s %-15s %s %9.2f ms  overland %8.2f ms  ratio %6.2f\n",
			family, a.name, rival, milliseconds(times[0]), milliseconds(times[1]), speed.add(times[0], times[1]))
	}
	fmt.Printf("%s against %s: %v\n\n", family, rival, speed)
	return nil
}
