package gen

import (
	"image"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// drawMap returns a map of ground and obstacles, of that layout and of about that size and density.
func (d *drafter) drawMap(rows, cols int, layout, density trait) judge.Case {
	rows, cols = d.fit(rows, cols)
	turned := d.chance(0.5) // so that each layout is written for one orientation
	if turned {
		rows, cols = cols, rows
	}
	c := d.problem.NewCase(rows, cols, d.problem.Ground())
	share := (float64(density-sparse) + d.rng.Float64()) / 3
	switch {
	case density == empty:
	case density == solid:
		d.fill(c, func(_, _ int) bool { return true })
	case layout == walls:
		d.drawWalls(c, share)
	case layout == corridors:
		d.drawCorridors(c, density)
	case layout == maze:
		d.drawMaze(c, density)
	case layout == moat: // a search may see all the rest of the map in vain
		width := 1 + d.scaled(judge.Range{Max: max(rows, cols) / 2})
		d.fill(c, func(x, y int) bool { return distance(image.Pt(x, y), c.Goal) <= width })
	case layout == trail:
		d.fill(c, func(_, _ int) bool { return d.chance(0.7 + share/2) })
	default:
		d.fill(c, func(_, _ int) bool { return d.chance(share) })
	}
	if layout == trail {
		d.layTrail(c)
	}
	if turned {
		return c.Transposed()
	}
	return c
}

func (d *drafter) fill(c judge.Case, isObstacle func(x, y int) bool) {
	ground, obstacle := d.problem.Ground(), d.problem.Obstacle()
	for y := range c.Rows {
		for x := range c.Cols {
			symbol := ground
			if isObstacle(x, y) {
				symbol = obstacle
			}
			c.Cells[y*c.Cols+x] = symbol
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
	d.fill(c, func(x, y int) bool { return isWall[y+slant*x] && door[y+slant*x] != x })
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
	d.fill(c, func(x, y int) bool {
		gap := (c.Cols - 1) * (1 - y/(lane+wall)%2)
		return y%(lane+wall) >= lane && x != gap && y < c.Rows-1
	})
}

// drawMaze digs a maze by a depth-first walk. A sparse one has holes, and a dense one thick walls.
func (d *drafter) drawMaze(c judge.Case, density trait) {
	pitch, ground := 2, d.problem.Ground()
	if density == dense {
		pitch = d.between(3, 5)
	}
	d.fill(c, func(x, y int) bool { return x+y > 0 })
	ways := overland.Orthogonal()
	for stack := []image.Point{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		d.rng.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
		for _, way := range ways {
			if to := at.Add(way.Mul(pitch)); c.Has(to) && c.Cells[c.Index(to)] != ground {
				for step := range pitch {
					c.Cells[c.Index(at.Add(way.Mul(step+1)))] = ground
				}
				stack = append(stack, at, to)
				break
			}
		}
	}
	if density == sparse {
		d.fill(c, func(x, y int) bool { return c.Row(y)[x] != ground && d.chance(0.6) })
	}
}

// layTrail clears the cells that a route of the problem's own moves lands on, but for a few. Half of
// the trails are an S whose middle stroke runs away from the goal, which a small budget cannot cut across.
func (d *drafter) layTrail(c judge.Case) {
	middle := d.between(c.Goal.X/2, (c.Goal.X+1)/2)
	stops := []image.Point{{0, c.Goal.Y}, {middle, c.Goal.Y}, {max(0, middle-d.rng.IntN(2)), 0}, {c.Goal.X, 0}}
	if d.chance(0.5) {
		stops = []image.Point{d.point(c), d.point(c), d.point(c)}[d.rng.IntN(4):]
	}
	rarely := 3 * d.rng.Float64() / float64(c.Rows+c.Cols)
	at, moves := image.Point{}, d.problem.Rules.Moves
	for _, stop := range append(stops, c.Goal) {
		for at != stop {
			move := moves[0]
			if d.chance(2 * rarely) {
				move = moves[d.rng.IntN(len(moves))]
			}
			at = d.stepTowards(c, at, stop, move)
			if d.problem.Rules.Terrains[1].Blocked || !d.chance(rarely) {
				c.Cells[c.Index(at)] = d.problem.Ground()
			}
		}
	}
}

// stepTowards makes a move that gets nearer, or else a step to the side that does.
func (d *drafter) stepTowards(c judge.Case, from, target image.Point, move overland.Move) image.Point {
	hops := d.between(max(1, move.MinHops), min(move.MaxHops, move.MinHops+2))
	var nearer []image.Point
	for _, direction := range move.Directions {
		if to := from.Add(direction.Mul(hops)); c.Has(to) && distance(to, target) < distance(from, target) {
			nearer = append(nearer, to)
		}
	}
	if len(nearer) == 0 {
		return d.stepTowards(c, from, target, overland.Move{Directions: overland.Orthogonal()})
	}
	return nearer[d.rng.IntN(len(nearer))]
}

func distance(a, b image.Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

// furnish places the ends and the problem's other symbols, as many as allowed if full is set.
// It reports whether the case then keeps the promises.
func (d *drafter) furnish(c *judge.Case, full bool) bool {
	p := d.problem
	if !full && d.chance(0.7) {
		c.Start, c.Goal = d.point(*c), d.point(*c)
	}
	var wanted []byte
	for _, symbol := range []byte(p.Symbols) {
		if !p.IsCounted(symbol) && symbol != p.Ground() && symbol != p.Obstacle() {
			wanted = append(wanted, slices.Repeat([]byte{symbol}, d.scaled(judge.Range{Max: 1 + 2*len(c.Cells)/len(p.Symbols)/3}))...)
		}
	}
	howMany := func(r judge.Range) int {
		if r.Max = r.Clamp(len(c.Cells) / 5); full && r.Max <= overland.MaxVisit {
			return r.Max
		}
		return d.scaled(judge.Range{Min: r.Min, Max: r.Clamp(overland.MaxVisit)})
	}
	for _, set := range p.Sets[:min(len(p.Sets), howMany(judge.Range{Min: 1, Max: max(1, len(p.Sets))}))] {
		wanted = append(wanted, set...)
	}
	for _, symbol := range p.Counted() {
		wanted = append(wanted, slices.Repeat([]byte{symbol}, howMany(p.Counts[symbol]))...)
	}
	for _, symbol := range wanted {
		at := d.rng.IntN(len(c.Cells))
		for tries := 0; tries < 8 && c.Cells[at] != p.Ground(); tries++ { // in a corridor it is in the way
			at = d.rng.IntN(len(c.Cells))
		}
		c.Cells[at] = symbol
	}
	if p.EndSymbol == 0 && d.chance(0.8) { // blocked ends would end most searches at once
		starts, goals := p.Ends(*c)
		for _, end := range append(starts, goals...) {
			if cell := &c.Cells[c.Index(end)]; *cell == p.Obstacle() {
				*cell = p.Ground()
			}
		}
	}
	return p.Mend(*c)
}
