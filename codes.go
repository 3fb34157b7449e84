package overland

import (
	"math"
	"unicode/utf8"

	"github.com/overland/overland/internal/model"
)

const (
	maxCodes = math.MaxUint16
	// A number with no name gets a code of its own only while there are fewer than this, which leaves room for symbols.
	maxNumberCodes = 1 << 15
)

var (
	errTooManySymbols = badGrid("a map can have at most %d different symbols and named tiles", maxCodes)
	errNotANumber     = badGrid("a cell cannot be NaN")
)

// codes holds the code of each tile of a grid, plus one so that zero means none yet.
type codes struct {
	ascii   [utf8.RuneSelf]uint16
	symbols map[rune]uint16
	numbers map[float64]uint16
	named   map[Tile]uint16
}

// symbolCode returns the code of a symbol, and gives it one if need be.
func (g *Grid) symbolCode(symbol rune) (uint16, error) {
	isASCII := uint32(symbol) < utf8.RuneSelf
	if isASCII && g.codes.ascii[symbol] != 0 {
		return g.codes.ascii[symbol] - 1, nil
	}
	code, err := codeIn(g, &g.codes.symbols, symbol, SymbolTile(symbol))
	if isASCII && err == nil {
		g.codes.ascii[symbol] = code + 1
	}
	return code, err
}

// code is symbolCode for any tile.
func (g *Grid) code(tile Tile) (uint16, error) {
	switch symbol := tile.Symbol(); {
	case math.IsNaN(tile.number):
		return 0, errNotANumber
	case tile.name != "":
		return codeIn(g, &g.codes.named, tile, tile)
	case tile.isSymbol || symbol != NoSymbol:
		return g.symbolCode(symbol)
	case len(g.cells.ByCode) < maxNumberCodes:
		return codeIn(g, &g.codes.numbers, tile.number, tile)
	case g.cells.LooseCode != 0:
		// A number that has a code may be loose as well, which spares a look-up.
		return g.cells.LooseCode, nil
	}
	code, err := g.newCode(model.Tile{Symbol: NoSymbol, Number: math.NaN()})
	if err == nil {
		g.cells.FillNumbers()
		g.cells.LooseCode = code
	}
	return code, err
}

func codeIn[Key comparable](g *Grid, known *map[Key]uint16, key Key, tile Tile) (uint16, error) {
	if code := (*known)[key]; code != 0 {
		return code - 1, nil
	}
	code, err := g.newCode(tile.model())
	if err != nil {
		return 0, err
	}
	if *known == nil {
		*known = map[Key]uint16{}
	}
	(*known)[key] = code + 1
	return code, nil
}

func (g *Grid) newCode(tile model.Tile) (uint16, error) {
	if len(g.cells.ByCode) == maxCodes {
		return 0, errTooManySymbols
	}
	g.cells.ByCode = append(g.cells.ByCode, tile)
	if g.counts != nil {
		g.counts = append(g.counts, 0)
	}
	return uint16(len(g.cells.ByCode) - 1), nil
}

// uses reports whether any cell has a code. The caller holds the lock.
func (g *Grid) uses(code uint16) bool {
	g.countOnce.Do(func() {
		g.counts = make([]int, len(g.cells.ByCode))
		for _, code := range g.cells.Cells {
			g.counts[code]++
		}
	})
	return g.counts[code] > 0
}
