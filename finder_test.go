package overland_test

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/overland/overland"
)

func plain(width, height int) *overland.Grid {
	return must(overland.NewGridFunc(width, height, func(int, int) rune { return '.' }))
}

func corners(g *overland.Grid) overland.Query {
	return overland.Query{To: []image.Point{g.Bounds().Max.Sub(image.Pt(1, 1))}}
}

// winding has walls of some thickness that leave a gap at alternate ends.
func winding(side, thickness int) *overland.Grid {
	return must(overland.NewGridFunc(side, side, func(x, y int) rune {
		if band := y / (thickness + 1); y%(thickness+1) != 0 && y < side-1 && x != (1-band%2)*(side-1) {
			return '#'
		}
		return '.'
	}))
}

func TestWarmCostAllocatesNothing(t *testing.T) {
	grid := winding(70, 4)
	for _, preset := range overland.Presets() {
		f, q := must(overland.New(grid, preset.Rules(3))), corners(grid)
		other, ctx := q, t.Context()
		for _, r := range f.Rules().Resources {
			other.Budget = overland.Amounts{r.Name: 2}
		}
		both := func() {
			must(f.Cost(ctx, q))
			must(f.Cost(ctx, other))
		}
		both()
		if allocations := testing.AllocsPerRun(5, both); allocations != 0 {
			t.Errorf("%s: %v allocations", preset.Name, allocations)
		}
	}
}

func TestQueriesSeeEachEditWholeOrNotAtAll(t *testing.T) {
	grid := must(overland.NewGrid("...#...", "...#...", ".......", "...#...", "...#..."))
	gap := func(y int) []overland.Cell {
		return []overland.Cell{{image.Pt(3, 2-y), '#'}, {image.Pt(3, y), '.'}}
	}
	q := overland.Query{From: image.Pt(0, 2), To: []image.Point{{6, 2}}}
	var queries sync.WaitGroup
	for _, rules := range []overland.Rules{overland.Walk(), overland.Octile(), overland.Knight(0), overland.Fly(1)} {
		f := must(overland.New(grid, rules))
		for range 2 {
			queries.Go(func() {
				for range 300 {
					// Half an edit would leave no gap.
					if _, err := f.Route(t.Context(), q); err != nil {
						t.Error(err)
					}
					if reach := must(f.Reach(t.Context(), overland.Query{})); reach.Len() != 31 {
						t.Errorf("%d cells reached", reach.Len())
					}
				}
			})
		}
	}
	for i := range 3000 {
		if err := grid.Set(gap(i % 2 * 2)...); err != nil {
			t.Error(err)
		}
		runtime.Gosched()
	}
	queries.Wait()
}

// A fuse is a context that is cancelled once it has been asked a number of times.
type fuse struct {
	context.Context
	left *int
}

func (f fuse) Err() error {
	if *f.left--; *f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestEveryEngineStopsWhenCancelledAndRecovers(t *testing.T) {
	grid := winding(400, 3)
	for _, preset := range overland.Presets() {
		f, q := must(overland.New(grid, preset.Rules(1))), corners(grid)
		want := costOf(t, f, q, overland.Auto)
		for _, q.Engine = range []overland.Engine{overland.Auto, overland.DFS, overland.Dijkstra} {
			if _, err := f.Cost(fuse{t.Context(), new(1)}, q); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, engine %d: got %v", preset.Name, q.Engine, err)
			}
		}
		checkEngine(t, f, q, overland.Auto, want)
	}
}

func TestMemoryLimitIsAnErrorOfItsOwn(t *testing.T) {
	grid := winding(600, 3)
	for _, rules := range []overland.Rules{overland.Breach(2), overland.Knight(2)} {
		f, q := must(overland.New(grid, rules)), corners(grid)
		q.MaxMemory = 64 << 10
		for _, q.Engine = range []overland.Engine{overland.Auto, overland.BFS, overland.DFS, overland.Dijkstra} {
			if _, err := f.Route(t.Context(), q); !errors.Is(err, overland.ErrMemory) {
				t.Errorf("engine %d: got %v", q.Engine, err)
			}
		}
	}
}

func TestRoutesDoNotDependOnEarlierQueriesOrTheMemoryLimit(t *testing.T) {
	forSeeds(t, 100, func(t *testing.T, d dice) {
		s := d.tunedScene()
		used := must(d.tunedSceneUnder(s.rules).On(s.finder().Grid()))
		fresh, _ := s.finder().Route(t.Context(), s.query)
		s.query.MaxMemory = 32 << 20
		if again, _ := used.Route(t.Context(), s.query); !reflect.DeepEqual(fresh, again) {
			t.Fatalf("%v\n%v", fresh, again)
		}
	})
}

// tunedSceneUnder returns a finder that has answered some queries on another map.
func (d dice) tunedSceneUnder(rules overland.Rules) *overland.Finder {
	s := scene{rules: rules, rows: d.rows(1+d.IntN(150), 1+d.IntN(150), ".#")}
	f := s.finder()
	for range 3 {
		_, _ = f.Route(context.Background(), d.anyQuery(rules, s.rows, 4))
	}
	return f
}

// pumpRules have a spring that gives 1 on each landing, for ever, and a door that needs some of it.
func pumpRules(cost float64, need int) overland.Rules {
	rules := overland.Walk()
	rules.Resources = []overland.Resource{{Name: "water", Capacity: overland.MaxAmount, Start: new(0)}}
	rules.Moves[0].Cost = &cost
	rules.Terrains = append(rules.Terrains,
		overland.Terrain{Name: "spring", Symbols: "+", Gain: overland.Amounts{"water": 1}},
		overland.Terrain{Name: "door", Symbols: "D", Need: overland.Amounts{"water": need}})
	return rules
}

func TestEndlessGainEnds(t *testing.T) {
	rows := []string{".+....D.#.", "......#.#."}
	for _, cost := range []float64{0, 1} {
		f := scene{rules: pumpRules(cost, 50), rows: rows}.finder()
		q := overland.Query{To: []image.Point{{7, 0}}, MaxMemory: 16 << 20}
		checkEngine(t, f, q, overland.Auto, cost*(2*49+7))
		checkEngine(t, f, towards(q, image.Pt(9, 0)), overland.Auto, none)
		if q.To = nil; must(f.Reach(t.Context(), q)).Len() != 15 {
			t.Errorf("cost %v: the reach is wrong", cost)
		}
	}
}

func TestHugeBudgets(t *testing.T) {
	grid := winding(200, 5)
	for name, want := range map[string]float64{"fly": 2, "patrol": 398, "breach": 398} {
		for _, preset := range overland.Presets() {
			if preset.Name == name {
				f, q := must(overland.New(grid, preset.Rules(overland.MaxAmount))), corners(grid)
				q.MaxMemory = 32 << 20
				checkEngine(t, f, q, overland.Auto, want)
			}
		}
	}
	f := scene{rules: overland.Fly(overland.MaxAmount), rows: []string{"..#....", "......."}}.finder()
	checkTradeoff(t, f, overland.Query{To: []image.Point{{6, 0}}}, "fuel", []tradeoffRow{{0, 8}, {2, 5}, {3, 4}, {4, 3}, {5, 2}, {6, 1}})
}

func TestWholeCostsAreExactOrAnError(t *testing.T) {
	for _, c := range []struct {
		row       string
		ground, m float64
		want      error
	}{
		{"..m", 1<<53 - 1, 1, nil},
		{"..m", 1<<53 - 1, 2, overland.ErrOverflow},
		{"...", 1 << 52, 1 << 52, nil},
		{"....", (1<<53 + 1) / 3, (1<<53 + 1) / 3, overland.ErrOverflow},
		{"...", math.MaxFloat64, 1, overland.ErrOverflow},
	} {
		rules := overland.Walk()
		rules.Terrains = []overland.Terrain{{Name: "ground", Symbols: ".", Cost: &c.ground}, {Name: "mud", Symbols: "m", Cost: &c.m}}
		f := scene{rules: rules, rows: []string{c.row}}.finder()
		for _, engine := range []overland.Engine{overland.Auto, overland.DFS, overland.Dijkstra} {
			q := corners(f.Grid())
			q.Engine = engine
			if cost, err := f.Cost(t.Context(), q); !errors.Is(err, c.want) || err == nil && cost != 1<<53 {
				t.Errorf("%+v, engine %d: %v, %v", c, engine, cost, err)
			}
		}
	}
}

func TestFractionsThatNearlyFitDo(t *testing.T) {
	rules := overland.Walk()
	rules.Moves[0].Cost = new(0.1)
	f := must(overland.New(plain(4, 1), rules))
	q := corners(f.Grid())
	q.MaxCost = new(0.3)
	checkAuto(t, f, q, 0.3)
	checkTextbook(t, f, q, 0.3)
	if got := overland.FormatCost(costOf(t, f, q, overland.Auto)); got != "0.3" {
		t.Errorf("printed as %s", got)
	}
}

func TestUnknownSymbolFailsQueriesUntilItIsGone(t *testing.T) {
	grid := plain(3, 2)
	f, at := must(overland.New(grid, overland.Walk())), image.Pt(1, 1)
	for _, symbol := range "湖.p." {
		if err := grid.Set(overland.Cell{At: at, Symbol: symbol}); err != nil {
			t.Fatal(err)
		}
		_, err := f.Cost(t.Context(), corners(grid))
		if strange, is := errors.AsType[*overland.SymbolError](err); is != (symbol != '.') || is && (strange.At != at || strange.Symbol != symbol) {
			t.Errorf("with %c: %v", symbol, err)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	grid := plain(3, 2)
	f, goal := must(overland.New(grid, overland.Knight(1))), []image.Point{{2, 1}}
	ask := func(q overland.Query) error { return errOf(f.Route(t.Context(), q)) }
	change := func(edit func(*overland.Rules)) error {
		rules := overland.Fly(2)
		edit(&rules)
		return rules.Validate()
	}
	for want, err := range map[string]error{
		"no rows":                        errOf(overland.NewGrid()),
		"row 1: it has 3 cells":          errOf(overland.NewGrid("..", "...")),
		"row 1: it has 1 cells":          errOf(overland.NewGrid("...", "湖")),
		"not UTF-8":                      errOf(overland.NewGrid(".\xff")),
		"past the limit":                 errOf(overland.NewGridFunc(8193, 8192, func(int, int) rune { return '.' })),
		"65535 different symbols":        errOf(overland.NewGridFunc(256, 256, func(x, y int) rune { return rune(x<<8 + y) })),
		"needs a grid":                   errOf(overland.New(nil, overland.Walk())),
		"the cell 3,0 is outside":        grid.Set(overland.Cell{Symbol: '#'}, overland.Cell{At: image.Pt(3, 0)}),
		"no goal":                        ask(overland.Query{}),
		"the start -1,0 is outside":      ask(overland.Query{From: image.Pt(-1, 0), To: goal}),
		"the goal 0,2 is outside":        ask(overland.Query{To: []image.Point{{0, 2}}}),
		`did you mean "jumps"?`:          ask(overland.Query{To: goal, Keep: overland.Amounts{"jump": 1}}),
		"from 0 to 1000000000, not -1":   ask(overland.Query{To: goal, Budget: overland.Amounts{"jumps": -1}}),
		"must be 0 or more, not NaN":     ask(overland.Query{To: goal, MaxCost: new(math.NaN())}),
		"breadth-first search needs":     errOf(must(overland.New(grid, overland.Octile())).Cost(t.Context(), overland.Query{To: goal, Engine: overland.BFS})),
		"reach has no goal":              errOf(f.Reach(t.Context(), overland.Query{To: goal})),
		"nothing to explain":             errOf(f.Explain(t.Context(), overland.Query{To: goal})),
		"at least one terrain":           overland.Rules{}.Validate(),
		"moves.fly.over: unknown":        change(func(r *overland.Rules) { r.Moves[1].Over[0] = "opne" }),
		"moves.fly.range":                change(func(r *overland.Rules) { r.Moves[1].MaxHops = 1 }),
		"moves.walk: each needs a name":  change(func(r *overland.Rules) { r.Moves[1].Name = "walk" }),
		"goes nowhere":                   change(func(r *overland.Rules) { r.Moves[0].Directions[0] = image.Point{} }),
		`already stands for "open"`:      change(func(r *overland.Rules) { r.Terrains[1].Symbols = "." }),
		"terrain.open.cost: a cost must": change(func(r *overland.Rules) { r.Terrains[0].Cost = new(-1.0) }),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if grid.At(image.Point{}) != '.' {
		t.Error("a refused edit changed the grid")
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestFinderAndReachKeepTheirOwnCopies(t *testing.T) {
	rules, grid := overland.Breach(1), must(overland.NewGrid(".#."))
	f := must(overland.New(grid, rules))
	rules.Terrains[1].Spend["breaks"] = 5
	if !reflect.DeepEqual(f.Rules(), overland.Breach(1)) {
		t.Errorf("the finder's rules changed: %+v", f.Rules())
	}
	reach := must(f.Reach(t.Context(), overland.Query{}))
	before, _ := reach.Route(image.Pt(2, 0))
	if err := grid.Set(overland.Cell{At: image.Pt(1, 0), Symbol: '.'}); err != nil {
		t.Fatal(err)
	}
	must(f.Reach(t.Context(), overland.Query{From: image.Pt(2, 0)}))
	if after, _ := reach.Route(image.Pt(2, 0)); !reflect.DeepEqual(before, after) || after.Steps[1].Left[0] != 0 {
		t.Errorf("the route changed from %v to %v", before, after)
	}
}

func TestALockedRoomCostsTheRoomAndNotTheMap(t *testing.T) {
	room := image.Rect(900, 900, 910, 910)
	grid := must(overland.NewGridFunc(1000, 1000, func(x, y int) rune {
		if p := image.Pt(x, y); p.In(room.Inset(-2)) && !p.In(room) || (x*7+y*13)%11 == 0 {
			return '#'
		}
		return '.'
	}))
	for _, rules := range []overland.Rules{overland.Octile(), overland.Knight(3)} {
		q := overland.Query{From: image.Pt(1, 0), To: []image.Point{{905, 905}}, MaxMemory: 4 << 20}
		checkEngine(t, must(overland.New(grid, rules)), q, overland.Auto, none)
	}
}

func TestASmallReachOnALargeMap(t *testing.T) {
	f, from := must(overland.New(plain(100, 100), overland.Walk())), image.Pt(50, 50)
	checkReach(t, f, overland.Query{From: from, MaxCost: new(3.0)}, func(p image.Point) float64 {
		if cost := math.Abs(float64(p.X-from.X)) + math.Abs(float64(p.Y-from.Y)); cost <= 3 {
			return cost
		}
		return none
	})
}

func TestOneMoveAlongAVeryLongMapKeepsToTheMemoryLimit(t *testing.T) {
	grid := plain(1<<21, 1)
	f, q := must(overland.New(grid, overland.Fly(overland.MaxAmount))), corners(grid)
	q.MaxMemory = 1 << 20
	for _, q.Engine = range []overland.Engine{overland.Auto, overland.BFS} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := f.Cost(t.Context(), q)
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; !errors.Is(err, overland.ErrMemory) || used > 32 {
			t.Errorf("engine %d: %v after %d MiB", q.Engine, err, used)
		}
	}
}
