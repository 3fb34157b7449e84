package stress

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shortcut"
)

// An answer is what the program said of one case.
type answer struct {
	judge.Case
	problem *judge.Problem
	want    int
	said    string
	// What has been worked out about the case, as it was needed.
	predicted  map[*shortcut.Shortcut]int
	trapsMarks *bool
	// tooDear means that a shortcut took too long on it, so it may or may not follow that one.
	tooDear bool
}

func (h *hunt) answerAt(t *trial, i int) *answer {
	if t.answers == nil {
		t.answers = make([]*answer, len(t.cases))
	}
	if t.answers[i] == nil {
		t.answers[i] = &answer{Case: t.cases[i], problem: h.problem, want: t.want[i], said: t.said()}
		if len(t.cases) > 1 {
			t.answers[i].said = t.words[i]
		}
	}
	return t.answers[i]
}

// remember adds to the evidence. When there is much, it keeps the first and the latest,
// and some wrong answers from between: that bounds the time of weighing, and the memory.
func (h *hunt) remember(a *answer) {
	const ends, wrongBetween = 300, 600
	h.answered++
	if h.answers = append(h.answers, a); len(h.answers) > 3*ends+wrongBetween {
		first, between, latest := h.answers[:ends], h.answers[ends:len(h.answers)-ends], h.answers[len(h.answers)-ends:]
		between = slices.DeleteFunc(slices.Clone(between), h.theory.isRight)
		h.answers = slices.Concat(first, between[:min(len(between), wrongBetween)], latest)
	}
}

// A theory is what the evidence shows of a program's mistakes.
type theory struct {
	// The program's habits of speech. Its answers are read through them, so that they hide no other fault.
	noRouteWord *string
	countsExtra int

	shortcuts []*shortcut.Shortcut
	// looseMarks is for a search with one mark per cell that follows none of the shortcuts exactly.
	looseMarks bool
	oneCell    bool
	swapped    bool
	// unsteady holds the verdicts that the program has not repeated on the same input.
	unsteady []sandbox.Verdict

	shapes       shapeTally
	routesSolved int
	longestRight int
}

// read returns the number of moves that an answer means, or [judge.None].
func (th *theory) read(a *answer) (moves int, readable bool) {
	switch {
	case a.said == a.problem.Answer(a.want):
		return a.want, true
	case a.want == 0 && a.said == a.problem.Answer(th.countsExtra): // which may also be its word for no route
		return 0, true
	case a.said == a.problem.NoRoute, th.noRouteWord != nil && a.said == *th.noRouteWord:
		return judge.None, true
	}
	n, err := strconv.Atoi(a.said)
	if err != nil || strconv.Itoa(n) != a.said {
		return 0, false
	}
	if n -= th.countsExtra; a.problem.CountsCells {
		n--
	}
	return n, n >= 0
}

func (th *theory) isRight(a *answer) bool {
	moves, readable := th.read(a)
	return readable && moves == a.want
}

// misses reports whether an answer overlooks a route that there is.
func (th *theory) misses(a *answer) bool {
	moves, readable := th.read(a)
	return readable && a.want != judge.None && (moves == judge.None || moves > a.want)
}

func (th *theory) note(a *answer) {
	if a.want > 0 && th.isRight(a) {
		th.routesSolved++
		th.longestRight = max(th.longestRight, a.want)
	}
}

// wrapsAt returns the width in bits of a number whose overflow would give this answer, or 0.
// No longer route may have been counted right.
func (th *theory) wrapsAt(a *answer) int {
	said, err := strconv.Atoi(a.said)
	right, _ := strconv.Atoi(a.problem.Answer(a.want))
	if err == nil && a.want > th.longestRight && a.said != a.problem.NoRoute {
		for _, bits := range []int{16, 8} {
			if right >= 1<<(bits-1) && said < right && (right-said)%(1<<bits) == 0 {
				return bits
			}
		}
	}
	return 0
}

func (th *theory) marksCells() bool {
	return th.looseMarks || slices.ContainsFunc(th.shortcuts, func(s *shortcut.Shortcut) bool { return s.Mistake == shortcut.OneMark })
}

// predict returns the answer that s gives to a's case.
func (h *hunt) predict(ctx context.Context, s *shortcut.Shortcut, a *answer) int {
	if moves, ok := a.predicted[s]; ok {
		return moves
	}
	patience := ctx
	if len(a.Cells) > smallCells {
		var stop context.CancelFunc
		patience, stop = context.WithTimeout(ctx, share(h.Time, 0.02))
		defer stop()
	}
	moves, err := s.Moves(patience, a.Case)
	if !h.ok(err) {
		if ctx.Err() != nil {
			return a.want
		}
		moves, a.tooDear = a.want, true
	}
	if a.predicted == nil {
		a.predicted = map[*shortcut.Shortcut]int{}
	}
	a.predicted[s] = moves
	return moves
}

// follows reports whether a is wrong in just the way that s is.
func (h *hunt) follows(ctx context.Context, s *shortcut.Shortcut, a *answer) bool {
	moves, readable := h.theory.read(a)
	return readable && moves != a.want && moves == h.predict(ctx, s, a)
}

// explanation returns the first shortcut of the theory that a follows, or nil.
func (h *hunt) explanation(ctx context.Context, a *answer) *shortcut.Shortcut {
	for _, s := range h.theory.shortcuts {
		if h.follows(ctx, s, a) {
			return s
		}
	}
	return nil
}

// missesTrap reports whether a misses a route on a map where some search with one mark per cell does.
func (h *hunt) missesTrap(ctx context.Context, a *answer) bool {
	if !h.theory.misses(a) {
		return false
	}
	if a.trapsMarks == nil {
		traps, err := h.shortcuts.TrapsMarks(ctx, a.Case, a.want)
		if !h.ok(err) {
			return false
		}
		a.trapsMarks = &traps
	}
	return *a.trapsMarks
}

// A shapeTally compares square maps with others. Swapping rows and columns changes nothing on a square.
type shapeTally struct{ squares, squaresFailed, others, othersFailed int }

func (s *shapeTally) add(c judge.Case, right bool) {
	tried, failed := &s.others, &s.othersFailed
	if c.Rows == c.Cols {
		if c.Rows < 3 { // too easy to tell anything
			return
		}
		tried, failed = &s.squares, &s.squaresFailed
	} else if min(c.Rows, c.Cols) < 3 { // thin maps have faults of their own
		return
	}
	if *tried++; !right {
		*failed++
	}
}

// showsSwap reports whether no square has failed, and that is very unlikely to be luck.
func (s *shapeTally) showsSwap() bool {
	if s.squaresFailed > 0 || s.othersFailed < 4 {
		return false
	}
	rate := float64(s.othersFailed) / float64(s.others+2)
	return rate >= 0.1 && math.Pow(1-rate, float64(s.squares)) < 0.002
}
