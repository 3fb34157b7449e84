package sweep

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

// noteArrivals records the planes in which this layer is the first at the goal, and reports whether there are any.
func (s *Sweeper) noteArrivals(goal *tile) (arrived bool) {
	if goal.used>>tileCells&1 == 0 {
		return false
	}
	for n := goal.lowest; n < s.planes; n++ {
		if goal.planes[n][tileCells]>>tileCells&1 != 0 && s.arrivals[n] == 0 {
			s.arrivals[n], arrived = int32(s.sweeping+1), true
		}
	}
	return arrived
}

// bestArrival returns the one with the fewest moves that spends least. With none, the moves are more than allowed.
func (s *Sweeper) bestArrival() (moves int, best arrival) {
	moves = s.mostMoves + 1
	for n, after := range s.arrivals[:s.planes] {
		layer := int(after) - 1
		found := s.distance + 2*layer
		if s.kind == flying {
			if n%planesPerParity != 0 {
				continue // still in the air
			}
			fuel, parity := fuelAndParity(n)
			found += parity - fuel
		}
		if layer >= 0 && found < moves {
			moves, best = found, arrival{s.goal, layer, n}
		}
	}
	return moves, best
}
