package main

import (
	"math/rand/v2"

	"github.com/overland/overland"
)

type namedRules struct {
	name  string
	rules overland.Rules
}

// generalRules are some that no tuned engine takes.
func generalRules() []namedRules {
	costs, battery, two, turns := varied(), varied(), varied(), varied()
	costs.Terrains[2].Cost, costs.Terrains[3].Cost, costs.Terrains[4].Cost = new(3.0), new(8.0), new(2.0)

	battery.Resources = []overland.Resource{{Name: "battery", Capacity: 24}}
	battery.Moves[0].Spend, battery.Terrains[4].Refill = overland.Amounts{"battery": 1}, []string{"battery"}

	two.Resources = []overland.Resource{{Name: "breaks", Capacity: 2}, {Name: "breath", Capacity: 4}}
	two.Terrains[0].Refill, two.Terrains[3].Spend = []string{"breath"}, overland.Amounts{"breath": 1}
	two.Terrains[1].Blocked, two.Terrains[1].Spend = false, overland.Amounts{"breaks": 1}

	turns.TurnCost = 2

	return []namedRules{{"terrain costs", costs}, {"battery", battery}, {"two resources", two}, {"knight 5", withPatches(overland.Knight(5))}, {"turn cost", turns}}
}

func varied() overland.Rules { return withPatches(overland.Walk()) }

func withPatches(rules overland.Rules) overland.Rules {
	rules.Terrains = append(rules.Terrains,
		overland.Terrain{Name: "forest", Symbols: "f"}, overland.Terrain{Name: "water", Symbols: "~"}, overland.Terrain{Name: "charger", Symbols: "+"})
	return rules
}

// patchwork turns some 8 × 8 patches of open ground into forest or water, and one cell in 25 into a charger.
func patchwork(rows []string) []string {
	random := rand.New(rand.NewPCG(8, 40))
	patches := make([]byte, len(rows[0])/8+1)
	changed := make([]string, len(rows))
	for y, row := range rows {
		for i := 0; y%8 == 0 && i < len(patches); i++ {
			patches[i] = ".......ff~"[random.IntN(10)]
		}
		cells := []byte(row)
		for x := range cells {
			if cells[x] == '.' && random.IntN(25) == 0 {
				cells[x] = '+'
			} else if cells[x] == '.' {
				cells[x] = patches[x/8]
			}
		}
		changed[y] = string(cells)
	}
	return changed
}
