package stress

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"strconv"
	"time"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
)

// A student is a plain breadth-first solution to any of the problems, written without the library
// or the shortcuts, with a place for each kind of slip. With none filled in, it is right.
// It sleeps in place of running, so that under synctest a hunt takes no time and never varies.
type student struct {
	problem *judge.Problem
	startup time.Duration

	misread func(c judge.Case) judge.Case
	// forbids takes a legal move away, and charge changes what one spends.
	forbids func(c judge.Case, from, to node) bool
	charge  func(spend int) int
	// slot says which arrivals at a cell share a mark.
	slot           func(c judge.Case, n node) int
	marksOnPop     bool
	leavesUnmarked func(from, to node) bool
	depthFirst     bool
	reversed       bool // tries the moves in the opposite order
	togglesRefill  bool
	keepsMarks     bool // from one case to the next
	ignoresStart   bool // tests for the goal only on queueing
	accepts        func(goal node) bool
	queueSize      int
	says           func(c judge.Case, moves int) string
	ends           func(c judge.Case, moves int) sandbox.Verdict
	separator      *string
}

type node struct {
	image.Point
	left, moves int
	paid        bool // the move that led here
}

type mark struct {
	image.Point
	slot int
}

func (s *student) Run(ctx context.Context, input []byte, limits sandbox.Limits) (sandbox.Result, error) {
	result := sandbox.Result{Time: s.startup, Memory: 1 << 20}
	marks := map[mark]bool{}
	for c, err := range s.problem.Cases("input", bytes.NewReader(input)) {
		if err != nil || !s.problem.Allows(c) {
			return result, fmt.Errorf("illegal input %q: %w", input, err)
		}
		if !s.keepsMarks {
			clear(marks)
		}
		if s.misread != nil {
			c = s.misread(c)
		}
		moves := s.solve(c, marks)
		result.Time += time.Duration(len(marks)) * 50 * time.Nanosecond
		if s.ends != nil {
			if result.Verdict = s.ends(c, moves); result.Verdict != sandbox.Finished {
				break
			}
		}
		word, separator := s.problem.Answer(moves), "\n"
		if s.says != nil {
			word = s.says(c, moves)
		}
		if s.separator != nil {
			separator = *s.separator
		}
		result.Stdout = append(result.Stdout, word+separator...)
	}

	const timeToFillMemory = 300 * time.Millisecond
	switch result.Verdict {
	case sandbox.Crash:
		result.Exit = "exit status 3"
	case sandbox.TimeLimit:
		result.Time = time.Hour
	case sandbox.MemoryLimit:
		result.Time += timeToFillMemory
		result.Memory = limits.Memory * int64(min(limits.Time, result.Time)) / int64(result.Time)
	}
	if result.Time > limits.Time {
		result.Verdict, result.Time = sandbox.TimeLimit, limits.Time
	}
	select {
	case <-time.After(result.Time):
		return result, nil
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

func (s *student) solve(c judge.Case, marks map[mark]bool) int {
	markOf := func(n node) mark {
		if s.slot != nil {
			return mark{n.Point, s.slot(c, n)}
		}
		return mark{n.Point, n.left}
	}
	queue := []node{{left: c.Budget}}
	queued := map[node]bool{} // stands in for the memory that marking on pop would waste
	marks[markOf(queue[0])] = true
	for len(queue) > 0 {
		at := queue[0]
		if s.depthFirst {
			at, queue = queue[len(queue)-1], queue[:len(queue)-1]
		} else {
			queue = queue[1:]
		}
		if at.Point == c.Goal() && (at.moves > 0 || !s.ignoresStart) && (s.accepts == nil || s.accepts(at)) {
			return at.moves
		}
		marks[markOf(at)] = true
		next := s.next(c, at)
		for i := range next {
			if s.reversed {
				i = len(next) - 1 - i
			}
			to := next[i]
			if marks[markOf(to)] || queued[to] || s.forbids != nil && s.forbids(c, at, to) || s.queueSize > 0 && len(queue) >= s.queueSize {
				continue
			}
			if s.marksOnPop || s.leavesUnmarked != nil && s.leavesUnmarked(at, to) {
				queued[to] = true
			} else {
				marks[markOf(to)] = true
			}
			queue = append(queue, to)
		}
	}
	return judge.None
}

func (s *student) next(c judge.Case, from node) (next []node) {
	name := s.problem.Name
	flies, jumps := name == "sicily1135", name == "boj1600"
	add := func(to image.Point, spend int) {
		if !c.Has(to) {
			return
		}
		left, blocked := from.left, c.Cells[c.Index(to)] == judge.Obstacle
		switch {
		case blocked && (flies || jumps):
			return
		case blocked:
			spend = 1
		}
		paid := spend > 0
		if paid && s.charge != nil {
			spend = s.charge(spend)
		}
		if left -= spend; left < 0 {
			return
		}
		if !blocked && (name == "uva1600") != s.togglesRefill {
			left = c.Budget
		}
		next = append(next, node{to, left, from.moves + 1, paid})
	}
	for _, way := range overland.Orthogonal() {
		add(from.Add(way), 0)
		for length := 2; flies && length <= min(from.left+1, max(c.Rows, c.Cols)); length++ {
			add(from.Add(way.Mul(length)), length)
		}
	}
	if jumps {
		for _, way := range overland.KnightDirections() {
			add(from.Add(way), 1)
		}
	}
	return next
}

// Some slips that several tests make.

func oneSlot(judge.Case, node) int { return 0 }

func budgetPlus(n int) func(judge.Case) judge.Case {
	return func(c judge.Case) judge.Case { return c.WithBudget(max(0, c.Budget+n)) }
}

func never(way image.Point) func(_ judge.Case, from, to node) bool {
	return func(_ judge.Case, from, to node) bool { return to.Sub(from.Point) == way }
}

// counts prints what change makes of the moves, and none for no route.
func counts(none string, change func(moves int) int) func(judge.Case, int) string {
	return func(_ judge.Case, moves int) string {
		if moves == judge.None {
			return none
		}
		return strconv.Itoa(change(moves))
	}
}

func plus(n int) func(int) int { return func(moves int) int { return moves + n } }

func endsIf(verdict sandbox.Verdict, when func(c judge.Case, moves int) bool) func(judge.Case, int) sandbox.Verdict {
	return func(c judge.Case, moves int) sandbox.Verdict {
		if when(c, moves) {
			return verdict
		}
		return sandbox.Finished
	}
}
