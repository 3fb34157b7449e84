package astar

import (
	"cmp"
	"errors"

	"github.com/overland/overland/internal/model"
)

// A Resolve says how far a search goes before it gives up with [model.ErrEffort], apart from the problem's own limit.
type Resolve int

// The resolves.
const (
	// Full takes a survey if the search turns out to be a long job, and never gives up.
	Full Resolve = iota
	// Bounded gives up if even with a survey it needs a label for every other cell.
	Bounded
	// Brief takes no survey, and gives up where its labels would call for one.
	Brief
)

// Search fills a tree, whose Ends then hold the cheapest goal, or every cell if there are no goals.
func (s *Searcher) Search(p *model.Problem, tree *model.Tree, resolve Resolve) error {
	s.Problem, s.tree = p, tree
	s.readResources()
	if len(p.Goals) > 0 {
		s.bound.aim(p, &s.top)
	}
	if len(p.Goals) == 0 || !model.Covers(s.survey.top[:], s.top[:]) {
		s.Forget()
	}
	if resolve != Brief && !s.NoSurvey && s.maySurvey() {
		if settled, err := s.surveyIfLong(); settled || err != nil {
			return err
		}
	}
	exact := s.exactPass()
	exact.mostLabels = [...]int{Full: 0, Bounded: max(len(p.Cells)/2, s.manyLabels()), Brief: s.manyLabels()}[resolve]
	if err := s.runPasses(exact); !errors.Is(err, errOutgrown) {
		return err
	}
	return model.ErrEffort
}

// Release lets go of the memory of the last search, its tree's too, and says how much that was.
func (s *Searcher) Release() (bytes int64) {
	bytes = s.bytes()
	*s.tree, s.labels, s.ladders, s.queue, s.survey = model.Tree{}, labels{}, ladders{}, queue[int32]{}, survey{}
	return bytes
}

// manyLabels is the number past which their memory counts for more than their time.
func (s *Searcher) manyLabels() int { return cmp.Or(s.ManyLabels, 1<<20+len(s.Cells)/32) }

// surveyIfLong searches until a survey would pay, and then takes one.
func (s *Searcher) surveyIfLong() (settled bool, err error) {
	if !s.Eager {
		hasty := s.exactPass()
		hasty.mostLabels, hasty.mostWork, hasty.workBefore = s.manyLabels(), s.surveyWorth(), s.Work
		if err := s.runPasses(hasty); !errors.Is(err, errOutgrown) {
			return true, err
		}
	}
	switch err := s.takeSurvey(); {
	case errors.Is(err, errSettled):
		return true, nil
	case errors.Is(err, errOutgrown):
		s.Release()
		return false, nil
	default:
		return false, err
	}
}

// surveyWorth is the work after which a survey pays. It is less the more amounts a cell may be reached with.
func (s *Searcher) surveyWorth() float64 {
	const movesPerCell, mostAmounts = 256, 64
	amounts := 1.0
	for r := range s.Rules.Resources {
		if s.Rules.Regains(r) {
			amounts *= float64(s.top[r]/4 + 1) // arrivals that have just regained it beat most others
		} else {
			amounts *= float64(s.top[r] + 1)
		}
	}
	if s.Rules.TurnCost > 0 {
		amounts = min(amounts, 4) // a chart knows nothing of turns, so it helps less
	}
	return movesPerCell * float64(len(s.Cells)) / min(amounts, mostAmounts)
}

// outgrown reports whether a pass has reached its limits. Work counts for more when cells are crowded.
func (s *Searcher) outgrown() bool {
	labels := int(s.tree.Len())
	return s.mostLabels > 0 && (labels > s.mostLabels || s.bytes() > model.AttemptBytes) ||
		s.mostWork > 0 && float64(s.Work-s.workBefore)*float64(labels) > s.mostWork*float64(s.touched)
}
