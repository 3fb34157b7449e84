package gallery

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/overland/overland"
)

// must suits the gallery, whose inputs are constants.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Finder returns a finder for some rows.
func Finder(rules overland.Rules, rows ...string) *overland.Finder {
	return must(overland.New(must(overland.NewGrid(rows...)), rules))
}

// Corners asks for the way from S to G, or else from corner to corner.
func Corners(f *overland.Finder) overland.Query {
	from, to := f.Grid().Find('S'), f.Grid().Find('G')
	if len(from) == 0 {
		from, to = []image.Point{{}}, []image.Point{f.Grid().Bounds().Max.Sub(image.Pt(1, 1))}
	}
	return overland.Query{From: from[0], To: to}
}

// Scatter is a square map of round obstacles, with its corners open.
func Scatter(side, radius int, rules overland.Rules) *overland.Finder {
	random := rand.New(rand.NewPCG(1, 2))
	cells := bytes.Repeat([]byte("."), side*side)
	for range side * side / (3*radius*radius + 3) * 3 / 4 {
		cx, cy, r := random.IntN(side), random.IntN(side), random.IntN(radius+1)
		for y := max(cy-r, 0); y <= min(cy+r, side-1); y++ {
			for x := max(cx-r, 0); x <= min(cx+r, side-1); x++ {
				if (x-cx)*(x-cx)+(y-cy)*(y-cy) <= r*r && x+y > 2*radius && x+y < 2*(side-radius-1) {
					cells[y*side+x] = '#'
				}
			}
		}
	}
	return must(overland.New(must(overland.NewGridFunc(side, side, func(x, y int) rune { return rune(cells[y*side+x]) })), rules))
}

// Serpent is a square map of one corridor that winds through every other row.
func Serpent(side int, rules overland.Rules) *overland.Finder {
	return must(overland.New(must(overland.NewGridFunc(side, side, func(x, y int) rune {
		if y%4 == 1 && x < side-1 || y%4 == 3 && x > 0 {
			return '#'
		}
		return '.'
	})), rules))
}

var lake = []string{
	"S..##.....###...",
	"...###....###...",
	"..#####..#####..",
	"..######.######.",
	"...#####..######",
	".#..###....###..",
	".##.....#..###.G",
}

func keysAndDoors(keys int) *overland.Finder {
	rules := overland.Walk()
	rules.Resources = []overland.Resource{{Name: "battery", Capacity: 9}}
	rules.Moves[0].Spend = overland.Amounts{"battery": 1}
	rules.Terrains = append(rules.Terrains, overland.Terrain{Name: "charger", Symbols: "+", Refill: []string{"battery"}})
	for i := range keys {
		name := fmt.Sprint("key ", i+1)
		rules.Resources = append(rules.Resources, overland.Resource{Name: name, Capacity: 1, Start: new(0)})
		rules.Terrains = append(rules.Terrains,
			overland.Terrain{Name: name, Symbols: string(rune('a' + i)), Refill: []string{name}},
			overland.Terrain{Name: fmt.Sprint("door ", i+1), Symbols: string(rune('H' + i)), Need: overland.Amounts{name: 1}})
	}
	rules.Terrains[1].Symbols = "#"
	if keys == 1 {
		return Finder(rules, "S..#....", ".#+H.#+.", ".#.#.#..", "a#.#.#.G")
	}
	return Finder(rules, "S.a+H.b+I.c+J", "############.", "M+f.L+e.K+d.+", ".############", "g+N.....+...G")
}

// Chinese has symbols and names that are two columns wide.
func Chinese() *overland.Finder {
	return Finder(overland.Rules{
		Resources: []overland.Resource{{Name: "燃料", Capacity: 3}},
		Terrains: []overland.Terrain{
			{Name: "平原", Symbols: "原."}, {Name: "山", Symbols: "山", Blocked: true},
			{Name: "湖泊", Symbols: "湖", Blocked: true}, {Name: "森林", Symbols: "林", Cost: new(2.5)},
		},
		Moves: []overland.Move{
			{Name: "步行", Directions: overland.Orthogonal()},
			{Name: "飞行", Directions: overland.Orthogonal(), MinHops: 2, MaxHops: 4, Over: []string{"湖泊"}, SpendPerCell: overland.Amounts{"燃料": 1}},
		},
	}, "原原湖湖原林", "林山湖湖山.", "原原山原原原")
}
