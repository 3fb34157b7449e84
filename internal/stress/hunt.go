// Package stress finds the smallest inputs on which a solution to a contest problem fails, and says why.
//
// A hunt runs the program on generated inputs and keeps the trials that fail. A theory of the
// program's mistakes, tested by experiment, sorts those trials into kinds. The smallest trial of
// each kind is shrunk, which only adds trials, and the report is the smallest of each kind under
// the theory as it stands at the end.
package stress

import (
	"context"
	"errors"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/sandbox"
)

// A Program is the solution under test, such as a [sandbox.Program].
type Program interface {
	Run(ctx context.Context, input []byte, limits sandbox.Limits) (sandbox.Result, error)
}

// Options steer a hunt.
type Options struct {
	Seed uint64
	// Time is for the whole hunt, shrinking included. A run that has begun gets all of its own
	// limit, and one that uses it up is not counted.
	Time time.Duration
	// Count, unless it is 0, ends the hunt after so many generated inputs.
	Count int
	// Limits are for each run.
	Limits sandbox.Limits
	// Progress, if set, is called before each run.
	Progress func(elapsed time.Duration, passed, faults int)
}

type hunt struct {
	Options
	problem *judge.Problem
	program Program
	solver  *judge.Solver
	trapper gen.Trapper
	report  Report

	// whole outlasts the hunt's time, and ends at an interrupt or an error.
	whole context.Context
	abort context.CancelCauseFunc
	clock clock

	tried    map[inputHash]trial
	startups []time.Duration // of the first runs that ended by themselves
	hitLimit bool
	failures []*trial
	smallest map[kind]*trial
	symptoms symptoms

	catalogue []*mistake.Mistake
	evidence  []answer
	theory    *mistake.Theory
	support   map[*mistake.Mistake]support
	reviewAt  int // a length of evidence
}

// Hunt tests a program until the time is up. It fails if the program cannot be started, or if ctx ends.
// Beside an error, the report has what was found by then.
func Hunt(ctx context.Context, p *judge.Problem, program Program, options Options) (Report, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	h := &hunt{
		Options: options, problem: p, program: program, whole: ctx, abort: abort,
		solver: judge.NewSolver(p), trapper: gen.NewTrapper(p, options.Seed),
		report: Report{Seed: options.Seed, Failures: []Failure{}, coverage: gen.Coverage{}},
		tried:  map[inputHash]trial{}, smallest: map[kind]*trial{},
		catalogue: mistake.All(p), theory: mistake.NewTheory(p), support: map[*mistake.Mistake]support{},
	}
	searching, stop := h.clock.start(ctx, options.Time)
	defer stop()
	h.search(searching)
	h.conclude(context.WithoutCancel(ctx))
	return h.report, context.Cause(ctx)
}

func (h *hunt) search(ctx context.Context) {
	// Small inputs come first, and failures wait for a few more of them, which may be smaller or explain them.
	const warmUp, warmUpShare, largeShare, largeFrom = 16, 0.3, 0.3, 0.7
	inputs := gen.New(h.problem, h.Seed)
	var spentOnLarge time.Duration
	for n := 1; ctx.Err() == nil && (h.Count == 0 || n <= h.Count); n++ {
		began := h.clock.elapsed()
		isLate := began > share(h.Time, largeFrom) && spentOnLarge == 0 && len(h.smallest) == 0 // for a program that is slow to start
		large := (inputs.LargeIsDue() || isLate) && (h.Count > 0 || spentOnLarge <= share(began, largeShare))
		if in, err := inputs.Next(ctx, large); h.ok(ctx, err) {
			h.test(ctx, in)
		}
		if large {
			spentOnLarge += h.clock.elapsed() - began
		}
		if n == h.Count {
			h.reviewAt = 0
		}
		if n >= warmUp || n == h.Count || began > share(h.Time, warmUpShare) {
			h.investigate(ctx)
		}
	}
}

// test runs one generated input, and counts the cases that pass.
func (h *hunt) test(ctx context.Context, in gen.Input) {
	if len(in) > 1 && (h.hitLimit || h.failsTogether()) { // it would fail again, and hide what else is wrong
		for i := range in {
			h.test(ctx, in[i:i+1])
		}
		return
	}
	cases, costs := in.Cases()
	t := h.try(ctx, cases, costs)
	if t == nil {
		return
	}
	if len(in) > 1 && !t.passed {
		h.isolate(ctx, t)
	}
	for i, s := range in {
		if t.cutShort {
			h.report.CutShort++
		} else if h.isRight(t, i) {
			h.report.pass(s)
		}
	}
}

// isolate runs by themselves the cases of t that were not answered right. If they all pass, t is a failure of its own.
func (h *hunt) isolate(ctx context.Context, t *trial) {
	for i := range t.cases {
		if h.isRight(t, i) {
			continue
		}
		if alone := h.try(ctx, t.cases[i:i+1], t.want[i:i+1]); alone == nil || !alone.passed {
			return
		}
	}
	if t.failed() {
		t.together = true
		h.keep(t)
	}
}

// ok reports whether err is nil. Any error but the end of ctx ends the hunt.
func (h *hunt) ok(ctx context.Context, err error) bool {
	if err != nil && !errors.Is(err, ctx.Err()) {
		h.abort(err)
	}
	return err == nil
}

func share(d time.Duration, fraction float64) time.Duration {
	return time.Duration(float64(d) * fraction)
}
