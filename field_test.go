package overland_test

import (
	"image"
	"slices"
	"testing"

	"github.com/overland/overland"
)

func checkField(t *testing.T, f *overland.Finder, q overland.Query, want func(image.Point) float64) *overland.Field {
	t.Helper()
	field := must(f.Field(t.Context(), q))
	q.Facing = image.Point{}
	for _, q.From = range points(f.Grid().Bounds()) {
		cost, found := field.Cost(q.From)
		if want := want(q.From); found != (want != none) || found && !near(cost, want) {
			t.Fatalf("the field has %v (%v) at %v, want %v", cost, found, q.From, want)
		}
		if found {
			checkUnit(t, f, field, q, overland.Unit{At: q.From}, cost)
		}
	}
	return field
}

// checkUnit leads a unit step by step, and asks for its whole route.
func checkUnit(t *testing.T, f *overland.Finder, field *overland.Field, q overland.Query, unit overland.Unit, want float64) {
	t.Helper()
	route, found := field.Route(unit)
	if _, _, moves := field.Next(unit); found != (want != none) || moves && !found {
		t.Fatalf("%+v has a route: %v, and a step: %v; want a cost of %v", unit, found, moves, want)
	}
	if !found {
		return
	}
	checkSteps(t, f, q, route, want)
	led := overland.Route{From: unit.At, To: unit.At}
	for step, after, ok := field.Next(unit); ok && len(led.Steps) < 10_000; step, after, ok = field.Next(after) {
		led.Steps, led.To, led.Cost = append(led.Steps, step), step.To, led.Cost+step.Cost
	}
	checkSteps(t, f, q, led, want)
}

// afresh answers on a new grid, so that nothing derived before an edit can play a part.
func afresh(f *overland.Finder) *overland.Finder {
	old := f.Grid()
	grid := must(overland.NewGridFunc(old.Bounds().Dx(), old.Bounds().Dy(), func(x, y int) rune { return old.At(image.Pt(x, y)) }))
	for _, name := range old.Layers() {
		var values []float64
		for y := range old.Bounds().Dy() {
			values = old.LayerRow(name, y, values)
		}
		if err := grid.SetLayer(name, values); err != nil {
			panic(err)
		}
	}
	return must(overland.New(grid, f.Rules()))
}

func TestAFieldMatchesOneSearchPerCellAndUnit(t *testing.T) {
	forSeeds(t, 500, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		if slices.ContainsFunc(s.rules.Terrains, func(t overland.Terrain) bool { return t.Once }) || len(s.query.To) == 0 {
			return
		}
		q, plain := s.query, afresh(f)
		q.Via, q.Visit, q.Facing = nil, nil, image.Point{}
		field := checkField(t, f, q, func(p image.Point) float64 {
			from := q
			from.From = p
			if !s.fits(s.rules, p) || plain.IsBlocked(p) {
				return none
			}
			return costOf(t, plain, from, overland.Dijkstra)
		})
		for range 10 {
			q.From, q.Facing, q.Have = d.point(s.rows), image.Pt(d.IntN(3)-1, d.IntN(3)-1), d.amounts(s.rules.Resources, 1, 9)
			unit := overland.Unit{At: q.From, Facing: q.Facing}
			for _, r := range s.rules.Resources {
				unit.Left = append(unit.Left, q.Have[r.Name])
			}
			if _, standing := field.Cost(q.From); standing || s.fits(s.rules, q.From) && !plain.IsBlocked(q.From) {
				checkUnit(t, f, field, q, unit, costOf(t, plain, q, overland.Dijkstra))
			}
		}
	})
}

func TestAnswersFollowEditsOfCellsAndLayers(t *testing.T) {
	forSeeds(t, 1500, func(t *testing.T, d dice) {
		f, s := editedScene(t, d)
		checkEngine(t, f, s.query, overland.Auto, costOf(t, afresh(f), s.query, overland.Dijkstra))
	})
}
