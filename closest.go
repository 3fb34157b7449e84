package overland

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// closest returns ErrNoRoute with the way to the cell nearest a goal, the cheapest of those equally near.
// The reserve and the stops apply there too. If no cell can be reached with them, the mover stays where it is.
func (w *workspace) closest() (Route, error) {
	p := &w.problem
	goals := p.Goals
	if p.Anywhere {
		return spellOut(p, nil), ErrNoRoute
	}
	p.Goals = nil
	w.solver.Forget()
	err := w.explore(&w.tree)
	p.Goals = goals
	if err != nil {
		return Route{}, err
	}
	best, nearest := p.Start.At, math.Inf(1)
	for i := range w.tree.Ends.Len() {
		if i%pollEvery == 0 && p.Check() != nil {
			return Route{}, p.Err
		}
		at := w.tree.Point(int(w.tree.Ends.At(i).Cell))
		if d := squareToGoal(p, at, nearest); d < nearest {
			best, nearest = at, d
		}
	}
	p.Goals = append(goals[:0], int32(p.Index(best)))
	w.solver.Forget()
	answer, err := w.solve(true)
	if err != nil {
		return Route{}, err
	}
	route, err := w.straightRoute(answer)
	return route, cmp.Or(err, ErrNoRoute)
}

// squareToGoal returns the squared distance from a point to the nearest goal, or limit if that is less.
// Goals are in reading order, so only those near the point's column in each near row are looked at.
func squareToGoal(p *model.Problem, at image.Point, limit float64) float64 {
	layout := p.Rules.Layout
	// atLeast is the least that some columns and rows between two cells come to, whatever their shoves.
	atLeast := func(dx, dy int) float64 {
		way := image.Pt(dx, dy)
		if layout.ShovesColumns() {
			way.Y = max(2*dy-1, 0)
		} else if layout != model.Square {
			way.X = max(2*dx-1, 0)
		}
		return layout.SquaredLength(way)
	}
	firstRow := max(0, at.Y-1-int(min(1.2*math.Sqrt(limit), MaxCells)))
	from, _ := slices.BinarySearch(p.Goals, int32(firstRow*p.Width))
	for goals := p.Goals[from:]; len(goals) > 0; {
		y := p.Point(int(goals[0])).Y
		dy := max(y-at.Y, at.Y-y)
		if y > at.Y && atLeast(0, dy) >= limit {
			break
		}
		inRow, _ := slices.BinarySearch(goals, int32((y+1)*p.Width))
		right, _ := slices.BinarySearch(goals[:inRow], int32(y*p.Width+at.X))
		for _, side := range [2]int{-1, 1} {
			for i := right + min(side, 0); i >= 0 && i < inRow; i += side {
				goal := image.Pt(int(goals[i])-y*p.Width, y)
				if atLeast(side*(goal.X-at.X), dy) >= limit {
					break
				}
				limit = min(limit, layout.SquaredLength(layout.Way(at, goal)))
			}
		}
		goals = goals[inRow:]
	}
	return limit
}
