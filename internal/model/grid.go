package model

import (
	"image"
	"iter"
	"slices"
)

// A Grid holds a code for each cell, row by row. It knows nothing of rules.
type Grid struct {
	Width, Height int
	Cells         []uint16
	// Symbols gives the symbol of each code. It only grows.
	Symbols []rune
	// Edits counts the changes of a cell.
	Edits uint64
	// journal is a ring of the cells changed last, from which engines repair what they derived.
	journal []int32
}

// Contains reports whether a point is on the grid.
func (g *Grid) Contains(p image.Point) bool {
	return uint(p.X) < uint(g.Width) && uint(p.Y) < uint(g.Height)
}

// Index returns the place of a point in Cells.
func (g *Grid) Index(p image.Point) int { return p.Y*g.Width + p.X }

// Point is the inverse of Index.
func (g *Grid) Point(cell int) image.Point {
	y := int(uint32(cell) / uint32(g.Width))
	return image.Point{cell - y*g.Width, y}
}

// journalLength makes a rebuild after the journal overflows cost a constant for each edit.
func (g *Grid) journalLength() uint64 { return uint64(len(g.Cells)/64 + 1) }

// Set changes a cell.
func (g *Grid) Set(cell int, code uint16) {
	g.Cells[cell] = code
	if g.Edits < g.journalLength() {
		g.journal = append(g.journal, int32(cell))
	} else {
		g.journal[g.Edits%g.journalLength()] = int32(cell)
	}
	g.Edits++
}

// Remembers reports whether every change since Edits had the given value is in the journal.
func (g *Grid) Remembers(edits uint64) bool { return g.Edits-edits <= g.journalLength() }

// ChangedSince yields the cells changed since Edits had a value that the grid remembers.
func (g *Grid) ChangedSince(edits uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for e := edits; e < g.Edits; e++ {
			if !yield(int(g.journal[e%g.journalLength()])) {
				return
			}
		}
	}
}

// A Board is a grid as one set of rules sees it.
type Board struct {
	*Grid
	// TerrainOf gives the terrain of each of the grid's codes.
	TerrainOf []uint8
}

// Terrain returns the terrain of a cell.
func (b *Board) Terrain(cell int) uint8 { return b.TerrainOf[b.Cells[cell]] }

// TerrainAt returns the terrain at a point.
func (b *Board) TerrainAt(p image.Point) uint8 { return b.Terrain(b.Index(p)) }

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
