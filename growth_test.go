package overland_test

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/plan"
)

// These tests cover what keeps large jobs small. They count work and memory, never time.

// maze has passages and walls one cell wide, and joins its corners.
func (d dice) maze(side int) []string {
	side |= 1
	cells := []byte(strings.Repeat("#", side*side))
	cells[0] = '.'
	for path := []image.Point{{}}; len(path) > 0; {
		here, ways := path[len(path)-1], overland.Orthogonal()
		path = path[:len(path)-1]
		for _, i := range d.Perm(len(ways)) {
			if door, next := here.Add(ways[i]), here.Add(ways[i].Mul(2)); next.In(image.Rect(0, 0, side, side)) && cells[next.Y*side+next.X] == '#' {
				cells[door.Y*side+door.X], cells[next.Y*side+next.X], path = '.', '.', append(path, here, next)
				break
			}
		}
	}
	rows := make([]string, side)
	for y := range rows {
		rows[y] = string(cells[y*side:][:side])
	}
	return rows
}

func TestLagrangianBoundsAgreeOnAnyRulesAcrossBlocks(t *testing.T) {
	forSeeds(t, 400, func(t *testing.T, d dice) {
		s := scene{rules: d.anyRules(), rows: d.rows(30+d.IntN(40), 14+d.IntN(24), ".#~+=")}
		s.query = d.anyQuery(s.rules, s.rows, 4)
		if d.oneIn(2) {
			d.addWorld(&s, 6)
		}
		f, q := s.finder(), s.query
		for range pick(d, 0, 0, 0, 20) {
			q.To = append(q.To, image.Pt(d.IntN(8), d.IntN(8)))
		}
		f.Force(overland.Forcing{NoSweep: true, NoTables: true})
		want := costOf(t, f, q, overland.Auto)
		for _, forcing := range []overland.Forcing{{NoSweep: true, Eager: true}, {NoSweep: true, ManyLabels: 1}} {
			f.Force(forcing)
			checkEngine(t, f, q, overland.Auto, want)
		}
	})
}

// magnify multiplies every amount, and each cost by one of some factors.
func (s *scene) magnify(d dice, amounts int, factors ...float64) {
	all := []overland.Amounts{s.query.Budget, s.query.Have, s.query.Keep}
	for i := range s.rules.Resources {
		r := &s.rules.Resources[i]
		r.Capacity *= amounts
		if r.Start != nil {
			*r.Start *= amounts
		}
	}
	for _, terrain := range s.rules.Terrains {
		all = append(all, terrain.Need, terrain.Spend, terrain.Gain)
	}
	for i := range s.rules.Moves {
		m, factor := &s.rules.Moves[i], pick(d, factors...)
		all, *m.Cost, m.CostPerCell = append(all, m.Spend, m.SpendPerCell, m.Gain, m.SpendPerClimb), *m.Cost*factor, m.CostPerCell*factor
	}
	for i := range s.layers["danger"] {
		s.layers["danger"][i] *= float64(amounts)
	}
	for _, some := range all {
		for name := range some {
			some[name] *= amounts
		}
	}
	s.rules.TurnCost, s.query.MaxCost = s.rules.TurnCost*factors[0], nil
}

func TestLagrangianBoundsAgreeAtExtremeAmountsAndCosts(t *testing.T) {
	forSeeds(t, 3000, func(t *testing.T, d dice) {
		s := d.anyScene()
		s.magnify(d, pick(d, 1, 1009, 111_111_111), pick(d, []float64{1}, []float64{1e12}, []float64{1, 1e12}, []float64{1e-250}, []float64{1, 1e-9})...)
		f := s.finder()
		f.Force(overland.Forcing{NoSweep: true, Eager: true})
		got, want := costOf(t, f, s.query, overland.Auto), costOf(t, f, s.query, overland.Dijkstra)
		if math.Abs(got-want) > 1e-8*math.Abs(want) {
			t.Fatalf("cost %v, want %v", got, want)
		}
	})
}

func TestALagrangianBoundSavesWorkAndMemory(t *testing.T) {
	grid := must(overland.NewGrid(newDice(1).maze(300)...))
	for _, rules := range []overland.Rules{overland.Knight(40), overland.Breach(20), overland.Fly(60)} {
		f := must(overland.New(grid, rules))
		f.Force(overland.Forcing{NoSweep: true, NoTables: true})
		want := costOf(t, f, corners(grid), overland.Auto)
		plain := f.Work()

		f.Force(overland.Forcing{NoSweep: true})
		q := corners(grid)
		q.MaxMemory = 8 << 20
		if cost := costOf(t, f, q, overland.Auto); cost != want || f.Work() > plain/2 {
			t.Errorf("%s: cost %v after %d work, and without the bound %v after %d", f.Rules().Resources[0].Name, cost, f.Work(), want, plain)
		}
	}
}

func TestAHugeBudgetBesideATightOne(t *testing.T) {
	rules := overland.Breach(overland.MaxAmount)
	rules.Resources = append(rules.Resources, overland.Resource{Name: "breath", Capacity: 2})
	rules.Terrains[0].Refill = []string{"breath"}
	rules.Terrains = append(rules.Terrains, overland.Terrain{Name: "water", Symbols: "~", Spend: overland.Amounts{"breath": 1}})
	d := newDice(4)
	grid := must(overland.NewGridFunc(200, 200, func(x, y int) rune {
		if y >= 190 && y < 193 && x < 199 || y >= 195 && y < 198 && x > 0 {
			return '~'
		}
		return pick(d, '.', '.', '#')
	}))
	f, q := must(overland.New(grid, rules)), corners(grid)
	q.MaxMemory = 12 << 20
	if got := costOf(t, f, q, overland.Auto); got != 796 {
		t.Errorf("cost %v, want 796: round both ends of the water", got)
	}
}

func TestALagrangianBoundIsDroppedWhenTheBudgetGrows(t *testing.T) {
	// With 2 fuel a table crosses the thin walls, though no mover can. Only more fuel crosses the thick one.
	rules, rows := overland.Fly(2), slices.Repeat([]string{strings.Repeat(".", 60)}, 60)
	for _, y := range []int{10, 20, 30, 40, 41} {
		rows[y] = strings.Repeat("#", 60)
	}
	rows[41] = strings.Repeat("#", 59) + "."
	f := scene{rules: rules, rows: rows}.finder()
	f.Force(overland.Forcing{NoSweep: true, ManyLabels: 1})
	q := overland.Query{To: []image.Point{{0, 59}}, MaxCost: new(60.0)}
	if got := must(f.Explain(t.Context(), q)); got.Needs["fuel"] != 9 {
		t.Errorf("got %q, want a need of 9 fuel", got)
	}
}

func TestALagrangianBoundStopsAtItsLimitsAndRecovers(t *testing.T) {
	grid := must(overland.NewGrid(newDice(2).maze(300)...))
	f, q := must(overland.New(grid, overland.Knight(20))), corners(grid)
	f.Force(overland.Forcing{Eager: true})
	want := must(f.Route(t.Context(), q))

	tight := q
	tight.MaxMemory = 1 << 20
	if _, err := f.Cost(t.Context(), tight); !errors.Is(err, overland.ErrMemory) {
		t.Errorf("with too little memory for two tables: %v", err)
	}
	for _, looks := range []int{1, 3, 20, 60} {
		if _, err := f.Cost(fuse{t.Context(), new(looks)}, q); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled after %d looks: %v", looks, err)
		}
	}
	if got := must(f.Route(t.Context(), q)); !reflect.DeepEqual(got, want) {
		t.Errorf("the route has changed from one of cost %v to one of %v", want.Cost, got.Cost)
	}
}

func TestALongTrailIsSweptAgainInParts(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, d dice) {
		grid := winding(130, 1+d.IntN(6))
		if d.oneIn(2) {
			grid = must(overland.NewGrid(d.maze(130)...))
		}
		for _, rules := range []overland.Rules{overland.Walk(), overland.Patrol(0), overland.Patrol(1), overland.Breach(d.IntN(9)), overland.Fly(d.IntN(9))} {
			f, q := must(overland.New(grid, rules)), corners(grid)
			if d.oneIn(2) {
				q.To[0] = image.Pt(2*d.IntN(65), 0)
				q.From = corners(grid).To[0]
			}
			f.Force(overland.Forcing{NoProbe: true})
			want := must(f.Route(t.Context(), q))
			f.Force(overland.Forcing{NoProbe: true, TrailWords: pick[int64](d, 500, 2000, 10_000)})
			if got := must(f.Route(t.Context(), q)); !reflect.DeepEqual(got, want) {
				t.Fatalf("a route of cost %v from a whole trail, and another of %v from parts", want.Cost, got.Cost)
			}
		}
	})
}

func TestTradeoffsAgreeOnLargerMaps(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, d dice) {
		rows := d.maze(40 + d.IntN(60))
		if d.oneIn(2) {
			rows = d.rows(40+d.IntN(90), 40+d.IntN(40), ".#")
		}
		capacity := pick(d, 9, 25, 40)
		s := scene{rules: pick(d, overland.Breach, overland.Fly)(capacity), rows: rows}
		f, q, name := s.finder(), overland.Query{From: d.point(rows), To: []image.Point{d.point(rows)}}, s.rules.Resources[0].Name

		f.Force(overland.Forcing{NoProbe: true})
		var want []tradeoffRow
		for budget := range capacity + 1 {
			one := q
			one.Budget = overland.Amounts{name: budget}
			if cost := costOf(t, f, one, overland.Auto); cost != none && (len(want) == 0 || cost < want[len(want)-1].Cost) {
				want = append(want, tradeoffRow{budget, cost})
			}
		}
		whole := must(f.Tradeoff(t.Context(), q, name))
		checkTradeoff(t, f, q, name, want)

		f.Force(overland.Forcing{NoProbe: true, TrailWords: 3000})
		if !reflect.DeepEqual(must(f.Tradeoff(t.Context(), q, name)), whole) {
			t.Error("the routes depend on the size of the trail")
		}
		f.Force(overland.Forcing{NoSweep: true, ManyLabels: 1})
		checkTradeoff(t, f, q, name, want)
	})
}

func TestATradeoffGoesOnWithOneSweep(t *testing.T) {
	grid := must(overland.NewGrid(newDice(3).maze(150)...))
	f, q := must(overland.New(grid, overland.Fly(60))), corners(grid)
	rows := must(f.Tradeoff(t.Context(), q, "")).Rows
	together, apart := f.Work(), int64(0)
	for _, row := range rows {
		q.Budget = overland.Amounts{"fuel": row.Budget}
		costOf(t, f, q, overland.Auto)
		apart += f.Work()
	}
	if together > apart/3 {
		t.Errorf("%d rows take %d work, and one at a time %d", len(rows), together, apart)
	}
}

func TestAReachByAmountMatchesTheSearchOverLabels(t *testing.T) {
	byAmount := 0
	forSeeds(t, 150, func(t *testing.T, d dice) {
		s := d.tunedScene()
		s.rows = d.rows(5+d.IntN(16), 5+d.IntN(10), ".#%"[:len(s.rules.Terrains)])
		f, q := s.finder(), overland.Query{From: d.point(s.rows), MaxCost: pick(d, nil, nil, new(7.0))}
		want := must(f.Reach(t.Context(), q))
		f.Force(overland.Forcing{Patient: true})
		must(f.Reach(t.Context(), q))
		if f.Ran()&plan.ByAmount != 0 {
			byAmount++
			checkReach(t, f, q, func(p image.Point) float64 {
				if cost, reached := want.Cost(p); reached {
					return cost
				}
				return none
			})
		}
	})
	if byAmount < 10 {
		t.Errorf("only %d scenes went by amount", byAmount)
	}
}

func riskRules(capacity int, swamp overland.Terrain) overland.Rules {
	rules := overland.Walk()
	swamp.Name, swamp.Symbols = "swamp", "~"
	rules.Resources = []overland.Resource{{Name: "risk", Capacity: capacity}}
	rules.Terrains = append(rules.Terrains, swamp, overland.Terrain{Name: "forest", Symbols: "f", Spend: overland.Amounts{"risk": 1}})
	return rules
}

func useSpendingShare(f *overland.Finder, share float64) {
	p := plan.Default
	p.Slice, p.FloodSpendingShare = 16, share
	f.UsePlan(&p)
}

func TestTheFloodsBoundOnSpendingKeepsCosts(t *testing.T) {
	forSeeds(t, 100, func(t *testing.T, d dice) {
		swamp := overland.Terrain{Spend: overland.Amounts{"risk": pick(d, 2, 300)}, Need: overland.Amounts{"risk": pick(d, 0, 5)}}
		s := scene{rules: riskRules(pick(d, 12, 25, 900), swamp), rows: d.rows(40, 30, ".ff~")}
		f, q := s.finder(), d.anyQuery(s.rules, s.rows, 4)
		want := costOf(t, f, q, overland.Dijkstra)
		for _, share := range []float64{1, 100} {
			useSpendingShare(f, share)
			checkEngine(t, f, q, overland.Auto, want)
		}
	})
}

func TestAGoalTooDeepInASwampIsRuledOutFromItsOwnEnd(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", 100) + strings.Repeat("~", 20)}, 100)
	f := scene{rules: riskRules(10, overland.Terrain{Spend: overland.Amounts{"risk": 2}}), rows: rows}.finder()
	var work [2]int64
	for share := range work {
		useSpendingShare(f, float64(share))
		if cost := costOf(t, f, overland.Query{To: []image.Point{{119, 50}}}, overland.Auto); cost != none {
			t.Fatalf("the cost is %v", cost)
		}
		work[share] = f.Work()
	}
	if 4*work[1] > work[0] {
		t.Errorf("it takes %d work with the bound, and %d without", work[1], work[0])
	}
}
