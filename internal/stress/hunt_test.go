package stress

import (
	"context"
	"errors"
	"flag"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
)

var seed = flag.Uint64("seed", 1, "of the hunts")

// inputs is about what a program in Python gets through in the default time.
const inputs = 80

func plus(n int) func(int, judge.Case, string) string {
	return func(_ int, _ judge.Case, answer string) string {
		if cost, err := strconv.Atoi(answer); err == nil && cost >= 0 {
			return strconv.Itoa(cost + n)
		}
		return answer
	}
}

func TestListedMistakesGetTheirHints(t *testing.T) {
	marks := student{solution: solution{Mark: oneMark}}
	emptySlot := solution{Accepts: func(s state) bool { return s.Left == 0 }}
	for _, c := range []struct {
		problem, name string
		student
		hints []string
		cells int // the most that an input shown may have
	}{
		{"sicily1135", "one mark", marks, []string{"amount left. Such a search marks row"}, 8},
		{"uva1600", "one mark", marks, []string{"one mark per cell"}, 24},
		{"uva1600", "marks on leaving the queue", student{solution: solution{Mark: oneMark, MarksLate: true}}, []string{"one mark per cell"}, 24},
		{"boj2206", "one mark", marks, []string{"one mark per cell"}, 20},
		{"boj1600", "one mark", marks, []string{"one mark per cell"}, 15},
		{"leetcode3286", "one mark", marks, []string{"one mark per cell"}, 12},
		{"leetcode864", "one mark", marks, []string{"one mark per cell"}, 8},
		{"boj17836", "one mark", marks, []string{"one mark per cell"}, 12},
		{"sicily1135", "one short", budgetPlus(-1), []string{"last unit is never used"}, 3},
		{"leetcode1293", "one over", budgetPlus(1), []string{"one unit too many"}, 4},
		{"boj17836", "one short", budgetPlus(-1), []string{"just meets it is refused"}, 9},
		{"boj1600", "empty slot", student{solution: emptySlot}, []string{"slot for no jumps left"}, 2},
		{"sicily1135", "empty slot and infinity", student{solution: emptySlot, says: replacing("impossible", "2139062143")},
			[]string{"slot for no fuel left", `2139062143 is a usual "infinity"`}, 4},
		{"boj1261", "never up", never(image.Pt(0, -1)), []string{"never tried upwards"}, 20},
		{"boj1600", "seven jumps", never(image.Pt(-2, -1)), []string{"1 up and 2 to the left"}, 48},
		{"boj16933", "never waits", never(image.Point{}), []string{`"wait" is never made`}, 4},
		{"boj14442", "breaks no wall up or left", forbidding(func(_ judge.Case, from, to state) bool {
			return to.Left < from.Left && (to.X < from.X || to.Y < from.Y)
		}), []string{"never entered going up or left"}, 30},
		{"boj1600", "height first", student{misread: func(c judge.Case) judge.Case { c.Rows, c.Cols = c.Cols, c.Rows; return c }}, []string{"wrong order"}, 8},
		{"boj2206", "counts moves", student{says: plus(-1)}, []string{"counts the cells"}, 1},
		{"uva1600", "two words", student{says: replacing("-1", "no path")}, []string{`prints "no path"`}, 3},
		{"sicily1135", "counts cells, and one mark", student{solution: marks.solution, says: plus(1)}, []string{"one too many", "one mark per cell"}, 8},
		{"boj1600", "no 1 x 1", student{says: replacing("0", "-1")}, []string{"1 x 1 map is not handled"}, 1},
		{"uva1600", "state kept", student{says: func(i int, c judge.Case, answer string) string { return plus(min(i, 1))(i, c, answer) }}, []string{"kept between cases"}, 2},
		{"boj1194", "silent", student{says: func(int, judge.Case, string) string { return "" }}, []string{"freopen"}, 2},
		{"boj2206", "a prompt", student{says: func(_ int, _ judge.Case, answer string) string { return "answer: " + answer }}, []string{"after other output"}, 2},
		{"boj1600", "short index", endsIf(sandbox.Crash, func(c judge.Case, _ string) bool { return c.Amounts[0] == 12 }), []string{"jumps = 12, the most allowed"}, 2},
	} {
		t.Run(c.problem+" "+c.name, func(t *testing.T) {
			t.Parallel()
			report, text := huntFor(t, c.problem, c.student, inputs)
			for _, hint := range c.hints {
				if !slices.ContainsFunc(report.Failures, func(f Failure) bool { return strings.Contains(f.Hint, hint) }) {
					t.Fatalf("no hint has %q:\n%s", hint, text)
				}
			}
			for _, f := range report.Failures {
				isTrue := slices.ContainsFunc(c.hints, func(hint string) bool { return strings.Contains(f.Hint, hint) })
				if !isTrue || (&trial{cases: f.cases}).cells() > c.cells {
					t.Fatalf("a fault has another hint, or more than %d cells:\n%s", c.cells, text)
				}
			}
		})
	}
}

func TestOtherMistakesAreCaughtAndGetNoHint(t *testing.T) {
	isCorner := func(c judge.Case, s state) bool { return s.X == c.Cols-1 && s.Y == c.Rows-1 }
	forAll := map[string]student{
		"never leaves the last column": forbidding(func(c judge.Case, from, to state) bool { return from.X == c.Cols-1 && to.X != from.X }),
		"never enters the first row":   forbidding(func(_ judge.Case, _, to state) bool { return to.Y == 0 }),
	}
	forOne := map[string]map[string]student{
		"sicily1135": {
			"flights of at most 6":    forbidding(func(_ judge.Case, from, to state) bool { return from.Left-to.Left > 6 }),
			"marks odd and even fuel": {solution: solution{Mark: func(s state) state { return state{Point: s.Point, Left: s.Left % 2} }}},
		},
		"boj14442": {
			"two marks":             {solution: solution{Mark: func(s state) state { return state{Point: s.Point, Left: min(s.Left, 1)} }}},
			"no two walls in a row": forbidding(func(c judge.Case, from, to state) bool { return c.Row(from.Y)[from.X] == '1' && to.Left < from.Left }),
		},
		"boj1600": {
			"no jump onto the goal": forbidding(func(c judge.Case, from, to state) bool { return to.Left < from.Left && isCorner(c, to) }),
			"budget capped at 2":    {misread: func(c judge.Case) judge.Case { return c.WithAmount(0, min(c.Amounts[0], 2)) }},
		},
		"boj1261":      {"no step up from odd rows": forbidding(func(_ judge.Case, from, to state) bool { return to.Y < from.Y && from.Y%2 == 1 })},
		"boj16933":     {"no mark for the night": {solution: solution{Mark: func(s state) state { return state{Point: s.Point, Left: s.Left} }}}},
		"boj1194":      {"marks one key": {solution: solution{Mark: func(s state) state { return state{Point: s.Point, Held: s.Held & 1} }}}},
		"leetcode3568": {"no mark for the energy": {solution: solution{Mark: func(s state) state { return state{Point: s.Point, Held: s.Held} }}}},
		"uva1600": {
			"always -1":                  {says: func(int, judge.Case, string) string { return "-1" }},
			"leaves no obstacle upwards": forbidding(func(c judge.Case, from, to state) bool { return to.Y < from.Y && c.Row(from.Y)[from.X] == '1' }),
		},
	}
	// What is true of a program may be said, though it is not how the mistake was made.
	trueHints := map[string]string{
		"no mark for the night": `"wait" is never made`, "marks odd and even fuel": "more fuel left is turned away",
		"leaves no obstacle upwards": "never stepped off upwards",
	}
	for _, problem := range judge.Names() {
		for _, students := range []map[string]student{forAll, forOne[problem]} {
			for name, s := range students {
				t.Run(problem+" "+name, func(t *testing.T) {
					t.Parallel()
					report, text := huntFor(t, problem, s, inputs)
					hasFalseHint := func(f Failure) bool {
						return f.Hint != "" && (trueHints[name] == "" || !strings.Contains(f.Hint, trueHints[name]))
					}
					if len(report.Failures) == 0 || slices.ContainsFunc(report.Failures, hasFalseHint) {
						t.Error(text)
					}
				})
			}
		}
	}
}

func TestAPassSaysWhatWasCoveredAndClaimsNoMore(t *testing.T) {
	report, text := huntFor(t, "uva1600", student{}, 60)
	for _, want := range []string{"No fault found.", "16 rows", "does not prove", "60 s (--run-time) and 256 MiB (--run-memory)"} {
		if !strings.Contains(strings.ReplaceAll(text, "\n", " "), want) || report.Inconclusive || report.Covered.Pairs == 0 {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if report, text := huntFor(t, "boj2206", student{}, LeastCases-1); !report.Inconclusive || !strings.HasPrefix(text, "Inconclusive") {
		t.Error(text)
	}
}

func TestALimitIsToldApartFromAWrongAnswer(t *testing.T) {
	report, text := huntFor(t, "boj2206", endsIf(sandbox.TimeLimit, func(_ judge.Case, answer string) bool { return answer == "-1" }), 40)
	if len(report.Failures) != 1 || len(report.Failures[0].cases[0].Cells) > 6 || !strings.Contains(text, "No wrong answer found") {
		t.Error(text)
	}
}

type programFunc func(context.Context, []byte, sandbox.Limits) (sandbox.Result, error)

func (f programFunc) Run(ctx context.Context, input []byte, limits sandbox.Limits) (sandbox.Result, error) {
	return f(ctx, input, limits)
}

func TestARunThatHasBegunGetsItsFullTime(t *testing.T) {
	hangs := programFunc(func(ctx context.Context, _ []byte, _ sandbox.Limits) (sandbox.Result, error) {
		time.Sleep(600 * time.Millisecond)
		return sandbox.Result{Verdict: sandbox.TimeLimit}, ctx.Err()
	})
	report, err := Hunt(t.Context(), smallProblem(t, "boj2206"), hangs, Options{Time: 500 * time.Millisecond, Limits: roomy})
	if report.Runs == 0 {
		t.Skip("the machine was too busy to begin a run")
	}
	if err != nil || len(report.Failures) != 1 || report.Failures[0].Verdict != "time limit" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	program := programFunc(func(context.Context, []byte, sandbox.Limits) (sandbox.Result, error) {
		interrupt()
		return sandbox.Result{Stdout: []byte("7")}, nil
	})
	report, err := Hunt(ctx, smallProblem(t, "boj2206"), program, Options{Time: time.Hour, Limits: roomy})
	if !errors.Is(err, context.Canceled) || len(report.Failures) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAProgramThatFailsAtRandomIsCalledUnsteady(t *testing.T) {
	runs := 0
	report, text := huntFor(t, "boj2206", student{says: func(i int, c judge.Case, answer string) string {
		runs++
		return plus(runs%5/4)(i, c, answer)
	}}, 40)
	if len(report.Failures) == 0 || !strings.Contains(report.Failures[0].Hint, "does not always do the same") {
		t.Error(text)
	}
}

func TestTheProgramsOutputCannotSteerTheTerminal(t *testing.T) {
	_, text := huntFor(t, "boj2206", student{says: replacing("-1", "\x1b[2J")}, 40)
	if strings.Contains(text, "\x1b") || !strings.Contains(text, "[2J") {
		t.Errorf("%q", text)
	}
}

func TestTheRouteIsCountedAsTheAnswerIs(t *testing.T) {
	p := smallProblem(t, "boj2206")
	c := judge.Case{Rows: 2, Cols: 3, Cells: []byte("010110")}
	route, err := judge.NewSolver(p).Route(t.Context(), c)
	want := ", counted as the judge does:\n     1  #2   3\n     #   #   4\n    Here . is 0, and # is 1.\n"
	if got := drawRoute(p, c, route); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}
