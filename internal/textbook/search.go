// Package textbook holds the plain searches over full states: cell, course, cells used and what is left.
// They prune nothing and estimate nothing, and are the reference for every other engine.
//
// Each fills a tree, whose Ends then hold the cheapest goal, or every cell if there are no goals.
package textbook

import (
	"cmp"
	"maps"
	"slices"

	"github.com/overland/overland/internal/model"
)

// These are about what a state, an end and an arrival that waits take in tables that have just grown.
const (
	stateBytes   = 160
	endBytes     = 80
	arrivalBytes = 400
)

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
	// ends has the cheapest wanted arrival so far at each cell.
	ends map[int32]model.End
}

func begin(p *model.Problem, tree *model.Tree) (*search, arrival) {
	tree.Reset(p.Shape)
	root := tree.Nodes.Add(model.NewNode(model.None, int32(p.Index(p.Start.At)), 0, p.TerrainAt(p.Start.At)))
	return &search{p, tree, map[int32]model.End{}}, arrival{p.Start, 0, root}
}

// take records a step.
func (s *search) take(from arrival, step model.Step) arrival {
	cost := model.Sum(from.cost, step.Cost)
	node := s.tree.Nodes.Add(model.NewNode(from.node, int32(s.Index(step.To.At)), step.Action, step.Terrain))
	return arrival{step.To, cost, node}
}

// arrive notes an arrival if a route may end there, and reports whether it is at a goal.
func (s *search) arrive(a arrival) bool {
	if !s.Wants(&a.State) {
		return false
	}
	cell := int32(s.Index(a.At))
	if old, known := s.ends[cell]; !known || a.cost < old.Cost {
		s.ends[cell] = model.End{Cost: a.cost, Cell: cell, Node: a.node}
	}
	return !s.Explores()
}

// finish puts the ends in the tree, cheapest first.
func (s *search) finish() {
	for _, end := range slices.SortedFunc(maps.Values(s.ends), func(a, b model.End) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Node, b.Node))
	}) {
		s.tree.Ends.Add(end)
	}
}

// charge stops a search that is cancelled or holds too many states.
func (s *search) charge(states, waiting int, sample *arrival) error {
	return s.Charge(1, model.BySearch, int64(states)*int64(stateBytes+len(sample.Used)+len(s.Rules.Resources))+int64(waiting)*arrivalBytes+int64(len(s.ends))*endBytes+s.tree.Bytes())
}
