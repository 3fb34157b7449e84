package gen

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shortcut"
)

// A recipe wishes for one trait of each factor. Not every wish can be met.
type recipe [factorCount]trait

// A Sample is a case with its right answer, in moves or [judge.None].
type Sample struct {
	judge.Case
	Moves   int
	Profile Profile
}

// A drafter makes cases from its own random numbers, so that one stream of cases never disturbs another.
type drafter struct {
	problem *judge.Problem
	rng     *rand.Rand
	solver  *judge.Solver
	mover   *shortcut.Mover
	// seen counts the pairs that were made or wished for, and steers the next recipe to the rarest.
	seen Coverage
}

func newDrafter(p *judge.Problem, seed, stream uint64) *drafter {
	return &drafter{problem: p, rng: rand.New(rand.NewPCG(seed, stream)), solver: judge.NewSolver(p.Rules()), mover: shortcut.NewMover(p)}
}

func (d *drafter) chance(p float64) bool       { return d.rng.Float64() < p }
func (d *drafter) between(low, high int) int   { return low + d.rng.IntN(high-low+1) }
func (d *drafter) oneOf(low, high trait) trait { return trait(d.between(int(low), int(high))) }

func (d *drafter) point(c judge.Case) image.Point {
	return image.Pt(d.rng.IntN(c.Cols), d.rng.IntN(c.Rows))
}

// scaled picks a number in a range so that each order of magnitude is as likely.
func (d *drafter) scaled(r judge.Range) int {
	low, high := float64(r.Min+1), float64(r.Max+2)
	return r.Clamp(int(low*math.Pow(high/low, d.rng.Float64())) - 1)
}

// plan returns the recipe with the rarest pairs among some random ones, of a size from smallest to biggest.
func (d *drafter) plan(smallest, biggest trait) (best recipe) {
	const candidates = 24
	bestRarity := -1.0
	for range candidates {
		var r recipe
		for i, f := range factors {
			r[i] = d.oneOf(f.first, f.last)
		}
		r[sizeOf] = d.oneOf(smallest, biggest)
		if d.chance(0.7) { // the two uniform maps have little to show
			r[densityOf] = d.oneOf(sparse, dense)
		}
		rarity := 0.0
		for i, a := range r {
			for _, b := range r[i+1:] {
				rarity += 1 / float64(1+d.seen.together[a][b])
			}
		}
		if rarity > bestRarity {
			best, bestRarity = r, rarity
		}
	}
	return best
}

// cook returns the case that meets most of a recipe, out of as many drafts as its size allows.
func (d *drafter) cook(ctx context.Context, r recipe) (best Sample, err error) {
	const mostDrafts, mostCells = 16, 1500
	wish := profileOf(r[:]...)
	met := func(s Sample) int { return (s.Profile & wish).count() + (s.Profile & profileOf(r[routeOf])).count() }
	for drafts, cells := 0, 0; drafts < mostDrafts && cells < mostCells && best.Profile&wish != wish; drafts++ {
		c, err := d.draft(ctx, r)
		if err != nil {
			return best, err
		}
		s, err := d.measure(ctx, c)
		if err != nil {
			return best, err
		}
		if s.Profile |= profileOf(r[layoutOf]); met(s) > met(best) {
			best = s
		}
		cells += len(c.Cells)
	}
	d.seen.Add(wish | best.Profile)
	return best, nil
}

func (d *drafter) dimensions(shape, size trait) (rows, cols int) {
	long := d.scaled(sides(d.problem, size))
	short := long
	switch shape {
	case oneRow, oneColumn:
		short = 1
	case twoRows, twoColumns:
		short = min(2, long)
	case wide, tall:
		short = d.between(min(3, long), max(long-1, min(3, long)))
	}
	if shape == oneColumn || shape == twoColumns || shape == tall {
		return long, short
	}
	return short, long
}

func (d *drafter) draft(ctx context.Context, r recipe) (judge.Case, error) {
	rows, cols := d.dimensions(r[shapeOf], r[sizeOf])
	c := d.drawMap(rows, cols, r[layoutOf], r[densityOf])
	budgets := d.problem.BudgetsFor(c)
	var err error
	movesWith := func(budget int) (moves int) {
		if err == nil {
			moves, err = d.solver.Moves(ctx, c.WithBudget(budget))
		}
		return moves
	}

	// Most dense maps have no route at any legal budget, and would all test the same thing.
	if r[densityOf] != empty && (r[layoutOf] == trail || r[routeOf] != noRoute && movesWith(budgets.Max) == judge.None) {
		spend := d.scaled(budgets)
		if r[budgetOf] == highest || d.chance(0.2) {
			spend = budgets.Max
		}
		if r[budgetOf] == oneShortOfAny || r[budgetOf] == oneShortOfBetter {
			spend++
		}
		d.layTrail(c, spend)
	}

	leastFor := func(enough func(moves int) bool) int {
		return sort.Search(budgets.Max+1, func(budget int) bool { return enough(movesWith(budget)) })
	}
	switch wish := r[budgetOf]; wish {
	case lowest:
		c.Budget = budgets.Min
	case highest:
		c.Budget = budgets.Max
	case oneShortOfAny, leastThatWorks:
		c.Budget = leastFor(func(moves int) bool { return moves != judge.None }) - int(leastThatWorks-wish)
	default:
		target := movesWith(d.scaled(budgets))
		if target == judge.None || d.chance(0.3) {
			target = movesWith(budgets.Max)
		}
		c.Budget = leastFor(func(moves int) bool { return moves != judge.None && moves <= target }) + int(wish) - int(justEnough)
	}
	return c.WithBudget(budgets.Clamp(c.Budget)), err
}

// measure solves c and finds its traits.
func (d *drafter) measure(ctx context.Context, c judge.Case) (Sample, error) {
	route, moves, err := d.solver.Route(ctx, c)
	less, more := judge.None, judge.None
	if err == nil && c.Budget > 0 {
		less, err = d.solver.Moves(ctx, c.WithBudget(c.Budget-1))
	}
	if err == nil {
		more, err = d.solver.Moves(ctx, c.WithBudget(c.Budget+1))
	}
	return Sample{c, moves, measureMap(d.problem, c) | measureBudget(d.problem, c, less, moves, more) | measureRoute(c, route, moves)}, err
}
