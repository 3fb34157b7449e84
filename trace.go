package overland

import (
	"context"
	"image"

	"github.com/overland/overland/internal/textbook"
)

// A Marking is what a breadth-first search marks as visited.
type Marking int

const (
	// PerState marks a cell together with what is left there, which is right.
	PerState Marking = iota
	// PerCell marks the cell alone, which is the classic mistake.
	PerCell
)

// A Trace is the record of a breadth-first search, to teach from.
type Trace struct {
	// Visits are in the order in which they were queued.
	Visits []Visit
	Found  bool
	Route  Route
}

// A Visit is an arrival at a cell.
type Visit struct {
	At image.Point
	// Left is in the order of the rules' resources.
	Left  []int
	Moves int
	// Parent is the index of the visit that it came from, or -1.
	Parent int
	// Dropped says that PerCell refused the arrival although no earlier one there had as much left.
	Dropped bool
}

// Trace runs the search of [BFS] and records it. Cells are marked as they are queued, and moves and
// their directions are tried in the order of the rules. With [PerCell] the answer may be wrong.
func (f *Finder) Trace(ctx context.Context, q Query, marking Marking) (Trace, error) {
	q.Engine = BFS
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return Trace{}, err
	}
	defer w.release()
	visits, err := textbook.Trace(&w.problem, &w.tree, marking == PerCell)
	if err != nil {
		return Trace{}, err
	}
	trace := Trace{Visits: make([]Visit, len(visits)), Found: w.tree.Ends.Len() > 0}
	for i, v := range visits {
		visit := Visit{At: v.At, Left: make([]int, len(w.resourceNames)), Parent: v.Parent, Dropped: v.Dropped}
		for r := range visit.Left {
			visit.Left[r] = int(v.Left[r])
		}
		if v.Parent >= 0 {
			visit.Moves = trace.Visits[v.Parent].Moves + 1
		}
		trace.Visits[i] = visit
	}
	if trace.Found {
		trace.Route, err = w.route(w.tree.Legs(nil, w.tree.Ends.At(0).Node, w.rules))
		if err != nil {
			return Trace{}, err
		}
	}
	return trace, nil
}
