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
	// crowd, unless 0, is the number of labels a cell at which the pass gives up.
	crowd int
	// ladderRungs, unless 0, has ladders stand in for the lists.
	ladderRungs int
	// wanted is how many ends there are to find, at most.
	wanted int
	// mostNeeded is the most that any terrain needs of each resource.
	mostNeeded model.Levels
	// jumps, if set, takes the place of the rules' own moves.
	jumps *Jumps
}

// Search fills a tree, whose Ends then hold the cheapest goal, or every cell if there are no goals.
func (s *Searcher) Search(p *model.Problem, tree *model.Tree) error {
	s.Problem, s.tree, s.top = p, tree, p.Capacity
	how := pass{diving: true, crowd: 2, wanted: 1}
	var springs [model.MaxResources]bool
	for r := range p.Rules.Resources {
		if !p.Rules.Regains(r) {
			s.top[r] = p.Start.Left[r]
		}
		how.plenty[r] = math.MaxInt32
		for t := range p.Rules.Terrains {
			terrain := &p.Rules.Terrains[t]
			how.mostNeeded[r] = max(how.mostNeeded[r], terrain.Need[r])
			springs[r] = springs[r] || 0 < terrain.Gain[r] && terrain.Gain[r] < s.top[r]
		}
	}
	if len(p.Goals) > 0 {
		s.bound.aim(p, &s.top)
	} else {
		how.wanted = len(p.Cells)
	}
	rungs := 0
	switch resources := len(p.Rules.Resources); {
	case resources == 0:
		return s.run(pass{wanted: how.wanted})
	case resources == 1 && p.Rules.TurnCost == 0 && s.top[0] < mostRungs:
		rungs = int(s.top[0]) + 1
	}
	if !s.Patient {
		if err := s.run(how); !errors.Is(err, errCrowded) {
			return err
		}
	}

	if how.crowd, how.ladderRungs = 0, rungs; rungs > 0 {
		return s.run(how)
	}
	how.diving = false
	for plenty := int64(0); ; plenty = max(2, plenty*4) {
		how.relaxed = false
		for r := range p.Rules.Resources {
			how.plenty[r] = math.MaxInt32
			if plenty == 0 || springs[r] && plenty <= int64(s.top[r]) {
				how.plenty[r], how.relaxed = int32(plenty), true
			}
		}
		if err := s.run(how); err != nil || !how.relaxed || len(tree.Ends) == 0 {
			return err
		}
		if legal, err := s.endsAreLegal(); legal || err != nil {
			return err
		}
		how.wanted = len(tree.Ends)
	}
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
		if !covers(s.left(id), s.Keep[:]) {
			return false, nil
		}
	}
	return true, nil
}
