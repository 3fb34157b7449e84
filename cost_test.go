package overland_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/overland/overland"
)

func TestATerrainThatIsNotOnTheMapChangesNoAnswer(t *testing.T) {
	rules := overland.Walk()
	rules.Terrains[0].Cost = new(1e6)
	rules.Terrains = append(rules.Terrains,
		overland.Terrain{Name: "road", Symbols: "=", Cost: new(0.5)}, overland.Terrain{Name: "rough", Symbols: "~", Cost: new(1e6 + 1)})
	f := scene{rules: rules, rows: []string{".~", ".."}}.finder()
	q := overland.Query{To: []image.Point{{1, 1}}}
	verdict := must(f.Check(t.Context(), q, []overland.Step{{Move: "walk", To: image.Pt(1, 0)}, {Move: "walk", To: image.Pt(1, 1)}}))
	if !verdict.Legal || verdict.Cheapest || verdict.Best != 2_000_000 {
		t.Errorf("a route that is dearer by 1: %+v", verdict)
	}
	q.MaxCost = new(1_999_999.0)
	checkAuto(t, f, q, none)
	checkTextbook(t, f, q, none)
}

func TestCostIsTheRoutesCostToTheLastBit(t *testing.T) {
	forSeeds(t, 600, func(t *testing.T, d dice) {
		s := pick(d, d.anyScene, d.tunedScene, d.floodScene)()
		if d.oneIn(4) {
			s.rules.Terrains[0].CostLayer = ""
			s.rules.Terrains[0].Cost, s.rules.Moves[0].Cost = new(pick(d, 0, 1e200, math.MaxFloat64)), new(pick(d, 0, 1e200))
		}
		f := s.finder()
		route, routeErr := f.Route(t.Context(), s.query)
		cost, costErr := f.Cost(t.Context(), s.query)
		if cost != route.Cost || !errors.Is(costErr, routeErr) {
			t.Fatalf("Cost gives %v, %v, and Route %v, %v", cost, costErr, route.Cost, routeErr)
		}
	})
}

func TestTheReasonWhenBothTheBudgetAndTheCostFallShort(t *testing.T) {
	f := scene{rules: overland.Fly(2), rows: []string{"S###G"}}.finder()
	why := must(f.Explain(t.Context(), overland.Query{To: []image.Point{{4, 0}}, MaxCost: new(0.0)}))
	if why.Reason != overland.ReasonBudgetAndMaxCost || why.Needs["fuel"] != 4 {
		t.Errorf("got %+v", why)
	}
}

func TestErrorsCanBeTestedFor(t *testing.T) {
	f, ctx, off := scene{rules: overland.Walk(), rows: []string{".."}}.finder(), t.Context(), image.Pt(2, 0)
	on := []image.Point{{1, 0}}
	errorOf := func(_ any, err error) error { return err }
	for _, err := range []error{
		errorOf(f.Cost(ctx, overland.Query{From: off, To: on})),
		errorOf(f.Route(ctx, overland.Query{To: []image.Point{off}})),
		errorOf(f.Reach(ctx, overland.Query{Avoid: []image.Point{off}})),
		f.Grid().Set(overland.Cell{At: off, Symbol: '.'}),
	} {
		if offMap, is := errors.AsType[*overland.OffMapError](err); !is || offMap.At != off {
			t.Errorf("for a point off the map: %v", err)
		}
	}
	for want, err := range map[error]error{
		overland.ErrHasRoute: errorOf(f.Explain(ctx, overland.Query{To: on})),
		overland.ErrBadQuery: errorOf(f.Cost(ctx, overland.Query{To: on, Keep: overland.Amounts{"gold": 1}})),
		overland.ErrBadGrid:  errorOf(overland.NewGrid("..", ".")),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
