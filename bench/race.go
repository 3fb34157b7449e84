package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/overland/overland"
)

var families = []struct {
	preset          string
	rules           func(int) overland.Rules
	budget, queries int
}{
	{"patrol", overland.Patrol, 2, 1000},
	{"breach", overland.Breach, 3, 300},
	{"breach", overland.Breach, 20, 200},
	{"fly", overland.Fly, 10, 40},
	{"fly", overland.Fly, 100, 10},
}

// race times the presets against the better of the C++ rival's two searches, and routes against costs alone.
func race(arenas []*arena) error {
	rival, err := buildRival("rival.cpp")
	defer os.RemoveAll(string(rival))
	if err != nil {
		return err
	}
	var allRoutes ratios
	for _, f := range families {
		family := fmt.Sprint(f.preset, " ", f.budget)
		var speed, slowdown ratios
		for _, a := range arenas {
			if !chosen(family, a) {
				continue
			}
			queries, rules, budget := a.spaced(f.queries), f.rules(f.budget), strconv.Itoa(f.budget)
			if err := rival.write("map\n"+strings.Join(a.rows, "\n"), "0 map 0 0 ", queries); err != nil {
				return err
			}
			times, err := compare(*rounds, rival.entrant(f.preset, budget, "bfs"), rival.entrant(f.preset, budget, "astar"),
				ours(a.rows, rules, queries, costs), ours(a.rows, rules, queries, routes))
			if err != nil {
				return fmt.Errorf("%s on %s: %w", family, a.name, err)
			}
			theirs, cost, route := min(times[0], times[1]), times[2], times[3]
			fmt.Printf("%-9s %-15s rival %8.2f ms  overland %8.2f ms  ratio %6.2f   with routes %8.2f ms (× %.2f)\n",
				family, a.name, milliseconds(theirs), milliseconds(cost), speed.add(theirs, cost), milliseconds(route), slowdown.add(route, cost))
		}
		allRoutes = append(allRoutes, slowdown...)
		fmt.Printf("%s against the rival: %v\n%s routes over costs: %v\n\n", family, speed, family, slowdown)
	}
	fmt.Printf("routes over costs in the whole race: %v\n\n", allRoutes)
	return nil
}
