package stress

import (
	"context"
	"math/bits"
	"slices"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shrink"
)

// investigateAll diagnoses and shrinks each failure that has newly become the smallest of its kind.
func (h *hunt) investigateAll(ctx context.Context) {
	for ctx.Err() == nil {
		kinds := h.kinds()
		i := slices.IndexFunc(kinds, func(k kind) bool { return h.isDue(h.smallest[k]) })
		if i < 0 {
			return
		}
		if t := h.smallest[kinds[i]]; isLimit(t.Verdict) {
			h.shrinkLimit(ctx, t)
		} else {
			h.investigate(ctx, kinds[i])
		}
	}
}

// isDue makes a failure that is dear to run, as it is large or hit a limit, wait until small cases have had
// their chance to show other faults. A program that is merely slow may never get through enough of them.
// Shrinking that ran out of time is taken up again near the end, unless it is that of a limit.
func (h *hunt) isDue(t *trial) bool {
	const waitFor, resumeAfter, enoughCases = 0.45, 0.75, 150
	holdsNothingUp := t.cells() <= smallCells || h.judged >= enoughCases
	waited := h.elapsed() > share(h.Time, waitFor)
	switch {
	case isLimit(t.Verdict):
		return !t.investigated && holdsNothingUp && waited && h.Time-h.elapsed() > t.Time*3/2
	case t.investigated:
		return !t.minimal && h.elapsed() > share(h.Time, resumeAfter)
	}
	return holdsNothingUp || waited
}

// within returns a context for that fraction of the time that is left.
func (h *hunt) within(ctx context.Context, fraction float64) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, share(h.Time-h.elapsed(), fraction))
}

func (h *hunt) investigate(ctx context.Context, k kind) {
	if h.diagnose(ctx, h.smallest[k]) || h.provesUnsteady(ctx, k) {
		return // it is of another kind now, and will come up again if it is the smallest of that
	}
	shrinking, stop := h.within(ctx, 0.5)
	defer stop()
	h.shrinkByTheory(shrinking, k)
	shrink.Input(shrinking, h.problem, h.smallest[k].cases, h.failsAs(shrinking, k))
	t := h.smallest[k]
	t.investigated, t.minimal = true, shrinking.Err() == nil
	if h.diagnose(ctx, t) {
		t.investigated = false
	}
}

// failsAs returns the test for shrinking: does the program fail on an input in this kind of way?
func (h *hunt) failsAs(ctx context.Context, k kind) func([]judge.Case) bool {
	return func(cases []judge.Case) bool {
		if k.cause == together && len(cases) == 1 {
			return false
		}
		t := h.try(ctx, cases, nil)
		if t == nil || !t.failed() || t.Verdict != k.verdict {
			return false
		}
		if k.cause == together {
			return h.keepIfTogether(ctx, t)
		}
		found := h.kindOf(context.WithoutCancel(ctx), t)
		found.apart = k.apart
		return found == k
	}
}

// shrinkByTheory shrinks against the shortcuts behind a kind, which costs no runs, and tries the results.
// State that is kept between cases mostly shows on the smallest map that takes a move, given twice.
func (h *hunt) shrinkByTheory(ctx context.Context, k kind) {
	if k.cause == together {
		c := judge.NewCase(1, 2, judge.Open).WithBudget(h.problem.Budget.Min)
		h.failsAs(ctx, k)([]judge.Case{c, c})
	}
	for _, s := range h.shortcuts.All {
		if s.Mistake == k.cause {
			if c, isTrap := h.trapper.Smallest(ctx, s, h.smallest[k].cases[0]); isTrap && shrink.Compare([]judge.Case{c}, h.smallest[k].cases) < 0 {
				h.tryOne(ctx, c)
			}
		}
	}
}

// provesUnsteady runs one unexplained failure of each kind again. A program that reads memory it never set may not repeat itself.
func (h *hunt) provesUnsteady(ctx context.Context, k kind) bool {
	if h.rechecked[k] || k.cause != "" && k.cause != together {
		return false
	}
	h.rechecked[k] = true
	t := h.smallest[k]
	for range 3 {
		again := &trial{cases: t.cases, want: t.want}
		if h.run(ctx, again, h.problem.Input(t.cases), h.Limits.Time) && !isLimit(again.Verdict) &&
			(again.Verdict != t.Verdict || t.Verdict == sandbox.Finished && again.said() != t.said()) {
			h.theory.unsteady = append(h.theory.unsteady, t.Verdict)
			h.refile(ctx)
			return true
		}
	}
	return false
}

// reshrink uses a later failure of a known kind as a fresh start, since shrinking can get stuck.
// If it sticks at a far larger size than the best, it is probably another fault, and is set apart.
func (h *hunt) reshrink(ctx context.Context, t *trial) {
	if isLimit(t.Verdict) || ctx.Err() != nil {
		return
	}
	k := h.kindOf(context.WithoutCancel(ctx), t)
	best := h.smallest[k]
	isLarge := best != nil && farLarger(t.cases[0], best.cases[0])
	if best == nil || !best.investigated || k.cause != "" && k.cause != oneMarkCause || !h.affords(h.spent.reshrink, reshrinkShare) {
		return
	}
	// The first few starts bring most of the gain, so later ones are ever rarer. Large ones are counted apart.
	counted := k
	counted.apart = isLarge
	if h.restarts[counted]++; bits.OnesCount(h.restarts[counted]) > 1 {
		return
	}
	began := time.Now()
	defer func() { h.spent.reshrink += time.Since(began) }()
	ctx, stop := h.within(ctx, 0.2)
	defer stop()

	fails := h.failsAs(ctx, k)
	end := shrink.Input(ctx, h.problem, t.cases, fails)
	if isLarge && k.cause == "" && ctx.Err() == nil && farLarger(end[0], h.smallest[k].cases[0]) {
		if stuck := h.try(ctx, end, nil); stuck != nil {
			apart := *stuck
			apart.apart, apart.investigated, apart.minimal = true, true, true
			h.keep(ctx, &apart)
		}
		return
	}
	const wanderings = 150
	shrink.Wander(ctx, h.problem, h.rng, h.smallest[k].cases[0], wanderings, func(c judge.Case) bool { return fails([]judge.Case{c}) })
}

func farLarger(c, than judge.Case) bool {
	return max(c.Rows, c.Cols) >= max(16, 3*max(than.Rows, than.Cols))
}

// shrinkLimit shrinks a failure that takes seconds to see. It first shrinks under the short fuse,
// which is right for a hang, and then finds the smallest of those steps that fails in full time.
func (h *hunt) shrinkLimit(ctx context.Context, t *trial) {
	k := kind{verdict: t.Verdict}
	defer func() { h.smallest[k].investigated = true }()
	ctx, stop := h.within(ctx, 0.85)
	defer stop()
	failsInFull := func(cases []judge.Case) bool {
		full := h.tryWithin(ctx, cases, nil, h.Limits.Time)
		return full != nil && full.Verdict == t.Verdict
	}

	deadline, _ := ctx.Deadline()
	quick, stopQuick := context.WithTimeout(ctx, (time.Until(deadline)-t.Time)/2)
	defer stopQuick()
	var steps [][]judge.Case
	shrink.Input(quick, h.problem, t.cases, func(cases []judge.Case) bool {
		short := h.try(quick, cases, nil)
		slow := short != nil && (short.cutShort || short.Verdict == t.Verdict)
		if slow {
			steps = append(steps, cases)
		}
		return slow
	})
	stuck := quick.Err() == nil
	if len(steps) == 0 || failsInFull(steps[len(steps)-1]) {
		h.smallest[k].minimal = stuck
		return
	}
	// It is slow, not stuck. Going back, the runs that pass are the short ones.
	for n := len(steps) - 1; n > 0 && ctx.Err() == nil && !failsInFull(steps[n-1]); {
		n = n * 2 / 3
	}
	shrink.Input(ctx, h.problem, h.smallest[k].cases, failsInFull)
	h.smallest[k].minimal = ctx.Err() == nil
}
