package overland

import (
	"fmt"
	"image"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/overland/overland/internal/model"
)

// A Grid is a map: a rectangle of symbols or numbers, with 0,0 at the top left. What they mean is up
// to each finder's rules. It is safe for concurrent use.
type Grid struct {
	// A query holds mu only while it brings its own copy of the map up to date.
	mu    sync.RWMutex
	cells model.Grid

	codes codes

	// counts is the number of cells with each code. Only a symbol that some rules lack makes it needed.
	counts    []int
	countOnce sync.Once
}

// A Cell is a symbol at a place.
type Cell struct {
	At     image.Point
	Symbol rune
}

// A RowError is a row that cannot be part of a grid.
type RowError struct {
	// Row counts from 0.
	Row     int
	Problem string
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d: %s", e.Row, e.Problem) }

// Unwrap returns [ErrBadGrid].
func (e *RowError) Unwrap() error { return ErrBadGrid }

// NewGrid makes a grid from its rows, top first, with one character a cell.
func NewGrid(rows ...string) (*Grid, error) {
	if len(rows) == 0 {
		return nil, badGrid("the map has no rows")
	}
	width := utf8.RuneCountInString(rows[0])
	g, err := blankGrid(width, len(rows))
	if err != nil {
		return nil, err
	}
	for y, row := range rows {
		cells := g.cells.Cells[y*width:][:width]
		if len(row) == width && g.encodeFamiliar(cells, row) {
			continue
		}
		if !utf8.ValidString(row) {
			return nil, &RowError{y, "it is not UTF-8 text"}
		}
		if n := utf8.RuneCountInString(row); n != width {
			return nil, &RowError{y, fmt.Sprintf("it has %d cells, but the first row has %d", n, width)}
		}
		x := 0
		for _, symbol := range row {
			cells[x], err = g.symbolCode(symbol)
			if err != nil {
				return nil, err
			}
			x++
		}
	}
	return g, nil
}

// NewGridFunc makes a grid by asking for the symbol of each cell.
func NewGridFunc(width, height int, symbol func(x, y int) rune) (*Grid, error) {
	if symbol == nil {
		return nil, badGrid("NewGridFunc needs a function")
	}
	g, err := blankGrid(width, height)
	if err != nil {
		return nil, err
	}
	for y := range height {
		cells := g.cells.Cells[y*width:][:width]
		for x := range cells {
			cells[x], err = g.symbolCode(symbol(x, y))
			if err != nil {
				return nil, err
			}
		}
	}
	return g, nil
}

func blankGrid(width, height int) (*Grid, error) {
	switch {
	case width < 1 || height < 1:
		return nil, badGrid("a map of %d × %d has no cells", width, height)
	case width > MaxCells/height:
		return nil, badGrid("a map of %d × %d is past the limit of %d cells (8192 × 8192)", width, height, MaxCells)
	}
	return &Grid{cells: model.Grid{Shape: model.Shape{Width: width, Height: height}, Cells: make([]uint16, width*height)}}, nil
}

// encodeFamiliar is the quick way to fill in a row. It reports whether each byte was an ASCII symbol seen before.
func (g *Grid) encodeFamiliar(cells []uint16, row string) bool {
	cells = cells[:len(row)]
	for x := range len(row) {
		if row[x] >= utf8.RuneSelf || g.codes.ascii[row[x]] == 0 {
			return false
		}
		cells[x] = g.codes.ascii[row[x]] - 1
	}
	return true
}

// Bounds returns the rectangle from 0,0 to the grid's width and height.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.cells.Width, g.cells.Height) }

// At returns the symbol at a point, which may be [NoSymbol], or 0 outside the grid.
func (g *Grid) At(p image.Point) rune {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if !g.cells.Contains(p) {
		return 0
	}
	return g.cells.Tile(g.cells.Index(p)).Symbol
}

// Row appends the symbols of row y to buf. It appends nothing outside the grid.
func (g *Grid) Row(y int, buf []rune) []rune {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if !g.cells.Contains(image.Pt(0, y)) {
		return buf
	}
	buf = slices.Grow(buf, g.cells.Width)
	for _, code := range g.cells.Cells[y*g.cells.Width:][:g.cells.Width] {
		buf = append(buf, g.cells.ByCode[code].Symbol)
	}
	return buf
}

// Find returns every point that has a symbol, in reading order.
func (g *Grid) Find(symbol rune) []image.Point {
	return g.FindFunc(func(tile Tile) bool { return tile.Symbol() == symbol })
}

// Set changes cells, all or none, in time that does not depend on the size of the grid or,
// once its [ValueLayer] has been read, in that of [Grid.SetValues].
// It does not wait for searches: each sees the grid as it was when its query began.
func (g *Grid) Set(cells ...Cell) error {
	return g.set(len(cells), func(i int) TileAt { return TileAt{cells[i].At, SymbolTile(cells[i].Symbol)} })
}

func (g *Grid) set(count int, change func(int) TileAt) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := range count {
		if err := g.checkInside("the cell", change(i).At); err != nil {
			return err
		}
		if _, err := g.code(change(i).Tile); err != nil {
			return err
		}
	}
	oldNumbers := g.cells.Numbers
	g.cells.Numbers = slices.Clone(oldNumbers)
	for i := range count {
		c := change(i)
		code, _ := g.code(c.Tile) // it has one by now
		cell := g.cells.Index(c.At)
		old := g.cells.Cells[cell]
		if old == code && !g.cells.IsLoose(code) {
			continue
		}
		if g.counts != nil {
			g.counts[old]--
			g.counts[code]++
		}
		if oldNumbers != nil {
			g.cells.Numbers.Set(oldNumbers, cell, c.Tile.model().Number)
		}
		g.cells.Set(cell, code)
	}
	return nil
}

func (g *Grid) checkInside(what string, p image.Point) error {
	if !g.cells.Contains(p) {
		return &OffMapError{what, p, g.Bounds().Size()}
	}
	return nil
}
