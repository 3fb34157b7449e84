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

// smallCells is the size up to which a case is kept as evidence: every shortcut is cheap to try on it.
const smallCells = 400

type inputHash [sha256.Size]byte

// A trial is one run of the program on one input.
type trial struct {
	cases []judge.Case
	want  []int // in moves
	sandbox.Result
	words   []string  // of the output
	answers []*answer // made as they are needed
	passed  bool
	// cutShort means that the run was ended before its time limit, so it has no verdict.
	cutShort bool

	// What has been done to a failure that was the smallest of its kind.
	investigated, minimal bool
	// apart sets it beside a much smaller failure of the same symptom, to which it does not shrink.
	apart bool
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

// answersEach reports whether the output has a word for each case.
func (h *hunt) answersEach(t *trial) bool {
	return t.Verdict == sandbox.Finished && len(t.words) == len(t.want)
}

// wrongPlaces lists the cases of a trial that are wrong by more than the program's known habits of speech.
// If the output cannot be matched to the cases, that is all of them.
func (h *hunt) wrongPlaces(t *trial) (places []int) {
	for i := range t.cases {
		if matched := h.answersEach(t) || len(t.cases) == 1 && t.Verdict == sandbox.Finished; !matched || !h.theory.isRight(h.answerAt(t, i)) {
			places = append(places, i)
		}
	}
	return places
}

func (h *hunt) isSound(t *trial) bool { return t.passed || len(h.wrongPlaces(t)) == 0 }

// try runs the program on an input, unless it has been run on it before. want may be nil.
// It returns nil if ctx ends first. Once a run has hit a limit, later ones get a short fuse,
// or a program that often hangs would use up the hunt in five runs.
func (h *hunt) try(ctx context.Context, cases []judge.Case, want []int) *trial {
	limit := h.Limits.Time
	if h.hasHit(sandbox.TimeLimit) || h.hasHit(sandbox.MemoryLimit) {
		limit = min(limit, h.fuse(cases))
	}
	return h.tryWithin(ctx, cases, want, limit)
}

func (h *hunt) tryOne(ctx context.Context, c judge.Case) *trial {
	return h.try(ctx, []judge.Case{c}, nil)
}

func (h *hunt) tryAlone(ctx context.Context, t *trial, i int) *trial {
	return h.try(ctx, t.cases[i:i+1], t.want[i:i+1])
}

// fuse is how long a healthy run of this program on such an input should take at the most.
func (h *hunt) fuse(cases []judge.Case) time.Duration {
	const margin, perCell = 15 * time.Millisecond, time.Microsecond
	if len(h.startups) == 0 {
		return h.Limits.Time / 4
	}
	usual := slices.Sorted(slices.Values(h.startups))[len(h.startups)/2]
	return 2*usual + margin + min(h.Limits.Time/4, perCell*time.Duration((&trial{cases: cases}).cells()))
}

func (h *hunt) tryWithin(ctx context.Context, cases []judge.Case, want []int, limit time.Duration) *trial {
	input := h.problem.Input(cases)
	hash := inputHash(sha256.Sum256(input))
	if t, ok := h.tried[hash]; ok && (!t.cutShort || t.Time >= limit) {
		t.cases = cases
		return &t
	}
	t := &trial{cases: cases, want: want}
	for _, c := range cases[len(want):] {
		moves, err := h.solver.Moves(ctx, c)
		if !h.ok(err) {
			return nil
		}
		t.want = append(t.want, moves)
	}
	if !h.run(ctx, t, input, limit) {
		return nil
	}
	h.learn(ctx, t)
	h.record(hash, t)
	return t
}

// record saves running an input again. It leaves out the cases, and starts afresh in a long hunt, to bound the memory.
func (h *hunt) record(hash inputHash, t *trial) {
	const most = 20000
	if len(h.tried) == most {
		clear(h.tried)
	}
	bare := *t
	bare.cases, bare.answers = nil, nil
	h.tried[hash] = bare
}

// run fills in how the program does on t, and reports whether it got to the end of that.
func (h *hunt) run(ctx context.Context, t *trial, input []byte, limit time.Duration) bool {
	if h.Progress != nil {
		h.Progress(h.elapsed(), h.report.Passed, len(h.smallest))
	}
	limits := h.Limits
	limits.Time = limit
	result, err := h.program.Run(ctx, input, limits)
	if !h.ok(err) {
		return false
	}
	h.report.Runs++
	const keptOutput, keptStartups = 4 << 10, 15
	t.cutShort = result.Verdict == sandbox.TimeLimit && limit < h.Limits.Time
	t.passed = result.Verdict == sandbox.Finished &&
		slices.EqualFunc(bytes.Fields(result.Stdout), bytes.Fields(h.problem.Output(t.want)), bytes.Equal)
	result.Stdout = bytes.TrimSpace(result.Stdout)
	result.Stdout = bytes.Clone(result.Stdout[:min(len(result.Stdout), keptOutput)])
	if t.passed {
		result.Stderr = nil
	}
	t.Result, t.words = result, strings.Fields(string(result.Stdout))
	if len(h.startups) < keptStartups && (result.Verdict == sandbox.Finished || result.Verdict == sandbox.Crash) {
		h.startups = append(h.startups, result.Time)
	}
	return true
}

// learn files a new trial's answers as evidence, and the trial itself if it failed.
func (h *hunt) learn(ctx context.Context, t *trial) {
	alone := len(t.cases) == 1
	if h.answersEach(t) || alone && t.Verdict == sandbox.Finished {
		for i, c := range t.cases {
			// A wrong answer among other cases may be their doing.
			if a := h.answerAt(t, i); alone || h.theory.isRight(a) {
				h.theory.note(a)
				if len(c.Cells) > 1 && len(c.Cells) <= smallCells {
					h.remember(a)
				}
			}
		}
	}
	if t.failed() && (alone || isLimit(t.Verdict)) {
		h.keep(ctx, t)
	}
}

func isLimit(v sandbox.Verdict) bool { return v == sandbox.TimeLimit || v == sandbox.MemoryLimit }

func (h *hunt) hasHit(limit sandbox.Verdict) bool { return h.smallest[kind{verdict: limit}] != nil }

// headedFor guesses which limit a run that was cut short would have hit, from how fast its memory grew.
func (h *hunt) headedFor(t *trial) sandbox.Verdict {
	if t.cutShort && float64(t.Memory)*float64(h.Limits.Time) > 2*float64(h.Limits.Memory)*float64(t.Time) {
		return sandbox.MemoryLimit
	}
	return t.Verdict
}

// rerunIfNew gives a run that was cut short its full time, if it may show a fault that is not
// known yet, or known only from an input of several cases.
func (h *hunt) rerunIfNew(ctx context.Context, t *trial) *trial {
	known := h.smallest[kind{verdict: h.headedFor(t)}]
	if known != nil && (len(known.cases) == 1 || len(t.cases) > 1) || !h.affords(h.spent.rerun, rerunShare) {
		return t
	}
	began := time.Now()
	defer func() { h.spent.rerun += time.Since(began) }()
	return h.tryWithin(ctx, t.cases, t.want, h.Limits.Time)
}
