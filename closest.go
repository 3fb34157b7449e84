package overland

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// closest returns ErrNoRoute with the way to the cell nearest a goal, the cheapest of those equally near.
// The reserve and the stops apply there too. If no cell can be reached with them, the mover stays where it is.
func (w *workspace) closest() (Route, error) {
	p := &w.problem
	if p.Anywhere {
		return spellOut(p, nil), ErrNoRoute
	}
	goals := slices.Clone(p.Goals)
	answer, err := w.solveNearby(goals)
	if err == nil && !answer.Found() {
		answer, err = w.solveNearest(goals)
	}
	if err != nil {
		return Route{}, err
	}
	route, err := w.straightRoute(answer)
	return route, cmp.Or(err, ErrNoRoute)
}

func (w *workspace) solveFor(goals []int32) (model.Answer, error) {
	w.problem.Goals = append(w.problem.Goals[:0], goals...)
	w.solver.Forget()
	return w.solve(true)
}

// nearby is how far from the goals cells are tried one ring at a time.
const nearby = 8

// solveNearby tries the nearest cells that a mover can be on, until that has taken a move for each cell of the map.
// The usual case is a click on a wall, and the first try settles it.
func (w *workspace) solveNearby(goals model.CellSet) (answer model.Answer, err error) {
	p, rings := &w.problem, map[float64][]int32{}
	for _, cell := range w.dilator.Dilate(slices.Clone(goals), w.footprintWithin(nearby), w.rules.Layout, p.Shape) {
		at := p.Point(int(cell))
		if !goals.Has(int(cell)) && (w.rules.Landable[p.Cells[cell]] && !p.Avoid.Has(int(cell)) || at == p.Start.At) {
			square := squareToGoal(p, goals, at, nearby*nearby+1)
			rings[square] = append(rings[square], cell)
		}
	}
	until := p.Work + int64(len(p.Cells))
	for _, square := range slices.Sorted(maps.Keys(rings)) {
		answer, err = w.solveFor(rings[square])
		if err != nil || answer.Found() || p.Work > until {
			break
		}
	}
	return answer, err
}

// solveNearest looks at every cell in reach.
func (w *workspace) solveNearest(goals model.CellSet) (model.Answer, error) {
	p := &w.problem
	p.Goals = p.Goals[:0]
	w.solver.Forget()
	if err := w.explore(&w.tree); err != nil {
		return model.Answer{}, err
	}
	best, nearest := p.Start.At, math.Inf(1)
	for i := range w.tree.Ends.Len() {
		if i%pollEvery == 0 && p.Check() != nil {
			return model.Answer{}, p.Err
		}
		at := w.tree.Point(int(w.tree.Ends.At(i).Cell))
		if d := squareToGoal(p, goals, at, nearest); d < nearest {
			best, nearest = at, d
		}
	}
	return w.solveFor([]int32{int32(p.Index(best))})
}

// squareToGoal returns the squared distance from a point to the nearest goal, or limit if that is less.
// Goals are in reading order, so only those near the point's column in each near row are looked at.
func squareToGoal(p *model.Problem, all model.CellSet, at image.Point, limit float64) float64 {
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
	from, _ := slices.BinarySearch(all, int32(firstRow*p.Width))
	for goals := all[from:]; len(goals) > 0; {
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
