// Package graph is the map and the rules compiled together: the moves that the map allows
// out of each cell and into it (this file), and what they weigh (metric.go).
package graph

import (
	"image"
	"math/bits"

	"github.com/overland/overland/internal/model"
)

// MostSteps is how many actions a cell's mask has bits for.
const MostSteps = 16

// A Step is an action of a single hop, in a form that needs no look at the map.
type Step struct {
	// Offset leads to the other end of the step, and Landing to the end that it lands on.
	Offset, Landing, Action int32
	across                  int
}

// A Graph follows moves one way: forwards to where they land, or backwards to where they start.
// It is compiled where a search goes, and again where the map has changed.
type Graph struct {
	Backward bool
	Steps    []Step
	// Rays are the other actions, which are followed a hop at a time.
	Rays []int32

	p     *model.Problem
	edits uint64
	// masks is valid in the blocks of cells that are prepared.
	masks    []uint16
	prepared []bool
	// These give the steps that may have a terrain at the end where the graph takes them up, and at the other.
	near, far [model.MaxTerrains]uint16
	// stands is where a mover can be: what moves land on, and the terrain of the start.
	stands model.TerrainSet
}

const blockCells = 64

// Sync brings the graph up to date with a problem. All its problems must share their rules and their board.
func (g *Graph) Sync(p *model.Problem) {
	stands := p.Rules.Landable
	stands[p.TerrainAt(p.Start.At)] = true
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
}

func (g *Graph) compileRules() {
	rules := g.p.Rules
	g.Steps, g.Rays = g.Steps[:0], g.Rays[:0]
	g.near, g.far = [model.MaxTerrains]uint16{}, [model.MaxTerrains]uint16{}
	for i := range rules.Actions {
		a := &rules.Actions[i]
		if a.MaxHops > 1 || i >= MostSteps {
			g.Rays = append(g.Rays, int32(i))
			continue
		}
		step := Step{Offset: int32(g.p.Index(g.direction(a))), Action: int32(i), across: g.direction(a).X}
		if !g.Backward {
			step.Landing = step.Offset
		}
		for t := range rules.Terrains {
			g.near[t] |= bit(g.begins(a, uint8(t)), len(g.Steps))
			g.far[t] |= bit(g.Ends(a, uint8(t)), len(g.Steps))
		}
		g.Steps = append(g.Steps, step)
	}
}

func bit(set bool, place int) uint16 {
	if set {
		return 1 << place
	}
	return 0
}

func (g *Graph) direction(a *model.Action) image.Point {
	if g.Backward {
		return a.Direction.Mul(-1)
	}
	return a.Direction
}

func (g *Graph) begins(a *model.Action, terrain uint8) bool {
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

// Hop follows an action that has made some hops for one more, if the map allows it.
func (g *Graph) Hop(a *model.Action, at image.Point, hops int) (next image.Point, allowed bool) {
	terrain, next := g.p.TerrainAt(at), at.Add(g.direction(a))
	if hops == 0 && !g.begins(a, terrain) || hops > 0 && !a.Over[terrain] || !g.p.Contains(next) {
		return next, false
	}
	return next, a.ClearSides == 0 || g.clearsCorner(a, g.p.Index(at))
}

func (g *Graph) clearsCorner(a *model.Action, cell int) bool {
	if g.Backward {
		cell -= g.p.Index(a.Direction)
	}
	return g.p.ClearsCorner(a, cell)
}

// forget unprepares every cell that has a step to a changed one, or past its corner.
func (g *Graph) forget(cell int) {
	for _, step := range g.Steps {
		for _, offset := range [4]int{0, int(step.Offset), step.across, int(step.Offset) - step.across} {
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
	var cornered uint16
	for i, step := range g.Steps {
		a, stepBit := &p.Rules.Actions[step.Action], uint16(1)<<i
		to := at.Add(g.direction(a))
		if from, end := max(0, -to.X), min(len(masks), p.Width-to.X); from < end && uint(to.Y) < uint(p.Height) {
			onMap := masks[from:end]
			for x, terrain := range p.Cells[first+int(step.Offset)+from:][:len(onMap)] {
				onMap[x] |= g.far[terrain] & stepBit
			}
		}
		cornered |= bit(a.ClearSides > 0, i)
	}
	for x, terrain := range p.Cells[first:][:len(masks)] {
		masks[x] &= g.near[terrain]
		for rest := masks[x] & cornered; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest)
			a := &p.Rules.Actions[g.Steps[i].Action]
			across, down := g.Steps[i].across, int(g.Steps[i].Offset)-g.Steps[i].across
			if !(a.Over[p.Cells[first+x+across]] && a.Over[p.Cells[first+x+down]]) && !g.clearsCorner(a, first+x) {
				masks[x] &^= 1 << i
			}
		}
	}
}
