package sweep

import (
	"errors"
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A tracker reads a route from the trail, last move first.
type tracker struct {
	*Sweeper
	arrival
	// direction is that of the last step found. Trying it first keeps routes straight.
	direction int
	// toFind is the number of legs that lead to the arrival.
	toFind int
}

// walkBack returns the route of some moves that ends in an arrival.
func (s *Sweeper) walkBack(end arrival, moves int) ([]model.Leg, error) {
	s.legs, s.trail.again = slices.Grow(s.legs[:0], moves)[:moves], true
	s.rewind()
	span := s.span()
	for t, round := (tracker{Sweeper: s, arrival: end, toFind: moves}), 1; t.toFind > 0; round++ {
		var err error
		if oldest := max(0, t.layer-span); oldest < s.trail.first {
			err = s.sweepAgain(max(0, oldest-span), t.arrival)
			s.rewind()
		} else if round%4096 == 0 {
			err = s.charge(0)
		}
		if err != nil {
			return nil, err
		}
		if !t.stepBack() && !t.flyBack() {
			return nil, errors.New("internal error: the sweep lost its trail")
		}
	}
	return s.legs, nil
}

// span is the most layers that a move takes.
func (s *Sweeper) span() int {
	if s.kind == flying {
		return 1 + s.budget
	}
	return 1
}

func (s *Sweeper) rewind() {
	for _, t := range s.tiles.pool[:s.tiles.live] {
		t.unread = t.newest
	}
}

// reached returns 0 unless the trail has a point in plane n in a layer. Otherwise it counts
// that cell and those next to it in its word, away from the goal, that the trail has too.
func (t *tracker) reached(at image.Point, layer, n int) int {
	if !t.problem.Contains(at) {
		return 0
	}
	slots, offsets := t.locate(at)
	tile := t.tiles.byIndex[slots.Y*t.tiles.across+slots.X]
	if tile == nil {
		return 0
	}
	return bits.LeadingZeros64(^(t.trail.word(tile, t.layer, layer, offsets.Y, n) & inside << (^offsets.X & 63)))
}

// leadsAway is 1 if the step in a direction that ends at a point leads away from the goal, and otherwise 0.
func (s *Sweeper) leadsAway(to, direction image.Point) int {
	if (to.X-s.goal.X)*direction.X+(to.Y-s.goal.Y)*direction.Y > 0 {
		return 1
	}
	return 0
}

func (t *tracker) found(action int32, hops int, terrain uint8) {
	t.toFind--
	leg := &t.legs[t.toFind]
	leg.Action, leg.Hops, leg.Terrain = action, int32(hops), terrain
}

// stepBack goes back by a step, or by several along a word over open ground.
func (t *tracker) stepBack() bool {
	board, at, n := &t.problem.Board, t.at, t.plane
	terrain := board.TerrainAt(at)
	if !t.open[terrain] {
		n--
	} else if t.kind == patrolling {
		n = t.budget
	}
	for _, turn := range [4]int{0, 1, 3, 2} { // straight on, to either side, and back
		direction := (t.direction ^ turn) & 3
		d := directions[direction]
		away := t.leadsAway(at, d)
		run := t.reached(at.Sub(d), t.layer-away, n)
		if run == 0 {
			continue
		}
		if away == 1 || t.turn(d).X == 0 || !t.open[terrain] {
			run = 1
		}
		for more := true; more; more = run > 0 && t.toFind > 0 && t.open[terrain] {
			t.found(t.steps[direction][terrain], 1, terrain)
			at, run = at.Sub(d), run-1
			terrain = board.TerrainAt(at)
		}
		t.at, t.layer, t.plane, t.direction = at, t.layer-away, n, direction
		return true
	}
	return false
}

// flyBack goes back by a flight.
func (t *tracker) flyBack() bool {
	fuel, parity := fuelAndParity(t.plane)
	for direction, d := range directions {
		// The take-off is in the other parity: of this layer if the landing is odd, or else of the one before.
		before := arrival{t.at, t.layer - 1 + parity, fuel*planesPerFuel + (1-parity)*planesPerParity}
		for hops := 1; hops <= fuel; hops++ {
			before = arrival{before.at.Sub(d), before.layer - t.leadsAway(before.at, d), before.plane - planesPerFuel}
			if hops > 1 && t.reached(before.at, before.layer, before.plane) > 0 {
				t.found(t.flights[direction], hops, t.problem.TerrainAt(t.at))
				t.arrival = before
				return true
			}
			if !t.problem.Contains(before.at) || !t.passable[t.problem.TerrainAt(before.at)] {
				break
			}
		}
	}
	return false
}
