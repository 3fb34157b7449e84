// Package shrink makes a failing input smaller while it stays legal and goes on failing.
// A try may be a run of a slow program, so the boldest cuts come first.
package shrink

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland/internal/judge"
)

// Compare orders inputs by their cases, then cells, amounts and cells that are not plain ground.
// A wide map comes before a tall one, as it reads better.
func Compare(p *judge.Problem, a, b []judge.Case) int {
	size := func(cases []judge.Case) []int {
		var cells, amounts, filled, rows int
		for _, c := range cases {
			cells, filled, rows = cells+len(c.Cells), filled+len(c.Cells)-c.Count(p.Ground()), rows+c.Rows
			for _, n := range c.Amounts {
				amounts += n
			}
		}
		return []int{len(cases), cells, amounts, filled, rows}
	}
	return slices.Compare(size(a), size(b))
}

type shrinker struct {
	ctx     context.Context
	problem *judge.Problem
	fails   func([]judge.Case) bool
	best    []judge.Case
	// thorough tries each cut at every place, and with smaller amounts too. Otherwise only a few are tried.
	thorough bool
}

// Input returns an input that fails, and stops failing if any one case, row, column, obstacle or
// unit of an amount is taken away. If ctx ends first, it returns the smallest so far.
func Input(ctx context.Context, p *judge.Problem, cases []judge.Case, fails func([]judge.Case) bool) []judge.Case {
	s := &shrinker{ctx: ctx, problem: p, fails: fails, best: cases}
	for ctx.Err() == nil {
		before := s.best
		s.cut(func() int { return len(s.best) }, 1, func(at, n int) bool {
			return s.try(slices.Concat(s.best[:at], s.best[at+n:]))
		})
		for i := range s.best {
			s.shrinkCase(i)
		}
		if Compare(p, s.best, before) == 0 {
			if s.thorough {
				break
			}
			s.thorough = true
		}
	}
	return s.best
}

func (s *shrinker) try(cases []judge.Case) bool {
	if s.ctx.Err() != nil || Compare(s.problem, cases, s.best) >= 0 || !s.fails(cases) {
		return false
	}
	s.best = cases
	return true
}

func (s *shrinker) shrinkCase(i int) {
	p := s.problem
	now := func() judge.Case { return s.best[i] }
	try := func(c judge.Case) bool {
		cases := slices.Clone(s.best)
		cases[i] = c
		return p.Mend(c) && s.try(cases)
	}
	// A shorter map often needs less, and a fault at the edge of a budget goes with it.
	tryCut := func(c judge.Case, n int) bool {
		less := c.Clone()
		for j := range less.Amounts {
			less.Amounts[j] -= n
		}
		return try(c) || (s.thorough || n > 1) && len(c.Amounts) > 0 && try(less)
	}
	cutBoth := func() { // for problems and faults that need a square, or a certain parity
		s.cut(func() int { return min(now().Rows, now().Cols) }, 1, func(at, n int) bool {
			return tryCut(cols.without(p, rows.without(p, now(), at, n), at, n), n)
		})
	}

	try(clearing(p, now(), clutter(p, now()))) // if size alone is the cause, cuts at different places become one input
	for _, a := range []axis{rows, cols} {
		s.cut(func() int { return a.length(now()) }, 1, func(at, n int) bool { return tryCut(a.without(p, now(), at, n), n) })
	}
	if s.thorough || p.Square {
		cutBoth()
	}
	for j, amount := range p.Amounts {
		for step := now().Amounts[j] - amount.Min; step > 0; {
			if !try(now().Clone().WithAmount(j, now().Amounts[j]-step)) {
				step /= 2
			}
		}
	}
	s.cut(func() int { return len(clutter(p, now())) }, 0, func(at, n int) bool {
		return try(clearing(p, now(), clutter(p, now())[at:at+n]))
	})
	if s.thorough {
		try(now().Transposed())
	}
}

// cut offers remove ever shorter runs of a sequence, from its end to its start, leaving at least keep items.
func (s *shrinker) cut(length func() int, keep int, remove func(at, n int) bool) {
	const fewPlaces = 3
	for n := (length() + 1) / 2; n > 0; n /= 2 {
		stride := n
		if !s.thorough {
			stride = max(n, (length()-n)/(fewPlaces-1))
		}
		for at := length() - n; at >= 0 && length()-n >= keep && s.ctx.Err() == nil; {
			switch {
			case remove(at, n):
				at = min(at, length()-n)
			case at == 0:
				at = -1
			default:
				at = max(0, at-stride)
			}
		}
	}
}

// Wander looks for a smaller failing case where no single cut gives one: for so many tries it
// walks at random among failing cases of about the best size, and returns the smallest it met.
func Wander(ctx context.Context, p *judge.Problem, rng *rand.Rand, c judge.Case, tries int, fails func(judge.Case) bool) judge.Case {
	best := c
	for ; tries > 0 && ctx.Err() == nil; tries-- {
		next := Mutate(p, rng, c)
		if len(next.Cells) > len(best.Cells)*3/2 || !fails(next) {
			continue
		}
		if c = next; Compare(p, []judge.Case{c}, []judge.Case{best}) < 0 {
			best = c
		}
	}
	return best
}
