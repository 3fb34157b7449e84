package model

import "math"

// MaxCost is the greatest total that a float64 still counts exactly.
const MaxCost = 1 << 53

// tolerance is how near, in proportion, two fractional costs must be to count as equal.
const tolerance = 1e-6

// Sum adds two costs. A total past MaxCost never rounds down to it.
func Sum(a, b float64) float64 {
	sum := a + b
	if sum == MaxCost && (sum-a != b || sum-b != a) {
		return MaxCost + 2
	}
	return sum
}

// Price is the cost of some hops that land on a terrain, before any turn.
func (m *Move) Price(onto *Terrain, hops int) float64 {
	// The conversions forbid fused arithmetic, so that every machine picks the same route.
	return float64(m.Cost*onto.Cost) + float64(m.CostPerCell*float64(hops))
}

// Turn is the cost of changing heading.
func (r *Rules) Turn(from, to Heading) float64 {
	if from == NoHeading {
		return 0
	}
	angle := math.Abs(float64(from - to))
	if angle > 2 {
		angle = 4 - angle
	}
	return float64(r.TurnCost * angle)
}

// WholeCosts reports whether every move and turn costs a whole number.
func (r *Rules) WholeCosts() bool {
	for i := range r.Actions {
		if !r.wholeTurn(r.Actions[i].Heading) {
			return false
		}
	}
	return r.everyPrice(isWhole) && (r.TurnCost == 0 || isWhole(r.TurnCost))
}

// UniformCosts reports whether every move costs the same.
func (r *Rules) UniformCosts() bool {
	first := -1.0
	return r.TurnCost == 0 && r.everyPrice(func(price float64) bool {
		if first < 0 {
			first = price
		}
		return price == first
	})
}

func (r *Rules) wholeTurn(to Heading) bool { return isWhole(r.Turn(0, to)) }

// everyPrice tries the two shortest forms of each move on each terrain; longer ones follow linearly.
func (r *Rules) everyPrice(holds func(float64) bool) bool {
	for i := range r.Moves {
		m := &r.Moves[i]
		for t := range r.Terrains {
			for hops := m.MinHops; m.Onto[t] && hops <= min(m.MaxHops, m.MinHops+1); hops++ {
				if !holds(m.Price(&r.Terrains[t], hops)) {
					return false
				}
			}
		}
	}
	return true
}

func isWhole(cost float64) bool { return cost == math.Trunc(cost) }

// Face points the mover. A turn from an odd angle makes whole costs fractional.
func (p *Problem) Face(heading Heading) {
	p.Start.Heading = p.Rules.Remembered(heading)
	if p.Start.Heading != NoHeading && !p.Rules.wholeTurn(heading) {
		p.Whole = false
	}
}

// Allowance is the greatest cost that counts as no more than the given one.
func (p *Problem) Allowance(cost float64) float64 {
	if p.Whole {
		return cost
	}
	return cost * (1 + tolerance)
}
