// Package stress finds the smallest inputs on which a solution to a contest problem fails, and says why.
//
// A hunt runs the program on generated inputs and keeps every failing trial. A theory of the
// program's mistakes, tested by experiment, sorts those trials into kinds. The smallest trial of
// each kind is shrunk, which only adds trials, and the report is the smallest of each kind under
// the theory as it stands at the end.
package stress

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/stress/shortcut"
)

// A Program is the solution under test, such as a [sandbox.Program].
type Program interface {
	Run(ctx context.Context, input []byte, limits sandbox.Limits) (sandbox.Result, error)
}

// Options steer a hunt.
type Options struct {
	Seed uint64
	// Time is for the whole hunt, shrinking included.
	Time time.Duration
	// Limits are for each run.
	Limits sandbox.Limits
	// Progress, if set, is called before each run.
	Progress func(elapsed time.Duration, passed, faults int)
}

// The most of a hunt's time that each dear activity may take, so that none starves the search.
const (
	largeShare    = 0.3 // large inputs
	rerunShare    = 0.2 // running in full what was cut short
	reshrinkShare = 0.2 // trying to better a failure that has been shrunk
)

type hunt struct {
	Options
	problem *judge.Problem
	program Program
	began   time.Time
	abort   context.CancelCauseFunc

	solver    *judge.Solver
	shortcuts *shortcut.Catalogue
	trapper   *gen.Trapper
	rng       *rand.Rand

	tried     map[inputHash]trial
	startups  []time.Duration // of the first runs that ended by themselves
	answers   []*answer       // the evidence: small cases, each run alone or answered right
	answered  int             // how many there have been, with those forgotten
	judged    int             // generated cases
	failures  []*trial
	smallest  map[kind]*trial
	restarts  map[kind]uint // the failures that could have been shrunk afresh
	rechecked map[kind]bool
	theory    theory
	report    Report

	spent struct{ large, rerun, reshrink time.Duration }
}

// Hunt tests a program until the time is up. It fails if the program cannot be started, if there was
// too little time to learn anything, or if ctx ends. Beside an error, the report has what was found by then.
func Hunt(ctx context.Context, p *judge.Problem, program Program, options Options) (Report, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	h := &hunt{
		Options: options, problem: p, program: program, began: time.Now(), abort: abort,
		solver: judge.NewSolver(p.Rules()), shortcuts: shortcut.For(p), trapper: gen.NewTrapper(p, options.Seed),
		rng:   rand.New(rand.NewPCG(options.Seed, options.Seed)),
		tried: map[inputHash]trial{}, smallest: map[kind]*trial{}, restarts: map[kind]uint{}, rechecked: map[kind]bool{},
	}
	const leftForReport = 0.02
	searching, stop := context.WithTimeout(ctx, options.Time-share(options.Time, leftForReport))
	defer stop()
	h.search(searching)
	h.conclude(context.WithoutCancel(ctx))
	switch {
	case ctx.Err() != nil:
		return h.report, context.Cause(ctx)
	case h.report.Passed == 0 && len(h.report.Failures) == 0:
		return Report{}, fmt.Errorf("no run ended within %v; give the hunt more time than one run may take", options.Time)
	}
	return h.report, nil
}

func (h *hunt) search(ctx context.Context) {
	inputs := gen.New(h.problem, h.Seed)
	largeInputs := make(chan gen.Input)
	var making sync.WaitGroup
	defer making.Wait()
	making.Go(func() { h.supplyLarge(ctx, inputs, largeInputs) })

	for reviewAt := 16; ctx.Err() == nil; {
		var failed []*trial
		if in := h.largeIfDue(inputs, largeInputs); in != nil {
			began := time.Now()
			failed = h.test(ctx, in)
			h.spent.large += time.Since(began)
		} else if in, err := inputs.NextSmall(ctx); h.ok(err) {
			failed = h.test(ctx, in)
		}
		if h.answered >= reviewAt { // what could not be decided may be by now
			reviewAt = 2 * h.answered
			h.review(ctx)
		}
		h.investigateAll(ctx)
		for _, t := range failed {
			h.reshrink(ctx, t)
		}
	}
}

// supplyLarge keeps a large input ready, so that the program need not wait while one is made.
func (h *hunt) supplyLarge(ctx context.Context, inputs *gen.Generator, ready chan<- gen.Input) {
	for {
		in, err := inputs.NextLarge(ctx)
		if !h.ok(err) {
			return
		}
		select {
		case ready <- in:
		case <-ctx.Done():
			return
		}
	}
}

func (h *hunt) largeIfDue(inputs *gen.Generator, ready <-chan gen.Input) gen.Input {
	if inputs.LargeIsDue() && h.affords(h.spent.large, largeShare) {
		select {
		case in := <-ready:
			inputs.TakeLargeTurn()
			return in
		default:
		}
	}
	return nil
}

// test runs one generated input, counts the cases that pass, and returns the trials that failed.
func (h *hunt) test(ctx context.Context, in gen.Input) (failed []*trial) {
	cases, moves := in.Cases()
	if len(cases) > 1 && h.failsTogether() { // it would fail again, and hide what else is wrong
		return h.testEach(ctx, in)
	}
	t := h.try(ctx, cases, moves)
	if t != nil && t.cutShort && len(cases) == 1 {
		t = h.rerunIfNew(ctx, t)
	}
	switch {
	case t == nil:
	case len(cases) > 1 && !h.answersEach(t):
		failed = h.testEach(ctx, in)
		if t.cutShort && len(failed) == 0 { // the sum of their times may be too much
			h.rerunIfNew(ctx, t)
		}
		h.keepIfTogether(ctx, t)
	default:
		for i, s := range in {
			h.count(s, t, i)
		}
		if len(cases) > 1 {
			return h.isolate(ctx, t)
		}
		if t.failed() {
			failed = append(failed, t)
		}
	}
	return failed
}

func (h *hunt) testEach(ctx context.Context, in gen.Input) (failed []*trial) {
	began, limit := time.Now(), share(h.Time, 0.05)
	for _, s := range in {
		failed = append(failed, h.test(ctx, gen.Input{s})...)
		if len(failed) > 0 && time.Since(began) > limit {
			break
		}
	}
	return failed
}

// isolate runs by themselves the wrongly answered cases of t that the theory does not explain.
func (h *hunt) isolate(ctx context.Context, t *trial) (failed []*trial) {
	const most = 3
	for _, i := range h.wrongPlaces(t) {
		k := h.kindOfAnswer(ctx, h.answerAt(t, i))
		if k == ignored || h.smallest[k] != nil && (k.cause != "" || len(failed) >= most) {
			continue
		}
		alone := h.tryAlone(ctx, t, i)
		if alone == nil || h.isSound(alone) {
			h.keepIfTogether(ctx, t)
			break
		}
		if alone.failed() {
			failed = append(failed, alone)
			h.investigateAll(ctx) // which may explain the rest
		}
	}
	return failed
}

// count notes how case i of a generated input went.
func (h *hunt) count(s gen.Sample, t *trial, i int) {
	passed := h.answersEach(t) && t.words[i] == h.problem.Answer(s.Moves)
	if t.cutShort {
		h.report.CutShort++
		return
	}
	if h.judged++; passed {
		h.report.pass(s)
	}
	if s.Planned && s.Moves != judge.None && (t.Verdict == sandbox.Finished || t.Verdict == sandbox.Crash) {
		h.theory.shapes.add(s.Case, passed || h.answersEach(t) && h.theory.isRight(h.answerAt(t, i)))
	}
}

func (h *hunt) elapsed() time.Duration { return time.Since(h.began) }

// affords reports whether an activity is within its share, of which it may take a little ahead.
func (h *hunt) affords(spent time.Duration, fraction float64) bool {
	return spent <= share(h.elapsed()+h.Time/5, fraction)
}

func share(d time.Duration, fraction float64) time.Duration {
	return time.Duration(float64(d) * fraction)
}

// ok reports whether err is nil. Any error but the end of some allotted time ends the hunt.
func (h *hunt) ok(err error) bool {
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		h.abort(err)
	}
	return err == nil
}
