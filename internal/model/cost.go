package model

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

// Turn is the cost of changing heading.
func (r *Rules) Turn(from, to Heading) float64 {
	if r.TurnCost == 0 {
		return 0
	}
	return min(float64(r.TurnCost*Angle(from, to)), mostPrice)
}

// Allowance is the greatest cost that counts as no more than the given one. It covers
// the rounding in sums of fractions, and is never enough to confuse two whole numbers.
func Allowance(cost float64) float64 { return cost + min(cost*1e-6, 1e-4) }
