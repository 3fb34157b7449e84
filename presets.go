package overland

import (
	"math"
	"strings"
)

// A Preset is a named set of rules. All have the terrains open (.0PSG, and tiles named free) and
// obstacle (#1L@OTWX, occupied and unknown), and an orthogonal move called walk.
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
		{"weighted", "four ways; a cell's number is its cost, and 0 or less a wall", func(int) Rules { return Weighted() }},
		{"weighted8", "eight ways as octile, with the costs of weighted", func(int) Rules { return Weighted8() }},
	}
}

// Walk goes four ways, around obstacles.
func Walk() Rules {
	return Rules{
		Terrains: []Terrain{
			{Name: "open", Symbols: ".0PSG", Tiles: Tiles{Names: []string{"free"}}},
			{Name: "obstacle", Symbols: "#1L@OTWX", Tiles: Tiles{Names: []string{"occupied", "unknown"}}, Blocked: true},
		},
		Moves: []Move{{Name: "walk", Directions: Orthogonal()}},
	}
}

// Octile adds diagonal moves that cost √2 and cut no corners: the rule of the Moving AI benchmarks.
func Octile() Rules { return withDiagonals(Walk()) }

// OctileWithWater is [Octile] with the benchmarks' water, W. A mover that starts in it can cross it, and no move leads
// between it and land. It has no tuned engine, so a map without water is better served by Octile.
func OctileWithWater() Rules {
	rules, water := Octile(), []string{"water"}
	rules.Terrains[1].Symbols = strings.ReplaceAll(rules.Terrains[1].Symbols, "W", "")
	rules.Terrains = append(rules.Terrains, Terrain{Name: "water", Symbols: "W", Blocked: true})
	for i, name := range []string{"swim", "swim_diagonal"} {
		swim := rules.Moves[i]
		swim.Name, swim.From, swim.Over, swim.Onto = name, water, water, water
		rules.Moves[i].From = []string{"open", "obstacle"}
		rules.Moves = append(rules.Moves, swim)
	}
	return rules
}

// Weighted charges a cell's number for landing on it. A number that is 0 or less, or infinite, is an obstacle.
// Names play no part, and the other symbols mean what they do in [Walk].
func Weighted() Rules {
	rules, inf := Walk(), math.Inf(1)
	open, obstacle := &rules.Terrains[0], &rules.Terrains[1]
	open.Symbols, open.Tiles = ".PSG", Tiles{}
	obstacle.Symbols, obstacle.Tiles = "#L@OTWX", Tiles{Numbers: []float64{0, inf}, Ranges: [][2]float64{{-inf, 0}}}
	rules.Terrains = append(rules.Terrains, Terrain{Name: "weighted", Tiles: Tiles{Ranges: [][2]float64{{0, inf}}}, CostLayer: ValueLayer})
	return rules
}

// Weighted8 is [Weighted] with the diagonal moves of [Octile].
func Weighted8() Rules { return withDiagonals(Weighted()) }

func withDiagonals(rules Rules) Rules {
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
