package stress

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shrink"
)

// A kind is what failures must share to be shown as one: a mistake, or else a symptom.
type kind struct {
	verdict sandbox.Verdict
	mistake *mistake.Mistake
	symptom symptom
}

type symptom int

const (
	unspecific symptom = iota
	oneCell
	together
	tooHigh // or no route where there is one
	tooLow  // or a route where there is none
	infinity
	unreadable
)

// keep files a failure. It forgets one that is not the smallest of its kind only if it is large or there are many.
func (h *hunt) keep(t *trial) {
	const most = 200
	if h.file(t) || len(h.failures) < most && isSmall(t.cases[0]) {
		h.failures = append(h.failures, t)
	}
}

func (h *hunt) file(t *trial) (isSmallest bool) {
	k := h.kindOf(t)
	if best := h.smallest[k]; best != nil && shrink.Compare(h.problem, t.cases, best.cases) >= 0 {
		return false
	}
	h.smallest[k] = t
	return true
}

// believe changes the theory, and sorts the failures afresh.
func (h *hunt) believe(theory *mistake.Theory) {
	h.theory = theory
	clear(h.smallest)
	for _, t := range h.failures {
		h.file(t)
	}
}

func (h *hunt) kindOf(t *trial) kind {
	k := kind{verdict: t.Verdict}
	switch {
	case t.together && !isLimit(t.Verdict):
		k.symptom = together
	case t.cells() == 1:
		k.symptom = oneCell
	case t.Verdict != sandbox.Finished:
	case isInfinity(t.said()):
		k.symptom = infinity
	default:
		k.symptom = h.direction(t)
	}
	if t.Verdict == sandbox.Finished && !t.together && h.heard(t.said()) != h.problem.Answer(t.want[0]) {
		if m := h.blame(context.WithoutCancel(h.whole), t); m != nil {
			return kind{mistake: m}
		}
	}
	return k
}

func (h *hunt) direction(t *trial) symptom {
	said, right := t.said(), h.problem.Answer(t.want[0])
	n, err := strconv.Atoi(said)
	switch {
	case said == h.problem.NoRoute:
		return tooHigh
	case err != nil && (said == "" || said != h.problem.Found):
		return unreadable
	case right == h.problem.NoRoute || n < t.want[0]+h.problem.Add:
		return tooLow
	}
	return tooHigh
}

// blame returns the mistake of the theory without which it would not predict t's answer, or nil if it does not predict that.
// A mistake in printing shows in most answers, so it is blamed only where no other is needed.
func (h *hunt) blame(ctx context.Context, t *trial) (blamed *mistake.Mistake) {
	c, said := t.cases[0], h.heard(t.said())
	if len(h.theory.Mistakes) == 0 {
		return nil
	}
	finding := h.theory.Weigh(ctx, c, said)
	if finding == mistake.Contradicted || finding == mistake.NoPrediction && isSmall(c) {
		return nil
	}
	blamed = h.theory.Mistakes[0]
	for _, m := range h.theory.Mistakes[1:] {
		if (blamed.OfOutput || !m.OfOutput) && h.theory.Without(m).Weigh(ctx, c, said) == mistake.Contradicted {
			blamed = m
		}
	}
	return blamed
}

func (h *hunt) failsTogether() bool {
	return slices.ContainsFunc(h.kinds(), func(k kind) bool { return k.symptom == together })
}

// kinds lists those that have been seen: wrong answers first, then by size.
func (h *hunt) kinds() []kind {
	return slices.SortedFunc(maps.Keys(h.smallest), func(a, b kind) int {
		x, y := h.smallest[a], h.smallest[b]
		return cmp.Or(cmp.Compare(a.verdict, b.verdict), shrink.Compare(h.problem, x.cases, y.cases), cmp.Compare(x.said(), y.said()))
	})
}
