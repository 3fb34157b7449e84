package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// A Selector picks cells as a user would name them: by a symbol, a number, a range such as 20..35, or else a name.
type Selector string

// addTo makes a terrain take the cells.
func (s Selector) addTo(t *overland.Terrain) {
	first, last, isRange := strings.Cut(string(s), "..")
	least, hasLeast := parseNumber([]byte(first), false)
	most, hasMost := parseNumber([]byte(last), false)
	switch symbol := []rune(strings.TrimSuffix(string(s), string(textfile.EmojiStyle))); {
	case hasLeast && !isRange:
		t.Tiles.Numbers = append(t.Tiles.Numbers, least)
	case hasLeast && hasMost:
		t.Tiles.Ranges = append(t.Tiles.Ranges, [2]float64{least, most})
	case len(symbol) == 1:
		t.Symbols += string(symbol)
	default:
		t.Tiles.Names = append(t.Tiles.Names, string(s))
	}
}

// Matcher returns a function that reports whether the selector picks a tile.
func (s Selector) Matcher() func(overland.Tile) bool {
	var t overland.Terrain
	s.addTo(&t)
	for _, number := range t.Tiles.Numbers {
		t.Tiles.Ranges = append(t.Tiles.Ranges, [2]float64{number, number})
	}
	return func(tile overland.Tile) bool {
		number, isNumber := tile.Number()
		if !isNumber {
			return tile.String() == t.Symbols
		}
		return len(t.Tiles.Ranges) > 0 && t.Tiles.Ranges[0][0] <= number && number <= t.Tiles.Ranges[0][1] || s != "" && slices.Contains(t.Tiles.Names, tile.Name())
	}
}

// Choose returns a preset's rules with other cells for its terrains. Given only open, all else is an obstacle, and
// given only walls, all else is open. S and G stay open. A weighted preset still charges each open number, and with only walls 0 or less stays one.
func Choose(preset overland.Rules, open, walls []Selector) (overland.Rules, error) {
	if len(open)+len(walls) == 0 {
		return preset, nil
	}
	if len(preset.Terrains) < 2 {
		return preset, fmt.Errorf("these rules are no preset: they have %d terrains", len(preset.Terrains))
	}
	var toOpen, toWall overland.Terrain
	for _, s := range open {
		s.addTo(&toOpen)
	}
	for _, s := range walls {
		s.addTo(&toWall)
	}
	toOpen.Symbols += without("SG", toWall.Symbols)

	preset.Terrains = slices.Clone(preset.Terrains)
	ground, obstacle := &preset.Terrains[0], &preset.Terrains[1]
	numbered := ground
	if last := &preset.Terrains[len(preset.Terrains)-1]; last.CostLayer != "" {
		numbered = last
	}
	chosen := toOpen.Symbols + toWall.Symbols
	groundSymbols, obstacleSymbols := without(ground.Symbols, chosen), without(obstacle.Symbols, chosen)
	switch {
	case len(walls) == 0:
		groundSymbols, obstacleSymbols = "", obstacleSymbols+groundSymbols
		numbered.Tiles, obstacle.Tiles, obstacle.Rest = overland.Tiles{}, overland.Tiles{}, true
	case len(open) == 0:
		groundSymbols, obstacleSymbols = groundSymbols+obstacleSymbols, ""
		ground.Tiles, obstacle.Tiles.Names, ground.Rest = overland.Tiles{}, nil, true
	}
	ground.Symbols, obstacle.Symbols = toOpen.Symbols+groundSymbols, toWall.Symbols+obstacleSymbols
	numbered.Tiles, obstacle.Tiles = merge(toOpen.Tiles, numbered.Tiles, toWall.Tiles), merge(toWall.Tiles, obstacle.Tiles, toOpen.Tiles)
	if numbered.Tiles.IsEmpty() && numbered != ground {
		preset.Terrains = preset.Terrains[:len(preset.Terrains)-1]
	}
	return preset, preset.Validate()
}

func without(symbols, unwanted string) string {
	return string(slices.DeleteFunc([]rune(symbols), func(r rune) bool { return strings.ContainsRune(unwanted, r) }))
}

// merge returns the chosen tiles, and those of a preset that were not chosen for the other side.
func merge(chosen, preset, taken overland.Tiles) overland.Tiles {
	return overland.Tiles{
		Numbers: appendExcept(chosen.Numbers, preset.Numbers, taken.Numbers),
		Ranges:  appendExcept(chosen.Ranges, preset.Ranges, taken.Ranges),
		Names:   appendExcept(chosen.Names, preset.Names, taken.Names),
	}
}

func appendExcept[T comparable](list, more, unwanted []T) []T {
	for _, item := range more {
		if !slices.Contains(unwanted, item) && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
