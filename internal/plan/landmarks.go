package plan

import (
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
)

// MakeLandmarks makes some for the problem's map. It returns nil if the meter stops it.
func (s *Solver) MakeLandmarks(count int) *heuristic.Landmarks {
	if s.plain.FillsTables(s.p) {
		return heuristic.NewLandmarks(s.p, &s.search, &s.plain, count)
	}
	return heuristic.NewLandmarks(s.p, &s.search, nil, count)
}

// aimLandmarks gives up, unless they show that there is no route.
func (s *Solver) aimLandmarks() model.Outcome {
	s.guided = false
	if !s.Guide.IsReady() || s.labelled.IsQuickerUnguided() && s.labelled.Supports(s.p, s.fitMetric()) {
		return model.GaveUp
	}
	s.fitMetric()
	s.distance.Aim(s.p, s.p.Start.At, s.p.Goals)
	gain := 1.0
	if s.labelled.Style != nil {
		gain = s.FloodLandmarkGain
	}
	guided, noRoute := s.Guide.Aim(s.p, &s.distance, gain)
	if noRoute {
		return model.NoRoute
	}
	s.guided = guided
	return model.GaveUp
}
