package stress

import (
	"context"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shortcut"
	"github.com/overland/overland/internal/stress/shrink"
)

// A kind is a class of failures that are taken for one fault, and reported once.
type kind struct {
	verdict sandbox.Verdict
	// cause is a shortcut's mistake or one of those below. If it is unknown, the symptom tells faults apart.
	cause, symptom string
	apart          bool
}

const (
	oneCell       = "one cell"
	together      = "cases together"
	wrongWord     = "wrong word"
	miscounted    = "miscounted"
	overflow      = "overflow"
	unsteady      = "unsteady"
	oneMarkCause  = shortcut.OneMark
	swappedCause  = shortcut.SwappedSides
	tooHigh       = "too high"
	tooLow        = "too low"
	notAnAnswer   = "not an answer"
	probablyKnown = "probably known"
)

// ignored is the kind of failures that are likely the work of a known fault, but poor examples of it.
var ignored = kind{cause: probablyKnown}

func (h *hunt) kindOf(ctx context.Context, t *trial) kind {
	k := h.causeOf(ctx, t)
	if (k.cause == "" || k.cause == together) && slices.Contains(h.theory.unsteady, t.Verdict) {
		return kind{verdict: t.Verdict, cause: unsteady} // a program that fails at random does so in every way
	}
	k.apart = t.apart && k.cause == ""
	return k
}

func (h *hunt) causeOf(ctx context.Context, t *trial) kind {
	k := kind{verdict: t.Verdict, symptom: t.Exit}
	switch c := t.cases[0]; {
	case isLimit(t.Verdict):
		return k
	case len(t.cases) > 1:
		return kind{verdict: t.Verdict, cause: together}
	case t.Verdict == sandbox.Finished:
		k = h.kindOfAnswer(ctx, h.answerAt(t, 0))
	case len(c.Cells) == 1 && h.theory.oneCell:
		k.cause = oneCell
	case c.Rows != c.Cols && h.theory.swapped:
		k = kind{verdict: t.Verdict, cause: swappedCause}
	}
	return k
}

func (h *hunt) kindOfAnswer(ctx context.Context, a *answer) kind {
	moves, readable := h.theory.read(a)
	switch {
	case readable && moves == a.want && moves == judge.None:
		return kind{cause: wrongWord}
	case readable && moves == a.want:
		return kind{cause: miscounted}
	case len(a.Cells) == 1 && h.theory.oneCell:
		return kind{cause: oneCell}
	case h.theory.wrapsAt(a) > 0:
		return kind{cause: overflow}
	}
	if s := h.explanation(ctx, a); s != nil {
		return kind{cause: s.Mistake}
	}
	switch {
	case a.tooDear:
		return ignored
	case h.theory.marksCells() && h.missesTrap(ctx, a):
		return kind{cause: oneMarkCause}
	case a.Rows != a.Cols && h.theory.swapped:
		return kind{cause: swappedCause}
	case !readable:
		return kind{symptom: notAnAnswer}
	case !h.theory.misses(a):
		return kind{symptom: tooLow}
	case h.theory.marksCells() && len(a.Cells) <= smallCells:
		if _, found, err := h.shortcuts.Revisit(ctx, a.Case, moves); h.ok(err) && found {
			return ignored
		}
	}
	return kind{symptom: tooHigh}
}

// keep adds a failure. A large or late one is let go unless it is the smallest of its kind.
func (h *hunt) keep(ctx context.Context, t *trial) {
	const plenty = 1000
	// Classing is not given up half way: that would invent a kind.
	if h.file(context.WithoutCancel(ctx), t) || t.cells() <= smallCells && len(h.failures) < plenty {
		h.failures = append(h.failures, t)
	}
}

func (h *hunt) file(ctx context.Context, t *trial) (isSmallest bool) {
	k := h.kindOf(ctx, t)
	if best := h.smallest[k]; k == ignored || best != nil && shrink.Compare(t.cases, best.cases) >= 0 {
		return false
	}
	h.smallest[k] = t
	return true
}

// refile sorts the failures again after the theory has changed.
func (h *hunt) refile(ctx context.Context) {
	clear(h.smallest)
	for _, t := range h.failures {
		if len(t.cases) == 1 || isLimit(t.Verdict) || !h.isSound(t) {
			h.file(context.WithoutCancel(ctx), t)
		}
	}
}

// keepIfTogether keeps a failure of several cases if one that goes wrong in it is right by itself.
func (h *hunt) keepIfTogether(ctx context.Context, t *trial) bool {
	if !t.failed() || isLimit(t.Verdict) || h.isSound(t) {
		return false
	}
	places := h.wrongPlaces(t)
	if h.answersEach(t) { // which leaves out those that a known fault explains
		places = slices.DeleteFunc(places, func(i int) bool { return h.kindOfAnswer(ctx, h.answerAt(t, i)).cause != "" })
		places = places[:min(1, len(places))]
	}
	for _, i := range places {
		if alone := h.tryAlone(ctx, t, i); alone == nil || !h.isSound(alone) || !alone.passed && !h.answersEach(t) {
			return false
		}
	}
	if len(places) > 0 {
		h.keep(ctx, t)
	}
	return len(places) > 0
}

func (h *hunt) failsTogether() bool {
	for k := range h.smallest {
		if k.cause == together {
			return true
		}
	}
	return false
}

// kinds lists the kinds in the order of the report: wrong answers first, and then by size.
func (h *hunt) kinds() []kind {
	var kinds []kind
	for k := range h.smallest {
		kinds = append(kinds, k)
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		if (a.verdict == sandbox.Finished) != (b.verdict == sandbox.Finished) {
			return len(a.verdict) - len(b.verdict)
		}
		if order := shrink.Compare(h.smallest[a].cases, h.smallest[b].cases); order != 0 {
			return order
		}
		return slices.Index(h.failures, h.smallest[a]) - slices.Index(h.failures, h.smallest[b])
	})
	return kinds
}
