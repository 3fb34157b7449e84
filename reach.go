package overland

import (
	"context"
	"image"
	"iter"
	"sync"

	"github.com/overland/overland/internal/flood"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/plan"
)

// A Reach holds the least cost and a cheapest route to every cell that a mover can get to.
// It is safe for concurrent reading, and stays as it is when the grid changes. The zero value holds no cell.
type Reach struct {
	snapshot
	// The tree has no nodes if it is from the flood, whose routes follow from the costs, or if routes are to be searched for.
	flood    *flood.Style
	router   *router
	searches bool
}

// Reach finds the least cost from q.From to every cell, in one search. With q.MaxCost its time and memory
// follow the area reached, not the map. There is no goal, so it takes no To, Within, stops, Keep or Closest.
func (f *Finder) Reach(ctx context.Context, q Query) (*Reach, error) {
	reach := new(Reach)
	if err := f.ReachInto(ctx, q, reach); err != nil {
		return nil, err
	}
	return reach, nil
}

// ReachInto is [Finder.Reach] for each frame of a game: it overwrites a reach and reuses its memory, so once warm it
// allocates nothing. Nothing else may use the reach meanwhile. After an error it holds no cell.
func (f *Finder) ReachInto(ctx context.Context, q Query, reach *Reach) error {
	reach.index.made = sync.Once{}
	err := f.fillReach(ctx, &q, reach)
	if err != nil {
		reach.tree.Reset(model.Shape{})
	}
	return err
}

func (f *Finder) fillReach(ctx context.Context, q *Query, reach *Reach) error {
	if len(q.To) > 0 || len(q.Keep) > 0 || q.Closest || len(q.Via)+len(q.Visit) > 0 || q.Within != 0 {
		return badQuery("reach has no goal, so its query takes no To, Keep or Closest, no stops and no Within")
	}
	w, err := f.open(ctx, q)
	if err != nil {
		return err
	}
	defer w.release()
	if err := w.explore(&reach.tree); err != nil {
		return err
	}
	p, ends := &w.problem, &reach.tree.Ends
	reach.keep(p)
	reach.flood, reach.searches = w.styles.Flood, w.engine == Auto && w.solver.Ran&plan.ByAmount != 0
	bytes := indexBytes(len(p.Cells), ends.Len())
	if reach.searches {
		reach.router, bytes = w.routerFor(reach.router), bytes+int64(len(p.Cells))
	}
	if ends.At(ends.Len()-1).Cost > model.MaxCost {
		return ErrOverflow
	}
	return p.Charge(0, model.ByResult, bytes)
}

// From returns the start.
func (r *Reach) From() image.Point { return r.problem.Start.At }

// Len returns the number of cells reached, the start included.
func (r *Reach) Len() int { return int(r.tree.Ends.Len()) }

// Cells yields each cell reached with its cost, cheapest first.
func (r *Reach) Cells() iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		for first := int32(0); first < r.tree.Ends.Len(); first += model.ChunkLen {
			for _, end := range r.tree.Ends.From(first) {
				if !yield(r.tree.Point(int(end.Cell)), end.Cost) {
					return
				}
			}
		}
	}
}

// Cost returns the least cost to a cell, and whether it is reached at all.
func (r *Reach) Cost(p image.Point) (float64, bool) {
	if end := r.end(p); end != nil {
		return end.Cost, true
	}
	return 0, false
}

// Route returns a cheapest route to a cell, and whether it is reached at all. After a breach
// or a flight with a large budget, whose routes would be too many to keep, that takes a search.
func (r *Reach) Route(p image.Point) (Route, bool) {
	switch end := r.end(p); {
	case end == nil:
		return Route{}, false
	case r.searches:
		return r.router.route(p), true
	case r.tree.Nodes.Len() == 0:
		return spellOut(&r.problem, r.flood.LegsByCost(r.From(), p, r.Cost)), true
	default:
		route := r.route(&r.problem, r.tree.Legs(nil, end.Node, r.problem.Rules), r.nodeAt)
		route.Cost = end.Cost
		return route, true
	}
}

func (r *Reach) end(p image.Point) *model.End {
	r.index.made.Do(r.fillIndex)
	if place := r.index.first(p); place != model.None {
		return r.tree.Ends.At(place)
	}
	return nil
}

func (r *Reach) fillIndex() {
	r.index.fill(r.tree.Shape, r.tree.Ends.Len(), false, func(place int32) int32 { return r.tree.Ends.At(place).Cell })
}

func (r *Reach) nodeAt(p image.Point) int32 {
	if end := r.end(p); end != nil {
		return end.Node
	}
	return model.None
}
