package stress

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
)

// LeastCases must pass before a hunt that found no fault says so.
const LeastCases = 30

// A Report is the outcome of a hunt, in the form that stress --json prints.
type Report struct {
	// Passed counts the generated cases that were answered right, and not those tried in shrinking.
	Passed int `json:"passed"`
	// Failures has the smallest of each kind, wrong answers first.
	Failures []Failure `json:"failures"`
	Seed     uint64    `json:"seed"`
	Runs     int       `json:"runs"`
	// CutShort counts the cases that were given up early, after another had hit a limit.
	CutShort int     `json:"cut_short"`
	Covered  Covered `json:"covered"`
	// Inconclusive means that no fault was found, in too few cases to say so.
	Inconclusive bool `json:"inconclusive"`
	// The limits of one run.
	RunSeconds float64 `json:"run_seconds"`
	RunBytes   int64   `json:"run_bytes"`

	coverage gen.Coverage
}

// Covered describes the cases that passed.
type Covered struct {
	// The most that any of them had. Moves is a route's cost, and Budget any amount of the input.
	Rows   int `json:"rows"`
	Cols   int `json:"columns"`
	Budget int `json:"budget"`
	Moves  int `json:"moves"`
	// NoRoute counts those without a route.
	NoRoute int `json:"no_route"`
	// Pairs counts the pairs of values, of two of [gen.Factors], that came together in one.
	Pairs int `json:"pairs"`
}

// A Failure is the smallest input found for one kind of fault.
type Failure struct {
	Verdict string `json:"verdict"`
	Input   string `json:"input"`
	Want    string `json:"want"`
	Got     string `json:"got"`
	Hint    string `json:"hint"`
	// Cell is the one that the hint points at, as x and y.
	Cell *[2]int `json:"cell,omitempty"`
	// Exit and Stderr are for a crash.
	Exit   string `json:"exit,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	// Minimal is false if the time ran out before shrinking was done.
	Minimal bool `json:"minimal"`

	cases []judge.Case
	focus int // the case to draw
}

func (r *Report) pass(s gen.Sample) {
	r.Passed++
	r.coverage.Add(s)
	c := &r.Covered
	c.Rows, c.Cols, c.Moves, c.Pairs = max(c.Rows, s.Rows), max(c.Cols, s.Cols), max(c.Moves, s.Cost), len(r.coverage)
	for _, amount := range s.Amounts {
		c.Budget = max(c.Budget, amount)
	}
	if s.Cost == judge.None {
		c.NoRoute++
	}
}

func (h *hunt) conclude(ctx context.Context) {
	r := &h.report
	r.RunSeconds, r.RunBytes = h.Limits.Time.Seconds(), h.Limits.Memory
	r.Inconclusive = len(h.smallest) == 0 && r.Passed < LeastCases
	for _, k := range h.kinds() {
		t := h.smallest[k]
		f := Failure{
			Verdict: cmp.Or(string(t.Verdict), WrongAnswer), Input: string(h.problem.Input(t.cases...)),
			Want: strings.TrimSpace(string(h.problem.Output(t.want))), Got: string(t.Stdout),
			Exit: t.Exit, Minimal: t.minimal || t.cells() == 1, cases: t.cases, focus: h.focus(t),
		}
		if t.Exit != "" {
			f.Stderr = strings.TrimSpace(string(t.Stderr))
		}
		f.Hint, f.Cell = h.hint(ctx, k, t)
		if !slices.ContainsFunc(r.Failures, func(other Failure) bool { return other.Hint == f.Hint && other.Verdict == f.Verdict }) || f.Hint == "" {
			r.Failures = append(r.Failures, f)
		}
	}
}

// focus returns the first case of t that is not known to be answered right.
func (h *hunt) focus(t *trial) int {
	for i := range t.cases {
		if !h.isRight(t, i) {
			return i
		}
	}
	return 0
}
