package model

import "math"

// MaxCost is the greatest total that a float64 still counts exactly.
const MaxCost = 1 << 53

// mostPrice stands for any price or turn that is dearer. It overflows by itself, and its sums stay finite.
const mostPrice = 2 * MaxCost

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
	if price := float64(m.Cost*onto.Cost) + float64(m.CostPerCell*float64(hops)); price < mostPrice {
		return price
	}
	return mostPrice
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
	return min(float64(r.TurnCost*angle), mostPrice)
}

// CostOf adds up some legs in order, as a route does.
func (p *Problem) CostOf(legs []Leg) (cost float64) {
	heading := p.Start.Heading
	for _, leg := range legs {
		a := &p.Rules.Actions[leg.Action]
		cost = Sum(cost, Sum(a.Price(&p.Rules.Terrains[leg.Terrain], int(leg.Hops)), p.Rules.Turn(heading, a.Heading)))
		heading = p.Rules.Remembered(a.Heading)
	}
	return cost
}

// Allowance is the greatest cost that counts as no more than the given one. It covers
// the rounding in sums of fractions, and is never enough to confuse two whole numbers.
func Allowance(cost float64) float64 { return cost + min(cost*1e-6, 1e-4) }
