// Package graph is the map and the rules compiled together: the moves that the map allows
// out of each cell and into it (this file), and what they weigh (metric.go).
package graph

import (
	"image"
	"math/bits"

	"github.com/overland/overland/internal/model"
)

// MostSteps is how many steps a cell's mask has bits for.
const MostSteps = 16

// A Step is an action of a single hop, in a form that needs no look at the map.
type Step struct {
	// Offset leads to the other end of the step, and Landing to the end that it lands on.
	Offset, Landing, Action int32
	shift                   image.Point
}

// A Graph follows moves one way: forwards to where they land, or backwards to where they start.
// It is compiled where a search goes, and again where the map has changed.
type Graph struct {
	Backward bool
	Steps    []Step
	// The other actions: Rays are followed a hop at a time.
	Rays, Links, Stays []int32

	p     *model.Problem
	edits uint64
	// masks is valid in the blocks of cells that are prepared, and allows for the cells blocked.
	masks    []uint16
	prepared []bool
	blocked  model.CellSet
	// These give the steps that may have a terrain at the end where the graph takes them up, and at the other.
	near, far [model.MaxTerrains]uint16
	// byShove has the steps of each kind of hex. The cornered and the climbing take a closer look at the map.
	byShove            [2]uint16
	cornered, climbing uint16
	// stands is where a mover can be: what moves land on, and where it may start.
	stands model.TerrainSet
}

const blockCells = 64

// Sync brings the graph up to date with a problem. All its problems must share their rules and their board.
func (g *Graph) Sync(p *model.Problem) {
	stands := p.Rules.Landable
	if len(p.Origins) == 0 {
		stands[p.TerrainAt(p.Start.At)] = true
	}
	for t := 0; t < len(p.Rules.Terrains) && len(p.Origins) > 0; t++ {
		stands[t] = stands[t] || !p.Rules.Terrains[t].Blocked
	}
	if g.p == nil || !p.Remembers(g.edits) || g.Backward && g.stands != stands {
		g.p, g.stands = p, stands
		g.compileRules()
		g.prepared = model.Sized(g.prepared, len(p.Cells)/blockCells+1)
		clear(g.prepared)
	} else {
		for cell := range p.ChangedSince(g.edits) {
			g.forget(cell)
		}
	}
	g.edits = p.Edits
	for _, cells := range [2]model.CellSet{g.blocked, p.Block} {
		for i := 0; i < len(cells) && g.cornered != 0; i++ {
			g.forget(int(cells[i]))
		}
	}
	g.blocked = append(g.blocked[:0], p.Block...)
}

func (g *Graph) compileRules() {
	rules := g.p.Rules
	*g = Graph{Backward: g.Backward, Steps: g.Steps[:0], Rays: g.Rays[:0], Links: g.Links[:0], Stays: g.Stays[:0], p: g.p, masks: g.masks, prepared: g.prepared, stands: g.stands}
	for i := range int32(len(rules.Actions)) {
		a := &rules.Actions[i]
		even, odd := g.shift(a, 0), g.shift(a, 1)
		switch room := MostSteps - len(g.Steps); {
		case a.Link:
			g.Links = append(g.Links, i)
		case a.Stay:
			g.Stays = append(g.Stays, i)
		case a.MaxHops > 1 || i >= MostTabled || room == 0 || room == 1 && even != odd:
			g.Rays = append(g.Rays, i)
		case even == odd:
			g.addStep(i, even, 0, 1)
		default:
			g.addStep(i, even, 0)
			g.addStep(i, odd, 1)
		}
	}
}

// shift is how a hop changes the column and the row of a cell with some shove.
func (g *Graph) shift(a *model.Action, shove int) image.Point {
	from := g.p.Rules.Layout.Sample(shove)
	return g.Next(a, from).Sub(from)
}

func (g *Graph) addStep(action int32, shift image.Point, shoves ...int) {
	a, place := &g.p.Rules.Actions[action], len(g.Steps)
	step := Step{Offset: int32(g.p.Index(shift)), Action: action, shift: shift}
	if !g.Backward {
		step.Landing = step.Offset
	}
	for t := range g.p.Rules.Terrains {
		g.near[t] |= bit(g.Begins(a, uint8(t)), place)
		g.far[t] |= bit(g.Ends(a, uint8(t)), place)
	}
	for _, shove := range shoves {
		g.byShove[shove] |= 1 << place
	}
	g.Steps, g.cornered, g.climbing = append(g.Steps, step), g.cornered|bit(a.ClearSides > 0, place), g.climbing|bit(a.LimitsClimb, place)
}

func bit(set bool, place int) uint16 { return uint16(model.One(set)) << place }

// Next is where an action leads in one hop, on the map or not.
func (g *Graph) Next(a *model.Action, at image.Point) image.Point {
	if g.Backward {
		return g.p.Rules.Layout.Add(at, a.Direction.Mul(-1))
	}
	return g.p.Rules.Layout.Add(at, a.Direction)
}

// Begins reports whether the graph may take an action up on a terrain.
func (g *Graph) Begins(a *model.Action, terrain uint8) bool {
	if g.Backward {
		return a.Onto[terrain]
	}
	return a.From[terrain]
}

// Ends reports whether an action that has been followed to a terrain may end there.
func (g *Graph) Ends(a *model.Action, terrain uint8) bool {
	if g.Backward {
		return a.From[terrain] && g.stands[terrain]
	}
	return a.Onto[terrain]
}

// Forwards puts the cell where a move is taken up, and the one that it is followed to, in the order of the route.
func (g *Graph) Forwards(near, far int) (from, to int) {
	if g.Backward {
		return far, near
	}
	return near, far
}

// Climb is how far a hop rises, if it does.
func (g *Graph) Climb(near, far int) float64 {
	if g.p.Rules.Height == 0 {
		return 0
	}
	return max(0, g.p.Rise(g.Forwards(near, far)))
}

// Hop follows an action that has made some hops for one more, if the map allows it.
func (g *Graph) Hop(a *model.Action, at image.Point, hops int) (next image.Point, allowed bool) {
	cell, next := g.p.Index(at), g.Next(a, at)
	if hops == 0 && !g.Begins(a, g.p.Cells[cell]) || hops > 0 && !g.p.Passes(a, cell) || !g.p.Contains(next) {
		return next, false
	}
	return next, a.ClearSides == 0 && !a.LimitsClimb || g.crosses(a, cell, g.p.Index(next))
}

// Joins reports whether a link may be followed from a cell on which it begins to one of its peers.
func (g *Graph) Joins(a *model.Action, near, far int) bool {
	return near != far && g.Ends(a, g.p.Cells[far]) && g.crosses(a, near, far)
}

func (g *Graph) crosses(a *model.Action, near, far int) bool {
	from, to := g.Forwards(near, far)
	return g.p.Crossing(a, from, to) == model.Legal
}

// forget unprepares every cell that has a step to a changed one, or past its corner.
func (g *Graph) forget(cell int) {
	for _, step := range g.Steps {
		for _, offset := range [4]int{0, int(step.Offset), step.shift.X, int(step.Offset) - step.shift.X} {
			if uint(cell-offset) < uint(len(g.p.Cells)) {
				g.prepared[(cell-offset)/blockCells] = false
			}
		}
	}
}

// Mask has a bit for each of the steps that the map allows at a cell.
func (g *Graph) Mask(cell int32) uint16 {
	if !g.prepared[uint32(cell)/blockCells] {
		g.compileBlock(cell)
	}
	return g.masks[cell]
}

func (g *Graph) compileBlock(cell int32) {
	block := int(cell) / blockCells
	g.prepared[block], g.masks = true, model.Sized(g.masks, len(g.p.Cells))
	for first, end := block*blockCells, min((block+1)*blockCells, len(g.p.Cells)); first < end; {
		at := g.p.Point(first)
		count := min(end-first, g.p.Width-at.X)
		g.compileRun(at, g.masks[first:first+count])
		first += count
	}
}

// compileRun fills in the masks of some cells in one row.
func (g *Graph) compileRun(at image.Point, masks []uint16) {
	p, first := g.p, g.p.Index(at)
	clear(masks)
	for i, step := range g.Steps {
		to, stepBit := at.Add(step.shift), uint16(1)<<i
		if from, end := max(0, -to.X), min(len(masks), p.Width-to.X); from < end && uint(to.Y) < uint(p.Height) {
			onMap := masks[from:end]
			for x, terrain := range p.Cells[first+int(step.Offset)+from:][:len(onMap)] {
				onMap[x] |= g.far[terrain] & stepBit
			}
		}
	}
	for x := 0; x < len(masks) && p.Rules.Layout != model.Square; x++ {
		masks[x] &= g.byShove[p.Rules.Layout.Shove(at.Add(image.Pt(x, 0)))]
	}
	plainCorners := g.climbing == 0 && len(p.Block) == 0
	for x, terrain := range p.Cells[first:][:len(masks)] {
		masks[x] &= g.near[terrain]
		for rest := masks[x] & (g.cornered | g.climbing); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest)
			a, cell, across, offset := &p.Rules.Actions[g.Steps[i].Action], first+x, g.Steps[i].shift.X, int(g.Steps[i].Offset)
			isOpen := plainCorners && a.Over[p.Cells[cell+across]] && a.Over[p.Cells[cell+offset-across]]
			if !isOpen && !g.crosses(a, cell, cell+offset) {
				masks[x] &^= 1 << i
			}
		}
	}
}
