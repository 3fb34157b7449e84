package judge

import (
	"bytes"
	"image"
	"slices"
	"strings"
)

// A Case is one map with the numbers that come with it.
type Case struct {
	Rows, Cols int
	// Cells holds the symbols, row by row.
	Cells []byte
	// Amounts is in the order of [Problem.Amounts].
	Amounts []int
	// Start and Goal count only where the problem's are [Given].
	Start, Goal image.Point
}

// NewCase returns a map that is all of one symbol, with the least of each amount, between opposite corners.
func (p *Problem) NewCase(rows, cols int, symbol byte) Case {
	c := Case{Rows: rows, Cols: cols, Cells: bytes.Repeat([]byte{symbol}, rows*cols), Goal: image.Pt(cols-1, rows-1)}
	for _, a := range p.Amounts {
		c.Amounts = append(c.Amounts, a.Min)
	}
	return c
}

// Has reports whether p is on the map.
func (c Case) Has(p image.Point) bool {
	return uint(p.X) < uint(c.Cols) && uint(p.Y) < uint(c.Rows)
}

// Index returns p's place in Cells.
func (c Case) Index(p image.Point) int { return p.Y*c.Cols + p.X }

// Row returns the cells of row y, not a copy.
func (c Case) Row(y int) []byte { return c.Cells[y*c.Cols : (y+1)*c.Cols] }

// Count returns how many cells have a symbol.
func (c Case) Count(symbol byte) int { return bytes.Count(c.Cells, []byte{symbol}) }

// Find returns the cells that have any of some symbols, in reading order.
func (c Case) Find(symbols string) (points []image.Point) {
	if symbols == "" {
		return nil
	}
	for i, cell := range c.Cells {
		if strings.IndexByte(symbols, cell) >= 0 {
			points = append(points, image.Pt(i%c.Cols, i/c.Cols))
		}
	}
	return points
}

// Clone returns a case that can be changed without changing c.
func (c Case) Clone() Case {
	c.Cells, c.Amounts = bytes.Clone(c.Cells), slices.Clone(c.Amounts)
	return c
}

// WithAmount returns the same map with another value for amount i.
func (c Case) WithAmount(i, value int) Case {
	c.Amounts = slices.Clone(c.Amounts)
	c.Amounts[i] = value
	return c
}

// Transposed returns a copy that is mirrored in the diagonal through the top left.
func (c Case) Transposed() Case {
	mirrored := c.Clone()
	mirrored.Rows, mirrored.Cols = c.Cols, c.Rows
	mirrored.Start, mirrored.Goal = image.Pt(c.Start.Y, c.Start.X), image.Pt(c.Goal.Y, c.Goal.X)
	for y := range c.Rows {
		for x, cell := range c.Row(y) {
			mirrored.Cells[x*c.Rows+y] = cell
		}
	}
	return mirrored
}

// number returns where c keeps the number of that name, and how much more the input writes: places count from 1.
func (p *Problem) number(c *Case, name string) (value *int, offset int) {
	switch name {
	case Rows:
		return &c.Rows, 0
	case Cols:
		return &c.Cols, 0
	case StartRow:
		return &c.Start.Y, 1
	case StartCol:
		return &c.Start.X, 1
	case GoalRow:
		return &c.Goal.Y, 1
	case GoalCol:
		return &c.Goal.X, 1
	}
	return &c.Amounts[p.AmountIndex(name)], 0
}
