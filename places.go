package overland

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// places is a workspace's memory for the cells that a query names.
type places struct {
	dilator model.Dilator
	// around is the footprint of Query.Within, for this radius and this shape.
	around      *model.Footprint
	within      float64
	aroundShape model.Shape
}

// posePlaces writes the goals, the stops and the cells to keep off into the problem.
func (w *workspace) posePlaces(q *Query) error {
	p, rules := &w.problem, w.rules
	if len(q.Via) > MaxVia {
		return badQuery("there are %d stops in order, and the limit is %d", len(q.Via), MaxVia)
	}
	p.Via, p.Anywhere = model.Sized(p.Via, len(q.Via)), len(q.To) == 0 && len(q.Via)+len(q.Visit) > 0
	var err error
	read := func(set *model.CellSet, what string, points []image.Point) {
		if len(points) > 0 && err == nil {
			*set, err = w.cellSet((*set)[:0], what, points)
		}
	}
	read(&p.Goals, "the goal", q.To)
	read(&p.Avoid, "the cell to avoid", q.Avoid)
	read(&p.Block, "the blocked cell", q.Block)
	read(&p.Visit, "the stop", q.Visit)
	for i, cells := range q.Via {
		if len(cells) == 0 {
			return badQuery("stop %d of Via has no cell", i+1)
		}
		read(&p.Via[i], "the stop", cells)
	}
	switch {
	case err != nil:
		return err
	case len(p.Visit) > MaxVisit:
		return badQuery("there are %d stops in any order, and the limit is %d", len(p.Visit), MaxVisit)
	case !(q.Within >= 0):
		return badQuery("the distance within which a goal counts must be 0 or more, not %v", q.Within)
	case q.Within >= 1:
		p.Goals = w.dilator.Dilate(p.Goals, w.footprintWithin(q.Within), rules.Layout, p.Shape)
	}
	if len(p.Block) > 0 {
		p.Avoid = sorted(append(p.Avoid, p.Block...))
	}
	if !rules.PassesCells {
		p.Block = p.Block[:0]
	}
	if rules.Body != nil {
		p.Avoid = w.dilator.Dilate(p.Avoid, rules.Body.Covering, rules.Layout, p.Shape)
		p.Block = w.dilator.Dilate(p.Block, rules.Body.Covering, rules.Layout, p.Shape)
	}
	return nil
}

func (w *workspace) footprintWithin(radius float64) *model.Footprint {
	p, layout := &w.problem, w.rules.Layout
	if w.around == nil || w.within != radius || w.aroundShape != p.Shape {
		cells := math.Ceil(1.2*radius) + 1
		reach := image.Pt(int(min(cells, float64(p.Width))), int(min(cells, float64(p.Height))))
		w.around = model.Disc(layout, reach, func(way image.Point) bool { return layout.SquaredLength(way) <= radius*radius*(1+1e-12) })
		w.within, w.aroundShape = radius, p.Shape
	}
	return w.around
}

// cellSet fills an empty set with some points.
func (w *workspace) cellSet(set model.CellSet, what string, points []image.Point) (model.CellSet, error) {
	for _, p := range points {
		if err := w.grid.checkInside(what, p); err != nil {
			return set, err
		}
		set = append(set, int32(w.problem.Index(p)))
	}
	return sorted(set), nil
}

func sorted(cells []int32) model.CellSet {
	if len(cells) > 1 {
		slices.Sort(cells)
		return slices.Compact(cells)
	}
	return cells
}

// poseStart puts the mover on the map.
func (w *workspace) poseStart(q *Query) error {
	p, rules := &w.problem, w.rules
	if err := w.grid.checkInside("the start", q.From); err != nil {
		return err
	}
	if rules.Body != nil && !rules.Body.Fits(q.From, rules.Layout, p.Shape) {
		return badQuery("at the start, %s, the mover would stick out of the map", xy(q.From))
	}
	p.Start.At, p.Start.Made = q.From, p.Make(0, p.Index(q.From))
	if q.Facing != (image.Point{}) {
		p.Start.Heading = rules.Remembered(rules.Layout.Heading(rules.Layout.Way(q.From, q.From.Add(q.Facing))))
	}
	return nil
}
