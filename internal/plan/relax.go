package plan

import (
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// A large budget, or a spring that can be drawn on for ever, gives each cell a crowd of labels that differ in
// amounts that do not matter. So a relaxed pass takes a level that once reaches plenty as full for good. That
// only helps the mover: if it finds no route there is none, and if its route turns out to be legal, that is a cheapest.

func (s *Solver) isSpring(resource int, top *model.Levels) bool {
	isPartial := func(gain int32) bool { return 0 < gain && gain < top[resource] }
	for t := range s.p.Rules.Terrains {
		if isPartial(s.p.Rules.Terrains[t].Gain[resource]) {
			return true
		}
	}
	for m := range s.p.Rules.Moves {
		if isPartial(s.p.Rules.Moves[m].Gain[resource]) {
			return true
		}
	}
	return false
}

// relaxing returns the plenty of a pass that leaves out each resource of which there can be more than some amount, unless it has a price.
func (s *Solver) relaxing(most int) (plenty model.Levels, relaxes bool) {
	top := s.p.Top()
	for r := range s.p.Rules.Resources {
		plenty[r] = search.Exact
		if int(top[r]) > most && (s.isSpring(r, &top) || !s.lagrangian.IsPriced(r)) {
			plenty[r], relaxes = 0, true
		}
	}
	return plenty, relaxes
}

func (s *Solver) mayRelax() bool {
	_, relaxes := s.relaxing(int(s.RelaxCrowd))
	return relaxes && s.Skip&Relaxed == 0 && !s.chargers.Filled && len(s.p.Origins) == 0
}

// relaxedPasses leaves out all large budgets, then only the huge ones, and then takes ever more of what springs give as plenty.
func (s *Solver) relaxedPasses() model.Outcome {
	large, _ := s.relaxing(int(s.RelaxCrowd))
	outcome := s.relaxedPass(large)
	if huge, relaxes := s.relaxing(s.p.Width + s.p.Height); outcome == model.GaveUp && relaxes && huge != large {
		outcome = s.relaxedPass(huge)
	}
	for amount := int64(2); outcome == model.GaveUp && amount <= model.MaxAmount; amount *= 4 {
		plenty, _ := s.relaxing(model.MaxAmount)
		relaxes := false
		for r := range s.p.Rules.Resources {
			if amount <= int64(s.metric.Top[r]) && s.isSpring(r, &s.metric.Top) {
				plenty[r], relaxes = int32(amount), true
			}
		}
		if relaxes {
			outcome = s.relaxedPass(plenty)
		}
	}
	return outcome
}

// relaxedPass gives up if some route that it finds cannot be paid for. Later passes then need find no more ends than it has.
func (s *Solver) relaxedPass(plenty model.Levels) model.Outcome {
	if s.p.Err != nil {
		return model.GaveUp
	}
	pass := s.exactPass()
	pass.Plenty, pass.Dive = plenty, false
	s.withLegs = true
	outcome := s.aStar(pass, s.Slice, never)
	if outcome != model.Solved || s.isAffordable() {
		return outcome
	}
	s.ends = s.tree.Ends.Len()
	return model.GaveUp
}

func (s *Solver) isAffordable() bool {
	if s.p.Explores() {
		return s.p.AffordsEnds(s.tree)
	}
	return s.p.Affords(s.legs)
}

// forgetfulPasses are the ng-route relaxation. A label remembers a pickup only while it stays near, so labels that took different
// ones long ago compete again. If the route found goes back for a second helping, the next pass remembers twice as far.
func (s *Solver) forgetfulPasses(pass search.Pass, slice int64, enough func() bool) model.Outcome {
	s.withLegs = true
	for ; s.memory < max(s.p.Width, s.p.Height); s.memory *= 2 {
		pass.Memory = s.memory
		outcome := s.onePass(pass, slice, enough)
		if outcome != model.Solved || s.isAffordable() || !s.p.Explores() && !s.p.Retakes(s.legs) {
			return outcome
		}
	}
	pass.Memory = 0
	return s.onePass(pass, slice, enough)
}
