package stress

import (
	"context"
	"math"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shrink"
)

// investigate shrinks each failure that has newly become the smallest of its kind, and looks for the mistakes behind them.
func (h *hunt) investigate(ctx context.Context) {
	for ctx.Err() == nil {
		kinds := h.kinds()
		i := slices.IndexFunc(kinds, func(k kind) bool { return !h.smallest[k].minimal && h.smallest[k].shrinkAfter <= h.clock.elapsed() })
		switch {
		case len(h.evidence) >= h.reviewAt && len(kinds) > 0:
			h.diagnose(ctx)
			h.reviewAt = len(h.evidence) + max(8, len(h.evidence)/2)
		case i >= 0:
			h.shrink(ctx, kinds[i])
		default:
			return
		}
	}
}

// shrink takes up to half of the time that is left. If that is too little, it goes on later.
func (h *hunt) shrink(ctx context.Context, k kind) {
	t := h.smallest[k]
	t.shrinkAfter = math.MaxInt64
	if isLimit(k.verdict) {
		h.shrinkLimit(ctx, t)
		return
	}
	ctx, stop := context.WithTimeout(ctx, h.clock.left()/2)
	defer stop()
	start := t.cases
	fails := func(cases []judge.Case) bool {
		other := h.try(ctx, cases, nil)
		if other != nil && other.failed() && len(cases) > 1 {
			h.isolate(ctx, other)
		}
		return other != nil && other.failed() && (len(cases) == 1 || other.together) && h.kindOf(other) == k
	}
	if k.mistake != nil && isSmall(start[0]) { // the theory can do it without running the program
		theory, rest := h.theory, h.theory.Without(k.mistake)
		if guess := []judge.Case{h.trapper.Smallest(ctx, start[0], func(c judge.Case) bool { return mistake.Differs(ctx, theory, rest, c) })}; fails(guess) {
			start = guess
		}
	}
	shrink.Input(ctx, h.problem, start, fails)
	if best := h.smallest[k]; best != nil {
		best.minimal, best.shrinkAfter = ctx.Err() == nil, h.clock.elapsed()+h.clock.left()/3
		if k.mistake == nil {
			h.repeat(ctx, best)
		}
	}
}

// repeat runs a failure again. A program that reads memory it never set may not do the same.
func (h *hunt) repeat(ctx context.Context, t *trial) {
	const times = 2
	for i := 0; i < times && !h.symptoms.unsteady; i++ {
		again := &trial{cases: t.cases, want: t.want}
		if !h.run(ctx, again, h.Limits.Time) || isLimit(again.Verdict) {
			return
		}
		h.symptoms.unsteady = again.Verdict != t.Verdict || t.Verdict == sandbox.Finished && again.said() != t.said()
	}
}

// shrinkLimit is for a failure that takes seconds to see. It shrinks among the inputs that are cut short,
// which is right for a hang, and gives the last of them the full time. A large input is only too much work, and stays as it is.
func (h *hunt) shrinkLimit(ctx context.Context, t *trial) {
	if slices.ContainsFunc(t.cases, func(c judge.Case) bool { return !isSmall(c) }) {
		return
	}
	quick, stop := context.WithTimeout(ctx, h.clock.left()/2)
	defer stop()
	var steps [][]judge.Case
	shrink.Input(quick, h.problem, t.cases, func(cases []judge.Case) bool {
		other := h.try(quick, cases, nil)
		isSlow := other != nil && (other.cutShort || other.Verdict == t.Verdict)
		if isSlow {
			steps = append(steps, cases)
		}
		return isSlow
	})
	finished := quick.Err() == nil
	t.minimal = finished && len(steps) == 0
	for n := len(steps); n > 0; n, finished = n*2/3, false { // if it is slow and not stuck, an earlier step fails
		if full := h.tryWithin(ctx, steps[n-1], nil, h.Limits.Time); full != nil && isLimit(full.Verdict) {
			full.minimal, full.shrinkAfter = finished, math.MaxInt64
			return
		}
	}
}
