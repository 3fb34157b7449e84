package gen

import (
	"context"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shortcut"
	"github.com/overland/overland/internal/stress/shrink"
)

// A Trapper searches for traps: cases on which a shortcut gives another answer than the library.
// Some are as rare as one random map in a thousand, but the neighbours of a trap are often traps,
// so it keeps those it has found and walks on from them. Effort is counted in tries, never in
// time, so that a seed always gives the same cases.
type Trapper struct {
	*drafter
	known map[*shortcut.Shortcut][]judge.Case
}

// NewTrapper returns a trapper whose cases are apart from those of the Generator with the same seed.
func NewTrapper(p *judge.Problem, seed uint64) *Trapper {
	return newTrapper(newDrafter(p, seed, experimentStream))
}

func newTrapper(d *drafter) *Trapper { return &Trapper{d, map[*shortcut.Shortcut][]judge.Case{}} }

// catches reports whether c is a trap for s. A search that fails, as when ctx ends, finds none.
func (t *Trapper) catches(ctx context.Context, s *shortcut.Shortcut, c judge.Case) bool {
	right, err := t.solver.Moves(ctx, c)
	if err != nil {
		return false
	}
	wrong, err := s.Moves(ctx, c)
	return err == nil && wrong != right
}

// Find returns a new trap for s: one of so many random cases, or else a variation of a known trap.
func (t *Trapper) Find(ctx context.Context, s *shortcut.Shortcut, tries int) (judge.Case, bool) {
	for ; tries > 0 && ctx.Err() == nil; tries-- {
		if c := t.randomCase(); t.catches(ctx, s, c) {
			t.Remember(s, c)
			return c, true
		}
	}
	if len(t.known[s]) == 0 {
		return judge.Case{}, false
	}
	const edits, mostCells = 24, 150
	c := &t.known[s][t.rng.IntN(len(t.known[s]))]
	for range edits {
		next := shrink.Mutate(t.problem, t.rng, *c)
		if len(next.Cells) <= max(mostCells, len(c.Cells)) && t.catches(ctx, s, next) {
			*c = next
		}
	}
	return *c, true
}

// Remember adds c to the traps of s from which others are made.
func (t *Trapper) Remember(s *shortcut.Shortcut, c judge.Case) {
	const most = 12
	if len(t.known[s]) < most {
		t.known[s] = append(t.known[s], c)
	} else {
		t.known[s][t.rng.IntN(most)] = c
	}
}

// Smallest returns the smallest trap for s that it can reach from c, if c is a trap.
func (t *Trapper) Smallest(ctx context.Context, s *shortcut.Shortcut, c judge.Case) (judge.Case, bool) {
	if !t.catches(ctx, s, c) {
		return c, false
	}
	cut := func(c judge.Case) judge.Case {
		return shrink.Input(ctx, t.problem, []judge.Case{c}, func(cases []judge.Case) bool { return t.catches(ctx, s, cases[0]) })[0]
	}
	const triesPerCell, mostTries = 150, 6000
	c = cut(c)
	return cut(shrink.Wander(ctx, t.problem, t.rng, c, min(mostTries, triesPerCell*len(c.Cells)), func(c judge.Case) bool { return t.catches(ctx, s, c) })), true
}

// randomCase is cheap to make and to solve, and is mostly dense, with a budget that can run out.
func (t *Trapper) randomCase() judge.Case {
	rows, cols, budget := t.between(1, 9), t.between(1, 9), t.scaled(judge.Range{Min: 1, Max: 9})
	var c judge.Case
	switch t.rng.IntN(4) {
	case 0:
		c = t.drawMap(rows, cols, t.oneOf(scatter, islands), t.oneOf(sparse, dense))
	case 1:
		c = t.drawMap(rows, cols, trail, t.oneOf(dense, solid))
		t.layTrail(c, t.problem.Budget.Clamp(budget))
	case 2: // just wide enough that the budget cannot cut the bend
		budget = t.problem.Budget.Clamp(t.between(1, 3))
		if rows, cols = t.between(3, 5), t.between(5, 7)+2*budget; t.chance(0.5) {
			rows, cols = cols, rows
		}
		c = t.drawMap(rows, cols, trail, solid)
		t.layRoute(c, budget, t.bend(c))
	default: // stepping stones that a budget barely joins
		budget = t.between(2, 4)
		c = judge.NewCase(t.between(4, 10), t.between(4, 10), judge.Open)
		fill(c, func(_, _ int) bool { return !t.chance(0.6 / float64(budget)) })
		c.OpenCorners()
	}
	return c.WithBudget(t.problem.BudgetsFor(c).Clamp(budget))
}
