package overland

import (
	"image"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/model"
)

// ValueLayer is a layer that every grid has: its own numbers, with NaN for a cell that is only a symbol.
// A layer that is set under this name takes its place, and leaves the tiles as they are.
const ValueLayer = model.ValueLayer

// NoSymbol is the symbol of a cell that is a number other than 0 to 9.
const NoSymbol = model.NoSymbol

// A Tile is what a cell holds: a symbol, or a number that may have a name. A digit is both a symbol and a number.
// The zero value is the number 0.
type Tile struct {
	// symbol is 0 for any number, so that each tile has one form and == compares them.
	symbol   rune
	isSymbol bool
	number   float64
	name     string
}

// SymbolTile returns the tile of a map symbol.
func SymbolTile(symbol rune) Tile {
	if '0' <= symbol && symbol <= '9' {
		return Tile{number: float64(symbol - '0')}
	}
	return Tile{symbol: symbol, isSymbol: true}
}

// NumberTile returns the tile of a number. The name may be empty.
func NumberTile(number float64, name string) Tile {
	if number == 0 {
		number = 0 // not -0, which would print as negative
	}
	return Tile{number: number, name: name}
}

// Symbol returns the tile's symbol, or [NoSymbol].
func (t Tile) Symbol() rune {
	switch {
	case t.isSymbol:
		return t.symbol
	case t.number >= 0 && t.number <= 9 && t.number == float64(int(t.number)):
		return '0' + rune(t.number)
	}
	return NoSymbol
}

// Number returns the tile's number, and whether it has one.
func (t Tile) Number() (float64, bool) { return t.number, !t.isSymbol }

// Name returns the tile's name, which may be empty.
func (t Tile) Name() string { return t.name }

// String returns the symbol or the number, as a map would have it.
func (t Tile) String() string {
	if t.isSymbol {
		return string(t.symbol)
	}
	if size := math.Abs(t.number); size >= 1e-4 && size < 1e21 {
		return strconv.FormatFloat(t.number, 'f', -1, 64)
	}
	return strconv.FormatFloat(t.number, 'g', -1, 64)
}

func (t Tile) model() model.Tile {
	if t.isSymbol {
		return model.Tile{Symbol: t.symbol, Number: math.NaN()}
	}
	return model.Tile{Symbol: t.Symbol(), Number: t.number, Name: t.name}
}

func tileOf(t model.Tile) Tile {
	if math.IsNaN(t.Number) {
		return SymbolTile(t.Symbol)
	}
	return NumberTile(t.Number, t.Name)
}

// A Number is any type that a game may keep its tiles in.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// NewTileGrid makes a grid from a number for each cell, row by row. [Terrain.Tiles] says what they mean.
func NewTileGrid[T Number](width, height int, tiles []T) (*Grid, error) {
	if width > 0 && (len(tiles)%width != 0 || len(tiles)/width != height) {
		return nil, badGrid("there are %d tiles, and the map has %d × %d cells", len(tiles), width, height)
	}
	return NewTileGridFunc(width, height, func(x, y int) Tile { return NumberTile(float64(tiles[y*width+x]), "") })
}

// NewTileGridFunc makes a grid by asking for the tile of each cell, in reading order.
func NewTileGridFunc(width, height int, tile func(x, y int) Tile) (*Grid, error) {
	if tile == nil {
		return nil, badGrid("a grid needs a function for its cells")
	}
	g, err := blankGrid(width, height)
	if err != nil {
		return nil, err
	}
	// Most maps have few numbers, and a look at the last one with the same hash is quicker than a map.
	var recent [1 << 10]uint16
	for y := range height {
		for x := range width {
			t, cell := tile(x, y), y*width+x
			slot := &recent[math.Float64bits(t.number)*0x9E3779B97F4A7C15>>54]
			code := *slot
			if t.isSymbol {
				code, err = g.symbolCode(t.symbol)
			} else if known := g.cells.ByCode; cell == 0 || known[code].Number != t.number || known[code].Name != t.name {
				code, err = g.code(t)
				*slot = code
			}
			if err != nil {
				return nil, err
			}
			g.cells.Cells[cell] = code
			if numbers := g.cells.Numbers; numbers != nil {
				numbers.Set(nil, cell, t.model().Number)
			}
		}
	}
	return g, nil
}

// Tile returns what the cell at a point holds, and whether the grid has that point.
func (g *Grid) Tile(p image.Point) (Tile, bool) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if !g.cells.Contains(p) {
		return Tile{}, false
	}
	return tileOf(g.cells.Tile(g.cells.Index(p))), true
}

// TileRow appends the tiles of row y to buf. It appends nothing outside the grid.
func (g *Grid) TileRow(y int, buf []Tile) []Tile {
	g.mu.RLock()
	defer g.mu.RUnlock()
	for x := 0; g.cells.Contains(image.Pt(x, y)); x++ {
		buf = append(buf, tileOf(g.cells.Tile(y*g.cells.Width+x)))
	}
	return buf
}

// FindFunc returns every point whose tile matches, in reading order. The function must not use the grid.
func (g *Grid) FindFunc(matches func(Tile) bool) []image.Point {
	return slices.Collect(g.matching(matches))
}

// ContainsFunc reports whether any cell's tile matches. The function must not use the grid.
func (g *Grid) ContainsFunc(matches func(Tile) bool) bool {
	for range g.matching(matches) {
		return true
	}
	return false
}

func (g *Grid) matching(matches func(Tile) bool) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		g.mu.RLock()
		defer g.mu.RUnlock()
		wanted := make([]bool, len(g.cells.ByCode))
		for code, tile := range g.cells.ByCode {
			wanted[code] = g.cells.IsLoose(uint16(code)) || matches(tileOf(tile))
		}
		if !slices.Contains(wanted, true) {
			return
		}
		for cell, code := range g.cells.Cells {
			if wanted[code] && (!g.cells.IsLoose(code) || matches(tileOf(g.cells.Tile(cell)))) && !yield(g.cells.Point(cell)) {
				return
			}
		}
	}
}

// A TileAt is a tile at a place.
type TileAt struct {
	At   image.Point
	Tile Tile
}

// SetTiles is [Grid.Set] for any tiles.
func (g *Grid) SetTiles(tiles ...TileAt) error {
	return g.set(len(tiles), func(i int) TileAt { return tiles[i] })
}
