package stress

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/render"
)

var (
	seeds   = flag.Uint64("seeds", 1, "hunt with this many seeds")
	startup = flag.Duration("startup", 40*time.Millisecond, "how long each run of a student takes to start")
)

// A fault is what a report should hold: a verdict, part of a hint ("" for none), and the most cells.
type fault struct {
	verdict, hint string
	cells         int
}

func wrong(hint string, cells int) fault { return fault{WrongAnswer, hint, cells} }

const markHint = "one mark per cell"

var students = []struct {
	problem, name string
	student
	faults []fault
}{
	{"sicily1135", "right", student{}, nil},
	{"uva1600", "right", student{}, nil},
	{"leetcode1293", "right", student{}, nil},
	{"boj2206", "right", student{}, nil},
	{"boj14442", "right", student{}, nil},
	{"boj1600", "right", student{}, nil},

	// One mark per cell, in its many forms.
	{"sicily1135", "one mark", student{slot: oneSlot}, []fault{wrong(markHint, 8)}},
	{"sicily1135", "flights unmarked and no 1 x 1", student{slot: oneSlot, ignoresStart: true, leavesUnmarked: func(_, to node) bool { return to.paid }},
		[]fault{wrong("1 x 1", 1), wrong(markHint, 12)}},
	{"uva1600", "one mark", student{slot: oneSlot, reversed: true}, []fault{wrong(markHint, 24)}},
	{"uva1600", "marks on pop, and runs out of memory", student{slot: oneSlot, marksOnPop: true,
		ends: endsIf(sandbox.MemoryLimit, func(c judge.Case, _ int) bool { return len(c.Cells)-c.Obstacles() >= 200 })},
		[]fault{wrong(markHint, 24), {"memory limit", "", 400}}},
	{"leetcode1293", "one mark", student{slot: oneSlot}, []fault{wrong(markHint, 12)}},
	{"boj2206", "marks on pop", student{slot: oneSlot, marksOnPop: true}, []fault{wrong(markHint, 20)}},
	{"boj14442", "two marks", student{slot: func(c judge.Case, n node) int { return min(1, c.Budget-n.left) }}, []fault{wrong(markHint, 30)}},
	{"boj1600", "one mark", student{slot: oneSlot, reversed: true}, []fault{wrong(markHint, 15)}},

	// The budget.
	{"uva1600", "total", student{togglesRefill: true}, []fault{wrong("counted in total", 5)}},
	{"boj14442", "in a row", student{togglesRefill: true}, []fault{wrong("in a row, but it is a total", 5)}},
	{"sicily1135", "fuel for each flight", student{togglesRefill: true}, []fault{wrong("in a row, but it is a total", 6)}},
	{"uva1600", "one short", student{misread: budgetPlus(-1)}, []fault{wrong("off by one", 3)}},
	{"sicily1135", "one short", student{misread: budgetPlus(-1)}, []fault{wrong("off by one", 3)}},
	{"leetcode1293", "one over", student{misread: budgetPlus(1)}, []fault{wrong("off by one", 4)}},
	{"boj1600", "one over", student{misread: budgetPlus(1)}, []fault{wrong("off by one", 6)}},
	{"boj1600", "empty slot", student{accepts: func(n node) bool { return n.left == 0 }}, []fault{wrong("slot for nothing left", 2)}},
	{"sicily1135", "pays only for cells passed", student{charge: plus(-1)}, []fault{wrong("cells passed over", 3)}},
	{"boj1600", "budget capped", student{misread: func(c judge.Case) judge.Case { return c.WithBudget(min(c.Budget, 7)) }}, []fault{wrong("", 400)}},

	// Moves.
	{"boj2206", "never up", student{forbids: never(image.Pt(0, -1))}, []fault{wrong("upwards", 30)}},
	{"uva1600", "right and down", student{forbids: func(_ judge.Case, from, to node) bool { return to.X < from.X || to.Y < from.Y }},
		[]fault{wrong("right and down", 15)}},
	{"boj1600", "seven jumps", student{forbids: never(image.Pt(-2, -1))}, []fault{wrong("1 up and 2 to the left", 28)}},
	{"sicily1135", "flights of at most 10", student{forbids: func(_ judge.Case, from, to node) bool { return from.left-to.left > 10 }},
		[]fault{wrong("", 12)}},
	{"sicily1135", "no flight after a flight", student{forbids: func(_ judge.Case, from, to node) bool { return from.paid && to.paid }},
		[]fault{wrong("", 9)}},
	{"boj1600", "no jump onto the goal", student{forbids: func(c judge.Case, _, to node) bool { return to.paid && to.Point == c.Goal() }},
		[]fault{wrong("", 6)}},
	{"boj1600", "a jump blocked as in Chinese chess", student{forbids: func(c judge.Case, from, to node) bool {
		return to.paid && c.Cells[c.Index(from.Add(to.Sub(from.Point).Div(2)))] == judge.Obstacle
	}}, []fault{wrong("", 6)}},
	{"sicily1135", "lands at the first chance", student{forbids: func(c judge.Case, from, to node) bool {
		way := to.Sub(from.Point).Div(max(1, from.left-to.left))
		return from.left-to.left > 2 && c.Cells[c.Index(to.Sub(way))] == judge.Open
	}}, []fault{wrong("", 4)}},
	{"boj14442", "breaks no wall upwards", student{forbids: func(_ judge.Case, from, to node) bool { return to.paid && to.Y < from.Y }},
		[]fault{wrong("never entered upwards", 50)}},
	{"leetcode1293", "a stack for a queue", student{depthFirst: true}, []fault{wrong("", 12)}},

	// Reading and printing.
	{"boj1600", "height first", student{misread: func(c judge.Case) judge.Case { c.Rows, c.Cols = c.Cols, c.Rows; return c }},
		[]fault{wrong("Rows and columns are swapped", 8)}},
	{"leetcode1293", "bounds swapped", student{forbids: func(c judge.Case, _, to node) bool { return to.X >= c.Rows || to.Y >= c.Cols }},
		[]fault{wrong("Rows and columns are swapped", 2)}},
	{"uva1600", "counts cells", student{says: counts("-1", plus(1))}, []fault{wrong("the judge wants the moves", 1)}},
	{"boj2206", "counts moves", student{says: counts("-1", plus(0))}, []fault{wrong("the judge wants the cells", 1)}},
	{"sicily1135", "misspelt", student{says: counts("imposible", plus(0))}, []fault{wrong("wrong word", 3)}},
	{"uva1600", "zero for no route", student{says: counts("0", plus(0))}, []fault{wrong("wrong word", 3)}},
	{"uva1600", "two words for no route", student{says: counts("no path", plus(0))}, []fault{wrong("wrong word", 3)}},
	{"boj1600", "no 1 x 1", student{ignoresStart: true}, []fault{wrong("1 x 1", 1)}},
	{"uva1600", "marks kept", student{keepsMarks: true}, []fault{wrong("kept between cases", 4)}},
	{"uva1600", "no line breaks", student{separator: new("")}, []fault{wrong("run together", 2)}},
	{"uva1600", "always -1", student{says: func(judge.Case, int) string { return "-1" }}, []fault{wrong("", 1)}},
	{"boj2206", "a prompt", student{says: func(_ judge.Case, moves int) string { return fmt.Sprint("answer: ", moves+min(1, moves+1)) }},
		[]fault{wrong("after other output", 1)}},

	// Sizes.
	{"uva1600", "eight bits", student{says: counts("-1", func(moves int) int { return int(int8(moves)) })}, []fault{wrong("8 bits", 400)}},
	{"sicily1135", "short rows", student{ends: endsIf(sandbox.Crash, func(c judge.Case, _ int) bool { return c.Cols == 24 })},
		[]fault{{"crash", "24 columns", 24}}},
	{"uva1600", "short third index", student{ends: endsIf(sandbox.Crash, func(c judge.Case, _ int) bool { return c.Budget == 20 })},
		[]fault{{"crash", "budget of 20", 1}}},
	{"boj14442", "gives up after rows + columns", student{says: func(c judge.Case, moves int) string {
		if moves == judge.None || moves > 2*(c.Rows+c.Cols) {
			return "-1"
		}
		return fmt.Sprint(moves + 1)
	}}, []fault{wrong("", 400)}},

	// The other verdicts.
	{"boj2206", "hangs with no route", student{ends: endsIf(sandbox.TimeLimit, func(_ judge.Case, moves int) bool { return moves == judge.None })},
		[]fault{{"time limit", "", 6}}},
	{"boj2206", "prints for ever", student{ends: endsIf(sandbox.OutputLimit, func(c judge.Case, _ int) bool { return c.Rows > 2 })},
		[]fault{{"output limit", "", 3}}},

	// One fault must not hide another.
	{"sicily1135", "counts cells, misspelt, one mark", student{slot: oneSlot, says: counts("Impossible", plus(1))},
		[]fault{wrong("wants the moves", 1), wrong("wrong word", 3), wrong(markHint, 8)}},
	{"uva1600", "total, and marks kept", student{togglesRefill: true, keepsMarks: true},
		[]fault{wrong("counted in total", 5), wrong("kept between cases", 4)}},
	{"boj1600", "one over, and crashes on one row", student{misread: budgetPlus(1), ends: endsIf(sandbox.Crash, func(c judge.Case, _ int) bool { return c.Rows == 1 })},
		[]fault{wrong("off by one", 6), {"crash", "", 1}}},
	{"boj14442", "one mark, and hangs when large", student{slot: oneSlot, ends: endsIf(sandbox.TimeLimit, func(c judge.Case, _ int) bool { return c.Rows >= 20 })},
		[]fault{wrong(markHint, 12), {"time limit", "", 600}}},
}

// smallProblem has lower limits, which keeps the tests quick.
func smallProblem(t *testing.T, name string) *judge.Problem {
	t.Helper()
	p, err := judge.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	p.Rows.Max, p.Cols.Max, p.Budget.Max = min(p.Rows.Max, 24), min(p.Cols.Max, 24), min(p.Budget.Max, 24)
	return p
}

func defaults(seed uint64) Options {
	return Options{Seed: seed, Time: 10 * time.Second, Limits: sandbox.Limits{Time: 2 * time.Second, Memory: 256 << 20, Output: 1 << 20}}
}

func TestHuntFindsEachFaultOnceWithItsHint(t *testing.T) {
	for _, c := range students {
		for seed := range *seeds {
			t.Run(fmt.Sprintf("%s/%s/%d", c.problem, c.name, seed+1), func(t *testing.T) {
				t.Parallel()
				synctest.Test(t, func(t *testing.T) {
					s := c.student
					s.problem, s.startup = smallProblem(t, c.problem), *startup
					began := time.Now()
					report, err := Hunt(t.Context(), s.problem, &s, defaults(seed+1))
					if err != nil {
						t.Fatal(err)
					}
					if took := time.Since(began); took > 10*time.Second {
						t.Errorf("took %v", took)
					}
					checkFaults(t, report, c.faults)
					for _, f := range report.Failures {
						checkRepeats(t, &s, f)
					}
				})
			})
		}
	}
}

func checkFaults(t *testing.T, report Report, faults []fault) {
	t.Helper()
	unexpected := slices.Clone(report.Failures)
	for _, want := range faults {
		i := slices.IndexFunc(unexpected, func(f Failure) bool {
			hinted := strings.Contains(f.Hint, want.hint) && (want.hint != "" || f.Hint == "")
			pointed := want.hint != markHint || f.Cell != nil
			return f.Verdict == want.verdict && hinted && pointed && (&trial{cases: f.cases}).cells() <= want.cells
		})
		if i < 0 {
			t.Errorf("missing: %+v (%d passed in %d runs)", want, report.Passed, report.Runs)
			continue
		}
		unexpected = slices.Delete(unexpected, i, i+1)
	}
	for _, f := range unexpected {
		t.Errorf("unexpected: %s on %.150q (%d cells), want %q, got %q, hint %q", f.Verdict, f.Input, (&trial{cases: f.cases}).cells(), f.Want, f.Got, f.Hint)
	}
	if len(faults) == 0 && report.Passed < report.Runs {
		t.Errorf("only %d cases passed", report.Passed)
	}
}

// checkRepeats holds what the report says of an input against a new run, and against a right student.
func checkRepeats(t *testing.T, s *student, f Failure) {
	t.Helper()
	result, err := s.Run(t.Context(), []byte(f.Input), defaults(0).Limits)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(bytes.TrimSpace(result.Stdout)); got != f.Got || result.Verdict != sandbox.Finished && string(result.Verdict) != f.Verdict {
		t.Errorf("on %q it gives %q and %q; the report has %q and %q", f.Input, result.Verdict, got, f.Verdict, f.Got)
	}
	right, err := (&student{problem: s.problem}).Run(t.Context(), []byte(f.Input), defaults(0).Limits)
	if want := string(bytes.TrimSpace(right.Stdout)); err != nil || want != f.Want {
		t.Errorf("on %q the answer is %q (%v); the report has %q", f.Input, want, err, f.Want)
	}
}

// huntWith runs a hunt on a student of uva1600, in no real time.
func huntWith(t *testing.T, s student, options Options, patience time.Duration) (report Report, text string, err error) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		defer time.AfterFunc(patience, cancel).Stop()
		s.problem, s.startup = smallProblem(t, "uva1600"), 100*time.Millisecond
		report, err = Hunt(ctx, s.problem, &s, options)
		var page strings.Builder
		if err := report.Text(t.Context(), &page, s.problem, render.Terminal{}); err != nil {
			t.Fatal(err)
		}
		text = strings.Join(strings.Fields(page.String()), " ")
	})
	return report, text, err
}

func TestAPassSaysWhatWasCoveredAndClaimsNoMore(t *testing.T) {
	report, text, err := huntWith(t, student{}, defaults(1), time.Hour)
	for _, want := range []string{"No fault found", fmt.Sprint(report.Passed, " cases passed"), "up to 20 rows, 20 columns, a budget of 20", "does not prove"} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("no %q in %q (%v)", want, text, err)
		}
	}
}

func TestNoFinishedRunIsNoPass(t *testing.T) {
	options := defaults(1)
	options.Time = time.Second
	_, _, err := huntWith(t, student{ends: func(judge.Case, int) sandbox.Verdict { return sandbox.TimeLimit }}, options, time.Hour)
	if err == nil || !strings.Contains(err.Error(), "no run ended within 1s") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	_, text, err := huntWith(t, student{ignoresStart: true}, defaults(1), time.Second)
	if !errors.Is(err, context.Canceled) || !strings.Contains(text, "The 1 x 1 map is not handled") {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAProgramThatFailsAtRandomIsReportedOnce(t *testing.T) {
	runs := 0
	report, _, err := huntWith(t, student{says: counts("-1", func(moves int) int {
		if runs++; runs%7 == 0 {
			return moves + 1000
		}
		return moves
	})}, defaults(1), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	checkFaults(t, report, []fault{wrong("does not always do the same", 400)})
}

func TestTheProgramsOutputCannotSteerTheTerminal(t *testing.T) {
	_, text, err := huntWith(t, student{says: func(judge.Case, int) string { return "\x1b[2J" + strings.Repeat("x", 5000) }}, defaults(1), time.Hour)
	if err != nil || strings.Contains(text, "\x1b") || !strings.Contains(text, `\x1b[2Jxx`) || len(text) > 1000 {
		t.Errorf("got %q, %v", text, err)
	}
}
