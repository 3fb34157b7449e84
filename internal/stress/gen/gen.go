// Package gen makes inputs that find faults in solutions to a contest problem. They are of three
// kinds: the edge cases; traps, on which a tempting mistake shows; and cases planned to bring
// together every pair of traits, since faults hide in combinations. A seed fixes them all.
package gen

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/shrink"
)

// The streams of random numbers that one seed gives.
const (
	smallStream = iota
	largeStream
	experimentStream
)

// A Sample is a case with its right cost, or [judge.None].
type Sample struct {
	judge.Case
	Cost  int
	pairs [][2]trait // if it was planned
}

// An Input is what one run of a program is given.
type Input []Sample

// Cases returns the input's cases and their right costs.
func (in Input) Cases() (cases []judge.Case, costs []int) {
	for _, s := range in {
		cases, costs = append(cases, s.Case), append(costs, s.Cost)
	}
	return cases, costs
}

// A target is a mistake, with the latest traps that have been found for it.
type target struct {
	*mistake.Theory
	traps []judge.Case
}

// A Generator makes an endless series of inputs that keep a problem's promises.
type Generator struct {
	problem      *judge.Problem
	small, large *drafter
	given        map[uint64]bool
	hashSeed     maphash.Seed

	edges    []judge.Case
	extremes []recipe
	targets  []*target
	effort   int // what is left for finding each target its first trap

	turn, smallInputs, largeDueAt int
}

// New returns the generator for that seed.
func New(p *judge.Problem, seed uint64) *Generator {
	g := &Generator{
		problem: p, small: newDrafter(p, seed, smallStream), large: newDrafter(p, seed, largeStream),
		given: map[uint64]bool{}, hashSeed: maphash.MakeSeed(), effort: 40000, largeDueAt: 40,
		extremes: []recipe{ // each stretches one thing as far as the limits allow
			{oneRow, largest, solid, highest, scatter},     // the longest move
			{oneColumn, largest, solid, highest, scatter},  // and the same downwards
			{square, largest, middling, lowest, corridors}, // the longest route
			{square, largest, empty, highest, scatter},     // the most states
			{square, largest, dense, highest, trail},       // all of the budget needed
			{square, largest, middling, highest, moat},     // a search in vain
		},
	}
	for _, m := range mistake.All(p) {
		if theory := mistake.NewTheory(p, m); theory.MarksCells() {
			for form := range mistake.Markings {
				g.targets = append(g.targets, &target{Theory: theory.InForms(form)})
			}
		} else if !m.OfOutput {
			g.targets = append(g.targets, &target{Theory: theory})
		}
	}
	for i, size := range [][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 3}, {2, 2}} {
		rows, cols := g.small.fit(size[0], size[1])
		c := p.NewCase(rows, cols, []byte{p.Ground(), p.Ground(), p.Ground(), p.Obstacle(), p.Ground()}[i])
		for j, a := range p.Amounts {
			c.Amounts[j] = []int{a.Min, a.Min, a.Min, a.Min, a.Max}[i]
		}
		if g.small.furnish(&c, true) {
			g.edges = append(g.edges, c)
		}
	}
	return g
}

// LargeIsDue reports whether enough small inputs have come since the last large one.
func (g *Generator) LargeIsDue() bool { return g.smallInputs >= g.largeDueAt }

// Next returns the next of the small inputs, or of the large. Neither series depends on the other.
func (g *Generator) Next(ctx context.Context, large bool) (Input, error) {
	most := max(1, g.problem.MaxCases)
	if large {
		g.largeDueAt = g.smallInputs + min(12, g.smallInputs/32)
		return g.collect(ctx, most, g.nextLarge)
	}
	// Many cases an input get far more out of a program that is slow to start.
	g.smallInputs++
	count := judge.Range{Min: 1, Max: min(most, 20)}.Clamp(2 * (g.smallInputs - 4))
	if g.smallInputs > 16 && g.smallInputs%4 == 0 {
		count = g.small.between(1, count)
	}
	return g.collect(ctx, count, g.nextSmall)
}

// collect gathers and solves cases that have not been given before, as long as the problem has such.
func (g *Generator) collect(ctx context.Context, count int, next func(context.Context) (Sample, bool)) (in Input, err error) {
	const newTries, mostTries = 20, 2000
	for tries := 0; len(in) < count; tries++ {
		s, ok := next(ctx)
		if tries == mostTries || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), errors.New("cannot make a map that keeps the problem's limits, counts and sets"))
		}
		if !ok {
			continue
		}
		hash := maphash.Bytes(g.hashSeed, g.problem.Input(s.Case))
		if g.given[hash] && tries < newTries {
			continue
		}
		if s.Cost, err = g.small.solver.Cost(ctx, s.Case); err != nil {
			return nil, err
		}
		in, g.given[hash], tries = append(in, s), true, 0
	}
	return in, nil
}

func (d *drafter) planned(ctx context.Context, r recipe) (Sample, bool) {
	c, ok := d.cook(ctx, r)
	return Sample{Case: c, pairs: r.pairs()}, ok
}

func (g *Generator) nextLarge(ctx context.Context) (Sample, bool) {
	if len(g.extremes) > 0 {
		return g.large.planned(ctx, pop(&g.extremes))
	}
	return g.large.planned(ctx, g.large.plan(large, largest))
}

func (g *Generator) nextSmall(ctx context.Context) (Sample, bool) {
	if len(g.edges) > 0 {
		return Sample{Case: pop(&g.edges)}, true
	}
	if g.turn++; g.turn%3 == 0 {
		return g.small.planned(ctx, g.small.plan(tiny, min(medium, small+trait(g.turn/24))))
	}
	if c, ok := g.firstTrap(ctx); ok {
		return Sample{Case: c}, true
	}
	from := g.targets
	if g.small.chance(0.3) && from[0].MarksCells() { // the commonest mistake, and the one with the most forms
		from = from[:mistake.Markings]
	}
	t := from[g.small.rng.IntN(len(from))]
	const tries, moreEffort = 12, 60
	if len(t.traps) == 0 {
		g.effort = max(0, g.effort) + moreEffort
	}
	c, ok := Trapper{g.small}.Find(ctx, tries, t.traps, func(c judge.Case) bool { return g.catches(ctx, t, c) })
	if ok {
		t.remember(c)
	}
	return Sample{Case: c}, ok
}

// firstTrap looks for a case that traps a target which has no trap yet. Some have none at all, so the effort is limited.
func (g *Generator) firstTrap(ctx context.Context) (judge.Case, bool) {
	const effortPerTurn = 2500
	open := slices.DeleteFunc(slices.Clone(g.targets), func(t *target) bool { return len(t.traps) > 0 })
	for until := max(0, g.effort-effortPerTurn); len(open) > 0 && g.effort > until && ctx.Err() == nil; g.effort -= 1 + len(open) {
		c, ok := g.small.randomCase()
		if !ok {
			continue
		}
		if g.small.chance(0.5) {
			c = g.nearTrap(ctx, c)
		}
		cost, err := g.small.solver.Cost(ctx, c)
		found := false
		for _, t := range open {
			if err == nil && t.Weigh(ctx, c, g.problem.Answer(cost)) == mistake.Contradicted {
				t.remember(c)
				found = true
			}
		}
		if found {
			return c, true
		}
	}
	return judge.Case{}, false
}

// nearTrap returns a neighbour of a known trap, or else c. A rare trap is often beside one for the mistake before
// it in the list, so those walk on as they are used.
func (g *Generator) nearTrap(ctx context.Context, c judge.Case) judge.Case {
	var donors []*target
	for i, t := range g.targets[1:] {
		if len(t.traps) == 0 && len(g.targets[i].traps) > 0 {
			donors = append(donors, g.targets[i])
		}
	}
	if len(donors) == 0 {
		return c
	}
	const mostCells = 60
	t := donors[g.small.rng.IntN(len(donors))]
	c = shrink.Mutate(g.problem, g.small.rng, t.traps[len(t.traps)-1])
	if len(c.Cells) <= mostCells && g.catches(ctx, t, c) {
		t.remember(c)
	}
	return c
}

func (g *Generator) catches(ctx context.Context, t *target, c judge.Case) bool {
	cost, err := g.small.solver.Cost(ctx, c)
	return err == nil && t.Weigh(ctx, c, g.problem.Answer(cost)) == mistake.Contradicted
}

func (t *target) remember(c judge.Case) {
	const most = 12
	t.traps = append(t.traps[max(0, len(t.traps)+1-most):], c)
}

func pop[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
