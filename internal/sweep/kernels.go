package sweep

import "math/bits"

// The kernels are the inner loops. They keep all that they can in the tile, and walk its planes by
// slicing, with a spare plane at the end: that is what lets the compiler hold a row in registers.

// firstAwake returns the row to visit next, in a way that spares the kernels their bounds checks.
func (t *tile) firstAwake() int { return bits.TrailingZeros64(t.awake>>1|1<<63)&63 + 1 }

// done records the cells that the row visited has gained. If there are any, the next row is visited too.
func (t *tile) done(gained uint64) {
	rest := t.awake & (t.awake - 1)
	if gained != 0 {
		row := t.awake ^ rest
		t.changed |= row
		if gained&(1<<1) != 0 {
			t.farEdge |= row
		}
		if gained>>tileCells != 0 {
			t.nearEdge |= row
		}
		rest |= row << 1 & inside
	}
	t.awake = rest
}

// stepsOnward returns the cells that a mover steps onto, going up the bits from each of from for as long
// as it stays in through. They are the carries of an addition.
func stepsOnward(from, through uint64) uint64 {
	through |= from
	return (through + from) ^ (through - from)
}

// breach has in plane n the cells reached through at most n obstacles.
// A step from plane n stays there if it is onto open ground, and otherwise goes on to plane n+1.
func (t *tile) breach() {
	for t.awake != 0 {
		y := t.firstAwake()
		open, passable := t.open[y], t.passable[y]
		var paid, gained uint64
		for planes := t.inUse; len(planes) > 1; planes = planes[1:] {
			rows := &planes[0]
			old := rows[y]
			steps := old>>1 | rows[y+1] | rows[y-1]
			from := steps&open | old | paid
			onward := stepsOnward(from, open)
			rows[y] = onward&open | from
			gained |= rows[y] ^ old
			paid = (steps | onward) & passable
		}
		t.done(gained)
	}
}

// patrol has in plane n the cells reached at most n steps after open ground.
// It first finds the open cells entered, which refill. Between two open cells the order of the steps
// does not matter, so it can assume that a mover from another row made its sideways steps there.
func (t *tile) patrol() {
	for last := &t.planes[len(t.planes)-1]; t.awake != 0; {
		y := t.firstAwake()
		open, passable, bridged := t.open[y], t.passable[y], t.bridged[y]
		// Each row waits for the one above, so what comes from there is used as late as it can be.
		entered := (t.inReach[y] | last[y]>>1 | last[y+1] | last[y-1]) & open
		onward := ((bridged + entered) ^ bridged) & open
		var gained uint64
		for planes := t.inUse; len(planes) > 1; planes = planes[1:] {
			rows := &planes[0]
			old := rows[y]
			reached := entered | old | onward
			rows[y] = reached
			gained |= reached ^ old
			entered, onward = (old>>1|rows[y+1]|rows[y-1])&passable|reached, reached<<1&passable
		}
		t.done(gained)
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

func (t *tile) fly() {
	for t.awake != 0 {
		y := t.firstAwake()
		first := min(int(min(t.firstChange[y-1], t.firstChange[y], t.firstChange[y+1])), len(t.planes))
		gained, rest := flyRow(t.planes[first:len(t.planes)+1], y, t.open[y], t.passable[y], t.bridged[y])
		t.firstChange[y] = int32(len(t.planes) + 1 - rest)
		t.done(gained)
	}
	t.firstChange[0], t.firstChange[tileSide-1] = unchanged, unchanged
}

// flyRow also returns how many of the planes remain from the first amount of fuel that changed.
func flyRow(planes []plane, y int, open, across, down uint64) (gained uint64, rest int) {
	y = (y-1)&63 + 1
	// These are the cells entered through the air with the amount of fuel in hand.
	var evenAcross, evenDown, oddAcross, oddDown uint64
	for rest = len(planes); len(planes) > planesPerFuel; planes = planes[planesPerFuel:] {
		// Each parity takes off from the ground of the other, which is a total earlier and need not be walked again.
		takeOffs := planes[3][y] & open
		gained |= land(&planes[0], y, evenAcross|evenDown, open^takeOffs)
		evenAcross, gained = flyAcross(&planes[1][y], evenAcross|takeOffs, gained)
		evenDown, gained = flyDown(&planes[2], y, evenDown|takeOffs, gained)
		evenAcross, evenDown = evenAcross&across, evenDown&down

		takeOffs = planes[0][y] & open
		gained |= land(&planes[3], y, oddAcross|oddDown, open^takeOffs)
		oddAcross, gained = flyAcross(&planes[4][y], oddAcross|takeOffs, gained)
		oddDown, gained = flyDown(&planes[5], y, oddDown|takeOffs, gained)
		oddAcross, oddDown = oddAcross&across, oddDown&down
		if gained == 0 {
			rest -= planesPerFuel
		}
	}
	return gained, rest
}

func land(ground *plane, y int, flights, open uint64) (gained uint64) {
	old := ground[y]
	from := (ground[y-1]|ground[y+1]|old>>1|flights)&open | old
	ground[y] = stepsOnward(from, open)&open | from
	return ground[y] ^ old
}

// flyAcross and flyDown add flights to a plane of the air, and return where its flights go with one more fuel.
func flyAcross(row *uint64, flights, gained uint64) (onward, allGained uint64) {
	old := *row
	*row |= flights
	return *row<<1 | old>>1, gained | (*row ^ old)
}

func flyDown(air *plane, y int, flights, gained uint64) (onward, allGained uint64) {
	old := air[y]
	air[y] |= flights
	return air[y-1] | air[y+1], gained | (air[y] ^ old)
}
