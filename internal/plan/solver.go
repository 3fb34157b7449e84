package plan

import (
	"github.com/overland/overland/internal/flood"
	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/jps"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
	"github.com/overland/overland/internal/sweep"
)

// Styles are what the tuned engines make of a set of rules. Each is nil unless they are of its kind.
type Styles struct {
	Sweep *sweep.Style
	Jumps *jps.Style
	Flood *flood.Style
}

// Recognise returns the styles of some rules.
func Recognise(rules *model.Rules) Styles {
	return Styles{sweep.Recognise(rules), jps.Recognise(rules), flood.Recognise(rules)}
}

// A Solver holds the memory of every engine, for one problem whose query and board may change.
type Solver struct {
	*Plan
	// Ran has the stages that the last problem went through.
	Ran Stage
	// Guide has the landmarks, if there are any.
	Guide heuristic.Guide

	p        *model.Problem
	tree     *model.Tree
	withLegs bool
	answer   model.Answer
	legs     []model.Leg
	// posed says that the problem is one for the sweep, and ends, unless 0, how many cells can be reached at most.
	posed, guided bool
	ends          int32
	// tablesWork is that of the last search to fill Lagrangian tables, and slowPlanes those of a hasty sweep that gave up.
	tablesWork int64
	slowPlanes int
	// memory is how far a pickup is remembered.
	memory int

	sweep             sweep.Sweeper
	amounts           sweep.ByAmount
	jumps             jps.Expander
	plain             flood.Plain
	labelled          flood.Labelled
	search            search.Search
	forward, backward graph.Graph
	metric            graph.Metric
	distance          heuristic.Distance
	lagrangian        heuristic.Lagrangian
	tour              heuristic.Tour
	chargers          heuristic.Chargers
	reachability      heuristic.Reachability
}

// NewSolver returns a solver with the default plan.
func NewSolver(p *model.Problem, styles Styles) *Solver {
	s := &Solver{Plan: &Default, p: p}
	s.sweep.Style, s.jumps.Style, s.plain.Style, s.labelled.Style, s.backward.Backward = styles.Sweep, styles.Jumps, styles.Flood, styles.Flood, true
	s.amounts.Style = styles.Sweep
	return s
}

// Forget drops what was learned of the last problem. Until then, problems may differ only in their levels and their most cost.
func (s *Solver) Forget() {
	s.sweep.Forget()
	s.lagrangian.Tables, s.chargers.Filled, s.tablesWork, s.slowPlanes = 0, false, 0, 0
}

// Solve answers the problem, unless its meter stops it. Without goals, the answer is in the ends of the tree.
func (s *Solver) Solve(tree *model.Tree, withLegs bool) model.Answer {
	p := s.p
	s.tree, s.withLegs, s.Ran, s.ends, s.answer, s.posed = tree, withLegs, 0, 0, model.Answer{}, s.sweep.Pose(p)
	s.memory, s.tour.Filled = s.FirstMemory, false
	before := p.Work
	s.answer.Outcome = s.aimLandmarks()
	for i := 0; s.answer.Outcome == model.GaveUp && p.Err == nil; i++ {
		if stage := &stages[i]; s.Skip&stage.Stage == 0 && stage.applies(s) {
			s.Ran |= stage.Stage
			s.answer.Outcome = stage.run(s)
		}
	}
	if s.Ran&Lagrangian != 0 {
		s.tablesWork = p.Work - before
	}
	s.tree, s.Guide.Unguided = nil, s.Guide.Unguided+p.Work-before
	return s.answer
}

// Sweeps reports whether the problem is one for the sweep, which gives a cost much sooner than a route.
func (s *Solver) Sweeps() bool { return s.sweep.Pose(s.p) }

// Flooded reports whether the plain flood answered the last problem.
func (s *Solver) Flooded() bool { return s.Ran&PlainFlood != 0 }

// An engine has been started on the problem. It leaves the cost in the first end of the tree.
type engine interface {
	// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
	Advance(work int64) model.Outcome
	// Legs fills an empty slice with the route that it has found.
	Legs(legs []model.Leg) []model.Leg
}

func never() bool { return false }

// run advances an engine in slices, until it has an outcome or has had enough.
func (s *Solver) run(e engine, slice int64, enough func() bool) model.Outcome {
	defer s.reachability.Reset()
	mayBeLocked := s.p.Features().Within(heuristic.ReachabilityFeatures)
	outcome := e.Advance(slice)
	for ; outcome == model.GaveUp && s.p.Err == nil && !enough(); outcome = e.Advance(slice) {
		if mayBeLocked && s.reachability.RulesOut(s.p, &s.backward, s.fitMetric(), slice/s.BackwardShare) {
			return model.NoRoute
		}
	}
	if outcome == model.Solved && !s.p.Explores() {
		s.answer.Cost = s.tree.Ends.At(0).Cost
		if s.withLegs {
			s.legs = e.Legs(s.legs[:0])
			s.answer.Legs = s.legs
		}
	}
	return outcome
}
