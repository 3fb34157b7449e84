package stress

import (
	"cmp"
	"context"
	"image"
	"strings"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
)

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

	coverage gen.Coverage
}

// Covered describes the cases that passed.
type Covered struct {
	// The most that any of them had.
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
	r.coverage.Add(s.Profile)
	c := &r.Covered
	c.Rows, c.Cols, c.Budget, c.Moves = max(c.Rows, s.Rows), max(c.Cols, s.Cols), max(c.Budget, s.Budget), max(c.Moves, s.Moves)
	if s.Moves == judge.None {
		c.NoRoute++
	}
}

func (h *hunt) conclude(ctx context.Context) {
	h.report.Seed, h.report.Covered.Pairs, h.report.Failures = h.Seed, h.report.coverage.Pairs(), []Failure{}
	h.revise(ctx)
	for _, k := range h.kinds() {
		t := h.smallest[k]
		f := Failure{
			Verdict: cmp.Or(string(t.Verdict), WrongAnswer), Input: string(h.problem.Input(t.cases)),
			Want: strings.TrimSpace(string(h.problem.Output(t.want))), Got: string(t.Stdout),
			Exit: t.Exit, Minimal: t.minimal || t.cells() == 1, cases: t.cases, focus: h.focus(t),
		}
		if t.Exit != "" {
			f.Stderr = strings.TrimSpace(string(t.Stderr))
		}
		var cell *image.Point
		if f.Hint, cell = h.hint(ctx, k, t); cell != nil {
			f.Cell = &[2]int{cell.X, cell.Y}
		}
		h.report.Failures = append(h.report.Failures, f)
	}
}

// focus returns the first case of t that is answered wrong, or the last if that cannot be told.
func (h *hunt) focus(t *trial) int {
	if places := h.wrongPlaces(t); h.answersEach(t) && len(places) > 0 {
		return places[0]
	}
	return len(t.cases) - 1
}
