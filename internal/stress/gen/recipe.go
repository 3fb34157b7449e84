package gen

import (
	"cmp"
	"context"
	"hash/maphash"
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
	// Planned is false for edge cases and traps, which are no fair sample of anything.
	Planned bool
}

// A drafter makes cases from its own random numbers, so that one stream of cases never disturbs another.
type drafter struct {
	problem *judge.Problem
	rng     *rand.Rand
	solver  *judge.Solver
	mover   *shortcut.Mover
	// seen counts the pairs that were made or wished for, and steers the next recipe to the rarest.
	seen Coverage
	// given holds a hash of each case that has gone into an input.
	given    map[uint64]bool
	hashSeed maphash.Seed
}

func newDrafter(p *judge.Problem, seed, stream uint64) *drafter {
	return &drafter{
		problem: p, rng: rand.New(rand.NewPCG(seed, stream)), solver: judge.NewSolver(p.Rules()), mover: shortcut.NewMover(p),
		given: map[uint64]bool{}, hashSeed: maphash.MakeSeed(),
	}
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
		s, err := d.draft(ctx, r)
		if err != nil {
			return best, err
		}
		if s.Profile |= profileOf(r[layoutOf]); met(s) > met(best) {
			best = s
		}
		cells += len(s.Cells)
	}
	d.seen.Add(wish | best.Profile)
	best.Planned = true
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

func (d *drafter) draft(ctx context.Context, r recipe) (Sample, error) {
	rows, cols := d.dimensions(r[shapeOf], r[sizeOf])
	c := d.drawMap(rows, cols, r[layoutOf], r[densityOf])
	budgets := d.problem.BudgetsFor(c)
	curve := d.curveOf(ctx, c)

	// Most dense maps have no route at any legal budget, and would all test the same thing.
	uniform := r[densityOf] == empty || r[densityOf] == solid && d.chance(0.4)
	if !uniform && (r[layoutOf] == trail || r[routeOf] != noRoute && curve.at(budgets.Max) == judge.None) {
		spend := d.scaled(budgets)
		if r[budgetOf] == highest || d.chance(0.2) {
			spend = budgets.Max
		}
		if r[budgetOf] == oneShortOfAny || r[budgetOf] == oneShortOfBetter {
			spend++
		}
		d.layTrail(c, spend)
		clear(curve.moves)
	}

	budget := budgets.Min
	switch wish := r[budgetOf]; wish {
	case lowest:
	case highest:
		budget = budgets.Max
	case oneShortOfAny, leastThatWorks:
		budget = curve.leastFor(math.MaxInt, budgets.Max) - int(leastThatWorks-wish)
	default:
		ample := d.scaled(budgets)
		if d.chance(0.3) || curve.at(ample) == judge.None {
			ample = budgets.Max
		}
		budget = curve.leastFor(curve.at(ample), ample) + int(wish) - int(justEnough)
	}
	return d.measure(curve, budgets.Clamp(budget))
}

// A curve gives the moves that one map takes at each budget, solving each at most once.
type curve struct {
	ctx    context.Context
	solver *judge.Solver
	judge.Case
	moves map[int]int
	err   error // the first; the moves mean nothing after it
}

func (d *drafter) curveOf(ctx context.Context, c judge.Case) *curve {
	return &curve{ctx: ctx, solver: d.solver, Case: c, moves: map[int]int{}}
}

func (c *curve) at(budget int) int {
	if budget < 0 {
		return judge.None
	}
	if _, known := c.moves[budget]; !known && c.err == nil {
		c.moves[budget], c.err = c.solver.Moves(c.ctx, c.WithBudget(budget))
	}
	return c.moves[budget]
}

// leastFor returns the least budget that gives a route of at most so many moves, or most+1 if most does not.
func (c *curve) leastFor(moves, most int) int {
	return sort.Search(most+1, func(budget int) bool { return c.at(budget) != judge.None && c.at(budget) <= moves })
}

func (d *drafter) sample(ctx context.Context, c judge.Case) (Sample, error) {
	return d.measure(d.curveOf(ctx, c), c.Budget)
}

// measure solves a map at one budget, and finds the traits of that case.
func (d *drafter) measure(curve *curve, budget int) (Sample, error) {
	c := curve.WithBudget(budget)
	route, moves, err := d.solver.Route(curve.ctx, c)
	profile := measureMap(d.problem, c) | measureRoute(c, route, moves) | measureBudget(d.problem, c, curve.at(budget-1), moves, curve.at(budget+1))
	return Sample{Case: c, Moves: moves, Profile: profile}, cmp.Or(err, curve.err)
}
