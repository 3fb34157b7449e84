package gen

import (
	"image"
	"math"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/shortcut"
)

// drawMap returns a map of that layout and roughly that density, with its corners open.
func (d *drafter) drawMap(rows, cols int, layout, density trait) judge.Case {
	turned := d.chance(0.5) // so that each layout is written for one orientation
	if turned {
		rows, cols = cols, rows
	}
	c := judge.NewCase(rows, cols, judge.Open)
	share := (float64(density-sparse) + d.rng.Float64()) / 3
	switch {
	case density == empty:
	case density == solid:
		fill(c, func(_, _ int) bool { return true })
	case layout == scatter || layout == trail:
		fill(c, func(_, _ int) bool { return d.chance(share) })
	case layout == walls:
		d.drawWalls(c, share)
	case layout == corridors:
		d.drawCorridors(c, density)
	case layout == maze:
		d.drawMaze(c, density)
	case layout == islands:
		d.drawIslands(c, share)
	case layout == stones:
		d.drawStones(c, share)
	case layout == moat:
		d.drawMoat(c, share)
	}
	if turned {
		c = c.Transposed()
	}
	c.OpenCorners()
	return c
}

func fill(c judge.Case, isObstacle func(x, y int) bool) {
	for y := range c.Rows {
		for x := range c.Cols {
			c.Cells[y*c.Cols+x] = judge.Open
			if isObstacle(x, y) {
				c.Cells[y*c.Cols+x] = judge.Obstacle
			}
		}
	}
}

// drawWalls draws straight or slanting bands from edge to edge, some with a door.
func (d *drafter) drawWalls(c judge.Case, share float64) {
	slant := d.rng.IntN(2)
	isWall := make([]bool, c.Rows+c.Cols)
	door := make([]int, len(isWall))
	for i := range isWall {
		isWall[i], door[i] = d.chance(share), d.rng.IntN(2*c.Cols)
		if i > 0 && isWall[i-1] {
			door[i] = door[i-1]
		}
	}
	fill(c, func(x, y int) bool { return isWall[y+slant*x] && door[y+slant*x] != x })
}

// drawCorridors draws one corridor that winds from side to side: the longest routes.
func (d *drafter) drawCorridors(c judge.Case, density trait) {
	lane, wall := 1, 1
	switch density {
	case sparse:
		lane = d.between(2, 4)
	case dense:
		wall = d.between(2, 5)
	}
	fill(c, func(x, y int) bool {
		gap := (c.Cols - 1) * (1 - y/(lane+wall)%2)
		return y%(lane+wall) >= lane && x != gap && y < c.Rows-1
	})
}

// drawMaze digs a maze by a depth-first walk. A sparse one has holes, and a dense one thick walls.
func (d *drafter) drawMaze(c judge.Case, density trait) {
	pitch := 2
	if density == dense {
		pitch = d.between(3, 5)
	}
	fill(c, func(_, _ int) bool { return true })
	c.Cells[0] = judge.Open
	ways := overland.Orthogonal()
	for stack := []image.Point{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		d.rng.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
		for _, way := range ways {
			if to := at.Add(way.Mul(pitch)); c.Has(to) && c.Cells[c.Index(to)] == judge.Obstacle {
				for step := range pitch {
					c.Cells[c.Index(at.Add(way.Mul(step+1)))] = judge.Open
				}
				stack = append(stack, at, to)
				break
			}
		}
	}
	if density == sparse {
		fill(c, func(x, y int) bool { return c.Row(y)[x] == judge.Obstacle && d.chance(0.6) })
	}
}

// drawIslands drops blocks, which may overlap.
func (d *drafter) drawIslands(c judge.Case, share float64) {
	longest := d.between(2, max(2, max(c.Rows, c.Cols)/3))
	for toCover := -math.Log(1-share) * float64(len(c.Cells)); toCover > 0; {
		corner := d.point(c)
		end := corner.Add(image.Pt(d.between(1, longest), d.between(1, longest)))
		for y := corner.Y; y < min(end.Y, c.Rows); y++ {
			for x := corner.X; x < min(end.X, c.Cols); x++ {
				c.Row(y)[x] = judge.Obstacle
				toCover--
			}
		}
	}
}

// drawStones draws a lattice, such as a chessboard: of stepping stones if dense, of posts if sparse.
func (d *drafter) drawStones(c judge.Case, share float64) {
	period := min(8, int(math.Round(1/max(0.01, min(share, 1-share)))))
	shift := d.rng.IntN(period)
	fill(c, func(x, y int) bool { return ((x+shift*y)%period == 0) == (share < 0.5) })
}

// drawMoat rings the goal or the start, so that a search may see all the rest of the map in vain.
func (d *drafter) drawMoat(c judge.Case, share float64) {
	width := min(d.problem.Budget.Max+2, 1+int(share*float64(max(c.Rows, c.Cols))))
	centre := c.Goal()
	if d.chance(0.25) {
		centre = image.Point{}
	}
	fill(c, func(x, y int) bool { return distance(image.Pt(x, y), centre) <= width })
}

// layTrail makes a route of the problem's own moves that spends about that budget, and runs in every direction.
func (d *drafter) layTrail(c judge.Case, budget int) {
	if d.chance(0.3) {
		d.layRoute(c, budget, d.bend(c))
		return
	}
	stops := make([]image.Point, d.rng.IntN(4))
	for i := range stops {
		stops[i] = d.point(c)
	}
	d.layRoute(c, budget, stops)
}

// bend returns the corners of an S that fills the map. Its middle stroke runs away from the goal,
// and in solid ground a small budget cannot cut across to skip it.
func (d *drafter) bend(c judge.Case) []image.Point {
	far, turned := c.Goal(), c.Rows > c.Cols
	if turned {
		far.X, far.Y = far.Y, far.X
	}
	middle := d.between(far.X/2, (far.X+1)/2)
	stops := []image.Point{{0, far.Y}, {middle, far.Y}, {middle - d.rng.IntN(min(middle, 1)+1), 0}, {far.X, 0}}
	for i, p := range stops {
		if turned {
			stops[i] = image.Pt(p.Y, p.X)
		}
	}
	return stops
}

// layRoute goes from the start to the goal by way of some stops, and pays at moments chosen by lot.
func (d *drafter) layRoute(c judge.Case, budget int, stops []image.Point) {
	stops = append(stops, c.Goal())
	length, from := 1, image.Point{}
	for _, stop := range stops {
		length, from = length+distance(from, stop), stop
	}
	eagerness := min(0.9, (0.5+2*d.rng.Float64())*float64(budget)/float64(length))
	c.Budget = budget
	at := shortcut.State{Left: budget}
	for _, stop := range stops {
		for at.At != stop {
			at = d.stepTowards(c, at, stop, d.chance(eagerness))
		}
	}
	c.OpenCorners()
}

// stepTowards picks a move that gets nearer, one that pays if that is wished and possible, and makes its cell fit.
func (d *drafter) stepTowards(c judge.Case, from shortcut.State, target image.Point, pay bool) shortcut.State {
	var chosen shortcut.State
	var chosenCell byte
	bestLot := -1.0
	for to := range d.mover.Moves(c, from) {
		if distance(to.At, target) >= distance(from.At, target) {
			continue
		}
		for _, cell := range [...]byte{judge.Open, judge.Obstacle} {
			landed, ok := d.mover.Land(c, to, cell)
			lot := d.rng.Float64()
			if pay == (landed.Left < from.Left) {
				lot++
			}
			if ok && lot > bestLot {
				chosen, chosenCell, bestLot = landed, cell, lot
			}
		}
	}
	c.Cells[c.Index(chosen.At)] = chosenCell
	return chosen
}

func distance(a, b image.Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }
