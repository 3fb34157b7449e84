package gen

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shortcut"
)

// smallProblems have lower limits, which keeps the tests quick.
func smallProblems() []*judge.Problem {
	problems := judge.Problems()
	for _, p := range problems {
		p.Rows.Max, p.Cols.Max = min(p.Rows.Max, 30), min(p.Cols.Max, 30)
	}
	return problems
}

func firstSamples(t *testing.T, p *judge.Problem, seed uint64, count int) (samples []Sample) {
	t.Helper()
	for g := New(p, seed); len(samples) < count; {
		in, err := g.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if len(in) < 1 || len(in) > max(1, p.MaxCases) {
			t.Fatalf("an input of %d cases", len(in))
		}
		samples = append(samples, in...)
	}
	return samples
}

func TestCasesAreLegalAndTheirAnswersRight(t *testing.T) {
	for _, p := range smallProblems() {
		textbook := judge.NewSolver(p.Rules())
		textbook.Engine = overland.BFS
		for _, s := range firstSamples(t, p, 7, 150) {
			if !p.Allows(s.Case) || len(bytes.Trim(s.Cells, "01")) > 0 || len(s.Cells) != s.Rows*s.Cols {
				t.Fatalf("%s: illegal case %+v", p.Name, s.Case)
			}
			if moves, err := textbook.Moves(t.Context(), s.Case); err != nil || moves != s.Moves {
				t.Fatalf("%s: %q takes %d moves (%v), not %d", p.Name, p.Input([]judge.Case{s.Case}), moves, err, s.Moves)
			}
		}
	}
}

func TestASeedFixesTheCases(t *testing.T) {
	for _, p := range smallProblems() {
		first := firstSamples(t, p, 1, 60)
		if !reflect.DeepEqual(first, firstSamples(t, p, 1, 60)) || reflect.DeepEqual(first, firstSamples(t, p, 2, 60)) {
			t.Errorf("%s: the same seed must give the same cases, and another others", p.Name)
		}
	}
}

func TestSmallFirstAndLargestSoon(t *testing.T) {
	for _, p := range smallProblems() {
		g := New(p, 1)
		var sizes []int
		for range 40 {
			in, err := g.Next(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			sizes = append(sizes, len(slices.MaxFunc(in, func(a, b Sample) int { return len(a.Cells) - len(b.Cells) }).Cells))
		}
		if sizes[0] != 1 || slices.Max(sizes[:6]) > 100 || slices.Max(sizes) != p.Rows.Max*p.Cols.Max {
			t.Errorf("%s: sizes %v", p.Name, sizes)
		}
	}
}

func TestEveryShortcutIsCaughtEarly(t *testing.T) {
	for _, p := range smallProblems() {
		for seed := range uint64(2) {
			samples := firstSamples(t, p, seed, 60)
			for _, s := range shortcut.For(p).All {
				if !slices.ContainsFunc(samples, func(sample Sample) bool {
					moves, err := s.Moves(t.Context(), sample.Case)
					return err == nil && moves != sample.Moves && (s.Mistake != shortcut.OneMark || len(sample.Cells) <= 24)
				}) {
					t.Errorf("%s, seed %d: nothing catches %q", p.Name, seed, s.Mistake)
				}
			}
		}
	}
}

func TestPairsOfTraitsAreCovered(t *testing.T) {
	for _, p := range smallProblems()[1:3] {
		var coverage Coverage
		for d := newDrafter(p, 1, smallStream); coverage.together[scatter][scatter] < 100; {
			s, err := d.cook(t.Context(), d.plan(tiny, largest))
			if err != nil {
				t.Fatal(err)
			}
			coverage.Add(s.Profile)
		}
		for a := range traitCount {
			if coverage.together[a][a] == 0 {
				t.Errorf("%s: no case has trait %d", p.Name, a)
			}
		}
		// Any shape, size and layout can go together. Other pairs may be impossible, as walking up a single row is.
		for _, pair := range [][2]int{{shapeOf, sizeOf}, {shapeOf, layoutOf}, {sizeOf, layoutOf}, {shapeOf, densityOf}, {sizeOf, densityOf}} {
			for a := factors[pair[0]].first; a <= factors[pair[0]].last; a++ {
				for b := factors[pair[1]].first; b <= factors[pair[1]].last; b++ {
					if coverage.together[a][b] == 0 {
						t.Errorf("%s: no case has traits %d and %d", p.Name, a, b)
					}
				}
			}
		}
	}
}

func TestTraitsAreMeasured(t *testing.T) {
	p, _ := judge.Lookup("sicily1135")
	got, err := newDrafter(p, 1, 1).sample(t.Context(), judge.Case{Rows: 1, Cols: 6, Budget: 2, Cells: []byte("000010")})
	want := profileOf(oneRow, small, sparse, leastThatWorks, oneShortOfBetter, paysLast, paysRight)
	if err != nil || got.Profile != want {
		t.Errorf("got %v, %v; want %v", slices.Collect(got.Profile.traits()), err, slices.Collect(want.traits()))
	}
	var coverage Coverage
	if coverage.Add(profileOf(oneRow, small, paysLast, paysRight)); coverage.Pairs() != 5 {
		t.Errorf("%d pairs, want 5: two traits of one factor are no pair", coverage.Pairs())
	}
}

// BenchmarkFirstInputs makes as many inputs as a slow program gets through in a hunt.
func BenchmarkFirstInputs(b *testing.B) {
	for _, p := range judge.Problems() {
		b.Run(p.Name, func(b *testing.B) {
			for b.Loop() {
				g := New(p, 1)
				for range 100 {
					if _, err := g.Next(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
