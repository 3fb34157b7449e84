package playground

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// mostAdded is how many kinds of cell get a terrain of their own. The rest share one.
const mostAdded = 12

// RulesFor makes rules under which a map has an answer. The numbers of a level are kinds of tile, and those of a table are costs.
func RulesFor(name string, m *mapfile.Map) (Rules, error) {
	presets := []overland.Rules{overland.Walk(), overland.Weighted()}
	switch {
	case m.MovingAI:
		presets = []overland.Rules{overland.Octile()}
	case IsLevel(name):
		presets = presets[:1]
		presets[0].Terrains = []overland.Terrain{{Name: "open", Symbols: ".0"}, {Name: "obstacle", Symbols: "#", Blocked: true}}
	}
	var best overland.Rules
	fewest := math.MaxInt
	for _, preset := range presets {
		if missing := missingTerrains(m.Grid, preset); len(missing) < fewest {
			best, fewest = preset, len(missing)
			best.Terrains = append(best.Terrains, missing...)
		}
	}
	return WriteRules(best)
}

// IsLevel reports whether a file's name is that of a level editor's.
func IsLevel(name string) bool { return file{Name: name}.is(".tmx", ".tmj", ".ldtk") }

func fits(m *mapfile.Map, rules overland.Rules) bool {
	_, err := m.Finder(rules)
	return err == nil
}

// withWhatFileBrings writes a map's layout or water into rules, since a scene holds only its cells.
func withWhatFileBrings(m *mapfile.Map, rules Rules) (Rules, error) {
	fitted, err := m.Fit(rules.Rules)
	if err != nil || reflect.DeepEqual(fitted, rules.Rules) {
		return rules, err
	}
	withLayout, err := parseRules(fmt.Sprintf("layout = %q\n%s", overland.LayoutNames()[fitted.Layout], rules.Text))
	if err == nil && reflect.DeepEqual(withLayout.Rules, fitted) {
		return withLayout, nil
	}
	return WriteRules(fitted)
}

// missingTerrains returns a terrain for each kind of cell that rules lack, the commonest first.
func missingTerrains(grid *overland.Grid, rules overland.Rules) []overland.Terrain {
	counts := map[overland.Tile]int{}
	for y := range grid.Bounds().Dy() {
		for _, tile := range grid.TileRow(y, nil) {
			counts[tile]++
		}
	}
	// Names come first: they say what a tile is for.
	unnamed := func(tile overland.Tile) int { return 1 - min(len(tile.Name()), 1) }
	tiles := slices.SortedFunc(maps.Keys(counts), func(a, b overland.Tile) int {
		return cmp.Or(unnamed(a)-unnamed(b), counts[b]-counts[a], cmp.Compare(a.String(), b.String()), cmp.Compare(a.Name(), b.Name()))
	})
	own, terrainOf, named := len(rules.Terrains), sorter(rules), map[string]bool{}
	rules.Terrains = slices.Clone(rules.Terrains)
	for _, tile := range tiles {
		if terrainOf(tile) >= 0 || named[tile.Name()] {
			continue
		}
		named[tile.Name()] = tile.Name() != ""
		terrain := terrainFor(tile)
		if len(rules.Terrains) == own+mostAdded {
			terrain = overland.Terrain{Name: "other", Rest: true}
		}
		for slices.ContainsFunc(rules.Terrains, func(t overland.Terrain) bool { return t.Name == terrain.Name }) {
			terrain.Name += "'"
		}
		rules.Terrains = append(rules.Terrains, terrain)
		if terrain.Rest {
			break
		}
	}
	return rules.Terrains[own:]
}

func terrainFor(tile overland.Tile) overland.Terrain {
	number, isNumber := tile.Number()
	switch name := tile.Name(); {
	case name != "":
		return overland.Terrain{Name: name, Tiles: overland.Tiles{Names: []string{name}}, Blocked: strings.Contains(strings.ToLower(name), "wall")}
	case isNumber:
		return overland.Terrain{Name: "tile " + tile.String(), Tiles: overland.Tiles{Numbers: []float64{number}}}
	}
	return overland.Terrain{Name: "symbol " + tile.String(), Symbols: tile.String()}
}

// fitRules replies with the user's text, and after it the terrains that it lacks.
func fitRules(_ context.Context, u upload) (any, error) {
	rules, err := parseRules(u.Rules)
	if err != nil {
		return nil, err
	}
	grid, err := u.Grid()
	if err != nil {
		return nil, err
	}
	// Only whole rules can be written, so these have a move, which is then cut off.
	written, err := WriteRules(overland.Rules{Terrains: missingTerrains(grid, rules.Rules), Moves: overland.Walk().Moves})
	added, _, _ := strings.Cut(written.Text, "\n[moves.")
	return strings.TrimRight(rules.Text, "\n") + "\n\n" + added, err
}

// sorter returns a function that is [overland.Rules.TerrainOf], but compiles the rules only once.
func sorter(rules overland.Rules) func(overland.Tile) int {
	// A finder needs a grid that its rules fit, so they get a terrain for the rest.
	open := rules
	if !slices.ContainsFunc(rules.Terrains, func(t overland.Terrain) bool { return t.Rest }) {
		open.Terrains = append(slices.Clone(rules.Terrains), overland.Terrain{Name: "no terrain of the rules", Rest: true})
	}
	grid, _ := overland.NewGrid(".")
	finder, err := overland.New(grid, open)
	if err != nil {
		return rules.TerrainOf
	}
	return func(tile overland.Tile) int {
		if terrain := finder.TerrainOf(tile); terrain < len(rules.Terrains) {
			return terrain
		}
		return -1
	}
}
