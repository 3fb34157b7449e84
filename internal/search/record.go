package search

import (
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// record puts settled labels in the tree, notes those that are ends, and returns the ones to expand.
func (s *Search) record(batch []label) []label {
	lowest, highest := int32(0), int32(math.MaxInt32)
	if goals := s.p.Goals; s.tree == nil {
		lowest = int32(s.p.Index(s.p.Start.At))
		highest = lowest
	} else if len(goals) > 0 {
		lowest, highest = goals[0], goals[len(goals)-1]
	}
	if len(s.p.Avoid) > 0 {
		batch = slices.DeleteFunc(batch, func(l label) bool {
			if s.tree == nil && l.cell == lowest {
				s.costs.reachStart(&l)
			}
			return s.p.Avoid.Has(int(l.cell)) && l.node != model.None
		})
	}
	for rest := batch; len(rest) > 0 && s.tree != nil; {
		first := s.tree.Nodes.Len()
		rest = rest[addNodes(s.tree.Nodes.Extend(len(rest)), first, rest, s.p.Cells):]
	}
	for i := range batch {
		if uint32(batch[i].cell-lowest) <= uint32(highest-lowest) {
			s.arrive(&batch[i])
		}
	}
	return batch
}

func addNodes(nodes []model.Node, first int32, labels []label, terrain []uint8) int {
	for i := range labels[:len(nodes)] {
		l := &labels[i]
		nodes[i], l.node = model.NewNode(l.node, l.cell, l.action, terrain[l.cell]), first+int32(i)
	}
	return len(nodes)
}

// arrive notes a label if it is an end, and lowers the limit if no more are wanted.
func (s *Search) arrive(l *label) {
	switch goals, cost := s.p.Goals, l.cost; {
	case s.tree == nil:
		s.costs.reachStart(l)
	case cost > s.limit || !s.store.keepsReserve(l):
	case goals.Has(int(l.cell)):
		s.tree.Ends.Reset()
		s.tree.Ends.Add(model.End{Cost: cost, Cell: l.cell, Node: l.node})
		s.setLimit(s.scale.stillCheaper(cost))
	case len(goals) == 0 && s.ended.Add(int(l.cell)):
		s.tree.Ends.Add(model.End{Cost: cost, Cell: l.cell, Node: l.node})
		if s.tree.Ends.Len() == s.Ends {
			s.setLimit(-1)
		}
	}
}
