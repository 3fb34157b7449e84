package gallery

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
)

// worlds has the pictures of hexes, links, layers, stops and bodies.
func worlds() map[string]render.Picture {
	pictures := map[string]render.Picture{}
	for layout, name := range overland.LayoutNames() {
		f := Finder(onLayout(overland.Fly(8), overland.Layout(layout)), lake...)
		q := Corners(f)
		pictures["field-"+name] = Field(f, q)
		q.Within, q.Block, q.Avoid = 2, []image.Point{{1, 1}}, []image.Point{{7, 0}}
		pictures["route-"+name] = Route(f, q)
	}
	hexes, largeHexes := Finder(onLayout(overland.Fly(3), overland.OddColumns), lake...), Scatter(90, 4, onLayout(overland.Walk(), overland.OddRows))
	round := overland.Query{Via: [][]image.Point{{{8, 0}}, {{0, 6}, {15, 0}}}, Visit: []image.Point{{4, 6}, {9, 5}}}
	box, disc := overland.Walk(), overland.Octile()
	box.Size, disc.Radius = image.Pt(2, 2), 2.5
	crate := Finder(box, "S..#......", "...#......", "...#..#...", "......#G..", "......#...")
	robot := Scatter(120, 5, disc)
	robotQuery := overland.Query{From: image.Pt(4, 4), To: []image.Point{{115, 115}}, Within: 12, Closest: true}
	tiles := Level()
	weighted := must(overland.New(must(overland.NewTileGrid(4, 3, []float64{1, 25, 3, 2, 1.5, 0, 120, 4, 2, 7, 1, 1})), overland.Weighted()))
	maps.Copy(pictures, map[string]render.Picture{
		"reach-hexes":        Reach(hexes, overland.Query{MaxCost: new(9.0), Block: []image.Point{{1, 1}}}),
		"route-hexes-large":  Route(largeHexes, Corners(largeHexes)),
		"field-hexes-large":  Field(largeHexes, Corners(largeHexes)),
		"route-stops":        Route(Finder(overland.Fly(9), lake...), round),
		"route-stops-none":   Route(Finder(overland.Walk(), lake...), overland.Query{Via: round.Via, Visit: []image.Point{{14, 1}}}),
		"tradeoff-stops":     Tradeoff(Finder(onLayout(overland.Fly(20), overland.EvenRows), lake...), round),
		"route-size":         Route(crate, Corners(crate)),
		"reach-size":         Reach(crate, overland.Query{}),
		"route-radius":       Route(robot, robotQuery),
		"route-castle":       Route(Castle(true), Corners(Castle(true))),
		"field-castle":       Field(Castle(false), Corners(Castle(false))),
		"route-layers":       Route(hills(16), Corners(hills(16))),
		"route-layers-large": Route(hills(100), Corners(hills(100))),
		"reach-layers":       Reach(hills(16), overland.Query{}),
		"tradeoff-layers":    Tradeoff(hills(16), Corners(hills(16))),
		"route-tiles":        Route(tiles, overland.Query{To: []image.Point{{6, 2}}}),
		"route-weighted":     Route(weighted, Corners(weighted)),
		"route-32-resources": Route(hoard(), Corners(hoard())),
	})
	return pictures
}

func onLayout(rules overland.Rules, layout overland.Layout) overland.Rules {
	rules.Layout = layout
	return rules
}

// Castle has stairs, ice to slide over, a mover that must rest, and a key and a door that may act once.
func Castle(once bool) *overland.Finder {
	step := overland.Amounts{"breath": 1}
	return Finder(overland.Rules{
		Resources: []overland.Resource{{Name: "breath", Capacity: 5}, {Name: "key", Capacity: 1, Start: new(0)}},
		Terrains: []overland.Terrain{
			{Name: "floor", Symbols: ".SG"}, {Name: "wall", Symbols: "#", Blocked: true}, {Name: "stairs", Symbols: ">"},
			{Name: "ice", Symbols: "~", Color: "#cfe8f7"},
			{Name: "key", Symbols: "k", Gain: overland.Amounts{"key": 1}, Once: once},
			{Name: "door", Symbols: "D", Spend: overland.Amounts{"key": 1}, Once: once},
		},
		Moves: []overland.Move{
			{Name: "walk", Directions: overland.Orthogonal(), MaxHops: overland.Unlimited, Slide: true, Over: []string{"ice"}, Spend: step},
			{Name: "climb", Link: overland.LinkSymbol, From: []string{"stairs"}},
			{Name: "rest", Stay: true, Refill: []string{"breath"}},
		},
	}, "S~~~k#>.#G", "####.##.#.", ">....##.D.")
}

// Level is a map of tile numbers, some of which have names.
func Level() *overland.Finder {
	numbers := [][]float64{{30, 30, 7, 30, 41, 41, 30}, {31, 2, 7, 31, 41, 7, 30}, {30, 30, 30, 30, 2, 7, 30}}
	names := map[float64]string{2: "rock", 7: "wall"}
	grid := must(overland.NewTileGridFunc(7, 3, func(x, y int) overland.Tile { return overland.NumberTile(numbers[y][x], names[numbers[y][x]]) }))
	rules := overland.Walk()
	rules.Terrains = []overland.Terrain{
		{Name: "sand", Rest: true},
		{Name: "solid", Tiles: overland.Tiles{Names: []string{"rock", "wall"}}, Blocked: true},
		{Name: "bush", Tiles: overland.Tiles{Ranges: [][2]float64{{40, 49}}}, Cost: new(3.0)},
	}
	return must(overland.New(grid, rules))
}

// hills has a layer of each kind.
func hills(width int) *overland.Finder {
	height := width * 9 / 16
	grid := must(overland.NewGrid(slices.Repeat([]string{strings.Repeat(".", width)}, height)...))
	for name, value := range map[string]func(x, y float64) float64{
		"mud":    func(x, y float64) float64 { return 4 + 3*math.Sin(9*x)*math.Cos(5*y) },
		"danger": func(x, y float64) float64 { return max(0, 5-14*math.Hypot(x-0.6, y-0.7)) },
		"height": func(x, y float64) float64 { return 30 * math.Sin(4*x+3*y) },
	} {
		values := make([]float64, width*height)
		for i := range values {
			values[i] = math.Round(value(float64(i%width)/float64(width), float64(i/width)/float64(height)))
		}
		if err := grid.SetLayer(name, values); err != nil {
			panic(err)
		}
	}
	return must(overland.New(grid, overland.Rules{
		Resources: []overland.Resource{{Name: "nerve", Capacity: 12}},
		Terrains:  []overland.Terrain{{Name: "ground", Symbols: ".", CostLayer: "mud", SpendLayers: map[string]string{"nerve": "danger"}}},
		Moves:     []overland.Move{{Name: "drive", Directions: overland.AllDirections(), CostPerClimb: 0.1}},
	}))
}

// hoard has as many resources as rules may, and a corridor that gives all but two.
func hoard() *overland.Finder {
	rules, corridor := overland.Walk(), "S"
	for i := range overland.MaxResources {
		name, symbol := fmt.Sprint("gem ", i+1), string(rune('а'+i))
		rules.Resources = append(rules.Resources, overland.Resource{Name: name, Capacity: 1, Start: new(0)})
		if i >= 2 {
			rules.Terrains = append(rules.Terrains, overland.Terrain{Name: name, Symbols: symbol, Refill: []string{name}})
			corridor += symbol
		}
	}
	return Finder(rules, corridor+"G")
}
