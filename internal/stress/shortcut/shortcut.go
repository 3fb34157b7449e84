// Package shortcut holds the tempting wrong ways to solve a contest problem, each as a function
// from a case to the answer that it gives. The generator looks for maps on which one differs from
// the right answer, and a program whose answers follow one has probably taken it.
package shortcut

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// OneMark is the Mistake of the shortcuts that mark a cell, not a cell and what is left.
const OneMark = "one mark per cell"

// A Shortcut is one wrong way to solve a problem.
type Shortcut struct {
	// Mistake says what is wrong, as a sentence without its full stop. Forms of one mistake share it.
	Mistake string
	// Moves returns the shortcut's answer, or [judge.None].
	Moves func(context.Context, judge.Case) (int, error)
}

// A Catalogue holds the shortcuts that tempt in one problem. It is not safe for concurrent use.
type Catalogue struct {
	// All has the sweeping mistakes before the narrow ones that they imply.
	All []*Shortcut

	problem      *judge.Problem
	solver       *judge.Solver
	mover        *Mover
	cellSearches []cellSearch
}

// For returns the shortcuts of p, which follow from its rules and format.
func For(p *judge.Problem) *Catalogue {
	k := &Catalogue{problem: p, solver: judge.NewSolver(p.Rules()), mover: NewMover(p)}
	k.addBudgetMistakes()
	k.addDirectionMistakes()
	for i := range p.Rules().Moves[1:] {
		k.addSpecialMoveMistakes(i + 1)
	}
	if p.Layout != judge.JSON {
		k.addMisreading(SwappedSides, func(c judge.Case) judge.Case {
			c.Rows, c.Cols = c.Cols, c.Rows
			return c
		})
	}
	k.addMarkMistakes()
	return k
}

// SwappedSides is the Mistake of reading the header's two sizes in the wrong order.
const SwappedSides = "Rows and columns are swapped"

// Marks returns the shortcuts whose Mistake is OneMark.
func (k *Catalogue) Marks() []*Shortcut {
	return k.All[slices.IndexFunc(k.All, func(s *Shortcut) bool { return s.Mistake == OneMark }):]
}

func (k *Catalogue) add(mistake string, moves func(context.Context, judge.Case) (int, error)) {
	k.All = append(k.All, &Shortcut{Mistake: mistake, Moves: moves})
}

// addMisreading adds the right solution of a case that was misread.
func (k *Catalogue) addMisreading(mistake string, misread func(judge.Case) judge.Case) {
	k.add(mistake, func(ctx context.Context, c judge.Case) (int, error) {
		if c = misread(c); c.Budget < 0 {
			return judge.None, nil
		}
		return k.solver.Moves(ctx, c)
	})
}

// addVariation adds the right solution under rules that were misunderstood.
func (k *Catalogue) addVariation(mistake string, change func(*overland.Rules)) {
	rules := k.problem.Rules()
	change(&rules)
	k.add(mistake, judge.NewSolver(rules).Moves)
}

func (k *Catalogue) addBudgetMistakes() {
	resource := k.solver.Resource()
	budget := func(mistake string, change func(int) int) {
		k.addMisreading(mistake, func(c judge.Case) judge.Case { return c.WithBudget(change(c.Budget)) })
	}
	budget("The budget is never used", func(int) int { return 0 })
	k.addVariation("The budget never runs out", func(r *overland.Rules) {
		terrainOf(*r, judge.Obstacle).Spend = nil
		for i := range r.Moves {
			r.Moves[i].Spend, r.Moves[i].SpendPerCell = nil, nil
		}
	})
	if k.problem.Budget.Max > 1 {
		budget("The budget is taken to be at most 1", func(b int) int { return min(b, 1) })
		const tooSmall = "The budget is off by one: the last unit is never used"
		budget(tooSmall, func(b int) int { return max(0, b-1) })
		if k.problem.Budget.Min == 0 { // where used < budget is also asked of a free step
			budget(tooSmall, func(b int) int { return b - 1 })
		}
	}
	budget("The budget is off by one: one unit too many is used", func(b int) int { return b + 1 })

	refill := func(r *overland.Rules) { terrainOf(*r, judge.Open).Refill = []string{resource} }
	switch {
	case k.mover.refills:
		k.addVariation("The budget is counted in total, but it limits obstacles in a row: an open cell restores it", func(r *overland.Rules) {
			terrainOf(*r, judge.Open).Refill = nil
		})
		k.addVariation("An open cell gives back one unit of the budget, but it should restore all of it", func(r *overland.Rules) {
			open := terrainOf(*r, judge.Open)
			open.Refill, open.Gain = nil, overland.Amounts{resource: 1}
		})
		return
	case k.mover.toll > 0:
		k.addVariation("The budget is counted for obstacles in a row, but it is a total: an open cell restores nothing", refill)
	case slices.ContainsFunc(k.mover.moves, func(m move) bool { return m.spendPerCell > 0 }):
		k.addVariation("The budget is counted for cells flown in a row, but it is a total: landing restores nothing", refill)
	}
	k.add("The answer is read only from the slot for nothing left, but a route may arrive with some to spare",
		k.mover.movesTo(func(goal State) bool { return goal.Left == 0 }))
}

func (k *Catalogue) addDirectionMistakes() {
	moves := k.problem.Rules().Moves
	drop := func(m *overland.Move, unwanted func(image.Point) bool) {
		m.Directions = slices.DeleteFunc(slices.Clone(m.Directions), unwanted)
	}
	backward := func(d image.Point) bool { return d.X < 0 || d.Y < 0 }
	k.addVariation("Only moves right and down are tried, but a best route may have to go up or left", func(r *overland.Rules) {
		for i := range r.Moves {
			drop(&r.Moves[i], backward)
		}
	})
	k.addVariation("Diagonal steps are taken, but only the four straight ones are allowed", func(r *overland.Rules) {
		r.Moves[0].Directions, r.Moves[0].CutCorners = overland.AllDirections(), overland.CutAlways
	})
	for i, move := range moves {
		if len(moves) > 1 {
			k.addVariation(fmt.Sprintf("The move %q is tried only right and down", move.Name), func(r *overland.Rules) { drop(&r.Moves[i], backward) })
		}
		for _, direction := range move.Directions {
			k.addVariation(fmt.Sprintf("The move %q is never tried %s", move.Name, inWords(direction)), func(r *overland.Rules) {
				drop(&r.Moves[i], func(d image.Point) bool { return d == direction })
			})
			if k.mover.toll > 0 && backward(direction) {
				k.addVariation("An obstacle is never entered "+inWords(direction), func(r *overland.Rules) {
					drop(&r.Moves[i], func(d image.Point) bool { return d == direction })
					r.Moves = append(r.Moves, overland.Move{Name: "back", Directions: []image.Point{direction}, Onto: []string{terrainOf(*r, judge.Open).Name}})
				})
			}
		}
	}
}

func inWords(d image.Point) string {
	across, along := "to the right", "down"
	if d.X < 0 {
		across = "to the left"
	}
	if d.Y < 0 {
		along = "up"
	}
	switch {
	case d.Y == 0:
		return across
	case d.X == 0:
		return along + "wards"
	}
	return fmt.Sprintf("%d %s and %d %s", max(d.Y, -d.Y), along, max(d.X, -d.X), across)
}

func (k *Catalogue) addSpecialMoveMistakes(i int) {
	rules := k.problem.Rules()
	open, obstacle := terrainOf(rules, judge.Open).Name, terrainOf(rules, judge.Obstacle).Name
	vary := func(mistake string, change func(*overland.Move)) {
		k.addVariation(fmt.Sprintf("The move %q %s", rules.Moves[i].Name, mistake), func(r *overland.Rules) { change(&r.Moves[i]) })
	}
	vary("is allowed to land on an obstacle", func(m *overland.Move) { m.Onto = []string{open, obstacle} })
	if k.mover.moves[i].maxHops == 1 {
		return
	}
	vary("is stopped by an obstacle, but it may pass over anything", func(m *overland.Move) { m.Over = []string{open} })
	vary("is tried only over obstacles, but it may pass over anything", func(m *overland.Move) { m.Over = []string{obstacle} })
	vary("is counted as one move a cell, but it is one move in all", func(m *overland.Move) { m.Cost, m.CostPerCell = new(0.0), 1 })
	vary("spends one unit, but it should spend one a cell", func(m *overland.Move) { m.Spend, m.SpendPerCell = m.SpendPerCell, nil })
	cheaper := *k.mover // the rules language has no refunds
	cheaper.moves = slices.Clone(cheaper.moves)
	cheaper.moves[i].spend--
	k.add(fmt.Sprintf("The move %q is off by one: it spends for the cells passed over, and not for the one landed on", rules.Moves[i].Name),
		cheaper.movesTo(func(State) bool { return true }))
	vary("is never tried at its shortest length", func(m *overland.Move) { m.MinHops++ })
	for longest := k.mover.moves[i].minHops; longest <= 4; longest++ {
		vary(fmt.Sprintf("is never tried for more than %d cells", longest), func(m *overland.Move) { m.MaxHops = longest })
	}
}
