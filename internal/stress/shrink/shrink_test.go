package shrink

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/overland/overland/internal/judge"
)

func randomCase(rng *rand.Rand, rows, cols, budget int) judge.Case {
	c := judge.NewCase(rows, cols, judge.Open).WithBudget(budget)
	for i := range c.Cells {
		c.Cells[i] += byte(rng.IntN(2))
	}
	c.OpenCorners()
	return c
}

func TestInputReachesTheSmallest(t *testing.T) {
	some := func(has func(judge.Case) bool) func([]judge.Case) bool {
		return func(cases []judge.Case) bool { return slices.ContainsFunc(cases, has) }
	}
	for _, c := range []struct {
		name, problem string
		fails         func([]judge.Case) bool
		want          string
	}{
		{"anything", "uva1600", func([]judge.Case) bool { return true }, "1\n1 1\n0\n0\n"},
		{"two cases", "uva1600", func(cases []judge.Case) bool { return len(cases) >= 2 }, "2\n1 1\n0\n0\n1 1\n0\n0\n"},
		{"budget", "uva1600", some(func(c judge.Case) bool { return c.Budget >= 7 }), "1\n1 1\n7\n0\n"},
		{"square", "boj2206", some(func(c judge.Case) bool { return c.Rows == c.Cols && c.Rows > 1 }), "2 2\n00\n00\n"},
		{"two obstacles in a row", "boj2206", some(func(c judge.Case) bool { return bytes.Contains(c.Row(0), []byte("11")) }), "1 4\n0110\n"},
		{"budget within the cells", "leetcode1293", some(func(c judge.Case) bool { return c.Budget >= 3 && c.Cols >= c.Rows*2 }), "[[0,0,0]]\n3\n"},
	} {
		p, _ := judge.Lookup(c.problem)
		rng := rand.New(rand.NewPCG(1, 2))
		var start []judge.Case
		for range max(1, p.MaxCases) {
			start = append(start, randomCase(rng, 20, 20, p.Budget.Clamp(15)))
		}
		if !c.fails(start) {
			start[0] = randomCase(rng, 10, 20, 15)
		}
		before := p.Input(start)
		got := Input(t.Context(), p, start, func(cases []judge.Case) bool {
			if slices.ContainsFunc(cases, func(c judge.Case) bool { return !p.Allows(c) }) {
				t.Fatalf("%s: tried the illegal %q", c.name, p.Input(cases))
			}
			return c.fails(cases)
		})
		if string(p.Input(got)) != c.want || !bytes.Equal(before, p.Input(start)) {
			t.Errorf("%s: got %q, want %q and the start unchanged", c.name, p.Input(got), c.want)
		}
	}
}

func TestAFaultOfSizeTakesFewDifferentTries(t *testing.T) {
	p, _ := judge.Lookup("boj2206")
	tried := map[string]bool{}
	got := Input(t.Context(), p, []judge.Case{randomCase(rand.New(rand.NewPCG(1, 2)), 1000, 1000, 1)}, func(cases []judge.Case) bool {
		tried[string(p.Input(cases))] = true
		return cases[0].Cols == 1000
	})
	if got[0].Rows != 1 || got[0].Obstacles() > 0 || len(tried) > 40 {
		t.Errorf("%d rows and %d obstacles after %d tries", got[0].Rows, got[0].Obstacles(), len(tried))
	}
}

func TestInputStopsWhenTimeIsUp(t *testing.T) {
	p, _ := judge.Lookup("uva1600")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tries := 0
	got := Input(ctx, p, []judge.Case{judge.NewCase(8, 8, judge.Open)}, func([]judge.Case) bool {
		tries++
		cancel()
		return true
	})
	if tries != 1 || len(got[0].Cells) != 32 {
		t.Errorf("%d cells after %d tries", len(got[0].Cells), tries)
	}
}

func TestWanderGetsPastWhereCutsStick(t *testing.T) {
	p, _ := judge.Lookup("boj2206")
	fails := func(c judge.Case) bool { return c.Obstacles() == 4 && c.Rows > 1 && c.Cols > 1 }
	diagonal := judge.Case{Rows: 4, Cols: 4, Budget: 1, Cells: []byte("0001001001001000")}
	stuck := Input(t.Context(), p, []judge.Case{diagonal}, func(cases []judge.Case) bool { return fails(cases[0]) })[0]
	best := Wander(t.Context(), p, rand.New(rand.NewPCG(1, 2)), stuck, 5000, fails)
	if len(stuck.Cells) != 16 || len(best.Cells) != 6 || !fails(best) || !p.Allows(best) {
		t.Errorf("stuck at %q, wandered to %q", stuck.Cells, best.Cells)
	}
}
