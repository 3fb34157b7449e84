package overland_test

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

func evenMovers() map[string]overland.Rules {
	king := overland.Walk()
	king.Moves[0].Directions = overland.AllDirections()
	return map[string]overland.Rules{"walk": overland.Walk(), "octile": overland.Octile(), "king": king}
}

func turnsOf(route overland.Route, layout overland.Layout) int {
	return max(0, len(route.Corners(layout))-2)
}

func TestOnOpenGroundARouteTurnsAtMostOnce(t *testing.T) {
	movers, hexes := evenMovers(), overland.Walk()
	hexes.Layout = overland.OddColumns
	movers["hexes"], movers["breach"], movers["mud"] = hexes, overland.Breach(2), rough(overland.Walk())
	grid := plain(23, 17)
	for name, rules := range movers {
		f := must(overland.New(grid, rules))
		for _, from := range []image.Point{{0, 0}, {9, 8}} {
			reach := must(f.Reach(t.Context(), overland.Query{From: from}))
			field := must(f.Field(t.Context(), overland.Query{To: []image.Point{from}}))
			for _, to := range points(grid.Bounds()) {
				reached, _ := reach.Route(to)
				led, _ := field.Route(overland.Unit{At: to})
				for i, route := range []overland.Route{must(f.Route(t.Context(), overland.Query{From: from, To: []image.Point{to}})), reached, led} {
					if turnsOf(route, rules.Layout) > 1 {
						t.Fatalf("%s, answer %d: the corners are %v", name, i, route.Corners(rules.Layout))
					}
				}
			}
		}
	}
}

// fewestTurns goes through the cells in order of cost, and keeps the fewest turns of a cheapest route for each last direction.
func fewestTurns(t *testing.T, f *overland.Finder, q overland.Query, cost float64) int {
	reach, turns := must(f.Reach(t.Context(), overland.Query{From: q.From, MaxCost: &cost})), map[image.Point]*[8]int{q.From: {}}
	isOpen := func(p image.Point) bool { return f.Grid().At(p) == '.' }
	for at, cost := range reach.Cells() {
		if at == q.From {
			continue
		}
		turns[at] = (*[8]int)(slices.Repeat([]int{math.MaxInt32 / 2}, 8))
		for _, move := range f.Rules().Moves {
			for _, d := range move.Directions {
				from, i, price := at.Sub(d), slices.Index(overland.AllDirections(), d), 1.0
				if move.Cost != nil {
					price = *move.Cost
				}
				if before, reached := reach.Cost(from); reached && near(before+price, cost) && isOpen(image.Pt(at.X, from.Y)) && isOpen(image.Pt(from.X, at.Y)) {
					turns[at][i] = min(turns[from][i], slices.Min(turns[from][:])+1)
				}
			}
		}
	}
	return slices.Min(turns[q.To[0]][:])
}

func TestOnRealMapsARouteHasAtMostTwiceTheFewestTurns(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("OVERLAND_DATA"), "movingai", "*.map"))
	if len(paths) == 0 {
		t.Skip("OVERLAND_DATA has no Moving AI maps")
	}
	for _, path := range paths {
		file := must(os.Open(path))
		defer file.Close()
		grid := must(mapfile.Read(path, file)).Grid
		open := grid.Find('.')
		for name, rules := range evenMovers() {
			f := must(overland.New(grid, rules))
			forSeeds(t, 1, func(t *testing.T, d dice) {
				q := overland.Query{From: pick(d, open...), To: []image.Point{pick(d, open...)}}
				route, err := f.Route(t.Context(), q)
				if err != nil {
					return
				}
				if got, fewest := turnsOf(route, overland.Square), fewestTurns(t, f, q, route.Cost); got > 2*fewest {
					t.Errorf("%s on %s from %v to %v: %d turns, where %d would do", name, filepath.Base(path), q.From, q.To[0], got, fewest)
				}
			})
		}
	}
}

func TestPointsAndCorners(t *testing.T) {
	route := must(scene{rules: overland.Fly(2), rows: []string{"...#.", "####.", "####."}}.finder().Route(t.Context(), overland.Query{To: []image.Point{{4, 2}}}))
	if got := route.Points(); !slices.Equal(got, []image.Point{{0, 0}, {1, 0}, {2, 0}, {4, 0}, {4, 1}, {4, 2}}) {
		t.Errorf("the points are %v", got)
	}
	if got := route.Corners(overland.Square); !slices.Equal(got, []image.Point{{0, 0}, {2, 0}, {4, 0}, {4, 2}}) {
		t.Errorf("the corners are %v", got)
	}
}

func TestFreeMovesDoNotWander(t *testing.T) {
	for _, layout := range []overland.Layout{overland.Square, overland.OddRows} {
		rules := overland.Walk()
		rules.Layout, rules.Resources = layout, []overland.Resource{{Name: "points", Capacity: 6}}
		direct := must(overland.New(plain(12, 9), rules))
		rules.Moves[0].Cost, rules.Moves[0].Spend = new(0.0), overland.Amounts{"points": 1}
		rules.Moves = append(rules.Moves, overland.Move{Name: "end", Stay: true, Refill: []string{"points"}})
		f := must(overland.New(direct.Grid(), rules))
		for _, to := range points(f.Grid().Bounds()) {
			q := overland.Query{From: image.Pt(1, 2), To: []image.Point{to}}
			if route, steps := must(f.Route(t.Context(), q)), costOf(t, direct, q, overland.Auto); float64(len(route.Steps)) != steps+route.Cost {
				t.Fatalf("%v steps would do, but the route is %v", steps, route.Points())
			}
		}
	}
}
