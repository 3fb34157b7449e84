package stress

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
)

// WrongAnswer is the verdict on a run that finished with other words than the judge's.
const WrongAnswer = "wrong answer"

type inputHash [sha256.Size]byte

// A trial is one run of the program on one input.
type trial struct {
	cases []judge.Case
	want  []int // the costs
	sandbox.Result
	words  []string // of the output
	passed bool
	// cutShort means that the run was ended before its time limit, so it has no verdict.
	cutShort bool
	// together means that the cases which went wrong pass by themselves.
	together bool

	// What has been done to a failure that was the smallest of its kind.
	minimal     bool
	shrinkAfter time.Duration
}

func (t *trial) failed() bool { return !t.passed && !t.cutShort }

// said returns the output with single spaces between its words.
func (t *trial) said() string { return strings.Join(t.words, " ") }

func (t *trial) cells() (total int) {
	for _, c := range t.cases {
		total += len(c.Cells)
	}
	return total
}

// isSmall reports whether every mistake is cheap to try on a case.
func isSmall(c judge.Case) bool { return max(c.Rows, c.Cols) <= 32 && len(c.Cells) <= 600 }

func isLimit(v sandbox.Verdict) bool { return v == sandbox.TimeLimit || v == sandbox.MemoryLimit }

// isRight reports whether case i of t is known to have been answered right.
func (h *hunt) isRight(t *trial, i int) bool {
	return t.passed || t.Verdict == sandbox.Finished && len(t.words) == len(t.want) && t.words[i] == h.problem.Answer(t.want[i])
}

// try runs the program on an input, unless it has been run on it before. want may be nil.
// It returns nil if ctx has ended. Once a run has hit a limit, later ones get less time,
// or a program that often hangs would never be seen to do anything else.
func (h *hunt) try(ctx context.Context, cases []judge.Case, want []int) *trial {
	limit := h.Limits.Time
	if h.hitLimit {
		limit = min(limit/4, h.ampleTime(cases))
	}
	return h.tryWithin(ctx, cases, want, limit)
}

// ampleTime is how long a healthy run of this program on such an input should take at the most.
func (h *hunt) ampleTime(cases []judge.Case) time.Duration {
	const margin, perCell = 30 * time.Millisecond, time.Microsecond
	if len(h.startups) == 0 {
		return h.Limits.Time
	}
	usual := slices.Sorted(slices.Values(h.startups))[len(h.startups)/2]
	return 2*usual + margin + perCell*time.Duration((&trial{cases: cases}).cells())
}

func (h *hunt) hash(cases ...judge.Case) inputHash { return sha256.Sum256(h.problem.Input(cases...)) }

func (h *hunt) tryWithin(ctx context.Context, cases []judge.Case, want []int, limit time.Duration) *trial {
	hash := h.hash(cases...)
	if t, ok := h.tried[hash]; ok && (!t.cutShort || limit < h.Limits.Time) {
		t.cases = cases
		return &t
	}
	t := &trial{cases: cases, want: want}
	for _, c := range cases[len(want):] {
		cost, err := h.solver.Cost(ctx, c)
		if !h.ok(ctx, err) {
			return nil
		}
		t.want = append(t.want, cost)
	}
	if !h.run(ctx, t, limit) {
		return nil
	}
	const mostRecorded = 20000
	if len(h.tried) == mostRecorded {
		clear(h.tried)
	}
	bare := *t
	bare.cases = nil
	h.tried[hash] = bare
	h.learn(t)
	return t
}

// run fills in how the program does on t, and reports whether it was run.
func (h *hunt) run(ctx context.Context, t *trial, limit time.Duration) bool {
	if ctx.Err() != nil {
		return false
	}
	if h.Progress != nil {
		h.Progress(h.clock.elapsed(), h.report.Passed, len(h.smallest))
	}
	limits := h.Limits
	limits.Time = limit
	var err error
	h.clock.during(func() bool {
		t.Result, err = h.program.Run(h.whole, h.problem.Input(t.cases...), limits)
		t.cutShort = t.Verdict == sandbox.TimeLimit && limit < h.Limits.Time
		return t.Verdict != sandbox.TimeLimit || t.cutShort
	})
	if !h.ok(h.whole, err) {
		return false
	}
	h.report.Runs++
	if h.report.Runs == 1 && h.cannotStart(t.Result) {
		h.abort(&StartError{t.Exit, string(t.Stderr)})
		return false
	}
	const keptOutput, keptStartups = 16 << 10, 15
	t.passed = t.Verdict == sandbox.Finished && slices.EqualFunc(bytes.Fields(t.Stdout), bytes.Fields(h.problem.Output(t.want)), bytes.Equal)
	t.Stdout = bytes.TrimSpace(t.Stdout)
	t.Stdout = bytes.Clone(t.Stdout[:min(len(t.Stdout), keptOutput)])
	t.words = strings.Fields(string(t.Stdout))
	if t.passed {
		t.Stderr = nil
	}
	if len(h.startups) < keptStartups && (t.Verdict == sandbox.Finished || t.Verdict == sandbox.Crash) {
		h.startups = append(h.startups, t.Time)
	}
	return true
}

// cannotStart reports whether the first run gave up without reading its input, and so does one on the problem's sample.
func (h *hunt) cannotStart(first sandbox.Result) bool {
	gaveUp := func(r sandbox.Result) bool { return r.Unread && r.Status > 0 }
	if !gaveUp(first) {
		return false
	}
	second, err := h.program.Run(h.whole, []byte(h.problem.Samples[0].Input), h.Limits)
	return h.ok(h.whole, err) && gaveUp(second)
}

// A StartError is a program that gave up before it read its first input, as an interpreter does that cannot find its script.
type StartError struct{ Exit, Stderr string }

func (e *StartError) Error() string {
	return "the program ended with " + e.Exit + " before it read its standard input, so it was not tested"
}

// learn files a new trial's answers as evidence, and the trial itself if it failed.
func (h *hunt) learn(t *trial) {
	h.symptoms.noteRun(t)
	alone := len(t.cases) == 1
	for i, c := range t.cases {
		// A wrong answer among other cases may be their doing.
		if right := h.problem.Answer(t.want[i]); h.isRight(t, i) {
			h.note(answer{c, right, right})
		} else if alone && t.Verdict == sandbox.Finished {
			h.note(answer{c, right, t.said()})
		}
	}
	h.hitLimit = h.hitLimit || t.failed() && isLimit(t.Verdict)
	if t.failed() && (alone || isLimit(t.Verdict)) {
		h.keep(t)
	}
}
