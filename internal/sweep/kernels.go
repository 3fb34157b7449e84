package sweep

import "math/bits"

// A visit is one pass down the awake rows of a tile. It has a bit for each row in each field.
type visit struct {
	changed uint64
	// These rows changed in their first cell, and in their last.
	farEdge, nearEdge uint64
}

// done records the cells that the first of the awake rows gained, and returns the
// rows still to visit. If it gained any, those include the next row.
func (v *visit) done(awake, gained uint64) uint64 {
	rest := awake & (awake - 1)
	if gained == 0 {
		return rest
	}
	row := awake ^ rest
	v.changed |= row
	if gained<<62>>63 != 0 {
		v.farEdge |= row
	}
	if gained>>tileCells != 0 {
		v.nearEdge |= row
	}
	return rest | row<<2>>1
}

// spread carries the bits of from up through the runs of ones in through: an addition does just that.
func spread(from, through uint64) uint64 {
	through |= from
	return through&^(through+from) | from
}

// stepsOnward is spread(from, through) << 1, in fewer steps: those are the carries of the addition.
func stepsOnward(from, through uint64) uint64 {
	through |= from
	return (through + from) ^ (through - from)
}

// A depth is a number of planes that the compiler knows, which makes a kernel quicker.
// The empty array stands for any number.
type depth interface {
	[0]uint64 | [1]uint64 | [2]uint64 | [3]uint64 | [4]uint64
}

// step visits a tile for a mover that does not fly.
func step[D depth](v *visit, t *tile, k kind, planes int) {
	if k == patrolling {
		patrol[D](v, t, planes)
	} else {
		breach[D](v, t, planes)
	}
}

// breach has in plane n the cells reached through at most n obstacles.
// A step from plane n stays there if it is onto open ground, and otherwise goes on to plane n+1.
func breach[D depth](v *visit, t *tile, planes int) {
	var known D
	words, count := t.words[t.lowest:], planes-t.lowest
	if len(known) > 0 {
		count = len(known)
	}
	for awake := t.awake; awake != 0; {
		y := bits.TrailingZeros64(awake)
		open, passable := t.terrain[y].open, t.terrain[y].passable
		above, row, below := around(words, y*planes, planes, count)
		var paid, gained uint64
		for n, old := range row {
			steps := above[n] | below[n] | old>>1
			from := steps&open | old | paid
			onward := stepsOnward(from, open)
			row[n] = onward&open | from
			gained |= row[n] ^ old
			paid = (steps | onward) & passable
		}
		awake = v.done(awake, gained)
	}
}

func around(words []uint64, at, planes, count int) (above, row, below []uint64) {
	return words[at-planes : at-planes+count], words[at : at+count], words[at+planes : at+planes+count]
}

// patrol has in plane n the cells reached at most n steps after open ground.
// It first finds the open cells entered, which refill. Between two open cells the order of the steps
// does not matter, so it can assume that a mover from another row made its sideways steps there.
func patrol[D depth](v *visit, t *tile, planes int) {
	var known D
	if len(known) > 0 {
		planes = len(known)
	}
	for awake := t.awake; awake != 0; {
		y := bits.TrailingZeros64(awake)
		above, row, below := around(t.words, y*planes, planes, planes)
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
		awake = v.done(awake, gained)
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
	for awake := t.awake; awake != 0; {
		y := bits.TrailingZeros64(awake)
		first := int(min(t.firstChange[(y-1)&63], t.firstChange[y], t.firstChange[(y+1)&63], int32(planes)))
		gained, same := flyRow(t.words[(y-1)*planes+first:], planes, planes-first, &t.terrain[y])
		t.firstChange[y] = int32(first + same)
		awake = v.done(awake, gained)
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
