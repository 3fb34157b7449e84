package model

import "slices"

// Features are what rules and queries may use beyond single steps to one goal. Each engine and each
// heuristic lists those that it supports, so a new feature turns it off until it says otherwise.
type Features uint32

// The features.
const (
	Resources Features = 1 << iota
	Turns
	Ranges
	CostLayers
	SpendLayers
	Heights
	Hexes
	Links
	Once
	Staying
	// Giving is a move that gives.
	Giving
	Steering
	Sliding

	NoGoal
	ManyGoals
	Avoiding
	// Blocking is a cell that moves may not pass, under rules in which that says more than to avoid it.
	Blocking
	Stopping
	// Backward is a search for a field.
	Backward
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
	return p.Rules.Features | NoGoal.When(len(p.Goals) == 0) | ManyGoals.When(len(p.Goals) > 1) | Avoiding.When(len(p.Avoid) > 0) |
		Blocking.When(len(p.Block) > 0) | Stopping.When(p.All() != 0) | Backward.When(len(p.Origins) > 0)
}

// Summarise fills in what follows from the rest of the rules. Features must have Steering already, if they do.
func (r *Rules) Summarise() {
	r.Features |= Resources.When(len(r.Resources) > 0) | Turns.When(r.TurnCost > 0) | Heights.When(r.Height > 0) | Hexes.When(r.Layout != Square)
	for t := range r.Terrains {
		terrain := &r.Terrains[t]
		r.Features |= CostLayers.When(terrain.CostLayer > 0) | SpendLayers.When(terrain.SpendLayers != nil) | Once.When(terrain.Spent != nil)
	}
	for i := range r.Moves {
		m := &r.Moves[i]
		r.Features |= Ranges.When(m.MaxHops > 1) | Links.When(m.Link) | Staying.When(m.Stay) | Giving.When(m.Gain != Levels{}) | Sliding.When(m.Slide)
		r.LinksSymbols, r.WholeHeights = r.LinksSymbols || m.Link && m.LinkLayer == 0, r.WholeHeights || m.SpendPerClimb != Levels{}
		for t := range r.Terrains {
			r.Landable[t] = r.Landable[t] || m.Onto[t] && !m.Stay
			for n := range r.Resources {
				resource, landing := &r.Resources[n], m.On(&r.Terrains[t], 1)
				resource.MostGain, resource.MostNeed = max(resource.MostGain, int32(landing.Winning(n))), max(resource.MostNeed, landing.Onto.Need[n])
			}
		}
	}
	r.PassesCells = r.Features&Ranges != 0 || slices.ContainsFunc(r.Actions, func(a Action) bool { return a.ClearSides > 0 })
	fixed := r.Features&(Turns|CostLayers) == 0 && !slices.ContainsFunc(r.Moves, func(m Move) bool { return m.CostPerClimb > 0 })
	first := -1.0
	r.Uniform = fixed && r.everyPrice(func(price float64) bool {
		if first < 0 {
			first = price
		}
		return price == first
	})
	if r.Uniform {
		r.EachMove = max(first, 0)
	}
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
