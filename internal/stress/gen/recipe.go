package gen

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/overland/overland/internal/judge"
)

// A trait is the value of one factor.
type trait int

// A recipe has a trait for each factor.
type recipe struct{ shape, size, density, amounts, layout trait }

// Factors names what the planned cases vary.
const Factors = "shape, size, density, budget, layout"

// The traits, factor by factor.
const (
	square trait = iota
	wide
	tall
	oneRow
	oneColumn

	tiny
	small
	medium
	large
	largest

	empty
	sparse
	middling
	dense
	solid

	lowest
	tooLittle
	justEnough
	anyAmount
	highest

	scatter
	walls
	corridors
	maze
	moat
	trail
)

// longestSide is for the sizes up to medium. The others go by the problem's limits.
var longestSide = map[trait]judge.Range{tiny: {Min: 2, Max: 5}, small: {Min: 5, Max: 11}, medium: {Min: 10, Max: 24}}

// A Coverage is a set of pairs of traits that have come together.
type Coverage map[[2]trait]bool

func (r recipe) pairs() (pairs [][2]trait) {
	traits := []trait{r.shape, r.size, r.density, r.amounts, r.layout}
	for i, a := range traits {
		for _, b := range traits[:i] {
			pairs = append(pairs, [2]trait{a, b})
		}
	}
	return pairs
}

// Add notes the pairs of a planned case.
func (c Coverage) Add(s Sample) {
	for _, pair := range s.pairs {
		c[pair] = true
	}
}

// A drafter makes cases from one stream of random numbers.
type drafter struct {
	problem *judge.Problem
	solver  *judge.Solver
	rng     *rand.Rand
	met     map[[2]trait]int
}

func newDrafter(p *judge.Problem, seed, stream uint64) *drafter {
	return &drafter{p, judge.NewSolver(p), rand.New(rand.NewPCG(seed, stream)), map[[2]trait]int{}}
}

func (d *drafter) chance(p float64) bool         { return d.rng.Float64() < p }
func (d *drafter) between(least, most int) int   { return least + d.rng.IntN(max(0, most-least)+1) }
func (d *drafter) oneOf(first, last trait) trait { return trait(d.between(int(first), int(last))) }
func (d *drafter) point(c judge.Case) image.Point {
	return image.Pt(d.rng.IntN(c.Cols), d.rng.IntN(c.Rows))
}

// scaled is as likely to have one number of digits as another.
func (d *drafter) scaled(r judge.Range) int {
	return r.Clamp(r.Min - 1 + int(math.Pow(float64(r.Max-r.Min+2), d.rng.Float64())))
}

// plan picks, of a few recipes, the one whose pairs have met least.
func (d *drafter) plan(smallest, biggest trait) (best recipe) {
	const candidates = 4
	least := math.MaxInt
	for range candidates {
		r := recipe{d.oneOf(square, tall), d.oneOf(smallest, biggest), d.oneOf(sparse, dense), d.oneOf(lowest, highest), d.oneOf(scatter, trail)}
		if d.chance(0.08) { // these have little variety
			r.shape = d.oneOf(oneRow, oneColumn)
		} else if d.chance(0.08) {
			r.density = []trait{empty, solid}[d.rng.IntN(2)]
		}
		met := 0
		for _, pair := range r.pairs() {
			met += d.met[pair]
		}
		if met < least {
			best, least = r, met
		}
	}
	for _, pair := range best.pairs() {
		d.met[pair]++
	}
	return best
}

func (d *drafter) sides(r recipe) (rows, cols int) {
	limit := max(d.problem.Rows.Max, d.problem.Cols.Max)
	if r.shape == square {
		limit = min(limit, int(math.Sqrt(float64(d.problem.Cells.Max))))
	}
	long := limit
	if sides, fixed := longestSide[r.size]; fixed {
		long = d.between(sides.Min, sides.Max)
	} else if r.size == large {
		long = d.scaled(judge.Range{Min: min(limit, longestSide[medium].Max), Max: limit})
	}
	short := map[trait]int{square: long, wide: d.between(2, long-1), tall: d.between(2, long-1), oneRow: 1, oneColumn: 1}[r.shape]
	if short = max(1, min(short, d.problem.Cells.Max/long)); r.shape == tall || r.shape == oneColumn {
		return long, short
	}
	return short, long
}

// fit returns a size near that one which the problem allows, if it can.
func (d *drafter) fit(rows, cols int) (int, int) {
	p := d.problem
	if p.Square {
		rows = max(rows, cols)
		cols = rows
	}
	rows = p.Rows.Clamp(min(rows, p.Cells.Max/p.Cols.Min))
	return rows, p.Cols.Clamp(max((p.Cells.Min+rows-1)/rows, min(cols, p.Cells.Max/rows)))
}

// cook makes a case to a recipe. It reports false if that case breaks a promise, as when the map has no room for all it must hold.
func (d *drafter) cook(ctx context.Context, r recipe) (judge.Case, bool) {
	rows, cols := d.sides(r)
	c := d.drawMap(rows, cols, r.layout, r.density)
	for i, a := range d.problem.Amounts {
		c.Amounts[i] = map[trait]int{lowest: a.Min, anyAmount: d.scaled(a.On(c))}[r.amounts]
		if r.amounts != lowest && r.amounts != anyAmount {
			c.Amounts[i] = a.Max
		}
	}
	if !d.furnish(&c, r.size == largest) {
		return c, false
	}
	if r.amounts == tooLittle || r.amounts == justEnough {
		d.tighten(ctx, c, r.amounts == tooLittle)
	}
	return c, true
}

// tighten lowers each amount to the least that keeps a route, or the best route, or to one less.
func (d *drafter) tighten(ctx context.Context, c judge.Case, oneLess bool) {
	const mostCells = 10000 // it takes a search for each binary digit
	if len(c.Cells) > mostCells {
		return
	}
	best, err := d.solver.Cost(ctx, c)
	if err != nil || best == judge.None {
		return
	}
	anyRoute := d.chance(0.5)
	for i, a := range d.problem.Amounts {
		allowed := a.On(c)
		least := allowed.Min + sort.Search(allowed.Max-allowed.Min, func(n int) bool {
			cost, _ := d.solver.Cost(ctx, c.WithAmount(i, allowed.Min+n))
			return cost == best || anyRoute && cost != judge.None
		})
		if oneLess {
			least--
		}
		c.Amounts[i] = allowed.Clamp(least)
	}
}
