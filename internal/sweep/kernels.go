package sweep

import "math/bits"

// A visit is one pass down the awake rows of a tile. Each field has a bit for each row.
type visit struct {
	awake, changed uint64
	// These rows changed in their first cell, and in their last.
	farEdge, nearEdge uint64
}

// take returns the next row to visit.
func (v *visit) take() int { return bits.TrailingZeros64(v.awake) & 63 }

// done records the cells that the row just taken gained. If there are any, the next row is visited too.
func (v *visit) done(gained uint64) {
	row := v.awake & -v.awake
	v.awake ^= row
	if gained == 0 {
		return
	}
	v.changed |= row
	v.awake |= row << 1 & inside
	if gained&(1<<1|1<<tileCells) != 0 {
		v.farEdge |= row & -(gained >> 1 & 1)
		v.nearEdge |= row & -(gained >> tileCells & 1)
	}
}

// spread carries the bits of from up through the runs of ones in through: an addition does just that.
func spread(from, through uint64) uint64 {
	through |= from
	return through&^(through+from) | from
}

// walk has one plane: the cells reached.
func (v *visit) walk(t *tile) {
	rows := (*[tileSide]uint64)(t.words)
	for v.awake != 0 {
		y := v.take()
		old, open := rows[y], t.terrain[y].open
		rows[y] = spread((rows[(y-1)&63]|rows[(y+1)&63]|old>>1)&open|old, open)
		v.done(rows[y] ^ old)
	}
}

// A depth is a number of planes that the compiler knows, which saves a kernel a quarter of its time.
// The empty array stands for any number.
type depth interface {
	[0]uint64 | [2]uint64 | [3]uint64 | [4]uint64
}

// breach has in plane n the cells reached through at most n obstacles.
// A step from plane n stays there if it is onto open ground, and otherwise goes on to plane n+1.
func breach[D depth](v *visit, t *tile, planes int) {
	var d D
	if len(d) > 0 {
		planes = len(d)
	}
	for v.awake != 0 {
		y := v.take()
		above, row, below := t.around(y, planes)
		open, passable := t.terrain[y].open, t.terrain[y].passable
		var paid, gained uint64
		for n, old := range row {
			steps := above[n] | below[n] | old>>1
			reached := spread(steps&open|paid|old, open)
			row[n] = reached
			gained |= reached ^ old
			paid = (steps | reached<<1) & passable
		}
		v.done(gained)
	}
}

func (t *tile) around(y, planes int) (above, row, below []uint64) {
	words := t.words[(y-1)*planes : (y-1)*planes+3*planes]
	return words[:planes], words[planes:][:planes], words[2*planes:][:planes]
}

// patrol has in plane n the cells reached at most n steps after open ground.
// It first finds the open cells entered, which refill. Between two open cells the order of the steps
// does not matter, so it can assume that a mover from another row made its sideways steps there.
func patrol[D depth](v *visit, t *tile, planes int) {
	var d D
	if len(d) > 0 {
		planes = len(d)
	}
	for v.awake != 0 {
		y := v.take()
		above, row, below := t.around(y, planes)
		terrain, last := &t.terrain[y], planes-1
		entered := (above[last] | below[last] | row[last]>>1 | terrain.inReach) & terrain.open
		reached, passable := spread(entered, terrain.bridged)&terrain.open, terrain.passable
		var gained uint64
		for n, old := range row {
			reached |= old
			row[n] = reached
			gained |= reached ^ old
			reached |= (above[n] | below[n] | old>>1 | reached<<1) & passable
		}
		v.done(gained)
	}
}

func step[D depth](v *visit, t *tile, k kind, planes int) {
	if k == patrolling {
		patrol[D](v, t, planes)
	} else {
		breach[D](v, t, planes)
	}
}

// A flight of n cells is one move, so its layers count moves + fuel used + distance: then a cell of flight
// is like a step, and a take-off adds 1. A layer spans two such totals, an even and an odd one, and has
// three planes for each and for each exact amount of fuel used: on the ground, flying across, flying down.
// A flight may turn back in the air, which only wastes fuel and so never makes a route shorter.
const (
	planesPerParity = 3
	planesPerFuel   = 2 * planesPerParity
)

func fuelAndParity(plane int) (fuel, parity int) {
	return plane / planesPerFuel, plane % planesPerFuel / planesPerParity
}

func (v *visit) fly(t *tile, planes int) {
	for v.awake != 0 {
		y := v.take()
		first := int(min(t.firstChange[(y-1)&63], t.firstChange[y], t.firstChange[(y+1)&63], int32(planes)))
		gained, same := flyRow(t.words[(y-1)*planes+first:], planes, planes-first, &t.terrain[y])
		t.firstChange[y] = int32(first + same)
		v.done(gained)
	}
	t.firstChange[0], t.firstChange[tileSide-1] = unchanged, unchanged
}

// flyRow visits the last count planes of a row, and also returns how many of them came before any change.
func flyRow(words []uint64, planes, count int, terrain *terrainRow) (gained uint64, same int) {
	above := words[:count]
	row, below := words[planes:][:len(above)], words[2*planes:][:len(above)]
	var even, odd flights
	for n := planesPerFuel - 1; n < len(row); n += planesPerFuel {
		// Each parity takes off from the ground of the other, which is a total earlier and need not be walked again.
		gained |= even.land(&row[n-5], above[n-5]|below[n-5], terrain.open&^row[n-2])
		even, gained = even.advance(&row[n-4], &row[n-3], row[n-2]&terrain.open, above[n-3]|below[n-3], terrain.passable, gained)
		gained |= odd.land(&row[n-2], above[n-2]|below[n-2], terrain.open&^row[n-5])
		odd, gained = odd.advance(&row[n-1], &row[n], row[n-5]&terrain.open, above[n]|below[n], terrain.passable, gained)
		if gained == 0 {
			same = n + 1
		}
	}
	return gained, same
}

// flights are the cells entered through the air with the amount of fuel in hand.
type flights struct{ across, down uint64 }

func (f flights) land(ground *uint64, steps, open uint64) (gained uint64) {
	old := *ground
	*ground = spread((steps|old>>1|f.across|f.down)&open|old, open)
	return *ground ^ old
}

// advance adds the flights and the take-offs to the planes of the air, and returns the flights for one more fuel.
func (f flights) advance(across, down *uint64, takeOffs, besideDown, passable, gained uint64) (flights, uint64) {
	oldAcross, oldDown := *across, *down
	*across |= f.across | takeOffs
	*down |= f.down | takeOffs
	return flights{(*across<<1 | oldAcross>>1) & passable, besideDown & passable}, gained | (*across ^ oldAcross) | (*down ^ oldDown)
}
