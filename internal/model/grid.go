package model

import (
	"image"
	"iter"
	"slices"
)

// A Shape numbers the cells of a rectangle, row by row.
type Shape struct{ Width, Height int }

// Contains reports whether a point is in the rectangle.
func (s Shape) Contains(p image.Point) bool {
	return uint(p.X) < uint(s.Width) && uint(p.Y) < uint(s.Height)
}

// Bounds returns the rectangle.
func (s Shape) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(s.Width, s.Height)} }

// Index returns the number of the cell at a point.
func (s Shape) Index(p image.Point) int { return p.Y*s.Width + p.X }

// Point is the inverse of Index.
func (s Shape) Point(cell int) image.Point {
	y := int(uint32(cell) / uint32(s.Width))
	return image.Point{cell - y*s.Width, y}
}

// A Grid holds a code for each cell. It knows nothing of rules.
type Grid struct {
	Shape
	Cells []uint16
	Tiles
	Layers map[string]Layer
	Journal
}

// Set changes a cell.
func (g *Grid) Set(cell int, code uint16) {
	g.Cells[cell] = code
	g.record(cell, len(g.Cells))
}

// A Journal lists the cells changed last, so that what was derived from a map can be repaired.
type Journal struct {
	// Edits counts the changes. The ring holds the latest of those since restarted.
	Edits, restarted uint64
	ring             []int32
}

// record keeps enough changes that a rebuild after the ring overflows costs a constant for each.
func (j *Journal) record(cell, cells int) {
	if len(j.ring) <= cells/64 {
		j.ring = append(j.ring, int32(cell))
	} else {
		j.ring[(j.Edits-j.restarted)%uint64(len(j.ring))] = int32(cell)
	}
	j.Edits++
}

// restart says that any cell may have changed.
func (j *Journal) restart() { *j = Journal{j.Edits + 1, j.Edits + 1, j.ring[:0]} }

// Remembers reports whether every change since Edits had the given value is in the journal.
func (j *Journal) Remembers(edits uint64) bool {
	return edits >= j.restarted && j.Edits-edits <= uint64(len(j.ring))
}

// ChangedSince yields the cells changed since Edits had a value that the journal remembers.
func (j *Journal) ChangedSince(edits uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for e := edits; e < j.Edits; e++ {
			if !yield(int(j.ring[(e-j.restarted)%uint64(len(j.ring))])) {
				return
			}
		}
	}
}

// A CellSet is a sorted list of cells.
type CellSet []int32

// Has reports whether the set holds a cell.
func (s CellSet) Has(cell int) bool {
	if len(s) == 0 {
		return false
	}
	_, found := slices.BinarySearch(s, int32(cell))
	return found
}

// CellBits has a bit for each cell.
type CellBits []uint64

// Fit makes room for a number of cells. The bits must be clear.
func (b *CellBits) Fit(cells int) { *b = Sized(*b, cells/64+1) }

// Has reports whether a cell's bit is set.
func (b CellBits) Has(cell int) bool { return b[cell>>6]>>(cell&63)&1 != 0 }

// Add sets a cell's bit, and reports whether it was clear.
func (b CellBits) Add(cell int) bool {
	was := b.Has(cell)
	b[cell>>6] |= 1 << (cell & 63)
	return !was
}

// Remove clears a cell's bit.
func (b CellBits) Remove(cell int) { b[cell>>6] &^= 1 << (cell & 63) }
