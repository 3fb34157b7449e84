package gen

import (
	"context"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shrink"
)

// A Trapper searches for traps: small cases on which a mistake shows. Some are as rare as one random map
// in thousands, but the neighbours of a trap are often traps, so it also walks on from those that are known.
// Effort is counted in tries, never in time, so that a seed always gives the same cases.
type Trapper struct{ *drafter }

// NewTrapper returns a trapper whose cases are apart from those of the Generator with the same seed.
func NewTrapper(p *judge.Problem, seed uint64) Trapper {
	return Trapper{newDrafter(p, seed, experimentStream)}
}

// Find returns one of so many random cases that isTrap accepts, or else a variation of one of the known traps.
func (t Trapper) Find(ctx context.Context, tries int, known []judge.Case, isTrap func(judge.Case) bool) (judge.Case, bool) {
	for ; tries > 0 && ctx.Err() == nil; tries-- {
		if c, ok := t.randomCase(); ok && isTrap(c) {
			return c, true
		}
	}
	if len(known) == 0 {
		return judge.Case{}, false
	}
	const edits, mostCells = 30, 150
	c, found := known[t.rng.IntN(len(known))], false
	for range edits {
		if next := shrink.Mutate(t.problem, t.rng, c); len(next.Cells) <= max(mostCells, len(c.Cells)) && isTrap(next) {
			c, found = next, true
		}
	}
	return c, found
}

// Vary returns a trap that is cut down from c, or stretched, or both. A program with a narrower mistake fails most
// traps too: it may pass only one that needs the right move just once, or has it away from the map's edge.
func (t Trapper) Vary(ctx context.Context, c judge.Case, isTrap func(judge.Case) bool) judge.Case {
	if t.chance(0.6) {
		c = t.cut(ctx, c, isTrap)
	}
	const mostLines = 8
	for range t.scaled(judge.Range{Max: mostLines}) {
		if next := shrink.Grow(t.problem, t.rng, c); isTrap(next) {
			c = next
		}
	}
	return c
}

func (t Trapper) cut(ctx context.Context, c judge.Case, isTrap func(judge.Case) bool) judge.Case {
	return shrink.Input(ctx, t.problem, []judge.Case{c}, func(cases []judge.Case) bool { return isTrap(cases[0]) })[0]
}

// Smallest returns the smallest trap that it can reach from c, or else c.
func (t Trapper) Smallest(ctx context.Context, c judge.Case, isTrap func(judge.Case) bool) judge.Case {
	const triesPerCell, mostTries = 60, 1500
	c = t.cut(ctx, c, isTrap)
	// Cutting can get stuck, where a random case of fewer cells starts afresh.
	if fresh, ok := t.Find(ctx, 4*mostTries, nil, func(other judge.Case) bool { return len(other.Cells) < len(c.Cells) && isTrap(other) }); ok {
		c = t.cut(ctx, fresh, isTrap)
	}
	return t.cut(ctx, shrink.Wander(ctx, t.problem, t.rng, c, min(mostTries, triesPerCell*len(c.Cells)), isTrap), isTrap)
}

// randomCase is cheap to make and to solve, and is mostly dense, with amounts that can run out.
func (d *drafter) randomCase() (judge.Case, bool) {
	var c judge.Case
	switch d.rng.IntN(4) {
	case 0:
		c = d.drawMap(d.between(1, 8), d.between(1, 8), scatter, d.oneOf(sparse, dense))
	case 1:
		c = d.drawMap(d.between(1, 9), d.between(1, 9), d.oneOf(scatter, trail), d.oneOf(sparse, dense))
	case 2: // stepping stones that a small budget barely joins
		c = d.drawMap(d.between(3, 8), d.between(3, 8), scatter, empty)
		share := 0.12 + 0.2*d.rng.Float64()
		d.fill(c, func(_, _ int) bool { return !d.chance(share) })
	default: // long enough that a small budget cannot cut a bend
		rows, cols := d.between(3, 6), d.between(6, 13)
		if d.chance(0.5) {
			rows, cols = cols, rows
		}
		c = d.drawMap(rows, cols, trail, dense)
	}
	for i := range c.Amounts {
		most := 5
		if d.chance(0.3) {
			most = 2 * (c.Rows + c.Cols)
		}
		c.Amounts[i] = d.rng.IntN(most)
	}
	return c, d.furnish(&c, false)
}
