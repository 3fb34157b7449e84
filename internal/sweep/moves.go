package sweep

import "math"

// What layers and planes come to in moves. Flights differ, since a layer counts their fuel too.

// fewestMoves is the number that an empty map would take.
func (s *Sweeper) fewestMoves() int {
	if s.kind != flying {
		return s.distance
	}
	d := s.start.Sub(s.goal)
	first := min(s.budget, max(abs(d.X), abs(d.Y)))
	second := min(s.budget-first, abs(d.X), abs(d.Y))
	return s.distance - max(first-1, 0) - max(second-1, 0)
}

// fewestMovesInLayer bounds the moves of a route that this layer or a later one finds.
func (s *Sweeper) fewestMovesInLayer() int {
	if s.kind == flying {
		return s.distance + 2*s.sweeping - s.budget
	}
	return s.distance + 2*s.sweeping
}

// movesAtGoal returns the fewest moves in which this layer is at the goal, and in which plane, or -1.
func (s *Sweeper) movesAtGoal(t *tile) (moves, best int) {
	moves, best = math.MaxInt, -1
	if t.used>>tileCells&1 == 0 {
		return moves, best
	}
	for n := t.lowest; n < s.planes; n++ {
		if t.planes[n][tileCells]>>tileCells&1 == 0 {
			continue
		}
		if s.kind != flying {
			return s.distance + 2*s.sweeping, n
		}
		fuel, parity := fuelAndParity(n)
		if found := s.distance + 2*s.sweeping + parity - fuel; n%planesPerParity == 0 && found < moves {
			moves, best = found, n
		}
	}
	return moves, best
}
