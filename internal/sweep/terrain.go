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
	// passable is the open cells, and the obstacles worth entering or flying over.
	passable plane
	// For patrolling: bridged is the open cells and the runs of obstacles short enough to cross,
	// and inReach the cells that a mover on the rim can get to.
	bridged, inReach plane
}

func (s *Sweeper) tileAt(x, y int) *tile {
	if t := s.tiles.byIndex[y*s.tiles.across+x]; t != nil {
		return t
	}
	t := s.tiles.add(x, y)
	s.cutTerrain(t)
	return t
}

// cutTerrain fills in a tile's terrain from the map.
func (s *Sweeper) cutTerrain(t *tile) {
	s.cut(&t.open, t, &s.ground)
	switch {
	case s.budget == 0:
	case s.solid:
		s.cut(&t.passable, t, &s.passage)
	default:
		s.cut(&t.passable, t, nil)
	}
	near := nearby(&t.open, s.nearGround)
	// The start may be anything, and coming back to it gains nothing: so it counts as open.
	if slots, offsets := s.locate(s.start); slots == image.Pt(t.x, t.y) {
		t.open[offsets.Y] |= 1 << offsets.X
	}
	for y := range tileSide {
		t.open[y] &= inside
		t.passable[y] = t.passable[y]&near[y]&inside | t.open[y]
	}
	if s.kind == patrolling {
		t.lowest = 0 // a refill leads back to the first plane
		t.bridged, t.inReach = t.open, plane{}
		for done, all := 1, min(s.budget+1, tileSide); done < all; done *= 2 {
			for y := range tileSide {
				t.bridged[y] |= t.bridged[y] >> (min(done, all-done) & 63)
			}
		}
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

// nearby returns at least the cells within some steps of open ground. What lies beyond the rim counts as open.
func nearby(open *plane, steps int) (near plane) {
	if steps >= tileCells/2 {
		for y := range near {
			near[y] = inside
		}
		return near
	}
	near = *open
	for range steps {
		above := near[0]
		for y := 1; y <= tileCells; y++ {
			row := near[y]
			near[y] = row | row<<1 | row>>1 | above | near[y+1] | ^inside
			above = row
		}
		near[0], near[tileSide-1] = inside, inside
	}
	return near
}
