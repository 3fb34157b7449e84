package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
	"github.com/overland/overland/rulefile"
)

// A job is a file of rules, and the searches of the everyday rival that are written for them. The fastest of those counts.
type job struct {
	name, rules string
	searches    []string
	amount      int
	queries     int
}

var routeJobs = []job{
	{"terrain", "terrain", []string{"terrain"}, 0, 20},
	{"terrain8", "terrain8", []string{"terrain8"}, 0, 20},
	{"turns", "turns", []string{"turns"}, 3, 20},
	{"battery", "battery", []string{"battery"}, 60, 20},
	{"risk", "risk", []string{"risk", "risk-bounded"}, 100, 20},
	{"keys", "keys", []string{"keys"}, 0, 20},
}

// The amount of a reach is its most cost, if not 0.
var reachJobs = []job{
	{"even reach", "steps", []string{"step-field"}, 0, 20},
	{"rough reach", "terrain", []string{"terrain-field"}, 0, 20},
	{"range", "terrain", []string{"terrain-field"}, 30, 1000},
}

// everyday times routes and reaches under everyday rules, on painted maps, against C++ that is written for each.
func everyday(arenas []*arena) error {
	rival, err := buildRival("everyday.cpp")
	defer os.RemoveAll(string(rival))
	if err != nil {
		return err
	}
	var all ratios
	for _, j := range routeJobs {
		speed, err := j.race(rival, arenas, func(rows []string, rules overland.Rules, queries []mapfile.Query) entrant {
			return ours(rows, rules, queries, routes)
		})
		if err != nil {
			return err
		}
		all = append(all, speed...)
	}
	fmt.Printf("all routes against the rival: %v\n\n", all)
	for _, j := range reachJobs {
		if _, err := j.race(rival, arenas, j.reaches); err != nil {
			return err
		}
	}
	return nil
}

// repeatedQueries is how many a prepared finder answers.
const repeatedQueries = 1000

// repeated times a prepared finder on the everyday jobs, as batch runs them on one thread. The preparation counts.
func repeated(arenas []*arena) error {
	rival, err := buildRival("everyday.cpp")
	defer os.RemoveAll(string(rival))
	for i := 0; i < len(routeJobs) && err == nil; i++ {
		j := routeJobs[i]
		j.queries = repeatedQueries
		_, err = j.race(rival, arenas, func(rows []string, rules overland.Rules, queries []mapfile.Query) entrant {
			return ours(rows, rules, queries, batchCosts)
		})
	}
	if err != nil {
		return err
	}
	return duel("octile", "unprepared", arenas, 3, func(a *arena) (entrant, entrant) {
		queries := a.spaced(repeatedQueries)
		return ours(a.rows, overland.Octile(), queries, costs), afterSetUp(a.rows, queries)
	})
}

func (j job) race(rival rivalFolder, arenas []*arena, overlandOn func([]string, overland.Rules, []mapfile.Query) entrant) (speed ratios, err error) {
	file, err := rivalFiles.Open("rival/rules/" + j.rules + ".toml")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rules, err := rulefile.Read(j.rules, file)
	if err != nil {
		return nil, err
	}
	for _, a := range arenas {
		if !chosen(j.name, a) {
			continue
		}
		rows, queries := paint(a.rows), a.spaced(j.queries)
		if err := rival.write(strings.Join(rows, "\n"), "", queries); err != nil {
			return nil, err
		}
		entrants := []entrant{overlandOn(rows, rules, queries)}
		for _, search := range j.searches {
			entrants = append(entrants, rival.entrant(search, fmt.Sprint(j.amount)))
		}
		times, err := compare(*rounds, entrants...)
		if err != nil {
			return nil, fmt.Errorf("%s on %s: %w", j.name, a.name, err)
		}
		theirs := slices.Min(times[1:])
		fmt.Printf("%-11s %-15s rival %8.2f ms  overland %8.2f ms  ratio %6.2f\n",
			j.name, a.name, milliseconds(theirs), milliseconds(times[0]), speed.add(theirs, times[0]))
	}
	fmt.Printf("%s against the rival: %v\n\n", j.name, speed)
	return speed, nil
}

// reaches reads every cell of each answer, and gives their number and the sum of their costs, as the rival does.
func (j job) reaches(rows []string, rules overland.Rules, queries []mapfile.Query) entrant {
	return clocked(func() (sums []float64, err error) {
		finder, err := newFinder(rows, rules)
		var query overland.Query
		if j.amount > 0 {
			query.MaxCost = new(float64(j.amount))
		}
		var reach overland.Reach
		for i := 0; i < len(queries) && err == nil; i++ {
			query.From = queries[i].From
			err = finder.ReachInto(context.Background(), query, &reach)
			sums = append(sums, float64(reach.Len()), sumOfCosts(&reach))
		}
		return sums, err
	})
}

func sumOfCosts(reach *overland.Reach) (sum float64) {
	for _, cost := range reach.Cells() {
		sum += cost
	}
	return sum
}

// afterSetUp times octile on a prepared finder, with the preparation left out.
func afterSetUp(rows []string, queries []mapfile.Query) entrant {
	return func() (result, error) {
		finder, err := newFinder(rows, overland.Octile())
		if err == nil {
			err = finder.Prepare(context.Background(), 0)
		}
		return timed(queries, func() (func(mapfile.Query) (float64, error), error) { return asker(finder, costs), err })()
	}
}
