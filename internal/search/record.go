package search

import (
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// record puts settled labels in the tree, notes those that are ends, and returns the ones to expand.
func (s *Search) record(batch []label) []label {
	avoided := func(l label) bool { return s.p.Avoid.Has(int(l.cell)) && (l.node != model.None || s.graph.Backward) }
	avoids := len(s.p.Avoid) > 0 && s.store == &s.costs
	if avoids && !s.graph.Backward {
		batch = slices.DeleteFunc(batch, avoided)
	}
	for rest := batch; len(rest) > 0 && s.tree != nil; {
		first := s.tree.Nodes.Len()
		rest = rest[addNodes(s.tree.Nodes.Extend(len(rest)), first, rest, s.p.Cells):]
	}
	switch goals := s.p.Goals; {
	case s.tree == nil:
		if s.store == &s.pareto {
			s.pareto.enter(batch)
		}
		s.costs.findStart(batch)
	case s.graph.Backward:
		s.keep(batch)
	case len(goals) == 0:
		s.arrive(batch, 0, math.MaxInt32)
	default:
		s.arrive(batch, goals[0], goals[len(goals)-1])
	}
	if avoids && s.graph.Backward {
		batch = slices.DeleteFunc(batch, avoided) // a route may start there, but none lands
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

// keep gives the tree all of each label, for a field.
func (s *Search) keep(batch []label) {
	for i := range batch {
		s.tree.Costs.Add(batch[i].cost)
	}
	for i := 0; i < len(batch) && s.store == &s.pareto; i++ {
		f := &s.pareto
		f.hold(&batch[i])
		if f.coursed {
			s.tree.Courses.Add(f.held.Course)
		}
		for _, level := range f.held.Left[:f.resources] {
			s.tree.Levels.Add(level)
		}
	}
}

// arrive notes the labels that are ends, which lie between two cells, and lowers the limit if no more are wanted.
func (s *Search) arrive(batch []label, lowest, highest int32) {
	for i := range batch {
		switch l := &batch[i]; {
		case uint32(l.cell-lowest) > uint32(highest-lowest) || l.cost > s.limit || !s.store.mayEnd(l):
		case s.p.Anywhere || s.p.Goals.Has(int(l.cell)):
			s.tree.Ends.Reset()
			s.tree.Ends.Add(model.End{Cost: l.cost, Cell: l.cell, Node: l.node})
			s.setLimit(s.scale.stillCheaper(l.cost))
		case len(s.p.Goals) == 0 && s.ended.Add(int(l.cell)):
			s.tree.Ends.Add(model.End{Cost: l.cost, Cell: l.cell, Node: l.node})
			if s.tree.Ends.Len() == s.Ends {
				s.setLimit(-1)
			}
		}
	}
}
