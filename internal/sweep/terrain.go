package sweep

import (
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/bitmap"
)

// A terrain is the map in a tile. The rim is not passable, so no move lands there.
type terrain struct {
	open plane
	// passable is the open cells, and the obstacles worth entering or flying across.
	passable plane
	// bridged is the open cells and the runs of obstacles short enough to get through:
	// across for a patrol, and down for a flight.
	bridged plane
	// inReach is the cells that a patrol on the far rim can get to.
	inReach plane
}

func (s *Sweeper) tileAt(x, y int) *tile {
	if t := s.tiles.byIndex[y*s.tiles.across+x]; t != nil {
		return t
	}
	t := s.tiles.add(x, y)
	s.cutTerrain(t)
	if s.history.restoring > 0 {
		s.history.restore(t)
	}
	return t
}

// cutTerrain fills in a tile's terrain from the map.
func (s *Sweeper) cutTerrain(t *tile) {
	s.cut(&t.open, t, &s.ground)
	switch {
	case s.budget == 0:
		t.passable = t.open
	case s.solid:
		s.cut(&t.passable, t, &s.passage)
	default:
		s.cut(&t.passable, t, nil)
	}
	// Obstacles that no route between open cells can use are left out. All beyond the rim counts as open.
	prune := s.openEnds && s.budget > 0 && s.budget < tileCells
	if s.kind == flying {
		for y := range tileSide {
			t.bridged[y], t.firstChange[y] = t.passable[y]&inside, unchanged
		}
		if prune {
			keepBetween(&t.passable, &t.bridged, &t.open, s.budget-1)
		}
	} else if prune {
		keepNear(&t.passable, &t.open, (s.budget+1)/2)
	}
	// The start may be anything, and coming back to it gains nothing: so it counts as open.
	if slots, offsets := s.locate(s.start); slots == image.Pt(t.x, t.y) {
		t.open[offsets.Y] |= 1 << offsets.X
	}
	for y := range tileSide {
		t.open[y] &= inside
		t.passable[y] &= inside
	}
	if s.kind == patrolling {
		t.lowest = 0 // a refill leads back to the first plane
		t.bridged, t.inReach = t.open, plane{}
		smearAcross(&t.bridged, -s.budget)
	}
}

// cut copies the part of a mask that a tile covers, rim included. A nil mask has every cell of the map.
func (s *Sweeper) cut(rows *plane, t *tile, mask *bitmap.Mask) {
	left, top := s.columns.least(t.x), s.rows.least(t.y)
	*rows = plane{}
	onMap := rows[max(0, -top):min(tileSide, s.rows.length-top)]
	if mask == nil {
		word := ^uint64(0) << max(0, -left) & (^uint64(0) >> max(0, left+tileSide-s.columns.length))
		if mirrored(t.x) {
			word = bits.Reverse64(word)
		}
		for y := range onMap {
			onMap[y] = word
		}
	} else {
		source, mirror := &mask.East, &mask.West
		if s.transposed {
			source, mirror = &mask.South, &mask.North
		}
		if mirrored(t.x) {
			source, left = mirror, source.Mirrored(left+tileSide-1)
		}
		source.Window(onMap, left, max(0, top))
	}
	if mirrored(t.y) {
		slices.Reverse(rows[:tileSide])
	}
}

// keepNear keeps the cells within some steps of open ground. A run of obstacles
// between two open cells lies within half its length of one or the other.
func keepNear(cells, open *plane, steps int) {
	near := *open
	for range steps - 1 {
		above := near[0]
		for y := 1; y <= tileCells; y++ {
			row := near[y]
			near[y] = row | row<<1 | row>>1 | above | near[y+1] | ^inside
			above = row
		}
		near[0], near[tileSide-1] = inside, inside
	}
	for y := 1; y <= tileCells; y++ {
		cells[y] &= near[y] | near[y]<<1 | near[y]>>1 | near[y-1] | near[y+1]
	}
}

// keepBetween keeps the cells that have open ground within some distance on both sides: across, and down.
func keepBetween(across, down, open *plane, distance int) {
	var left plane
	for y := range tileSide {
		left[y] = open[y] | ^inside
	}
	right, above, below := left, *open, *open
	smearAcross(&left, distance)
	smearAcross(&right, -distance)
	above[0], below[tileSide-1] = inside, inside
	for done := 1; done <= distance; done *= 2 {
		shift := min(done, distance+1-done)
		for y := range tileSide - shift {
			below[y] |= below[y+shift]
			above[tileSide-1-y] |= above[tileSide-1-y-shift]
		}
	}
	for y := range tileSide {
		across[y] &= left[y] & right[y]
		down[y] &= above[y] & below[y]
	}
}

// smearAcross copies each bit to some higher places, or lower ones if that is negative. Each round doubles its reach.
func smearAcross(rows *plane, places int) {
	for done, all := 1, min(abs(places)+1, tileSide); done < all; done *= 2 {
		up, down := min(done, all-done)&63, 0
		if places < 0 {
			up, down = 0, up
		}
		for y := range tileSide {
			rows[y] |= rows[y] << (up & 63) >> (down & 63)
		}
	}
}
