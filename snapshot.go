package overland

import (
	"image"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/straighten"
)

// A snapshot is what a reach or a field keeps of its search, to make routes from when the grid may have changed.
type snapshot struct {
	// The problem has no cells. The tree has the terrain of those that were reached.
	problem model.Problem
	tree    model.Tree
	index   cellIndex
}

func (s *snapshot) keep(p *model.Problem) {
	kept := &s.problem
	kept.Rules, kept.Shape, kept.Start, kept.Capacity = p.Rules, p.Shape, p.Start, p.Capacity
	kept.Layers, kept.Avoid = append(kept.Layers[:0], p.Layers...), append(kept.Avoid[:0], p.Avoid...)
	if len(p.Layers) == 0 {
		kept.Layers = nil
	}
}

// route straightens and spells out the legs of a problem, given the node of each cell that was reached.
func (s *snapshot) route(p *model.Problem, legs []model.Leg, nodeAt func(image.Point) int32) Route {
	new(straighten.Straightener).Straighten(p, knownCells{s, nodeAt}, legs)
	return spellOut(p, legs)
}

// knownCells is the map as far as a snapshot has it. A cell that is avoided may be blocked, so it counts as unknown.
type knownCells struct {
	*snapshot
	nodeAt func(image.Point) int32
}

func (k knownCells) Allows(a *model.Action, at, to image.Point) (terrain uint8, allowed bool) {
	p := &k.problem
	has := func(set *model.TerrainSet, cell image.Point) bool {
		node := k.nodeAt(cell)
		if node == model.None {
			return false
		}
		terrain = k.tree.Nodes.At(node).Terrain()
		return set[terrain] && (cell == at || !p.Avoid.Has(p.Index(cell)))
	}
	clears := a.ClearSides == 0 || has(&a.Over, image.Pt(to.X, at.Y)) && has(&a.Over, image.Pt(at.X, to.Y))
	allowed = clears && has(&a.From, at) && has(&a.Onto, to) && a.Climbs(p.Rise(p.Index(at), p.Index(to)))
	return terrain, allowed
}
