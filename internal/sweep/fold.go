package sweep

import "image"

// A tile is 64 × 64 bits: 62 × 62 cells, and a rim that copies the edges of the four tiles around it.
const (
	tileSide  = 64
	tileCells = tileSide - 2
	// inside marks the cells of a word, and the rows of a tile.
	inside uint64 = (1<<tileCells - 1) << 1
)

// A fold cuts one axis of the map into slots of tileCells, outwards from the goal on both sides, and mirrors
// those beyond the goal. In every slot, offset 1 is then the farthest from the goal and tileCells the nearest.
//
// Slots are numbered from far to near, even beyond the goal and odd up to it, and the goal is the last cell
// of the last slot. So a step towards the goal always leads to a higher offset or a higher slot.
type fold struct {
	goal, length int
	last         int
}

func newFold(goal, length int) fold {
	return fold{goal, length, 2*(max(goal, length-goal)/tileCells) + 1}
}

func (f *fold) slots() int { return f.last + 1 }

func mirrored(slot int) bool { return slot%2 == 0 }

// locate returns the slot of a coordinate, and its offset there.
func (f *fold) locate(coordinate int) (slot, offset int) {
	slot, distance := f.last, uint(f.goal-coordinate)
	if coordinate > f.goal {
		slot, distance = f.last-1, uint(coordinate-f.goal-1)
	}
	return slot - 2*int(distance/tileCells), tileCells - int(distance%tileCells)
}

// least returns the least coordinate that a slot covers, with its rim. It may be off the map.
func (f *fold) least(slot int) int {
	between := (f.last - slot) / 2 * tileCells
	if mirrored(slot) {
		return f.goal + between
	}
	return f.goal - between - tileCells
}

// beside returns the slot next to an edge of a slot, which is offset 1 or tileCells, and the
// offset in that slot's rim that copies the edge. It reports whether that slot is on the map.
func (f *fold) beside(slot, edge int) (next, rim int, onMap bool) {
	switch {
	case edge == 1:
		next, rim = slot-2, tileSide-1
	case slot < f.last-1:
		next, rim = slot+2, 0
	default: // the two sides meet face to face
		next, rim = slot^1, tileSide-1
	}
	if next < 0 {
		return 0, 0, false
	}
	return next, rim, f.least(next)+tileCells >= 0 && f.least(next)+1 < f.length
}

// turn lays the words along the axis on which the start is farther from the goal. Detours mostly
// go sideways from that axis, and a step to another row moves a whole word of cells at once.
func (s *Sweeper) turn(p image.Point) image.Point {
	if s.transposed {
		return image.Point{p.Y, p.X}
	}
	return p
}

// locate returns the slots of the tile that holds a point of the map, and its offsets there.
func (s *Sweeper) locate(p image.Point) (slots, offsets image.Point) {
	p = s.turn(p)
	slots.X, offsets.X = s.columns.locate(p.X)
	slots.Y, offsets.Y = s.rows.locate(p.Y)
	return slots, offsets
}
