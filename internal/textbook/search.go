// Package textbook holds the plain searches over full states: cell, heading and what is left.
// They prune nothing and estimate nothing, and are the reference for every other engine.
//
// Each fills a tree, whose Ends then hold the cheapest goal, or every cell if there are no goals.
package textbook

import (
	"cmp"
	"slices"

	"github.com/overland/overland/internal/model"
)

// stateBytes is about what a state takes in a map that has just grown.
const stateBytes = 160

// An arrival is a state, with the cost and the node of a route to it.
type arrival struct {
	model.State
	cost float64
	node int32
}

// A search does the book-keeping that the three algorithms share.
type search struct {
	*model.Problem
	tree *model.Tree
	// ends gives the place in tree.Ends of each cell.
	ends map[int32]int
}

func begin(p *model.Problem, tree *model.Tree) (*search, arrival) {
	tree.Reset()
	root, _ := tree.Add(model.None, p.Index(p.Start.At), 0, 0, 0)
	return &search{p, tree, map[int32]int{}}, arrival{p.Start, 0, root}
}

// take records a step.
func (s *search) take(from arrival, step model.Step) arrival {
	cost := model.Sum(from.cost, step.Cost)
	node, _ := s.tree.Add(from.node, s.Index(step.To.At), cost, step.Action, step.Terrain)
	return arrival{step.To, cost, node}
}

// arrive notes an arrival if a route may end there, and reports whether it is at a goal.
func (s *search) arrive(a arrival) bool {
	if !s.Wants(&a.State) {
		return false
	}
	cell := s.tree.At(a.node).Cell
	if place, known := s.ends[cell]; !known {
		s.ends[cell] = len(s.tree.Ends)
		s.tree.Ends = append(s.tree.Ends, a.node)
	} else if a.cost < s.tree.At(s.tree.Ends[place]).Cost {
		s.tree.Ends[place] = a.node
	}
	return len(s.Goals) > 0
}

// sortEnds is for a search that does not find cells cheapest first.
func (s *search) sortEnds() {
	slices.SortStableFunc(s.tree.Ends, func(a, b int32) int { return cmp.Compare(s.tree.At(a).Cost, s.tree.At(b).Cost) })
}

// charge stops a search that is cancelled or holds too many states.
func (s *search) charge(states int) error {
	return s.Charge(1, int64(states)*stateBytes+s.tree.Bytes())
}
