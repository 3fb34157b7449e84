package jps

import (
	"image"
	"math"

	"github.com/overland/overland/internal/model"
)

// Most of the time goes to the scans beside diagonals, and but for the goal they find the same each time. So for a
// finder that is prepared for many queries they are kept, as JPS+ does, until the map changes.
type known struct {
	// For each cell and diagonal: 0, or twice the hops plus 2, and 1 more if they end at a jump point and not at a wall.
	jumps   [][4]uint16
	written model.Written
	edits   uint64
}

const mostKnownHops = math.MaxUint16/2 - 1

func (k *known) sync(p *model.Problem) {
	if k.edits != p.Edits {
		model.Clear(k.jumps, &k.written)
		k.written.Reset()
		k.jumps, k.edits = model.Sized(k.jumps, len(p.Cells)), p.Edits
	}
}

// knownDiagonal is [Expander.diagonal] by way of what is known.
func (s *Expander) knownDiagonal(at, d image.Point) (hops int, stops bool) {
	cell, goal := s.p.Index(at), s.goal
	entry := &s.known.jumps[cell][(d.X+1)/2+d.Y+1]
	if *entry == 0 {
		horizon := s.horizon
		s.goal, s.horizon = image.Pt(-1, -1), math.MaxInt32
		hops, stops = s.diagonal(at, d, mostKnownHops)
		s.goal, s.horizon, *entry = goal, horizon, uint16(2*hops+2)
		if stops {
			*entry++
		}
		s.known.written.Add([]int32{int32(cell)}, len(s.p.Cells))
	}
	hops, stops = int(*entry/2)-1, *entry%2 == 1
	if toGoal := min((goal.X-at.X)*d.X, (goal.Y-at.Y)*d.Y); 0 < toGoal && toGoal <= hops && s.findsStraight(at.Add(d.Mul(toGoal)), d) {
		return toGoal, true
	}
	return hops, stops
}
