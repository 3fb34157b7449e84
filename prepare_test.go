package overland_test

import (
	"context"
	"errors"
	"image"
	"reflect"
	"sync"
	"testing"

	"github.com/overland/overland"
)

func prepared(t testing.TB, f *overland.Finder, landmarks int) *overland.Finder {
	t.Helper()
	size := f.Grid().Bounds().Size()
	if err := f.Prepare(t.Context(), int64((4*landmarks+1)*size.X*size.Y)); err != nil {
		t.Fatal(err)
	}
	return f
}

func (d dice) edit(t *testing.T, s *scene, grids ...*overland.Grid) {
	symbols, name := []rune(".#~+="), pick(d, "weight", "danger", "height", "pad")
	if len(s.rules.Terrains) < 5 {
		symbols = symbols[:2]
	}
	var cells []overland.Cell
	for range pick(d, 0, 1, 1, 3, 60) {
		cells = append(cells, overland.Cell{At: d.point(s.rows), Symbol: pick(d, symbols[:pick(d, 2, len(symbols))]...)})
	}
	if len(s.rules.Terrains) == 5 && s.rules.Terrains[3].Once {
		cells = cells[:min(len(cells), 1)]
	}
	values, at, whole := d.layer(s, name), d.point(s.rows), d.oneIn(6)
	for _, grid := range grids {
		err := grid.Set(cells...)
		if s.layers != nil && whole {
			err = errors.Join(err, grid.SetLayer(name, values))
		} else if s.layers != nil {
			err = errors.Join(err, grid.SetValues(name, overland.Value{At: at, Value: values[0]}))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestPreparedFindersAgreeThroughEdits(t *testing.T) {
	forSeeds(t, 600, func(t *testing.T, d dice) {
		s := pick(d, d.anyScene, d.anyScene, d.floodScene, d.floodScene)()
		if d.oneIn(6) {
			s = scene{rules: overland.Octile(), rows: d.rows(8+d.IntN(30), 8+d.IntN(30), ".#")}
			s.query = d.anyQuery(s.rules, s.rows, 16)
		}
		count := pick(d, 1, 3, 16)
		f, twin := prepared(t, s.finder(), count), prepared(t, s.finder(), count)
		for range 6 {
			q := s.query
			want := costOf(t, afresh(f), q, overland.Dijkstra)
			if want != none && d.oneIn(2) {
				q.MaxCost = &want
			}
			if route := checkEngine(t, f, q, overland.Auto, want); !reflect.DeepEqual(route, checkEngine(t, twin, q, overland.Auto, want)) {
				t.Fatal("the same calls give another route")
			}
			d.edit(t, &s, f.Grid(), twin.Grid())
			if from := d.point(s.rows); s.fits(s.rules, from) {
				s.query.From, s.query.To = from, []image.Point{d.point(s.rows)}
			}
		}
	})
}

func TestLandmarksSaveWorkAndComeBackAfterAChange(t *testing.T) {
	for _, rules := range []overland.Rules{rough(overland.Walk()), rough(overland.Octile())} {
		grid := must(overland.NewGrid(newDice(1).maze(150)...))
		f, q := must(overland.New(grid, rules)), corners(grid)
		work := func() int64 {
			costOf(t, f, q, overland.Auto)
			return f.Work()
		}
		set := func(symbol rune, cells ...image.Point) {
			for _, at := range cells {
				if err := grid.Set(overland.Cell{At: at, Symbol: symbol}); err != nil {
					t.Fatal(err)
				}
			}
		}
		unprepared := work()
		prepared(t, f, 16)
		fresh := work()
		set('.', image.Pt(1, 1))
		repaired := work()
		set('~', grid.Find('.')[:2000]...)
		stale, renewed := work(), int64(0)
		for range 200 {
			renewed = work()
		}
		if max(fresh, repaired) > unprepared*2/3 || renewed > stale*2/3 {
			t.Errorf("work: %d, prepared %d, repaired %d, after a large change %d and later %d", unprepared, fresh, repaired, stale, renewed)
		}
	}
}

func TestPrepareStopsAtItsLimitAndWhenCancelled(t *testing.T) {
	f := must(overland.New(winding(200, 1), overland.Octile()))
	if err := f.Prepare(t.Context(), 4*200*200); !errors.Is(err, overland.ErrMemory) {
		t.Errorf("with no room for a landmark: %v", err)
	}
	if err := f.Prepare(fuse{t.Context(), new(30)}, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	checkAuto(t, f, corners(f.Grid()), costOf(t, f, corners(f.Grid()), overland.Dijkstra))
}

func TestPreparedQueriesRunBesideEdits(t *testing.T) {
	grid := winding(30, 1)
	f, door := prepared(t, must(overland.New(grid, rough(overland.Walk()))), 4), overland.Cell{At: image.Pt(0, 1), Symbol: '#'}
	var queries sync.WaitGroup
	for range 3 {
		queries.Go(func() {
			for range 200 {
				if cost := must(f.Cost(t.Context(), overland.Query{To: []image.Point{{0, 2}}})); cost != 2 && cost != 60 {
					t.Errorf("cost %v, want 2 or 60", cost)
				}
			}
		})
	}
	for i := range 600 {
		door.Symbol = rune(".#"[i%2])
		if err := grid.Set(door); err != nil {
			t.Error(err)
		}
	}
	queries.Wait()
}

func TestFewChargersAgree(t *testing.T) {
	forSeeds(t, 500, func(t *testing.T, d dice) {
		s := scene{rules: d.anyRules(), rows: d.rows(2+d.IntN(12), 2+d.IntN(12), ".#~")}
		s.rules.Resources = []overland.Resource{{Name: "fuel", Capacity: 2 + d.IntN(12)}}
		for i := range s.rules.Terrains {
			terrain := &s.rules.Terrains[i]
			terrain.Need, terrain.Spend, terrain.Gain, terrain.Refill = d.amounts(s.rules.Resources, 8, 2), d.amounts(s.rules.Resources, 3, 2), nil, nil
		}
		for i := range s.rules.Moves {
			s.rules.Moves[i].Spend, s.rules.Moves[i].SpendPerCell = d.amounts(s.rules.Resources, 1, 2), d.amounts(s.rules.Resources, 3, 1)
		}
		s.rules.Terrains[3].Refill, s.query = []string{"fuel"}, d.anyQuery(s.rules, s.rows, 3)
		d.addWorld(&s, 8)
		f := s.finder()
		for range d.IntN(4) {
			if err := f.Grid().Set(overland.Cell{At: pick(d, d.point(s.rows), d.point(s.rows), append(s.query.To, s.query.From)[0]), Symbol: '+'}); err != nil {
				t.Fatal(err)
			}
		}
		f.Force(overland.Forcing{NoJumps: true, Eager: true})
		checkEngine(t, f, s.query, overland.Auto, costOf(t, f, s.query, overland.Dijkstra))
	})
}
