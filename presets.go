package overland

import "math"

// A Preset is a named set of rules. All have the terrains open (.0PSG) and
// obstacle (#1L@OTWX), and an orthogonal move called walk.
type Preset struct {
	Name, Summary string
	// Rules builds the rules. A preset without a resource ignores the budget.
	Rules func(budget int) Rules
}

// Presets lists the presets, the default first.
func Presets() []Preset {
	return []Preset{
		{"walk", "four ways, around obstacles", func(int) Rules { return Walk() }},
		{"octile", "eight ways, diagonals at √2, no corner cutting", func(int) Rules { return Octile() }},
		{"fly", "walk, or fly straight over anything for 1 fuel a cell", Fly},
		{"patrol", "walk through a limited number of obstacles in a row", Patrol},
		{"breach", "walk through a limited number of obstacles in all", Breach},
		{"knight", "walk, or make a limited number of knight's jumps", Knight},
	}
}

// Walk goes four ways, around obstacles.
func Walk() Rules {
	return Rules{
		Terrains: []Terrain{{Name: "open", Symbols: ".0PSG"}, {Name: "obstacle", Symbols: "#1L@OTWX", Blocked: true}},
		Moves:    []Move{{Name: "walk", Directions: Orthogonal()}},
	}
}

// Octile adds diagonal moves that cost √2 and cut no corners: the rule of the Moving AI benchmarks.
func Octile() Rules {
	rules := Walk()
	rules.Moves = append(rules.Moves, Move{Name: "diagonal", Directions: Diagonal(), Cost: new(math.Sqrt2)})
	return rules
}

// Fly adds straight flights of two or more cells over anything. A flight costs 1,
// lands on open ground, and spends 1 fuel a cell.
func Fly(fuel int) Rules {
	rules := walkWith("fuel", fuel)
	rules.Moves = append(rules.Moves, Move{
		Name: "fly", Directions: Orthogonal(), MinHops: 2, MaxHops: Unlimited,
		Over: []string{"open", "obstacle"}, SpendPerCell: Amounts{"fuel": 1},
	})
	return rules
}

// Patrol may enter as many obstacles in a row as it has turbo, which open ground refills.
func Patrol(turbo int) Rules {
	rules := walkThrough("turbo", turbo)
	rules.Terrains[0].Refill = []string{"turbo"}
	return rules
}

// Breach may enter as many obstacles in all as it has breaks.
func Breach(breaks int) Rules { return walkThrough("breaks", breaks) }

// Knight adds a limited number of knight's jumps onto open ground.
func Knight(jumps int) Rules {
	rules := walkWith("jumps", jumps)
	rules.Moves = append(rules.Moves, Move{Name: "jump", Directions: KnightDirections(), Spend: Amounts{"jumps": 1}})
	return rules
}

func walkWith(resource string, capacity int) Rules {
	rules := Walk()
	rules.Resources = []Resource{{Name: resource, Capacity: capacity}}
	return rules
}

func walkThrough(resource string, capacity int) Rules {
	rules := walkWith(resource, capacity)
	obstacle := &rules.Terrains[1]
	obstacle.Blocked, obstacle.Spend = false, Amounts{resource: 1}
	return rules
}
