package overland_test

import (
	"errors"
	"flag"
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/overland/overland"
)

var rounds = flag.Uint64("rounds", 1, "multiplies the number of seeds that property tests try")

func forSeeds(t *testing.T, count uint64, test func(*testing.T, dice)) {
	t.Helper()
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Logf("seed %d", seed)
		}
	}()
	for ; seed < count**rounds && !t.Failed(); seed++ {
		test(t, newDice(seed))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s scene) finder() *overland.Finder {
	grid := must(overland.NewGrid(s.rows...))
	for name, values := range s.layers {
		if err := grid.SetLayer(name, values); err != nil {
			panic(err)
		}
	}
	return must(overland.New(grid, s.rules))
}

// none stands for the cost of no route.
const none = -1.0

func costOf(t testing.TB, f *overland.Finder, q overland.Query, engine overland.Engine) float64 {
	t.Helper()
	q.Engine = engine
	cost, err := f.Cost(t.Context(), q)
	if errors.Is(err, overland.ErrNoRoute) {
		return none
	} else if err != nil {
		t.Fatal(err)
	}
	return cost
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-8*(1+math.Abs(b)/1e3) }

// checkSteps replays a route through the definition of a move, which no tuned engine shares.
func checkSteps(t testing.TB, f *overland.Finder, q overland.Query, route overland.Route, want float64) {
	t.Helper()
	q.Engine = overland.Auto
	verdict := must(f.Check(t.Context(), q, route.Steps))
	if !verdict.Legal || !near(verdict.Route.Cost, want) || !near(route.Cost, want) || route.From != q.From || route.To != verdict.Route.To {
		t.Fatalf("want a legal route of cost %v from %+v\ngot %+v\nverdict %+v", want, q, route, verdict)
	}
	if plain := must(f.Replay(t.Context(), q, route.Steps)); !reflect.DeepEqual(verdict.Route.Steps, plain) {
		t.Fatalf("the steps are spelled out as\n%v\nbut one at a time they are\n%v", verdict.Route.Steps, plain)
	}
}

func checkEngine(t testing.TB, f *overland.Finder, q overland.Query, engine overland.Engine, want float64) overland.Route {
	t.Helper()
	if got := costOf(t, f, q, engine); !near(got, want) {
		t.Fatalf("engine %d: cost %v, want %v, for %+v", engine, got, want, q)
	}
	q.Engine = engine
	route, err := f.Route(t.Context(), q)
	if want == none && errors.Is(err, overland.ErrNoRoute) {
		return route
	} else if err != nil {
		t.Fatalf("engine %d: %v", engine, err)
	}
	checkSteps(t, f, q, route, want)
	return route
}

// checkAuto forces each path of the automatic engine in turn.
func checkAuto(t testing.TB, f *overland.Finder, q overland.Query, want float64) {
	t.Helper()
	var routes []overland.Route
	for _, forcing := range []overland.Forcing{
		{NoProbe: true}, {NoProbe: true, TrailWords: 200}, {NoSweep: true, NoJumps: true}, {NoSweep: true, NoJumps: true, Patient: true},
		{NoSweep: true, Eager: true}, {NoSweep: true, Eager: true, Patient: true}, {NoProbe: true, HastyWork: 1, ManyLabels: 1},
		{NoSweep: true, NoJumps: true, NoTables: true, Patient: true}, {},
	} {
		f.Force(forcing)
		routes = append(routes, checkEngine(t, f, q, overland.Auto, want))
	}
	// A bound that is ever too high loses the route when the cap leaves no slack.
	if capped := q; want != none {
		capped.MaxCost = &want
		f.Force(overland.Forcing{NoSweep: true, Eager: true})
		checkEngine(t, f, capped, overland.Auto, want)
		f.Force(overland.Forcing{})
	}
	if !reflect.DeepEqual(routes[0], routes[1]) {
		t.Fatalf("the route depends on the size of the trail:\n%v\n%v", routes[0], routes[1])
	}
}

func checkTextbook(t testing.TB, f *overland.Finder, q overland.Query, want float64) {
	t.Helper()
	checkEngine(t, f, q, overland.Dijkstra, want)
	if size := f.Grid().Bounds().Size(); size.X*size.Y <= 64 {
		checkEngine(t, f, q, overland.DFS, want)
	}
	if _, err := f.Trace(t.Context(), q, overland.PerState); err == nil {
		checkEngine(t, f, q, overland.BFS, want)
	}
}

func anyRulesAgree(t *testing.T, d dice) {
	s := d.anyScene()
	f := s.finder()
	want := costOf(t, f, s.query, overland.Dijkstra)
	checkAuto(t, f, s.query, want)
	checkTextbook(t, f, s.query, want)
}

// tunedRulesAgree asks again after edits, which the engines must repair their bitmaps for.
func tunedRulesAgree(t *testing.T, d dice) {
	s := d.tunedScene()
	f := s.finder()
	for range 2 {
		checkAuto(t, f, s.query, costOf(t, f, s.query, overland.Dijkstra))
		for range pick(d, 1, 5, 200) {
			if err := f.Grid().Set(overland.Cell{At: d.point(s.rows), Symbol: pick(d, '.', '#', 'P', '@')}); err != nil {
				t.Fatal(err)
			}
		}
		s.query.From = d.point(s.rows)
	}
}

func floodRulesAgree(t *testing.T, d dice) {
	s := d.floodScene()
	f := s.finder()
	for range 3 {
		want := costOf(t, f, s.query, overland.Dijkstra)
		checkEngine(t, f, s.query, overland.Auto, want)
		if capped := s.query; want > 0 {
			capped.MaxCost = &want
			checkEngine(t, f, capped, overland.Auto, want)
			capped.MaxCost = new(want - 0.05)
			checkEngine(t, f, capped, overland.Auto, none)
		}
		for range pick(d, 0, 1, 50) {
			if err := f.Grid().Set(overland.Cell{At: d.point(s.rows), Symbol: pick(d, '.', '#', '~', '+')}); err != nil {
				t.Fatal(err)
			}
		}
		s.query = d.anyQuery(s.rules, s.rows, 3)
	}
}

func TestEnginesAgreeOnFloodRules(t *testing.T) { forSeeds(t, 1500, floodRulesAgree) }
func TestEnginesAgreeOnAnyRules(t *testing.T)   { forSeeds(t, 2000, anyRulesAgree) }
func TestEnginesAgreeOnTunedRules(t *testing.T) { forSeeds(t, 1000, tunedRulesAgree) }

// Dijkstra is too slow for many tiles and many planes together, so here A* without tables stands in for it.
func TestTunedEnginesAgreeOnLargerMaps(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, d dice) {
		s := scene{rules: pick(d, overland.Presets()...).Rules(pick(d, 2, 5, 12, 30, 65)), rows: d.rows(100+d.IntN(100), 100+d.IntN(100), ".#")}
		f := s.finder()
		for range 4 {
			q := overland.Query{From: d.point(s.rows), To: []image.Point{d.point(s.rows)}}
			f.Force(overland.Forcing{NoSweep: true, NoJumps: true, NoTables: true})
			want := costOf(t, f, q, overland.Auto)
			for _, forcing := range []overland.Forcing{
				{NoProbe: true, TrailWords: pick[int64](d, 0, 20_000)},
				{NoProbe: true, HastyWork: 100, ManyLabels: pick[int64](d, 1, 5000), Eager: d.oneIn(2)},
			} {
				f.Force(forcing)
				checkEngine(t, f, q, overland.Auto, want)
			}
		}
	})
}

func FuzzEngines(f *testing.F) {
	for seed := range uint64(8) {
		f.Add(^seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		anyRulesAgree(t, newDice(seed))
		tunedRulesAgree(t, newDice(seed))
		floodRulesAgree(t, newDice(seed))
	})
}

func TestPresetsTakeTheirTunedEngine(t *testing.T) {
	want := map[string]string{"walk": "sweep", "octile": "jumps", "fly": "sweep", "patrol": "sweep", "breach": "sweep", "knight": "none", "weighted": "none", "weighted8": "none"}
	for _, preset := range overland.Presets() {
		if got := (scene{rules: preset.Rules(3), rows: []string{"."}}).finder().Tuned(); got != want[preset.Name] {
			t.Errorf("%s runs on %s, want %s", preset.Name, got, want[preset.Name])
		}
	}
}

func TestLandBesideWaterKeepsItsJumpPoints(t *testing.T) {
	forSeeds(t, 200, func(t *testing.T, d dice) {
		s := scene{rules: overland.OctileWithWater(), rows: d.rows(8+d.IntN(12), 8+d.IntN(12), ".#W")}
		f, q := s.finder(), overland.Query{From: d.point(s.rows), To: []image.Point{d.point(s.rows)}}
		checkEngine(t, f, q, overland.Auto, costOf(t, f, q, overland.Dijkstra))
		if f.Tuned() != "jumps" {
			t.Fatal("the rules have no jump points")
		}
	})
}

// The masks have bits for 16 steps, and these rules have 24.
func TestMoreStepsThanAMaskHoldsAgreeWithDijkstra(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, d dice) {
		rules := overland.Octile()
		far := []image.Point{{2, 0}, {0, 2}, {-2, 0}, {0, -2}, {2, 2}, {-2, 2}, {2, -2}, {-2, -2}}
		rules.Moves = append(rules.Moves,
			overland.Move{Name: "jump", Directions: overland.KnightDirections(), Cost: new(pick(d, 1, 2.25))},
			overland.Move{Name: "leap", Directions: far, Cost: new(pick(d, 0, 1, 2.5))},
		)
		d.Shuffle(len(rules.Moves), func(i, j int) { rules.Moves[i], rules.Moves[j] = rules.Moves[j], rules.Moves[i] })
		s := scene{rules: rules, rows: d.rows(4+d.IntN(10), 4+d.IntN(10), ".#")}
		f, q := s.finder(), d.anyQuery(rules, s.rows, 4)
		checkAuto(t, f, q, costOf(t, f, q, overland.Dijkstra))
		checkField(t, f, overland.Query{To: q.To}, func(from image.Point) float64 {
			if s.rows[from.Y][from.X] == '#' {
				return none
			}
			return costOf(t, f, overland.Query{From: from, To: q.To}, overland.Dijkstra)
		})
	})
}
