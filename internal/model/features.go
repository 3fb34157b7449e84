package model

// Features are what rules and queries may use beyond single steps to one goal. Each engine and each
// heuristic lists those that it supports, so a new feature turns it off until it says otherwise.
type Features uint32

// The features.
const (
	Resources Features = 1 << iota
	Turns
	Ranges
	NoGoal
	ManyGoals
	Avoiding
)

// Within reports whether all the features are among those supported.
func (f Features) Within(supported Features) bool { return f&^supported == 0 }

// When returns the features if a condition holds, and otherwise none.
func (f Features) When(holds bool) Features {
	if holds {
		return f
	}
	return 0
}

// Features returns those of the rules and the query.
func (p *Problem) Features() Features {
	return p.Rules.Features | NoGoal.When(len(p.Goals) == 0) | ManyGoals.When(len(p.Goals) > 1) | Avoiding.When(len(p.Avoid) > 0)
}

// Summarise fills in what follows from the rest of the rules.
func (r *Rules) Summarise() {
	r.Features = Resources.When(len(r.Resources) > 0) | Turns.When(r.TurnCost > 0)
	for i := range r.Moves {
		r.Features |= Ranges.When(r.Moves[i].MaxHops > 1)
		for t := range r.Terrains {
			r.Landable[t] = r.Landable[t] || r.Moves[i].Onto[t]
		}
	}
	for i := range r.Resources {
		resource := &r.Resources[i]
		for t := range r.Terrains {
			resource.MostGain = max(resource.MostGain, r.Terrains[t].Gain[i])
			resource.MostNeed = max(resource.MostNeed, r.Terrains[t].Need[i])
		}
	}
	r.Whole = r.TurnCost == 0 && r.everyPrice(func(price float64) bool { return price == float64(int64(price)) })
	first := -1.0
	r.Uniform = r.TurnCost == 0 && r.everyPrice(func(price float64) bool {
		if first < 0 {
			first = price
		}
		return price == first
	})
}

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
