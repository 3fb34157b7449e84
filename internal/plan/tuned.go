package plan

import (
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
	"github.com/overland/overland/internal/sweep"
)

func (s *Solver) suitsSweep() bool { return s.posed }

func (s *Solver) sweepFits() bool {
	return s.posed && s.Skip&FullSweep == 0 && int64(s.sweep.Planes()) <= s.MostPlanes && s.sweep.Fits(s.SweepBytes)
}

func (s *Solver) sweepIsWide() bool {
	return s.sweepFits() && !s.sweep.HasAnswered() && int64(s.sweep.Planes()) > s.FewPlanes
}

// sweepMayBeSlow holds where the sweep's work grows with the budget. That of A* with tables hardly does, but it cannot tell countless equal routes apart.
func (s *Solver) sweepMayBeSlow() bool {
	return s.sweepFits() && !s.sweep.HasAnswered() && s.sweep.Spends() && !s.sweepWasSlow()
}

func (s *Solver) sweepIsNext() bool { return s.sweepFits() && !s.sweepWasSlow() }

// sweepWasSlow reports whether a hasty sweep has given up on the problem, with not many times the budget.
func (s *Solver) sweepWasSlow() bool {
	return s.slowPlanes > 0 && s.SlowAgain*s.sweep.Planes() > s.slowPlanes && !s.sweep.HasAnswered()
}

func (s *Solver) probe() model.Outcome {
	s.answer = s.sweep.Probe(s.withLegs)
	return s.answer.Outcome
}

func (s *Solver) hastySweep() model.Outcome {
	bytes := max(s.HastyBytes*int64(len(s.p.Cells)), s.LeastHastyBytes)
	outcome := s.runSweep(sweep.Limits{Bytes: bytes, Work: s.LeastHastyWork, WorkPerCell: s.HastyWork, TrailWords: s.TrailWords})
	if outcome == model.GaveUp {
		s.slowPlanes = s.sweep.Planes()
	}
	return outcome
}

func (s *Solver) fullSweep() model.Outcome {
	if s.sweepWasSlow() {
		s.search, s.lagrangian, *s.tree = search.Search{}, heuristic.Lagrangian{}, model.Tree{}
		s.p.Held[model.BySearch], s.p.Held[model.ByTables] = 0, 0
	}
	return s.runSweep(sweep.Limits{Bytes: s.SweepBytes, TrailWords: s.TrailWords})
}

func (s *Solver) runSweep(limits sweep.Limits) model.Outcome {
	s.answer = s.sweep.Solve(s.withLegs, limits)
	if s.answer.Outcome == model.GaveUp {
		s.sweep.Release()
	}
	return s.answer.Outcome
}

func (s *Solver) suitsJumpPoints() bool { return s.jumps.Supports(s.p) }

func (s *Solver) jumpPoints() model.Outcome {
	if !s.jumps.Begin(s.p, &s.search, s.tree, s.Guide.IsReady()) {
		return model.GaveUp
	}
	pass := s.exactPass()
	pass.Expander = &s.jumps
	s.search.Start(s.p, &s.forward, s.tree, pass)
	return s.run(&s.jumps, s.Slice, never)
}

func (s *Solver) suitsPlainFlood() bool { return !s.sweepFits() && !s.guided && s.plain.Supports(s.p) }

func (s *Solver) plainFlood() model.Outcome {
	s.plain.Start(s.p, s.tree)
	defer s.plain.Stop()
	return s.run(&s.plain, s.Slice, never)
}

func (s *Solver) suitsLabelledFlood() bool {
	return !s.posed && s.labelled.Supports(s.p, s.fitMetric()) && s.lagrangian.Tables == 0 && !s.chargers.Filled
}

func (s *Solver) labelledFlood() model.Outcome {
	f, hasFallback := &s.labelled, s.mayFillTables() || s.mayRelax()
	f.Guide(nil)
	if s.guided {
		f.Guide(&s.Guide.LandmarkBound)
	}
	f.Start(s.p, s.tree)
	outcome := s.run(f, s.Slice, func() bool {
		f.BoundSpending(int(s.FloodSpendingShare * float64(s.Slice)))
		return hasFallback && (f.Crowd() > s.FloodCrowd || s.p.Held[model.ByFlood] > s.FloodBytes)
	})
	f.Stop(outcome == model.GaveUp && f.Labels() > s.ManyLabels)
	return outcome
}

func (s *Solver) suitsByAmount() bool {
	return s.Ran&BoundedAStar != 0 && s.amounts.Supports(s.p, s.TableBytes)
}

func (s *Solver) byAmount() model.Outcome {
	return s.amounts.Solve(s.p, s.tree)
}
