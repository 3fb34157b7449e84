package overland_test

import (
	"errors"
	"image"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/overland/overland"
)

// These tests hold each kind of answer against its plain twin: one run of Dijkstra for each cell or capacity.

func points(bounds image.Rectangle) (all []image.Point) {
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			all = append(all, image.Pt(x, y))
		}
	}
	return all
}

func towards(q overland.Query, goal image.Point) overland.Query {
	q.To, q.Within = []image.Point{goal}, 0
	return q
}

func with(amounts overland.Amounts, name string, n int) overland.Amounts {
	changed := overland.Amounts{}
	maps.Copy(changed, amounts)
	changed[name] = n
	return changed
}

// editedScene returns a finder that has answered a query and then had its grid changed.
func editedScene(t *testing.T, d dice) (*overland.Finder, scene) {
	s, symbols := d.anyScene(), []rune(".#~+=")
	if d.oneIn(4) {
		s = d.floodScene()
		s.rows = d.rows(1+d.IntN(10), 1+d.IntN(10), ".#~+=")
		s.query = d.anyQuery(s.rules, s.rows, 4)
	} else if d.oneIn(3) {
		s.layers = nil
		s.rules, s.rows, symbols = pick(d, overland.Presets()...).Rules(d.IntN(8)), d.rows(1+d.IntN(10), 1+d.IntN(10), ".#"), symbols[:2]
		s.query = d.anyQuery(s.rules, s.rows, 8)
	}
	f := s.finder()
	costOf(t, f, s.query, overland.Auto)
	for range d.IntN(4) {
		if err := f.Grid().Set(overland.Cell{At: d.point(s.rows), Symbol: pick(d, symbols...)}); err != nil {
			t.Fatal(err)
		}
	}
	if name := pick(d, "weight", "danger", "height", "pad"); s.layers[name] != nil {
		values, at := d.layer(&s, name), d.point(s.rows)
		err := f.Grid().SetValues(name, overland.Value{At: at, Value: values[0]})
		if d.oneIn(2) {
			err = f.Grid().SetLayer(name, values)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	f.Force(overland.Forcing{Patient: d.oneIn(2), Eager: d.oneIn(2)})
	return f, s
}

func checkReach(t *testing.T, f *overland.Finder, q overland.Query, want func(image.Point) float64) {
	t.Helper()
	reach, count := must(f.Reach(t.Context(), q)), 0
	for _, p := range points(f.Grid().Bounds()) {
		cost, reached := reach.Cost(p)
		route, routed := reach.Route(p)
		if want := want(p); reached != (want != none) || routed != reached || reached && !near(cost, want) {
			t.Fatalf("engine %d reaches %v for %v (%v), want %v", q.Engine, p, cost, reached, want)
		}
		if reached {
			checkSteps(t, f, towards(q, p), route, cost)
			count++
		}
	}
	last, listed := 0.0, 0
	for p, cost := range reach.Cells() {
		if stored, _ := reach.Cost(p); stored != cost || cost < last && !near(cost, last) {
			t.Fatalf("%v is listed with %v after %v, and costs %v", p, cost, last, stored)
		}
		last, listed = cost, listed+1
	}
	if listed != count || reach.Len() != count {
		t.Fatalf("%d cells listed, Len is %d, want %d", listed, reach.Len(), count)
	}
}

func TestReachMatchesOneSearchPerCell(t *testing.T) {
	forSeeds(t, 300, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		q := s.query
		q.To, q.Keep, q.Via, q.Visit, q.Within = nil, nil, nil, nil, 0
		q.Engine = pick(d, overland.Auto, overland.Auto, overland.Dijkstra)
		if len(s.rows)*len(s.rows[0]) < 30 && d.oneIn(3) {
			q.Engine = overland.DFS
		}
		checkReach(t, f, q, func(p image.Point) float64 { return costOf(t, f, towards(q, p), overland.Dijkstra) })
	})
}

type tradeoffRow struct {
	Budget int
	Cost   float64
}

func checkTradeoff(t *testing.T, f *overland.Finder, q overland.Query, resource string, want []tradeoffRow) {
	t.Helper()
	got, costs := must(f.Tradeoff(t.Context(), q, resource)).Rows, must(f.TradeoffCosts(t.Context(), q, resource)).Rows
	if !slices.EqualFunc(got, want, func(a overland.TradeoffRow, b tradeoffRow) bool { return a.Budget == b.Budget }) {
		t.Fatalf("trade-off %+v, want %+v", got, want)
	}
	for i, row := range got {
		q.Budget = with(q.Budget, resource, row.Budget)
		checkSteps(t, f, q, row.Route, want[i].Cost)
	}
	if !slices.EqualFunc(costs, got, func(a, b overland.TradeoffRow) bool {
		_, traceErr := f.Trace(t.Context(), overland.Query{From: q.From, To: []image.Point{q.From}}, overland.PerState)
		sameMoves := a.Moves == b.Moves || traceErr != nil || a.Route.Cost == 0
		return a.Budget == b.Budget && near(a.Route.Cost, b.Route.Cost) && b.Moves == len(b.Route.Steps) && sameMoves && a.Route.Steps == nil
	}) {
		t.Fatalf("the costs alone are %+v, want those of %+v", costs, got)
	}
}

func TestTradeoffMatchesOneSearchPerCapacity(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		if len(s.rules.Resources) == 0 {
			return
		}
		q, name := s.query, pick(d, s.rules.Resources...).Name
		var want []tradeoffRow
		for capacity := range 13 {
			q.Budget = with(q.Budget, name, capacity)
			if cost := costOf(t, f, q, overland.Dijkstra); cost != none && (want == nil || !near(cost, want[len(want)-1].Cost)) {
				want = append(want, tradeoffRow{capacity, cost})
			}
		}
		checkTradeoff(t, f, q, name, want)
	})
}

func TestClosestMatchesOneSearchPerCell(t *testing.T) {
	forSeeds(t, 600, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		q := s.query
		if costOf(t, f, q, overland.Dijkstra) != none {
			return
		}
		// between is the squared distance in quarters, which is whole on hexes too.
		between := func(a, b image.Point) int {
			ax, ay := s.rules.Layout.Center(a)
			bx, by := s.rules.Layout.Center(b)
			return int(math.Round(4 * ((ax-bx)*(ax-bx) + (ay-by)*(ay-by))))
		}
		goals := slices.DeleteFunc(points(f.Grid().Bounds()), func(p image.Point) bool {
			return !slices.ContainsFunc(q.To, func(goal image.Point) bool { return float64(between(p, goal)) <= 4*q.Within*q.Within })
		})
		square := func(p image.Point) int {
			least := math.MaxInt
			for _, goal := range goals {
				least = min(least, between(p, goal))
			}
			return least
		}
		nearest, cheapest := math.MaxInt, none
		for _, p := range points(f.Grid().Bounds()) {
			if cost := costOf(t, f, towards(q, p), overland.Dijkstra); cost != none && (square(p) < nearest || square(p) == nearest && cost < cheapest) {
				nearest, cheapest = square(p), cost
			}
		}
		q.Closest = true
		route, err := f.Route(t.Context(), q)
		switch {
		case !errors.Is(err, overland.ErrNoRoute):
			t.Fatalf("got %v, want no route", err)
		case cheapest == none && (route.To != q.From || len(route.Steps) > 0):
			t.Fatalf("no cell can be reached with the reserve, but the route is %+v", route)
		case cheapest != none && square(route.To) != nearest:
			t.Fatalf("the route ends at %v, at a squared distance of %d, want %d", route.To, square(route.To), nearest)
		case cheapest != none:
			checkSteps(t, f, towards(q, route.To), route, cheapest)
		}
	})
}

func TestExplainMatchesOneSearchPerAmount(t *testing.T) {
	const ample = 400 // more than any of these small scenes can use
	forSeeds(t, 1000, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		if len(s.rules.Resources) > 2 || costOf(t, f, s.query, overland.Dijkstra) != none {
			return
		}
		hasRoute := func(capped bool, amount int, resources ...overland.Resource) bool {
			q := s.query
			for _, r := range resources {
				q.Budget, q.Have = with(q.Budget, r.Name, amount), with(q.Have, r.Name, amount)
			}
			if !capped {
				q.MaxCost = nil
			}
			return costOf(t, f, q, overland.Auto) != none
		}
		needs := func(capped bool) (least overland.Amounts) {
			for _, r := range s.rules.Resources {
				for amount := 0; hasRoute(capped, ample, r) && least[r.Name] == 0; amount++ {
					if hasRoute(capped, amount, r) {
						least = with(least, r.Name, amount)
					}
				}
			}
			return least
		}
		want := overland.Explanation{Reason: overland.ReasonUnreachable}
		switch {
		case !hasRoute(false, 0) && hasRoute(true, ample, s.rules.Resources...):
			want.Reason, want.Needs = overland.ReasonBudget, needs(true)
		case hasRoute(false, 0):
			want.Reason = overland.ReasonMaxCost
		case hasRoute(false, ample, s.rules.Resources...):
			want.Reason, want.Needs = overland.ReasonBudgetAndMaxCost, needs(false)
		}
		if got := must(f.Explain(t.Context(), s.query)); got.Reason != want.Reason || !reflect.DeepEqual(got.Needs, want.Needs) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestCheckNamesTheFirstFault(t *testing.T) {
	rules := overland.Fly(3)
	rules.Terrains = append(rules.Terrains, overland.Terrain{Name: "peak", Symbols: "^", Blocked: true}, overland.Terrain{Name: "mud", Symbols: "m"})
	rules.Moves[1].From, rules.Moves[1].MaxHops = []string{"open"}, 4
	rules.Moves = append(rules.Moves, overland.Move{Name: "slant", Directions: overland.Diagonal()})
	f := scene{rules: rules, rows: []string{".#....", "m.....", "^.....", "......"}}.finder()
	q := overland.Query{To: []image.Point{{2, 0}}, Avoid: []image.Point{{3, 0}}, Keep: overland.Amounts{"fuel": 1}, MaxCost: new(5.0)}
	step := func(move string, x, y int) overland.Step { return overland.Step{Move: move, To: image.Pt(x, y)} }
	for _, c := range []struct {
		steps   []overland.Step
		step    int
		problem string
	}{
		{[]overland.Step{step("fly", 2, 0)}, 1, ""},
		{[]overland.Step{step("fyl", 2, 0)}, 0, `unknown move "fyl": did you mean "fly"?`},
		{[]overland.Step{step("walk", 1, 0)}, 0, `"walk" cannot land on "obstacle" at 1,0`},
		{[]overland.Step{step("walk", 1, 1)}, 0, `"walk" has no direction that leads from 0,0 to 1,1`},
		{[]overland.Step{step("walk", -1, 0)}, 0, "the cell -1,0 is outside the map, which is 6 wide and 4 high"},
		{[]overland.Step{step("slant", 1, 1)}, 0, `"slant" cuts a corner between 0,0 and 1,1`},
		{[]overland.Step{step("fly", 0, 1)}, 0, `the range of "fly" is at least 2, not 1`},
		{[]overland.Step{step("fly", 5, 0)}, 0, `the range of "fly" is at most 4, not 5`},
		{[]overland.Step{step("fly", 0, 3)}, 0, `"fly" cannot pass over "mud" at 0,1`},
		{[]overland.Step{step("fly", 3, 0)}, 0, `"fly" lands on 3,0, which is to be avoided`},
		{[]overland.Step{step("fly", 4, 0)}, 0, `"fly" onto "open" at 4,0 needs 4 fuel, has 3`},
		{[]overland.Step{step("walk", 0, 1), step("fly", 2, 1)}, 1, `"fly" cannot start on "mud" at 0,1`},
		{[]overland.Step{step("walk", 0, 1)}, 1, "the route ends at 0,1, which is not a goal"},
		{[]overland.Step{step("walk", 0, 1), step("walk", 1, 1), step("slant", 2, 2), step("walk", 2, 3), step("fly", 2, 0)}, 5, "the route ends with 0 fuel, and must keep 1"},
		{[]overland.Step{step("fly", 2, 0), step("walk", 2, 1), step("walk", 2, 2), step("walk", 1, 2), step("slant", 2, 1), step("walk", 2, 0)}, 6, "the route costs 6, which is more than the most allowed"},
	} {
		if v := must(f.Check(t.Context(), q, c.steps)); v.Step != c.step || v.Problem != c.problem || v.Legal != (c.problem == "") || v.Cheapest != v.Legal {
			t.Errorf("%v: got %+v, want step %d: %s", c.steps, v, c.step, c.problem)
		}
	}
	dearer := must(f.Check(t.Context(), q, []overland.Step{step("fly", 2, 0), step("walk", 2, 1), step("walk", 2, 0)}))
	if !dearer.Legal || dearer.Cheapest || dearer.Route.Cost != 3 || dearer.Best != 1 {
		t.Errorf("a detour: %+v", dearer)
	}
}

func TestTraceShowsWhereOneMarkPerCellGoesWrong(t *testing.T) {
	f := scene{rules: overland.Breach(1), rows: []string{"S#.#G", "...##"}}.finder()
	q := overland.Query{To: []image.Point{{4, 0}}}
	if right := must(f.Trace(t.Context(), q, overland.PerState)); !right.Found || right.Route.Cost != 6 {
		t.Errorf("per state: %+v", right)
	}
	wrong := must(f.Trace(t.Context(), q, overland.PerCell))
	dropped := slices.IndexFunc(wrong.Visits, func(v overland.Visit) bool { return v.Dropped })
	if wrong.Found || dropped < 0 {
		t.Fatalf("per cell: %+v", wrong)
	}
	if v := wrong.Visits[dropped]; v.At != image.Pt(1, 1) || v.Left[0] != 1 || v.Moves != 2 || wrong.Visits[v.Parent].At != image.Pt(0, 1) {
		t.Errorf("the first arrival dropped is %+v", v)
	}
}

func TestAReachsRoutesKnowTheTerrainOfItsStart(t *testing.T) {
	s := scene{rules: overland.Patrol(5)}
	for _, engine := range []overland.Engine{overland.Auto, overland.BFS, overland.DFS, overland.Dijkstra} {
		for _, s.rows = range [][]string{{"#####", "#####", ".####"}, {"#####", "#.###", ".####"}, {"#####", "###.#", "#.###"}} {
			f, q := s.finder(), overland.Query{Have: overland.Amounts{"turbo": 3}, Engine: engine}
			checkReach(t, f, q, func(p image.Point) float64 { return costOf(t, f, towards(q, p), overland.Dijkstra) })
		}
	}
}
