package mistake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// Which arrival takes a cell's mark depends on the order in which moves are tried.
// So a search with one mark per cell has many forms, and may give the answer of any.
const mostForms = 96

// mostTraced is the most cells on which all those forms are quick to try.
const mostTraced = 1000

// A form solves a variant with its moves in one order: at a cost of 1 each, as a
// breadth-first search sees them, and at their true costs if those differ.
type form struct {
	even, priced *judge.Solver
	// keepsEarly means that what must be kept to the end is never spent, so that no doomed arrival takes a mark.
	keepsEarly bool
}

func (k *catalogue) addSearchMistakes() {
	hint := "The search keeps one mark per cell, but a later arrival with more left, or with more stops made, must not be turned away"
	switch {
	case !hasEvenCosts(k.Rules):
		hint = "The first arrival at a cell is final, as in a plain breadth-first search, but moves differ in cost and a later arrival may be cheaper"
	case k.Visit == "" && len(k.Rules.Resources) == 0:
		return
	case k.Visit == "" && len(k.Rules.Resources) == 1:
		hint = fmt.Sprintf("The search keeps one mark per cell, but it needs one per cell and amount of %s left", k.Rules.Resources[0].Name)
	}
	k.add(hint, func(v *variant) { v.marksCells = true })
}

func hasEvenCosts(r overland.Rules) bool {
	isOdd := func(cost *float64) bool { return cost != nil && *cost != 1 }
	return r.TurnCost == 0 && !slices.ContainsFunc(r.Terrains, func(t overland.Terrain) bool { return isOdd(t.Cost) }) &&
		!slices.ContainsFunc(r.Moves, func(m overland.Move) bool { return isOdd(m.Cost) || m.CostPerCell > 0 })
}

func evenCosts(r *overland.Rules) {
	r.TurnCost = 0
	for i := range r.Terrains {
		r.Terrains[i].Cost = nil
	}
	for i := range r.Moves {
		r.Moves[i].Cost, r.Moves[i].CostPerCell = nil, 0
	}
}

// reordered gives each direction of each move a move of its own, as a program's two nested loops might order them.
func reordered(moves []overland.Move, draw int) (result []overland.Move) {
	rng := rand.New(rand.NewPCG(uint64(draw), 0))
	directionRank, rank := map[image.Point]int{}, map[string][2]int{}
	for _, m := range moves {
		moveRank := rng.Int()
		for i := range max(1, len(m.Directions)) {
			part, direction := m, image.Point{}
			if len(m.Directions) > 0 {
				part.Directions, direction = m.Directions[i:i+1], m.Directions[i]
			}
			part.Name = fmt.Sprint("move", len(result))
			directionRank[direction] = cmp.Or(directionRank[direction], rng.Int())
			rank[part.Name] = [2][2]int{{moveRank, directionRank[direction]}, {directionRank[direction], moveRank}}[draw%2]
			result = append(result, part)
		}
	}
	slices.SortFunc(result, func(a, b overland.Move) int {
		return cmp.Or(cmp.Compare(rank[a.Name][0], rank[b.Name][0]), cmp.Compare(rank[a.Name][1], rank[b.Name][1]))
	})
	return result
}

// hasForm makes the forms up to number i, and reports whether there are that many.
func (t *Theory) hasForm(i int) bool {
	const mostDraws = 2 * mostForms // with four directions, that meets all 24 orders
	for ; t.variant.marksCells && len(t.forms) <= i && len(t.forms) < mostForms && t.draws < mostDraws; t.draws++ {
		priced := t.variant.Problem
		priced.Rules.Moves = reordered(priced.Rules.Moves, t.draws)
		name := ""
		for _, m := range priced.Rules.Moves {
			name += m.Name
		}
		if slices.Contains(t.drawn, name) {
			continue
		}
		even := priced
		even.Rules = cloneRules(priced.Rules)
		evenCosts(&even.Rules)
		f := form{even: judge.NewSolver(&even)}
		if !hasEvenCosts(priced.Rules) {
			f.priced = judge.NewSolver(&priced)
		}
		t.forms, t.drawn = append(t.forms, f), append(t.drawn, name)
		if len(priced.Keep) > 0 {
			t.forms = append(t.forms, form{f.even, f.priced, true})
		}
	}
	return i < max(1, len(t.forms))
}

// keepEarly takes what is to be kept out of what is held, and reports whether there was that much.
func keepEarly(q *overland.Query) bool {
	for name, amount := range q.Keep {
		for _, held := range []overland.Amounts{q.Budget, q.Have} {
			if n, given := held[name]; given && n < amount {
				return false
			} else if given {
				held[name] -= amount
			}
		}
	}
	q.Keep = nil
	return true
}

// trace runs one form of the search with one mark per cell, and returns the cost of the route that it finds.
func (t *Theory) trace(ctx context.Context, c judge.Case, f form) (trace overland.Trace, cost float64, err error) {
	if len(c.Cells) > mostTraced {
		return trace, 0, errors.New("the map is too large to trace")
	}
	finder, q, err := t.ask(f.even, c)
	if err == nil && f.keepsEarly && !keepEarly(&q) {
		err = overland.ErrNoRoute
	}
	if err == nil {
		trace, err = finder.Trace(ctx, q, overland.PerCell)
	}
	if err == nil && !trace.Found {
		err = overland.ErrNoRoute
	}
	if err != nil || f.priced == nil {
		return trace, trace.Route.Cost, err
	}
	if finder, q, err = t.ask(f.priced, c); err != nil {
		return trace, 0, err
	}
	verdict, err := finder.Check(ctx, q, trace.Route.Steps)
	return trace, verdict.Route.Cost, err
}

// Revisit returns a cell at which the search with one mark per cell that gives that answer turns the right
// route away. Kept took the mark. There is none under other mistakes, or where one resource is not all that counts.
func (t *Theory) Revisit(ctx context.Context, c judge.Case, answer string, right overland.Route) (kept, dropped overland.Visit, ok bool) {
	if !t.variant.marksCells || len(t.Mistakes) > 1 || len(right.Resources) != 1 || len(t.variant.Keep)+len(t.variant.Visit) > 0 {
		return kept, dropped, false
	}
	for number := 0; t.hasForm(number); number++ {
		if predicted, err := t.answer(ctx, c, number); err != nil || predicted != answer {
			continue
		}
		trace, _, _ := t.trace(ctx, c, t.forms[number])
		for i, step := range right.Steps {
			here := func(v overland.Visit) bool { return v.At == step.To }
			at := slices.IndexFunc(trace.Visits, func(v overland.Visit) bool {
				return here(v) && v.Dropped && v.Moves == i+1 && slices.Equal(v.Left, step.Left)
			})
			if at >= 0 {
				return trace.Visits[slices.IndexFunc(trace.Visits, here)], trace.Visits[at], true
			}
		}
	}
	return kept, dropped, false
}
