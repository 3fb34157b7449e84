package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

//go:embed rival/rival.cpp
var rivalSource []byte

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
	rival, err := buildRival()
	defer os.RemoveAll(string(rival))
	if err != nil {
		return err
	}
	var allRoutes ratios
	for _, f := range families {
		family := fmt.Sprint(f.preset, " ", f.budget)
		var speed, routes ratios
		for _, a := range arenas {
			if !chosen(family, a) {
				continue
			}
			queries, rules := a.spaced(f.queries), f.rules(f.budget)
			if err := rival.write(a, queries); err != nil {
				return err
			}
			times, err := compare(3, rival.entrant(f.preset, f.budget, "bfs"), rival.entrant(f.preset, f.budget, "astar"),
				ours(a.rows, rules, queries, overland.Auto, false), ours(a.rows, rules, queries, overland.Auto, true))
			if err != nil {
				return fmt.Errorf("%s on %s: %w", family, a.name, err)
			}
			theirs, cost, route := min(times[0], times[1]), times[2], times[3]
			fmt.Printf("%-9s %-15s rival %8.2f ms  overland %8.2f ms  ratio %6.2f   with routes %8.2f ms (× %.2f)\n",
				family, a.name, milliseconds(theirs), milliseconds(cost), speed.add(theirs, cost), milliseconds(route), routes.add(route, cost))
		}
		allRoutes = append(allRoutes, routes...)
		fmt.Printf("%s against the rival: %v\n%s routes over costs: %v\n\n", family, speed, family, routes)
	}
	fmt.Printf("routes over costs in the whole race: %v\n\n", allRoutes)
	return nil
}

// A rivalFolder holds the rival's program and its input.
type rivalFolder string

func (f rivalFolder) path(name string) string { return filepath.Join(string(f), name) }

func buildRival() (rivalFolder, error) {
	path, err := os.MkdirTemp("", "overland-race")
	if err != nil {
		return "", err
	}
	folder := rivalFolder(path)
	compiler := exec.Command("g++", "-std=c++17", "-O3", "-march=native", "-o", folder.path("rival"), "-x", "c++", "-")
	compiler.Stdin, compiler.Stderr = bytes.NewReader(rivalSource), os.Stderr
	if err := compiler.Run(); err != nil {
		return folder, fmt.Errorf("building the rival: %w", err)
	}
	return folder, nil
}

func (f rivalFolder) write(a *arena, queries []mapfile.Query) error {
	var scenario []byte
	for _, q := range queries {
		scenario = fmt.Appendln(scenario, "0 map 0 0", q.From.X, q.From.Y, q.To.X, q.To.Y)
	}
	if err := os.WriteFile(f.path("scen"), scenario, 0o600); err != nil {
		return err
	}
	return os.WriteFile(f.path("map"), []byte("map\n"+strings.Join(a.rows, "\n")), 0o600)
}

// entrant runs the rival, which times itself.
func (f rivalFolder) entrant(preset string, budget int, search string) entrant {
	return func() (r result, err error) {
		var costs, seconds strings.Builder
		rival := exec.Command(f.path("rival"), preset, strconv.Itoa(budget), search, f.path("map"), f.path("scen"))
		rival.Stdout, rival.Stderr = &costs, &seconds
		if err := rival.Run(); err != nil {
			return r, fmt.Errorf("the rival: %w: %s", err, &seconds)
		}
		for field := range strings.FieldsSeq(costs.String()) {
			cost, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return r, err
			}
			r.costs = append(r.costs, cost)
		}
		r.took, err = time.ParseDuration(strings.TrimSpace(seconds.String()) + "s")
		return r, err
	}
}
