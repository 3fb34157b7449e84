package model

import (
	"math"
	"slices"
	"sync"
)

// ValueLayer is the layer of the map's own numbers.
const ValueLayer = "value"

// NoSymbol is the symbol of a cell that is only a number.
const NoSymbol rune = -1

// A Tile is what a cell holds. Its Number is NaN if it is only a symbol.
type Tile struct {
	Symbol rune
	Number float64
	Name   string
}

// Tiles says what each code of a grid stands for.
type Tiles struct {
	// ByCode only grows.
	ByCode []Tile
	// A map may have more different numbers than there are codes. The cells of those that came too late share the
	// code LooseCode, unless it is 0, and their numbers are in Numbers. Any other map has Numbers only once they are read.
	LooseCode   uint16
	Numbers     Layer
	numbersOnce sync.Once
}

// IsLoose reports whether the cells with a code differ in their numbers.
func (t *Tiles) IsLoose(code uint16) bool { return code == t.LooseCode && code != 0 }

// Tile returns what a cell holds.
func (g *Grid) Tile(cell int) Tile {
	if g.IsLoose(g.Cells[cell]) {
		return Tile{Symbol: NoSymbol, Number: g.Numbers.At(cell)}
	}
	return g.ByCode[g.Cells[cell]]
}

// Layer returns the layer of a name, or nil. Unless one was set, [ValueLayer] is the map's own numbers.
func (g *Grid) Layer(name string) Layer {
	if layer := g.Layers[name]; layer != nil || name != ValueLayer {
		return layer
	}
	g.numbersOnce.Do(g.FillNumbers)
	return g.Numbers
}

// FillNumbers makes Numbers from the codes, unless it is there.
func (g *Grid) FillNumbers() {
	if g.Numbers != nil {
		return
	}
	for codes := range slices.Chunk(g.Cells, pageCells) {
		numbers := new(page)
		for i, code := range codes {
			numbers[i] = g.ByCode[code].Number
		}
		g.Numbers = append(g.Numbers, numbers)
	}
}

// A Legend gives the terrain of each tile. The closest match wins: its number, its name,
// the narrowest range around its number, its symbol, and last the terrain for the rest.
type Legend struct {
	Symbols map[rune]uint8
	Numbers map[float64]uint8
	Names   map[string]uint8
	// Ranges are sorted, the narrowest first.
	Ranges  []Range
	Rest    uint8
	HasRest bool
}

// A Range is the numbers from Least to Most, which are of one terrain.
type Range struct {
	Least, Most float64
	Terrain     uint8
}

// TerrainOf returns the terrain of a tile, and whether it has one.
func (l *Legend) TerrainOf(tile Tile) (uint8, bool) {
	if terrain, ok := l.Numbers[tile.Number]; ok {
		return terrain, true
	}
	if terrain, ok := l.Names[tile.Name]; ok {
		return terrain, true
	}
	for i := 0; i < len(l.Ranges) && !math.IsNaN(tile.Number); i++ {
		if r := &l.Ranges[i]; r.Least <= tile.Number && tile.Number <= r.Most {
			return r.Terrain, true
		}
	}
	if terrain, ok := l.Symbols[tile.Symbol]; ok {
		return terrain, true
	}
	return l.Rest, l.HasRest
}

// TranslateCells writes the terrain of the cells from first on, given that of each code.
func (g *Grid) TranslateCells(to []uint8, first int, legend *Legend, terrainOf []uint8) {
	codes := g.Cells[first:][:len(to)]
	Translate(to, codes, terrainOf)
	for i := 0; i < len(codes) && g.LooseCode != 0; i++ {
		if codes[i] == g.LooseCode {
			to[i], _ = legend.TerrainOf(g.Tile(first + i))
		}
	}
}
