package astar

import (
	"errors"
	"math"

	"github.com/overland/overland/internal/model"
)

// A pass says how one run of the search treats the levels.
//
// A large budget, or a spring that can be drawn on for ever, gives each cell a crowd of labels that
// differ in amounts that do not matter. So a relaxed pass takes a level that once reaches plenty as
// full for good. That only helps the mover: if it finds no route there is none, and if its route
// turns out to be legal, that is a cheapest.
type pass struct {
	plenty  model.Levels
	relaxed bool
	// A diving pass follows ties newest first, which is quickest while there is budget to spare.
	// The others take the label with most left first, which makes the fewest labels.
	diving bool
	// crowd, unless 0, is the number of labels a cell at which the pass gives up, once it has leastCrowd in all.
	crowd, leastCrowd int
	// Unless these are 0, it is outgrown at so many labels, or at so much work since workBefore.
	mostLabels int
	mostWork   float64
	workBefore int64
	// ladderRungs, unless 0, has ladders stand in for the lists.
	ladderRungs int
	// wanted is how many ends there are to find, at most.
	wanted int
	// jumps, if set, takes the place of the rules' own moves.
	jumps *Jumps
}

func (s *Searcher) exactPass() pass {
	exact := pass{diving: true, wanted: len(s.Cells)}
	if len(s.Goals) > 0 {
		exact.wanted = 1
	}
	for r := range s.Rules.Resources {
		exact.plenty[r] = math.MaxInt32
	}
	return exact
}

// runPasses starts with the pass that suits a search with few labels a cell, and goes on to others as they crowd.
func (s *Searcher) runPasses(exact pass) error {
	resources, rungs := len(s.Rules.Resources), 0
	if resources == 0 {
		return s.run(exact)
	}
	// Without a goal, retiring keeps the lists shorter than a long ladder.
	if resources == 1 && s.Rules.TurnCost == 0 && s.top[0] < mostRungs && (len(s.Goals) > 0 || s.top[0] < fewRungs) {
		rungs = int(s.top[0]) + 1
	}
	// With a survey, diving is what finds the route among the many that tie.
	if exact.crowd = 2; s.survey.taken() {
		exact.crowd, exact.leastCrowd = 8, len(s.Cells)/4
	}
	if !s.Patient {
		if err := s.run(exact); !errors.Is(err, errCrowded) {
			return err
		}
	}
	if rungs == 0 || rungs > fewRungs {
		if done, err := s.relax(&exact); done || err != nil {
			return err
		}
		// Ladders wait until the lists take a fair part of the memory that they would.
		if exact.diving, exact.crowd = s.survey.taken(), 0; rungs > 0 {
			exact.crowd = 2 + rungs/fewRungs
		}
		if err := s.run(exact); !errors.Is(err, errCrowded) {
			return err
		}
	}
	exact.diving, exact.crowd, exact.ladderRungs = rungs <= fewRungs || s.survey.taken(), 0, rungs
	return s.run(exact)
}

// readResources works out what can be held and needed of each resource, and which can be won a little at a time.
func (s *Searcher) readResources() {
	s.top, s.mostNeeded, s.springs = s.Capacity, model.Levels{}, [model.MaxResources]bool{}
	for r := range s.Rules.Resources {
		if !s.Rules.Regains(r) {
			s.top[r] = s.Start.Left[r]
		}
		for t := range s.Rules.Terrains {
			terrain := &s.Rules.Terrains[t]
			s.mostNeeded[r] = max(s.mostNeeded[r], terrain.Need[r])
			s.springs[r] = s.springs[r] || 0 < terrain.Gain[r] && terrain.Gain[r] < s.top[r]
		}
	}
}

// relax makes relaxed passes: with any level as plenty, then only of what there is much of, and then with ever more of what
// springs give. It reports whether one settled the problem. If not, it has lowered the number of ends for the exact pass to find.
func (s *Searcher) relax(exact *pass) (done bool, err error) {
	all, huge := exact.plenty, exact.plenty
	for r := range s.Rules.Resources {
		if s.springs[r] || !s.survey.isPriced(r) {
			if all[r] = 0; int(s.top[r]) >= s.Width+s.Height {
				huge[r] = 0
			}
		}
	}
	if done, err = s.runRelaxed(exact, all); !done && huge != all {
		done, err = s.runRelaxed(exact, huge)
	}
	for amount := int64(2); !done && amount <= model.MaxAmount; amount *= 4 {
		plenty := exact.plenty
		for r := range s.Rules.Resources {
			if s.springs[r] && amount <= int64(s.top[r]) {
				plenty[r] = int32(amount)
			}
		}
		done, err = s.runRelaxed(exact, plenty)
	}
	return done, err
}

// runRelaxed makes one of those passes, unless it would be the exact one.
func (s *Searcher) runRelaxed(exact *pass, plenty model.Levels) (done bool, err error) {
	if plenty == exact.plenty {
		return false, nil
	}
	how := *exact
	how.plenty, how.relaxed, how.diving, how.crowd = plenty, true, false, 0
	if err := s.run(how); err != nil || len(s.tree.Ends) == 0 {
		return true, err
	}
	if legal, err := s.endsAreLegal(); legal || err != nil {
		return true, err
	}
	exact.wanted = len(s.tree.Ends)
	return false, nil
}

// roundUp fills the levels that were or have become plenty.
func (s *Searcher) roundUp(before, after []int32) {
	for r, level := range after {
		if max(level, before[r]) >= s.plenty[r] {
			after[r] = s.top[r]
		}
	}
}

// endsAreLegal replays a relaxed pass with the true levels, which it writes over the relaxed ones.
// A label that cannot be paid for, and all that follow from it, are left with a level below 0.
func (s *Searcher) endsAreLegal() (bool, error) {
	copy(s.left(model.Root), s.Start.Left[:])
	for id := model.Root + 1; id < s.tree.Len(); id++ {
		if id%chargeEvery == 0 && s.Context.Err() != nil {
			return false, s.Context.Err()
		}
		label, left := s.tree.At(id), s.left(id)
		copy(left, s.left(label.Parent))
		leg := s.tree.Leg(label, s.Rules, s.Width)
		if !s.Rules.Actions[leg.Action].Pay(&s.Rules.Terrains[leg.Terrain], int(leg.Hops), left, &s.top) {
			left[0] = -1
		}
	}
	for _, id := range s.tree.Ends {
		if !model.Covers(s.left(id), s.Keep[:]) {
			return false, nil
		}
	}
	return true, nil
}
