package sweep

import (
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/bitmap"
)

// A terrainRow is the map in one row of a tile. Its rim bits are zero, so no move lands on the rim.
type terrainRow struct {
	open uint64
	// passable is the open cells, and the obstacles worth entering or flying over.
	passable uint64
	// For patrolling: bridged is the open cells and the runs of obstacles short enough to cross,
	// and inReach the cells that a mover on the rim can get to.
	bridged, inReach uint64
}

type block = [tileSide]uint64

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
	var open, passable block
	s.cut(&open, t, &s.ground)
	if s.budget > 0 {
		if s.solid {
			s.cut(&passable, t, &s.passage)
		} else {
			s.cut(&passable, t, nil)
		}
		keepNear(&passable, &open, s.nearGround)
	}
	// The start may be anything, and coming back to it gains nothing: so it counts as open.
	if slots, offsets := s.locate(s.start); slots == image.Pt(t.x, t.y) {
		open[offsets.Y] |= 1 << offsets.X
	}
	for y := range t.terrain {
		t.terrain[y] = terrainRow{open: open[y] & inside, passable: (passable[y] | open[y]) & inside}
	}
	if s.kind == patrolling {
		t.lowest = 0 // a refill leads back to the first plane
		for y := range t.terrain {
			row := &t.terrain[y]
			row.bridged = row.open
			for done, all := 1, min(s.budget+1, tileSide); done < all; done *= 2 {
				row.bridged |= row.bridged >> (min(done, all-done) & 63)
			}
		}
	}
}

// cut copies the part of a mask that a tile covers, rim included. A nil mask has every cell of the map.
func (s *Sweeper) cut(rows *block, t *tile, mask *bitmap.Mask) {
	left, top := s.columns.least(t.x), s.rows.least(t.y)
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
		plane, mirror := &mask.East, &mask.West
		if s.transposed {
			plane, mirror = &mask.South, &mask.North
		}
		if mirrored(t.x) {
			plane, left = mirror, plane.Mirrored(left+tileSide-1)
		}
		plane.Window(onMap, left, max(0, top))
	}
	if mirrored(t.y) {
		slices.Reverse(rows[:])
	}
}

// keepNear drops the cells that are more than some steps from open ground. What lies beyond the rim counts as open.
func keepNear(cells, open *block, steps int) {
	if steps >= tileCells/2 {
		return
	}
	near := *open
	for range steps {
		above := near[0]
		for y := 1; y <= tileCells; y++ {
			row := near[y]
			near[y] = row | row<<1 | row>>1 | above | near[y+1] | ^inside
			above = row
		}
		near[0], near[tileSide-1] = ^uint64(0), ^uint64(0)
	}
	for y := range cells {
		cells[y] &= near[y]
	}
}
