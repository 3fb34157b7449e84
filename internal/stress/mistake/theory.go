// Package mistake holds the tempting wrong ways to solve a contest problem. Each is one change to the
// problem's rules, its question or the search, and the library works out the answers that follow.
// The generator looks for inputs on which those are wrong, and a program that gives them has made the mistake.
package mistake

import (
	"context"
	"errors"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// A Mistake is one wrong way to solve a problem.
type Mistake struct {
	// Hint says what is wrong, as a sentence without its full stop.
	Hint string
	// OfOutput marks a mistake in printing the answer, which needs no trap.
	OfOutput bool
	apply    func(*variant)
}

// A variant is a problem as it was misunderstood.
type variant struct {
	judge.Problem
	// misread changes each case, and returns false to rule out any route. misask changes each query.
	misread []func(*judge.Case) bool
	misask  []func(judge.Case, *overland.Query)
	// marksCells keeps only the first arrival at each cell.
	marksCells bool
}

// A Theory is some mistakes that are made together, or none. It is not safe for concurrent use.
type Theory struct {
	Mistakes []*Mistake

	problem *judge.Problem
	variant variant
	solver  *judge.Solver
	// These serve a search with one mark per cell.
	forms       []int
	moveSolvers []*judge.Solver
	graph       *graph
}

// searchMemory bounds a prediction, as wrong rules can make a far harder problem than the right ones.
const searchMemory = 16 << 20

// NewTheory returns the theory that a solution to p makes those mistakes.
func NewTheory(p *judge.Problem, mistakes ...*Mistake) *Theory {
	t := &Theory{Mistakes: mistakes, problem: p, variant: variant{Problem: *p}, forms: Forms[:usualForms]}
	t.variant.Rules = cloneRules(p.Rules)
	for _, m := range mistakes {
		m.apply(&t.variant)
	}
	t.solver = judge.NewSolver(&t.variant.Problem)
	t.solver.MaxMemory = searchMemory
	return t
}

// cloneRules copies the lists. A mistake replaces what an item refers to, and never changes it.
func cloneRules(r overland.Rules) overland.Rules {
	r.Resources, r.Terrains, r.Moves = slices.Clone(r.Resources), slices.Clone(r.Terrains), slices.Clone(r.Moves)
	return r
}

// With returns the theory with one more mistake.
func (t *Theory) With(m *Mistake) *Theory {
	return NewTheory(t.problem, append(slices.Clone(t.Mistakes), m)...).InForms(t.forms...)
}

// Without returns the theory less one mistake.
func (t *Theory) Without(m *Mistake) *Theory {
	return NewTheory(t.problem, slices.DeleteFunc(slices.Clone(t.Mistakes), func(other *Mistake) bool { return other == m })...).InForms(t.forms...)
}

// InForms returns the theory with only those forms of a search with one mark per cell.
func (t *Theory) InForms(forms ...int) *Theory {
	narrowed := *t
	narrowed.forms = forms
	return &narrowed
}

// MarksCells reports whether the theory has such a search, and so has forms.
func (t *Theory) MarksCells() bool { return t.variant.marksCells }

// FormsGiving returns those of some forms that give that answer to c.
func (t *Theory) FormsGiving(ctx context.Context, forms []int, c judge.Case, answer string) []int {
	return slices.DeleteFunc(slices.Clone(forms), func(form int) bool {
		predicted, err := t.answer(ctx, c, form)
		return err != nil || predicted != answer
	})
}

// A Finding says how an answer bears on a theory.
type Finding int

// The findings. A theory has no prediction where its rules make no sense or the search is too large.
const (
	NoPrediction Finding = iota
	Predicted
	Contradicted
)

// Weigh tells whether a solution with these mistakes could give that answer to c.
func (t *Theory) Weigh(ctx context.Context, c judge.Case, answer string) Finding {
	forms := t.forms
	if !t.variant.marksCells {
		forms = forms[:1]
	}
	for _, form := range forms {
		predicted, err := t.answer(ctx, c, form)
		if err != nil {
			return NoPrediction
		}
		if predicted == answer {
			return Predicted
		}
	}
	return Contradicted
}

// Differs reports whether c tells two theories apart: one of them gives an answer that the other cannot.
func Differs(ctx context.Context, a, b *Theory, c judge.Case) bool {
	if a.variant.marksCells {
		a, b = b, a
	}
	answer, err := a.answer(ctx, c, a.forms[0])
	return err == nil && b.Weigh(ctx, c, answer) == Contradicted
}

func (t *Theory) answer(ctx context.Context, c judge.Case, form int) (string, error) {
	if t.variant.marksCells {
		s, err := t.searchCells(ctx, c, form)
		cost, err := judge.WholeCost(float64(s.cost), err)
		return t.variant.Answer(cost), err
	}
	cost, err := judge.WholeCost(t.cost(ctx, c))
	return t.variant.Answer(cost), err
}

func (t *Theory) cost(ctx context.Context, c judge.Case) (float64, error) {
	finder, q, err := t.ask(t.solver, c)
	if err != nil {
		return 0, err
	}
	return finder.Cost(ctx, q)
}

func (t *Theory) ask(solver *judge.Solver, c judge.Case) (*overland.Finder, overland.Query, error) {
	for _, misread := range t.variant.misread {
		if !misread(&c) {
			return nil, overland.Query{}, overland.ErrNoRoute
		}
	}
	finder, q, err := solver.Ask(c)
	if err != nil {
		return nil, q, err
	}
	for _, misask := range t.variant.misask {
		misask(c, &q)
	}
	if q.Keep[spent] > mostSpent {
		return nil, q, errors.New("the budget is too large to spend in every way")
	}
	return finder, q, nil
}
