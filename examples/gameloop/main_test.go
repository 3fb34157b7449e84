package main

import (
	"image"
	"io"
	"strings"
	"testing"
)

func TestEveryoneGetsOut(t *testing.T) {
	var out strings.Builder
	if err := play(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"a sapper blasts", "the gate shuts", "all 500 units are out"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
}

func TestUnitsKeepApartAndOutOfWallsAndSight(t *testing.T) {
	g, err := newGame(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for tick := 1; tick <= lastTick && len(g.units) > 0; tick++ {
		before := map[image.Point]bool{}
		for at := range g.occupant {
			before[at] = true
		}
		if err := g.update(t.Context(), tick); err != nil {
			t.Fatal(err)
		}
		for _, u := range g.units {
			_, watched := g.watched.Cost(u.At)
			if g.occupant[u.At] != u || g.grid.At(u.At) == '#' || watched && !before[u.At] {
				t.Fatalf("tick %d: the unit at %v is on another, in a wall, or has walked into the guard's sight", tick, u.At)
			}
		}
	}
}
