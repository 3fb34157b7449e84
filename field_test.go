package overland_test

import (
	"image"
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
