package sweep

import (
	"errors"
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// walkBack reads a route of some moves from the trail, last move first.
func (s *Sweeper) walkBack(here arrival, moves int) ([]model.Leg, error) {
	s.legs = slices.Grow(s.legs[:0], moves)[:moves]
	// A move spans this many layers at most.
	span := 1
	if s.kind == flying {
		span += s.budget
	}
	direction := 0
	for i := moves - 1; i >= 0; i-- {
		if oldest := max(0, here.layer-span); oldest < s.trail.first {
			if err := s.sweepAgain(oldest, here.layer, span); err != nil {
				return nil, err
			}
		}
		if i%4096 == 4095 {
			if err := s.charge(0); err != nil {
				return nil, err
			}
		}
		var found bool
		if direction, found = s.stepBack(&here, direction, &s.legs[i]); !found && !s.flyBack(&here, &s.legs[i]) {
			return nil, errors.New("internal error: the sweep lost its trail")
		}
	}
	return s.legs, nil
}

// sweepAgain refills the trail, so that it covers the layers from oldest to newest and as many before as fitted.
func (s *Sweeper) sweepAgain(oldest, newest, span int) error {
	after, _ := slices.BinarySearch(s.trail.restarts, oldest+1)
	s.trail.limit = 0
	s.trail.restart(max(0, s.trail.restarts[after-1]-span))
	err := s.begin()
	for ; err == nil && s.layer <= newest; s.layer++ {
		err = s.sweepLayer()
	}
	return err
}

// reached reports whether the trail has a state in the given layer, which is no later than now.
func (s *Sweeper) reached(a arrival, now int) bool {
	if a.layer < 0 || a.plane < 0 || !s.problem.Contains(a.at) {
		return false
	}
	slots, offsets := s.locate(a.at)
	t := s.tiles.byIndex[slots.Y*s.tiles.across+slots.X]
	return t != nil && s.trail.word(t, now, a.layer, offsets.Y, a.plane)>>(offsets.X&63)&1 != 0
}

// leadsAway is 1 if the step in a direction that ends at a point leads away from the goal, and otherwise 0.
func (s *Sweeper) leadsAway(to, direction image.Point) int {
	if (to.X-s.goal.X)*direction.X+(to.Y-s.goal.Y)*direction.Y > 0 {
		return 1
	}
	return 0
}

// stepBack moves here to a state one step before it. It tries the last direction first, which keeps routes straight.
func (s *Sweeper) stepBack(here *arrival, last int, leg *model.Leg) (direction int, found bool) {
	terrain, plane := s.problem.TerrainAt(here.at), here.plane
	if !s.open[terrain] {
		plane--
	} else if s.kind == patrolling {
		plane = s.budget
	}
	for _, turn := range [4]int{0, 1, 3, 2} {
		direction = (last + turn) & 3
		d := directions[direction]
		if before := (arrival{here.at.Sub(d), here.layer - s.leadsAway(here.at, d), plane}); s.reached(before, here.layer) {
			*here, *leg = before, model.Leg{Action: s.steps[direction][terrain], Hops: 1, Terrain: terrain}
			return direction, true
		}
	}
	return last, false
}

// flyBack moves here to a state one flight before it.
func (s *Sweeper) flyBack(here *arrival, leg *model.Leg) bool {
	fuel, parity := fuelAndParity(here.plane)
	for direction, d := range directions {
		// The take-off is in the other parity: of this layer if the landing is odd, or else of the one before.
		before := arrival{here.at, here.layer - 1 + parity, fuel*planesPerFuel + (1-parity)*planesPerParity}
		for hops := 1; hops <= fuel; hops++ {
			before = arrival{before.at.Sub(d), before.layer - s.leadsAway(before.at, d), before.plane - planesPerFuel}
			if hops > 1 && s.reached(before, here.layer) {
				*here, *leg = before, model.Leg{Action: s.flights[direction], Hops: int32(hops), Terrain: s.problem.TerrainAt(here.at)}
				return true
			}
			if !s.problem.Contains(before.at) || !s.passable[s.problem.TerrainAt(before.at)] {
				break
			}
		}
	}
	return false
}
