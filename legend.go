package overland

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/overland/overland/internal/suggest"
)

// A SymbolError is a cell of the map that no terrain of the rules takes.
type SymbolError struct {
	At image.Point
	// Symbol is that of the Tile, and may be [NoSymbol].
	Symbol rune
	Tile   Tile
	// Hint says what was probably meant.
	Hint string
}

func (e *SymbolError) Error() string {
	what := fmt.Sprintf("symbol %q", e.Symbol)
	if e.Tile.name != "" {
		what = fmt.Sprintf("tile %v, %q,", e.Tile, e.Tile.name)
	} else if e.Symbol == NoSymbol {
		what = "number " + e.Tile.String()
	}
	return fmt.Sprintf("the rules have no terrain for the %s at %s: %s", what, xy(e.At), e.Hint)
}

// TerrainOf returns the index in the rules' Terrains of the one that takes a tile, or -1 if none does.
func (f *Finder) TerrainOf(tile Tile) int {
	return terrainIndex(f.rules.Legend.TerrainOf(tile.model()))
}

// TerrainOf is [Finder.TerrainOf] for valid rules. It compiles them on each call.
func (r Rules) TerrainOf(tile Tile) int {
	compiled, err := compile(r)
	if err != nil {
		return -1
	}
	return terrainIndex(compiled.Legend.TerrainOf(tile.model()))
}

// TerrainRow appends to buf the [Finder.TerrainOf] each cell in row y, as it is before any terrain
// grows by the mover's size. It appends nothing outside the grid.
func (f *Finder) TerrainRow(y int, buf []int) []int {
	w := f.borrow()
	defer w.release()
	f.grid.mu.RLock()
	defer f.grid.mu.RUnlock()
	cells := &f.grid.cells
	if !cells.Contains(image.Pt(0, y)) {
		return buf
	}
	w.learnCodes()
	buf = slices.Grow(buf, cells.Width)
	for x, code := range cells.Cells[y*cells.Width:][:cells.Width] {
		terrain := int(w.terrainOf[code])
		if _, strange := slices.BinarySearch(w.strange, code); strange || cells.IsLoose(code) {
			terrain = terrainIndex(w.rules.Legend.TerrainOf(cells.Tile(y*cells.Width + x)))
		}
		buf = append(buf, terrain)
	}
	return buf
}

func terrainIndex(terrain uint8, known bool) int {
	if !known {
		return -1
	}
	return int(terrain)
}

// learnCodes finds the terrain of the tiles that are new to the grid. The caller holds the grid's lock.
func (w *workspace) learnCodes() {
	tiles := w.grid.cells.ByCode
	if len(w.terrainOf) == 0 {
		w.looseChecked = nil
	}
	for code := len(w.terrainOf); code < len(tiles); code++ {
		terrain, known := w.rules.Legend.TerrainOf(tiles[code])
		w.terrainOf = append(w.terrainOf, terrain)
		if !known && !w.grid.cells.IsLoose(uint16(code)) {
			w.strange = append(w.strange, uint16(code))
		}
	}
}

// readSymbols is learnCodes, and fails if a cell has no terrain.
func (w *workspace) readSymbols() error {
	w.learnCodes()
	cells := &w.grid.cells
	for _, code := range w.strange {
		if w.grid.uses(code) {
			return w.noTerrain(slices.Index(cells.Cells, code))
		}
	}
	if cells.LooseCode != 0 {
		return w.readLooseNumbers()
	}
	return nil
}

// readLooseNumbers checks the cells that share a code: all of them, or those changed since the last time.
func (w *workspace) readLooseNumbers() error {
	cells := &w.grid.cells
	if w.rules.LinksSymbols {
		return badGrid("a link by symbol can tell %d numbers apart, and the map has more: link by the layer %q", maxNumberCodes, ValueLayer)
	}
	unchecked := func(yield func(int) bool) {
		for cell := range cells.Cells {
			if !yield(cell) {
				return
			}
		}
	}
	if w.looseChecked != nil && cells.Remembers(*w.looseChecked) {
		unchecked = cells.ChangedSince(*w.looseChecked)
	}
	for cell := range unchecked {
		if _, known := w.rules.Legend.TerrainOf(cells.Tile(cell)); !known {
			return w.noTerrain(cell)
		}
	}
	w.looseChecked = new(cells.Edits)
	return nil
}

func (w *workspace) noTerrain(cell int) error {
	tile, legend := tileOf(w.grid.cells.Tile(cell)), &w.rules.Legend
	hint := "add it to a terrain's tiles, or give one rest = true"
	if tile.name == "" && tile.Symbol() != NoSymbol && len(legend.Symbols) > 0 {
		var known []string
		for _, symbol := range slices.Sorted(maps.Keys(legend.Symbols)) {
			known = append(known, string(symbol))
		}
		hint = suggest.Hint(tile.String(), known)
	}
	return &SymbolError{At: w.grid.cells.Point(cell), Symbol: tile.Symbol(), Tile: tile, Hint: hint}
}
