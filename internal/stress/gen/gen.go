// Package gen makes inputs that find faults in solutions to a contest problem. They are of three
// kinds: the edge cases; traps, on which a tempting shortcut goes wrong; and cases planned to bring
// together every pair of traits, since faults hide in combinations. A seed fixes them all.
package gen

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shortcut"
)

// The streams of random numbers that one seed gives.
const (
	smallStream = iota
	largeStream
	experimentStream
)

// An Input is what one run of a program is given.
type Input []Sample

// Cases returns the input's cases and their right answers in moves.
func (in Input) Cases() (cases []judge.Case, moves []int) {
	for _, s := range in {
		cases, moves = append(cases, s.Case), append(moves, s.Moves)
	}
	return cases, moves
}

// A Generator makes an endless series of inputs within a problem's limits.
type Generator struct {
	problem   *judge.Problem
	shortcuts *shortcut.Catalogue
	small     *Trapper
	large     *drafter

	edges      []judge.Case
	unsprung   []*shortcut.Shortcut // those for which no trap has been sought yet
	traps      []judge.Case         // the first ones, of which each may catch several shortcuts
	extremes   []recipe
	turn       int
	smallRuns  int
	largeDueAt int // a value of smallRuns
}

// New returns the generator for that seed.
func New(p *judge.Problem, seed uint64) *Generator {
	g := &Generator{
		problem: p, shortcuts: shortcut.For(p),
		small: newTrapper(newDrafter(p, seed, smallStream)), large: newDrafter(p, seed, largeStream),
		edges: edgeCases(p), extremes: extremes(),
		largeDueAt: 16,
	}
	marks := g.shortcuts.Marks()
	g.unsprung = slices.Concat(marks, g.shortcuts.All[:len(g.shortcuts.All)-len(marks)])
	return g
}

func edgeCases(p *judge.Problem) (cases []judge.Case) {
	for _, c := range []judge.Case{
		judge.NewCase(1, 1, judge.Open), judge.NewCase(1, 2, judge.Open), judge.NewCase(2, 1, judge.Open),
		judge.NewCase(2, 3, judge.Obstacle), judge.NewCase(2, 2, judge.Open).WithBudget(p.Budget.Max),
	} {
		c.OpenCorners()
		cases = append(cases, c.WithBudget(p.BudgetsFor(c).Clamp(c.Budget)))
	}
	return cases
}

// extremes are the first large inputs: each stretches one thing as far as the limits allow.
func extremes() []recipe {
	return []recipe{
		{oneRow, largest, solid, highest, scatter, paysFirst},     // the longest move
		{oneColumn, largest, solid, highest, scatter, paysFirst},  // and the same downwards
		{square, largest, middling, lowest, corridors, walksOnly}, // the longest route
		{square, largest, dense, highest, trail, paysWalksPays},   // all of the budget needed
		{square, largest, empty, highest, scatter, walksOnly},     // the most states
		{square, largest, middling, highest, moat, noRoute},       // all of them in vain
		{wide, largest, middling, justEnough, maze, walksUp},
		{tall, largest, sparse, justEnough, scatter, paysWalksPays},
	}
}

// Next returns the next input: a small one, or a large one if that is due.
func (g *Generator) Next(ctx context.Context) (Input, error) {
	if g.LargeIsDue() {
		g.TakeLargeTurn()
		return g.NextLarge(ctx)
	}
	return g.NextSmall(ctx)
}

// LargeIsDue reports whether enough small inputs have come since the last large one's turn.
func (g *Generator) LargeIsDue() bool { return g.smallRuns >= g.largeDueAt }

// TakeLargeTurn starts the wait for the next large input, which gets longer as they get less new.
func (g *Generator) TakeLargeTurn() { g.largeDueAt = g.smallRuns + min(12, 1+g.smallRuns/16) }

// NextSmall returns the next of the small inputs.
func (g *Generator) NextSmall(ctx context.Context) (Input, error) {
	g.smallRuns++
	return g.small.collect(ctx, g.casesInSmallInput(), g.nextSmallCase)
}

// NextLarge returns the next of the large inputs. They are slow to make and have nothing in common
// with the small ones, so one goroutine may call NextLarge while another calls the other methods.
func (g *Generator) NextLarge(ctx context.Context) (Input, error) {
	return g.large.collect(ctx, max(1, g.problem.MaxCases), g.nextLargeCase)
}

// collect gathers cases that this drafter has not given before.
func (d *drafter) collect(ctx context.Context, count int, next func(context.Context) (Sample, error)) (in Input, err error) {
	for len(in) < count {
		s, err := next(ctx)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if hash := maphash.Bytes(d.hashSeed, d.problem.Input([]judge.Case{s.Case})); !d.given[hash] {
			d.given[hash] = true
			in = append(in, s)
		}
	}
	return in, nil
}

// casesInSmallInput grows from one to the most allowed, which gets far more out of a program that is slow to start.
func (g *Generator) casesInSmallInput() int {
	most := max(1, g.problem.MaxCases)
	if g.smallRuns > 16 && g.smallRuns%4 == 0 {
		return g.small.between(1, most)
	}
	return judge.Range{Min: 1, Max: most}.Clamp(2 * (g.smallRuns - 4))
}

func (g *Generator) nextLargeCase(ctx context.Context) (Sample, error) {
	if len(g.extremes) > 0 {
		return g.large.cook(ctx, pop(&g.extremes))
	}
	return g.large.cook(ctx, g.large.plan(large, largest))
}

func (g *Generator) nextSmallCase(ctx context.Context) (Sample, error) {
	if len(g.edges) > 0 {
		return g.small.sample(ctx, pop(&g.edges))
	}
	g.turn++
	if g.turn%2 == 1 {
		if c, ok := g.nextTrap(ctx); ok {
			return g.small.sample(ctx, c)
		}
	}
	biggest := min(medium, small+trait(min(1, g.turn/24)))
	return g.small.cook(ctx, g.small.plan(tiny, biggest))
}

// nextTrap first gives a smallest trap for each shortcut. After that half of its traps
// are for one mark per cell, the commonest mistake and the one with the most forms.
func (g *Generator) nextTrap(ctx context.Context) (judge.Case, bool) {
	const firstTries, laterTries = 20000, 16
	for len(g.unsprung) > 0 {
		s := pop(&g.unsprung)
		if i := slices.IndexFunc(g.traps, func(c judge.Case) bool { return g.small.catches(ctx, s, c) }); i >= 0 {
			g.small.Remember(s, g.traps[i])
		} else if c, ok := g.small.Find(ctx, s, firstTries); ok {
			if s.Mistake == shortcut.OneMark {
				c, _ = g.small.Smallest(ctx, s, c)
			}
			g.traps = append(g.traps, c)
			return c, true
		}
	}
	from := g.shortcuts.All
	if g.small.chance(0.5) {
		from = g.shortcuts.Marks()
	}
	return g.small.Find(ctx, from[g.small.rng.IntN(len(from))], laterTries)
}

func pop[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
