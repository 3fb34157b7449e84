package stress

import (
	"context"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shortcut"
)

const (
	// A mistake is believed after it has foretold this many wrong answers,
	leastHits = 6
	// of which this many were on new maps made to test it,
	leastExperiments = 3
	// and is given up if this many such maps do not settle it.
	mostExperiments = 10
	// trapTries is the effort for one such map.
	trapTries = 400
)

// diagnose looks for a mistake that would explain t, tests it by experiment, and adds it to the
// theory if it holds. It reports whether the theory has changed.
func (h *hunt) diagnose(ctx context.Context, t *trial) (changed bool) {
	if len(t.cases) > 1 || isLimit(t.Verdict) || h.kindOf(context.WithoutCancel(ctx), t).cause != "" {
		return false
	}
	a := h.answerAt(t, 0)
	switch {
	case len(a.Cells) == 1:
		changed = h.diagnoseOneCell(ctx, a.Budget)
	case t.Verdict == sandbox.Finished && len(a.Cells) <= smallCells:
		changed = h.diagnoseWord(ctx, a) || h.diagnoseCount(ctx, a) || h.diagnoseShortcut(ctx, a) ||
			t.investigated && h.diagnoseLooseMarks(ctx, a)
	}
	if changed {
		h.refile(ctx)
	}
	return changed
}

// diagnoseOneCell blames the 1 × 1 map only if the program manages the next smallest.
func (h *hunt) diagnoseOneCell(ctx context.Context, budget int) (changed bool) {
	for _, c := range []judge.Case{judge.NewCase(1, 2, judge.Open), judge.NewCase(2, 1, judge.Open)} {
		t := h.tryOne(ctx, c.WithBudget(budget))
		if t != nil && t.failed() {
			changed = h.diagnose(ctx, t) || changed
		}
		if t == nil || !h.isSound(t) {
			return changed
		}
	}
	h.theory.oneCell = true
	return true
}

// diagnoseWord tests whether the program has a word of its own for no route.
func (h *hunt) diagnoseWord(ctx context.Context, a *answer) bool {
	moves, readable := h.theory.read(a)
	if a.want != judge.None || h.theory.noRouteWord != nil || readable && 0 < moves && moves < len(a.Cells) {
		return false
	}
	if h.theory.routesSolved == 0 { // it may say the same of everything
		return false
	}
	anyRoute := &shortcut.Shortcut{Moves: func(ctx context.Context, c judge.Case) (int, error) {
		moves, err := h.solver.Moves(ctx, c)
		return max(0, moves), err
	}}
	for range leastExperiments {
		if t := h.experiment(ctx, anyRoute); t == nil || t.Verdict != sandbox.Finished || t.said() != a.said {
			return false
		}
	}
	h.theory.noRouteWord = &a.said
	return true
}

// diagnoseCount tests whether every route is counted one too long, or one too short.
func (h *hunt) diagnoseCount(ctx context.Context, a *answer) bool {
	moves, readable := h.theory.read(a)
	extra := moves - a.want
	if !readable || moves == judge.None || a.want == judge.None || extra*extra != 1 || h.theory.countsExtra != 0 {
		return false
	}
	miscount := &shortcut.Shortcut{Moves: func(ctx context.Context, c judge.Case) (int, error) {
		moves, err := h.solver.Moves(ctx, c)
		if moves <= 0 {
			return moves, err
		}
		return moves + extra, err
	}}
	if !h.holds(ctx, miscount) {
		return false
	}
	h.theory.countsExtra = extra
	for _, earlier := range h.answers {
		h.theory.note(earlier)
	}
	return true
}

func (h *hunt) diagnoseShortcut(ctx context.Context, a *answer) bool {
	if h.theory.routesSolved < 2 { // a program that never finds a route follows many shortcuts
		return false
	}
	for _, s := range h.shortcuts.All {
		if h.follows(ctx, s, a) {
			if h.trapper.Remember(s, a.Case); h.holds(ctx, s) {
				h.theory.shortcuts = slices.Insert(h.theory.shortcuts, 0, s) // it may prove to explain all that another did
				return true
			}
		}
	}
	return false
}

func (h *hunt) experiment(ctx context.Context, s *shortcut.Shortcut) *trial {
	c, found := h.trapper.Find(ctx, s, trapTries)
	if !found {
		return nil
	}
	return h.tryOne(ctx, c)
}

// holds tests whether the program takes s, by the answers so far and then on new traps for s.
func (h *hunt) holds(ctx context.Context, s *shortcut.Shortcut) bool {
	for experiments := 0; ; experiments++ {
		e := h.weigh(ctx, s)
		if experiments >= leastExperiments && e.hits >= leastHits && e.fits() {
			return ctx.Err() == nil
		}
		if e.refutes() || experiments == mostExperiments || h.experiment(ctx, s) == nil {
			return false
		}
	}
}

// evidence counts answers by how they bear on one shortcut.
type evidence struct {
	// Where the shortcut is wrong, the program is wrong alike, wrong otherwise, or right.
	hits, misses, right int
	// numericHits are the hits other than "no route", which is an easy thing to agree on.
	numericHits int
	// strays are wrong where the shortcut is right.
	strays int
}

// refutes leaves a little room for a second fault, which can change an answer or even mend it.
func (e evidence) refutes() bool {
	return e.right > min(e.hits/12, 2+e.hits/100) || e.misses > 1+e.hits/4
}

// fits reports whether the shortcut accounts for most of what is wrong, or else foretells exact numbers without fail.
// A program that often finds no route agrees with many shortcuts on their traps.
func (e evidence) fits() bool {
	return !e.refutes() && (e.strays <= e.hits/2 || e.numericHits >= leastHits && e.misses+e.right <= e.hits/20)
}

func (h *hunt) weigh(ctx context.Context, s *shortcut.Shortcut) (e evidence) {
	const hopeless = 20
	for _, a := range h.answers {
		right := h.theory.isRight(a)
		if other := h.explanation(ctx, a); other != nil && other != s {
			continue
		}
		if s.Mistake != shortcut.OneMark && h.theory.marksCells() && h.missesTrap(ctx, a) {
			continue
		}
		switch predicted := h.predict(ctx, s, a); {
		case predicted == a.want && !right:
			e.strays++
		case predicted == a.want:
		case right:
			e.right++
		case !h.follows(ctx, s, a):
			e.misses++
		case predicted != judge.None:
			e.numericHits++
			fallthrough
		default:
			e.hits++
		}
		if e.right > hopeless+e.hits {
			break
		}
	}
	return e
}

// diagnoseLooseMarks is for a failure that has been shrunk and is still a trap for one mark per
// cell. Such maps are rare, so it is telling if the program misses routes on hardly any others.
func (h *hunt) diagnoseLooseMarks(ctx context.Context, a *answer) bool {
	if !h.missesTrap(ctx, a) {
		return false
	}
	for experiments := 0; !h.missesOnlyTraps(ctx); experiments++ {
		s := h.shortcuts.Marks()[experiments%len(h.shortcuts.Marks())]
		if h.predict(ctx, s, a) != a.want {
			h.trapper.Remember(s, a.Case)
		}
		if experiments == mostExperiments || ctx.Err() != nil {
			return false
		}
		h.experiment(ctx, s)
	}
	h.theory.looseMarks = true
	return true
}

func (h *hunt) missesOnlyTraps(ctx context.Context) bool {
	onTraps, elsewhere := 0, 0
	for _, a := range h.answers {
		if s := h.explanation(ctx, a); !h.theory.misses(a) || s != nil && s.Mistake != shortcut.OneMark {
			continue
		}
		if h.missesTrap(ctx, a) {
			onTraps++
		} else {
			elsewhere++
		}
	}
	return ctx.Err() == nil && onTraps >= leastHits/2 && elsewhere <= onTraps/8 && h.theory.routesSolved >= leastHits
}

// review drops from the theory what later answers have refuted, and looks again at what is unexplained.
func (h *hunt) review(ctx context.Context) {
	h.revise(context.WithoutCancel(ctx))
	for _, k := range h.kinds() {
		if t := h.smallest[k]; t != nil && t.investigated && h.diagnose(ctx, t) {
			t.investigated = false
		}
	}
}

func (h *hunt) revise(ctx context.Context) {
	markedCells := h.theory.marksCells() // a form of it may be refuted, and the mistake still stand
	for _, s := range slices.Clone(h.theory.shortcuts) {
		if e := h.weigh(ctx, s); !e.fits() || e.hits < leastHits/2 {
			h.theory.shortcuts = slices.DeleteFunc(h.theory.shortcuts, func(other *shortcut.Shortcut) bool { return other == s })
		}
	}
	h.theory.looseMarks = markedCells && h.missesOnlyTraps(ctx)
	h.theory.swapped = h.theory.shapes.showsSwap()
	h.refile(ctx)
}

func (h *hunt) timesFollowed(ctx context.Context, s *shortcut.Shortcut) (times int) {
	for _, a := range h.answers {
		if h.follows(ctx, s, a) {
			times++
		}
	}
	return times
}
