package scenefile

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"unicode"

	"github.com/overland/overland"
)

// A Map is the part of a scene that makes a grid.
type Map struct {
	Rows []string `json:"rows"`
	// Tiles has the characters in Rows that are no symbols, but stand for numbers.
	Tiles map[string]Tile `json:"tiles,omitempty"`
	// Layers has rows of numbers by name.
	Layers map[string][][]float64 `json:"layers,omitempty"`
}

// A Tile is a number that may have a name. The number is text, since JSON has no infinity.
type Tile struct {
	Number string `json:"number"`
	Name   string `json:"name,omitempty"`
}

// firstStandIn starts the characters that stand for numbers. It is the first for private use.
const firstStandIn = '\uE000'

// MapOf returns a grid's cells and layers.
func MapOf(grid *overland.Grid) (Map, error) {
	size := grid.Bounds().Size()
	if err := CheckSize(size); err != nil {
		return Map{}, err
	}
	m := Map{Rows: make([]string, size.Y), Tiles: map[string]Tile{}, Layers: map[string][][]float64{}}
	taken := map[rune]bool{unicode.ReplacementChar: true}
	for y := range size.Y {
		for _, symbol := range grid.Row(y, nil) {
			if symbol >= firstStandIn {
				taken[symbol] = true
			}
		}
	}
	standIns, next := map[overland.Tile]rune{}, firstStandIn
	for y := range m.Rows {
		row := grid.Row(y, nil)
		for x, tile := range grid.TileRow(y, nil) {
			if row[x] != overland.NoSymbol && tile.Name() == "" {
				continue
			}
			if standIns[tile] == 0 {
				for taken[next] {
					next++
				}
				if next > unicode.MaxRune {
					return Map{}, errors.New("the playground takes at most a million different numbers in a map")
				}
				standIns[tile], m.Tiles[string(next)] = next, Tile{tile.String(), tile.Name()}
				next++
			}
			row[x] = standIns[tile]
		}
		m.Rows[y] = string(row)
		for _, name := range grid.Layers() {
			values := grid.LayerRow(name, y, nil)
			if x := slices.IndexFunc(values, func(v float64) bool { return math.IsInf(v, 0) || math.IsNaN(v) }); x >= 0 {
				return Map{}, &overland.LayerError{Layer: name, At: &image.Point{X: x, Y: y}, Problem: "a scene takes only finite numbers"}
			}
			m.Layers[name] = append(m.Layers[name], values)
		}
	}
	return m, nil
}

// A Legend says which tile each character of a map's rows is.
type Legend map[rune]overland.Tile

// Tile returns the tile that a character stands for, or else that of the symbol.
func (l Legend) Tile(character rune) overland.Tile {
	if tile, standsIn := l[character]; standsIn {
		return tile
	}
	return overland.SymbolTile(character)
}

// Legend reads the map's Tiles.
func (m Map) Legend() (Legend, error) {
	legend := Legend{}
	for key, tile := range m.Tiles {
		number, err := strconv.ParseFloat(tile.Number, 64)
		character := []rune(key)
		if err != nil || len(character) != 1 {
			return nil, fmt.Errorf("the tile %q must be one character, and have a number", key)
		}
		legend[character[0]] = overland.NumberTile(number, tile.Name)
	}
	return legend, nil
}

// Grid refuses a map that is too large before it builds it.
func (m Map) Grid() (*overland.Grid, error) {
	size := sizeOf(m.Rows)
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	grid, err := m.cells()
	if err != nil {
		return nil, err
	}
	for name, rows := range m.Layers {
		if len(rows) != size.Y || slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != size.X }) {
			return nil, &overland.LayerError{Layer: name, Problem: fmt.Sprintf("it is not %d × %d, as the map is", size.X, size.Y)}
		}
		if err := grid.SetLayer(name, slices.Concat(rows...)); err != nil {
			return nil, err
		}
	}
	return grid, nil
}

func (m Map) cells() (*overland.Grid, error) {
	if len(m.Tiles) == 0 {
		return overland.NewGrid(m.Rows...)
	}
	legend, err := m.Legend()
	if err != nil {
		return nil, err
	}
	size, rows := sizeOf(m.Rows), make([][]rune, len(m.Rows))
	for y, row := range m.Rows {
		rows[y] = []rune(row)
		if len(rows[y]) != size.X {
			return nil, &overland.RowError{Row: y, Problem: "it is not as long as the first"}
		}
	}
	return overland.NewTileGridFunc(size.X, size.Y, func(x, y int) overland.Tile { return legend.Tile(rows[y][x]) })
}
