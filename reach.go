package overland

import (
	"context"
	"image"
	"iter"
	"sync"

	"github.com/overland/overland/internal/flood"
	"github.com/overland/overland/internal/model"
)

// A Reach holds the least cost and a cheapest route to every cell that a mover can get to.
// It is safe for concurrent reading, and stays as it is when the grid changes. The zero value holds no cell.
type Reach struct {
	rules    *model.Rules
	start    model.State
	capacity model.Levels
	// The tree has no nodes if it is from the flood, whose routes follow from the costs.
	tree  model.Tree
	flood *flood.Style

	// The first look-up makes an index, with each cell's place among the ends plus one. It is flat over
	// the box around them or, if that would be mostly empty, a map.
	indexed sync.Once
	box     image.Rectangle
	flat    []int32
	sparse  map[image.Point]int32
}

// mostBoxPerCell is how many cells a flat index may have for each that is reached. A map takes less than that.
const mostBoxPerCell = 16

// Reach finds the least cost from q.From to every cell, in one search. With q.MaxCost its time and memory
// follow the area reached, not the map. There is no goal, so it takes no To, Keep or Closest.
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
	reach.indexed = sync.Once{}
	err := f.fillReach(ctx, &q, reach)
	if err != nil {
		reach.tree.Reset(model.Shape{})
	}
	return err
}

func (f *Finder) fillReach(ctx context.Context, q *Query, reach *Reach) error {
	if len(q.To) > 0 || len(q.Keep) > 0 || q.Closest {
		return badQuery("reach has no goal, so its query takes no To, Keep or Closest")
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
	reach.rules, reach.start, reach.capacity, reach.flood = w.rules, p.Start, p.Capacity, w.styles.Flood
	if ends.At(ends.Len()-1).Cost > model.MaxCost {
		return ErrOverflow
	}
	return p.Charge(0, model.ByResult, 4*min(int64(len(p.Cells)), mostBoxPerCell*int64(ends.Len())))
}

// From returns the start.
func (r *Reach) From() image.Point { return r.start.At }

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

// Route returns a cheapest route to a cell, and whether it is reached at all.
func (r *Reach) Route(p image.Point) (Route, bool) {
	switch end := r.end(p); {
	case end == nil:
		return Route{}, false
	case r.tree.Nodes.Len() == 0:
		return spellOut(r.rules, r.start, &r.capacity, r.flood.LegsByCost(r.start.At, p, r.Cost)), true
	default:
		return spellOut(r.rules, r.start, &r.capacity, r.tree.Legs(nil, end.Node, r.rules)), true
	}
}

func (r *Reach) end(p image.Point) *model.End {
	r.indexed.Do(r.index)
	var place int32
	if p.In(r.box) {
		if len(r.flat) > 0 {
			place = r.flat[r.inBox(p)]
		} else {
			place = r.sparse[p]
		}
	}
	if place == 0 {
		return nil
	}
	return r.tree.Ends.At(place - 1)
}

func (r *Reach) inBox(p image.Point) int { return (p.Y-r.box.Min.Y)*r.box.Dx() + p.X - r.box.Min.X }

func (r *Reach) index() {
	box := image.Rectangle{Max: image.Pt(r.tree.Width, r.tree.Height)}
	if box.Dx()*box.Dy() > 4*r.Len() {
		box = image.Rectangle{r.start.At, r.start.At}
		for p := range r.Cells() {
			box.Min.X, box.Min.Y, box.Max.X, box.Max.Y = min(box.Min.X, p.X), min(box.Min.Y, p.Y), max(box.Max.X, p.X+1), max(box.Max.Y, p.Y+1)
		}
	}
	r.box, r.flat = box, r.flat[:0]
	if area := box.Dx() * box.Dy(); area/mostBoxPerCell <= r.Len() {
		r.flat = model.Sized(r.flat, area)
	} else if r.sparse == nil {
		r.sparse = make(map[image.Point]int32, r.Len())
	}
	clear(r.flat)
	clear(r.sparse)
	place := int32(0)
	for p := range r.Cells() {
		place++
		if len(r.flat) > 0 {
			r.flat[r.inBox(p)] = place
		} else {
			r.sparse[p] = place
		}
	}
}
