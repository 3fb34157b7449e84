package overland

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// closest returns ErrNoRoute with the way to the cell nearest a goal, the cheapest of those equally near.
// The reserve applies there too. If no cell can be reached with it, the mover stays where it is.
func (w *workspace) closest() (Route, error) {
	p := &w.problem
	goals := p.Goals
	p.Goals = nil
	w.solver.Forget()
	err := w.explore(&w.tree)
	p.Goals = goals
	if err != nil {
		return Route{}, err
	}
	best, nearest := p.Start.At, int64(math.MaxInt64)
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
	route, err := w.route(answer.Legs)
	return route, cmp.Or(err, ErrNoRoute)
}

// squareToGoal returns the squared distance from a point to the nearest goal, or limit if that is less.
// Goals are in reading order, so only the two beside the point's column in each near row are looked at.
func squareToGoal(p *model.Problem, at image.Point, limit int64) int64 {
	firstRow := max(0, at.Y-int(min(math.Sqrt(float64(limit)), MaxCells)))
	from, _ := slices.BinarySearch(p.Goals, int32(firstRow*p.Width))
	for goals := p.Goals[from:]; len(goals) > 0; {
		y := p.Point(int(goals[0])).Y
		dy := int64(y - at.Y)
		if dy > 0 && dy*dy >= limit {
			break
		}
		inRow, _ := slices.BinarySearch(goals, int32((y+1)*p.Width))
		right, _ := slices.BinarySearch(goals[:inRow], int32(y*p.Width+at.X))
		for _, goal := range goals[max(right-1, 0):min(right+1, inRow)] {
			dx := int64(int(goal) - y*p.Width - at.X)
			limit = min(limit, dx*dx+dy*dy)
		}
		goals = goals[inRow:]
	}
	return limit
}
