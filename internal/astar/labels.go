package astar

import "github.com/overland/overland/internal/model"

// labels keeps, for each cell, the list of its labels that none dominates, newest first.
// A label is a node of the tree, chained by its Link.
type labels struct {
	// heads is never cleared: an entry counts only if it names a live label of its own cell.
	heads     []int32
	levels    [][]int32
	resources int
	// touched counts the cells that have a label.
	touched int
}

// dominated, as a Link, marks a label that has left its list.
const dominated = -2

// rounding is the share of a fractional cost that two sums of the same terms may differ by.
const rounding = 1e-14

func (l *labels) resetLabels(cells, resources int) {
	if len(l.heads) < cells {
		l.heads = make([]int32, cells)
	}
	l.resources, l.touched = resources, 0
}

// left returns a label's levels.
func (l *labels) left(id int32) []int32 {
	if l.resources == 0 {
		return nil
	}
	from := int(uint32(id)%model.ChunkNodes) * l.resources
	return l.levels[uint32(id)/model.ChunkNodes][from : from+l.resources]
}

// store keeps the levels of a new label.
func (l *labels) store(id int32, left []int32) {
	if l.resources > 0 && int(uint32(id)/model.ChunkNodes) == len(l.levels) {
		l.levels = append(l.levels, make([]int32, model.ChunkNodes*l.resources))
	}
	for r, stored := 0, l.left(id); r < len(stored); r++ {
		stored[r] = left[r]
	}
}

func (s *Searcher) first(cell int) int32 {
	if id := s.heads[cell]; uint32(id) < uint32(s.tree.Len()) && int(s.tree.At(id).Cell) == cell {
		return id
	}
	return model.None
}

func (s *Searcher) heading(label *model.Node) model.Heading {
	if label.Parent == model.None {
		return s.Start.Heading
	}
	return s.Rules.Actions[label.Action()].Heading
}

// compete holds an arrival against the labels of its cell. Either one of them beats it,
// or those that it beats are struck out and the first of the rest is returned.
func (s *Searcher) compete(cell int, cost float64, heading model.Heading, left []int32) (first int32, beaten bool) {
	allowed := cost
	if !s.Whole {
		allowed *= 1 + rounding
	}
	if s.rungs > 0 {
		return model.None, s.rung(cell, left[0]) <= allowed
	}
	id := s.first(cell)
	if id == model.None {
		s.touched++
		return id, false
	}
	link := &s.heads[cell]
	for id != model.None {
		rival := s.tree.At(id)
		rivalCost, ownCost := rival.Cost, cost
		if s.Rules.TurnCost > 0 {
			turn := s.Rules.Turn(s.heading(rival), heading)
			rivalCost, ownCost = model.Sum(rivalCost, turn), model.Sum(ownCost, turn)
		}
		next, rivalLeft := rival.Link, s.left(id)
		switch {
		case rivalCost <= allowed && model.Covers(rivalLeft, left):
			return model.None, true
		case ownCost <= rival.Cost && model.Covers(left, rivalLeft) && id != model.Root:
			*link, rival.Link = next, dominated
		default:
			link = &rival.Link
		}
		id = next
	}
	return s.heads[cell], false
}

// retire keeps a cell's list short. If the bound depends on the cell alone, no arrival still to come there is cheaper
// than the label being expanded. So a cheaper label with no more left can beat nothing that this one does not.
func (s *Searcher) retire(id int32, label *model.Node) {
	left := s.left(id)
	for link := &s.heads[label.Cell]; *link != model.None; {
		if older := s.tree.At(*link); older.Cost < label.Cost && model.Covers(left, s.left(*link)) {
			*link = older.Link
		} else {
			link = &older.Link
		}
	}
}
