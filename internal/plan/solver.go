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

	p        *model.Problem
	tree     *model.Tree
	withLegs bool
	answer   model.Answer
	legs     []model.Leg
	// posed says that the problem is one for the sweep, and ends, unless 0, how many cells can be reached at most.
	posed bool
	ends  int32

	sweep             sweep.Sweeper
	jumps             jps.Expander
	flood             flood.Plain
	labelled          flood.Labelled
	search            search.Search
	forward, backward graph.Graph
	metric            graph.Metric
	distance          heuristic.Distance
	lagrangian        heuristic.Lagrangian
	reachability      heuristic.Reachability
}

// NewSolver returns a solver with the default plan.
func NewSolver(p *model.Problem, styles Styles) *Solver {
	s := &Solver{Plan: &Default, p: p}
	s.sweep.Style, s.jumps.Style, s.flood.Style, s.labelled.Style, s.backward.Backward = styles.Sweep, styles.Jumps, styles.Flood, styles.Flood, true
	return s
}

// Forget drops what was learned of the last problem. Until then, problems may differ only in their levels and their most cost.
func (s *Solver) Forget() {
	s.sweep.Forget()
	s.lagrangian.Tables = 0
}

// Solve answers the problem, unless its meter stops it. Without goals, the answer is in the ends of the tree.
func (s *Solver) Solve(tree *model.Tree, withLegs bool) model.Answer {
	// An engine may add fractions in another order than a route does.
	p, summed := s.p, !s.p.Rules.Whole && len(s.p.Goals) > 0
	s.tree, s.withLegs, s.Ran, s.ends, s.answer, s.posed = tree, withLegs || summed, 0, 0, model.Answer{}, s.sweep.Pose(p)
	for i := 0; s.answer.Outcome == model.GaveUp && p.Err == nil; i++ {
		if stage := &stages[i]; s.Skip&stage.Stage == 0 && stage.applies(s) {
			s.Ran |= stage.Stage
			s.answer.Outcome = stage.run(s)
		}
	}
	if s.tree = nil; summed && s.answer.Found() {
		s.answer.Cost = p.CostOf(s.answer.Legs)
	}
	return s.answer
}

func (s *Solver) isForSweep() bool { return s.posed }

func (s *Solver) sweepFits() bool {
	return s.posed && s.Skip&FullSweep == 0 && int64(s.sweep.Planes()) <= s.MostPlanes && s.sweep.Fits(s.SweepBytes)
}

func (s *Solver) sweepIsWide() bool {
	return s.sweepFits() && !s.sweep.HasAnswered() && int64(s.sweep.Planes()) > s.FewPlanes
}

// sweepMayBeSlow holds where the sweep's work grows with the budget. That of A* with tables hardly does, but it cannot tell countless equal routes apart.
func (s *Solver) sweepMayBeSlow() bool {
	return s.sweepFits() && !s.sweep.HasAnswered() && s.sweep.Spends()
}

func (s *Solver) sweepIsNext() bool { return s.sweepFits() && s.Ran&HastySweep == 0 }

func (s *Solver) probe() model.Outcome {
	s.answer = s.sweep.Probe(s.withLegs)
	return s.answer.Outcome
}

func (s *Solver) hastySweep() model.Outcome {
	bytes := max(s.HastyBytes*int64(len(s.p.Cells)), s.LeastHastyBytes)
	return s.runSweep(sweep.Limits{Bytes: bytes, Work: s.LeastHastyWork, WorkPerCell: s.HastyWork, TrailWords: s.TrailWords})
}

func (s *Solver) fullSweep() model.Outcome {
	if s.Ran&HastySweep != 0 {
		s.search, s.lagrangian, *s.tree = search.Search{}, heuristic.Lagrangian{}, model.Tree{}
		s.p.Held[model.BySearch], s.p.Held[model.ByTables] = 0, 0
	}
	return s.runSweep(sweep.Limits{Bytes: s.SweepBytes, TrailWords: s.TrailWords})
}

func (s *Solver) runSweep(limits sweep.Limits) model.Outcome {
	if s.answer = s.sweep.Solve(s.withLegs, limits); s.answer.Outcome == model.GaveUp {
		s.sweep.Release()
	}
	return s.answer.Outcome
}

func (s *Solver) isForFlood() bool { return !s.sweepIsNext() && s.flood.Supports(s.p) }

func (s *Solver) runFlood() model.Outcome {
	s.flood.Start(s.p, s.tree)
	defer s.flood.Stop()
	s.fitMetric()
	outcome := s.advance(s.flood.Advance, never)
	if s.takeCost(outcome) {
		s.legs = s.flood.Legs(s.legs)
		s.answer.Legs = s.legs
	}
	return outcome
}

func (s *Solver) isForLabelledFlood() bool {
	if s.sweepFits() {
		return false
	}
	s.fitMetric()
	return s.lagrangian.Tables == 0 && s.labelled.Supports(s.p, &s.metric)
}

func (s *Solver) labelledFlood() model.Outcome {
	s.labelled.Start(s.p, s.tree)
	defer s.labelled.Stop()
	most := s.FloodLabels * float64(len(s.p.Cells))
	outcome := s.advance(s.labelled.Advance, func() bool { return s.labelled.Labels() > most })
	if s.takeCost(outcome) {
		s.legs = s.labelled.Legs(s.legs)
		s.answer.Legs = s.legs
	}
	return outcome
}

func (s *Solver) isForJumpPoints() bool { return s.jumps.Supports(s.p) }

func (s *Solver) jumpPoints() model.Outcome {
	if !s.jumps.Begin(s.p, &s.search) {
		return model.GaveUp
	}
	pass := s.exactPass()
	pass.Expander = &s.jumps
	return s.aStar(pass, never)
}

func never() bool { return false }

// advance runs an engine in slices, until it has an outcome or has had enough.
func (s *Solver) advance(engine func(work int64) model.Outcome, enough func() bool) model.Outcome {
	defer s.reachability.Reset()
	mayBeLocked := s.p.Features().Within(heuristic.ReachabilityFeatures)
	for {
		switch outcome := engine(s.Slice); {
		case outcome != model.GaveUp || s.p.Err != nil || enough():
			return outcome
		case mayBeLocked && s.reachability.RulesOut(s.p, &s.backward, &s.metric, s.Slice/s.BackwardShare):
			return model.NoRoute
		}
	}
}

// takeCost puts the cost of a route that has been found in the answer, and reports whether its legs are wanted too.
func (s *Solver) takeCost(outcome model.Outcome) bool {
	if outcome != model.Solved || len(s.p.Goals) == 0 {
		return false
	}
	s.answer.Cost = s.tree.Ends.At(0).Cost
	return s.withLegs
}
