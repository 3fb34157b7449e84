package shortcut

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/overland/overland/internal/judge"
)

func TestMoverAgreesWithTheLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, p := range judge.Problems() {
		k := For(p)
		right := k.mover.movesTo(func(State) bool { return true })
		for range 1000 {
			c := judge.NewCase(1+rng.IntN(7), 1+rng.IntN(7), judge.Open).WithBudget(rng.IntN(6))
			for range rng.IntN(2 * len(c.Cells)) {
				c.Cells[rng.IntN(len(c.Cells))] = judge.Obstacle
			}
			got, errGot := right(t.Context(), c)
			want, errWant := k.solver.Moves(t.Context(), c)
			if got != want || errGot != nil || errWant != nil {
				t.Fatalf("%s %q: got %d, %v; want %d, %v", p.Name, p.Input([]judge.Case{c}), got, errGot, want, errWant)
			}
		}
	}
}

func caseOf(budget int, rows ...string) judge.Case {
	return judge.Case{Rows: len(rows), Cols: len(rows[0]), Budget: budget, Cells: []byte(strings.Join(rows, ""))}
}

func catalogueOf(t *testing.T, name string) *Catalogue {
	t.Helper()
	p, err := judge.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return For(p)
}

func TestRevisitPointsAtTheCell(t *testing.T) {
	for _, c := range []struct {
		problem string
		judge.Case
		want Revisit
	}{
		{"sicily1135", caseOf(2, "000010"), Revisit{image.Pt(2, 0), Arrival{true, 1, 0}, Arrival{true, 2, 2}}},
		{"uva1600", caseOf(2, "011011", "111111", "110110"), Revisit{image.Pt(3, 2), Arrival{true, 5, 0}, Arrival{true, 7, 1}}},
		// The best route steps aside to refill, and comes back through the same cell.
		{"uva1600", caseOf(2, "01110", "00011", "00111", "01110"), Revisit{image.Pt(4, 1), Arrival{true, 5, 0}, Arrival{true, 7, 1}}},
	} {
		k := catalogueOf(t, c.problem)
		if moves, err := k.Marks()[0].Moves(t.Context(), c.Case); moves != judge.None || err != nil {
			t.Errorf("%s: keeping only the earliest arrivals gives %d, %v", c.Cells, moves, err)
		}
		if got, found, err := k.Revisit(t.Context(), c.Case, judge.None); got != c.want || !found || err != nil {
			t.Errorf("%s: got %+v, %v, %v; want %+v", c.Cells, got, found, err, c.want)
		}
	}
}

func TestAPlainMapTrapsNoMarks(t *testing.T) {
	k, c := catalogueOf(t, "boj2206"), caseOf(1, "010", "010")
	traps, errTraps := k.TrapsMarks(t.Context(), c, 3)
	_, found, errFound := k.Revisit(t.Context(), c, judge.None)
	if traps || found || errTraps != nil || errFound != nil {
		t.Errorf("got %v, %v and %v, %v", traps, errTraps, found, errFound)
	}
}
