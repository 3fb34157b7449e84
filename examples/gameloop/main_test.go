package main

import (
	"io"
	"strings"
	"testing"
)

func TestEveryoneGetsOut(t *testing.T) {
	var out strings.Builder
	if err := play(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	if strings.Count(out.String(), "is out") != len(level) || strings.Count(out.String(), "h blasts") != 1 {
		t.Errorf("want one blast and %d units out, got:\n%s", len(level), &out)
	}
}

func TestUnitsNeverShareACellOrStandInAWall(t *testing.T) {
	g, err := newGame(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	for tick := 1; tick <= lastTick; tick++ {
		if err := g.update(t.Context(), tick); err != nil {
			t.Fatal(err)
		}
		for _, u := range g.units {
			if g.unitAt(u.at) != u || g.grid.At(u.at) == '#' {
				t.Fatalf("tick %d: %c stands on another unit or a wall at %v", tick, u.name, u.at)
			}
		}
	}
}
