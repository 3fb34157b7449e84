package judge

import (
	"bytes"
	"image"
)

// The cells of a Case, whatever symbols its problem uses.
const (
	Open     = '0'
	Obstacle = '1'
)

// A Case is one map with its budget.
type Case struct {
	Rows, Cols, Budget int
	// Cells holds Open or Obstacle for each cell, row by row.
	Cells []byte
}

// NewCase returns a map that is all of one kind of cell.
func NewCase(rows, cols int, cell byte) Case {
	return Case{Rows: rows, Cols: cols, Cells: bytes.Repeat([]byte{cell}, rows*cols)}
}

// Goal returns the bottom right cell.
func (c Case) Goal() image.Point { return image.Pt(c.Cols-1, c.Rows-1) }

// Has reports whether p is on the map.
func (c Case) Has(p image.Point) bool {
	return uint(p.X) < uint(c.Cols) && uint(p.Y) < uint(c.Rows)
}

// Index returns p's place in Cells.
func (c Case) Index(p image.Point) int { return p.Y*c.Cols + p.X }

// Row returns the cells of row y, not a copy.
func (c Case) Row(y int) []byte { return c.Cells[y*c.Cols : (y+1)*c.Cols] }

// Obstacles counts the obstacles.
func (c Case) Obstacles() int { return bytes.Count(c.Cells, []byte{Obstacle}) }

// Clone returns a case whose cells can be changed without changing c.
func (c Case) Clone() Case {
	c.Cells = bytes.Clone(c.Cells)
	return c
}

// WithBudget returns the same map with another budget.
func (c Case) WithBudget(budget int) Case {
	c.Budget = budget
	return c
}

// Transposed returns the map mirrored in the diagonal through its start.
func (c Case) Transposed() Case {
	mirrored := Case{Rows: c.Cols, Cols: c.Rows, Budget: c.Budget, Cells: make([]byte, len(c.Cells))}
	for y := range c.Rows {
		for x, cell := range c.Row(y) {
			mirrored.Cells[x*c.Rows+y] = cell
		}
	}
	return mirrored
}

// OpenCorners opens the start and the goal.
func (c Case) OpenCorners() { c.Cells[0], c.Cells[len(c.Cells)-1] = Open, Open }

func (c *Case) field(f Field) *int { return [...]*int{&c.Rows, &c.Cols, &c.Budget}[f] }
