package overland

import (
	"context"
	"errors"
	"image"
	"iter"

	"github.com/overland/overland/internal/astar"
	"github.com/overland/overland/internal/model"
)

// A Reach holds the least cost and a cheapest route to every cell that a mover can get to.
// It is safe for concurrent use, and stays as it is when the grid changes.
type Reach struct {
	rules    *model.Rules
	start    model.State
	capacity model.Levels
	// shape is the grid without its cells.
	shape model.Grid
	tree  *model.Tree
	// One of these gives the node of each cell reached, plus one. The map keeps a small reach on a large grid small.
	dense  []int32
	sparse map[int32]int32
}

// Reach finds the least cost from q.From to every cell, in one search. With q.MaxCost its time and memory
// follow the area reached, not the map. There is no goal, so it takes no To, Keep or Closest.
func (f *Finder) Reach(ctx context.Context, q Query) (*Reach, error) {
	if len(q.To) > 0 || len(q.Keep) > 0 || q.Closest {
		return nil, errors.New("reach has no goal, so its query takes no To, Keep or Closest")
	}
	w, err := f.open(ctx, &q)
	if err != nil {
		return nil, err
	}
	defer w.release()
	if err := w.grow(astar.Full); err != nil {
		return nil, err
	}
	p := &w.problem
	reach := &Reach{
		rules: w.rules, start: p.Start, capacity: p.Capacity, shape: model.Grid{Width: p.Width, Height: p.Height},
		tree: w.tree.Detach(),
	}
	if reach.Len() > len(p.Cells)/64 {
		reach.dense = make([]int32, len(p.Cells))
	} else {
		reach.sparse = make(map[int32]int32, reach.Len())
	}
	for i, id := range reach.tree.Ends {
		node := reach.tree.At(id)
		if node.Cost > model.MaxCost {
			return nil, ErrOverflow
		}
		if i%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if reach.dense != nil {
			reach.dense[node.Cell] = id + 1
		} else {
			reach.sparse[node.Cell] = id + 1
		}
	}
	return reach, nil
}

// pollEvery is how many cells a loop outside the engines handles between looks at the context.
const pollEvery = 1024

// From returns the start.
func (r *Reach) From() image.Point { return r.start.At }

// Len returns the number of cells reached, the start included.
func (r *Reach) Len() int { return len(r.tree.Ends) }

// Cells yields each cell reached with its cost, cheapest first.
func (r *Reach) Cells() iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		for _, id := range r.tree.Ends {
			if node := r.tree.At(id); !yield(r.shape.Point(int(node.Cell)), node.Cost) {
				return
			}
		}
	}
}

// Cost returns the least cost to a cell, and whether it is reached at all.
func (r *Reach) Cost(p image.Point) (float64, bool) {
	id := r.node(p)
	if id == model.None {
		return 0, false
	}
	return r.tree.At(id).Cost, true
}

// Route returns a cheapest route to a cell, and whether it is reached at all.
func (r *Reach) Route(p image.Point) (Route, bool) {
	id := r.node(p)
	if id == model.None {
		return Route{}, false
	}
	return spellOut(r.rules, r.start, &r.capacity, r.tree.Legs(nil, id, r.rules, r.shape.Width)), true
}

func (r *Reach) node(p image.Point) int32 {
	switch {
	case !r.shape.Contains(p):
		return model.None
	case r.dense != nil:
		return r.dense[r.shape.Index(p)] - 1
	}
	return r.sparse[int32(r.shape.Index(p))] - 1
}
