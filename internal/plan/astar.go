package plan

import (
	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

func (s *Solver) fitMetric() *graph.Metric {
	if s.metric.Fit(s.p, &graph.Terms{Top: s.p.Top(), Reversed: len(s.p.Origins) > 0}) {
		s.distance.Fit(s.p.Rules, &s.metric)
	}
	if !model.Covers(s.lagrangian.Top[:], s.metric.Top[:]) {
		s.lagrangian.Tables = 0
	}
	return &s.metric
}

// exactPass has the best heuristic that there is so far.
func (s *Solver) exactPass() search.Pass {
	pass := search.Pass{Heuristic: &s.distance, Metric: s.fitMetric(), Ends: s.ends, Dive: !s.p.Explores()}
	s.distance.Aim(s.p, s.p.Start.At, s.p.Goals)
	switch {
	case s.hasStops():
		pass.Heuristic = &s.tour
		if !s.tour.Filled {
			s.tour.Begin(s.p, &s.distance)
		}
	case s.chargers.Filled:
		pass.Heuristic = &s.chargers
		s.chargers.Aim()
	case s.lagrangian.Tables > 0:
		pass.Heuristic = &s.lagrangian
	case s.guided:
		// With no grain, labels that nearly tie share a bucket, and a dive would correct them again and again.
		pass.Heuristic, pass.Dive = &s.Guide.LandmarkBound, s.metric.Grain > 0
	}
	pass.Dive = pass.Dive && !s.metric.Free // a dive along free moves would wander
	pass.Ordered = s.p.Rules.Features&(model.Turns|model.Steering|model.Once) == 0 && (len(s.p.Goals) == 0 || s.distance.Savings == graph.Prices{} && !s.lagrangian.HasPrices())
	for r := range s.p.Rules.Resources {
		pass.Plenty[r] = search.Exact
	}
	return pass
}

func (s *Solver) hasStops() bool { return s.p.All() != 0 }

func (s *Solver) aStar(pass search.Pass, slice int64, enough func() bool) model.Outcome {
	if s.p.Rules.Features&model.Once != 0 {
		return s.forgetfulPasses(pass, slice, enough)
	}
	return s.onePass(pass, slice, enough)
}

func (s *Solver) onePass(pass search.Pass, slice int64, enough func() bool) model.Outcome {
	g := &s.forward
	if len(s.p.Origins) > 0 {
		g = &s.backward
	}
	s.search.Start(s.p, g, s.tree, pass)
	return s.run(&s.search, slice, func() bool {
		// With tables, diving is what finds the route among the many that tie.
		s.search.Dive = s.search.Dive && (s.lagrangian.Tables > 0 || s.tour.Filled || s.chargers.Filled || s.search.Crowd() < s.DiveCrowd)
		return enough()
	})
}

func (s *Solver) aStarFor(work int64) model.Outcome {
	until := s.p.Work + work
	return s.aStar(s.exactPass(), min(max(work, 1), s.Slice), func() bool { return s.p.Work >= until || s.search.Labels() > 4*s.manyLabels() })
}

func (s *Solver) briefAStar() model.Outcome { return s.aStarFor(s.sweep.Effort() / s.BriefShare) }

func (s *Solver) fullAStar() model.Outcome { return s.aStar(s.exactPass(), s.Slice, never) }

func (s *Solver) manyLabels() float64 { return s.ManyLabels + float64(len(s.p.Cells)/32) }

func (s *Solver) mayFillTables() bool {
	return !s.sweepIsNext() && !s.chargers.Filled && s.Skip&Lagrangian == 0 && heuristic.Supports(s.p) && (s.lagrangian.Top != s.fitMetric().Top || s.lagrangian.Tables == 0)
}

func (s *Solver) mayNotNeedTables() bool {
	return s.Ran&(HastySweep|LabelledFlood) == 0 && s.mayFillTables() || s.mayFillTour()
}

// shortAStar goes on until tables would pay. With those of a larger budget, that is once it has taken as long as the search that made them.
func (s *Solver) shortAStar() model.Outcome {
	until := s.p.Work + s.tablesWork
	return s.aStar(s.exactPass(), s.Slice, func() bool {
		if s.hasStops() {
			return s.search.Labels() > s.TablesWorth*s.tour.Effort()
		}
		labels, crowd := s.search.Labels(), s.search.Crowd()
		return labels*crowd*crowd > s.TablesWorth*float64(len(s.p.Cells)) && s.p.Work > until || labels > s.manyLabels()
	})
}

// fillTables looks for the best Lagrangian bound. A* gets a trial after each table that is no worse than the other.
func (s *Solver) fillTables() (outcome model.Outcome) {
	l, before := &s.lagrangian, s.p.Work
	s.distance.Aim(s.p, s.p.Start.At, s.p.Goals)
	l.Begin(s.p, &s.metric, &s.distance)
	for outcome == model.GaveUp && l.Tables < s.MostTables && l.Tighten(&s.search, &s.backward) {
		if l.Improved() && s.TrialShare > 0 {
			outcome = s.aStarFor(int64(s.TrialShare * float64(s.p.Work-before)))
		}
	}
	return outcome
}

func (s *Solver) hasFewChargers() bool {
	return s.Ran&Lagrangian != 0 && !s.posed && s.chargers.Find(s.p, s.MostChargers, s.TableBytes)
}

func (s *Solver) fillChargers() model.Outcome {
	s.chargers.Fill(&s.search, &s.backward)
	return model.GaveUp
}

func (s *Solver) mayFillTour() bool {
	return s.hasStops() && s.Skip&TourTables == 0 && heuristic.FitsTour(s.p, s.TableBytes)
}

func (s *Solver) fillTour() model.Outcome {
	s.fitMetric()
	s.tour.Begin(s.p, &s.distance)
	s.tour.Fill(&s.search, &s.backward, &s.metric)
	return model.GaveUp
}

func (s *Solver) hasFallback() bool { return !s.sweepIsNext() && (s.sweepFits() || s.mayRelax()) }

// boundedAStar leaves the problem to the sweep if it needs a label for every other cell, and otherwise to relaxed passes if cells are crowded.
func (s *Solver) boundedAStar() model.Outcome {
	return s.aStar(s.exactPass(), s.Slice, func() bool {
		if s.sweepFits() {
			return s.search.Labels() > max(float64(len(s.p.Cells)/2), s.manyLabels())
		}
		return s.search.Crowd() > s.RelaxCrowd && s.search.Labels() > s.RelaxLabels
	})
}
