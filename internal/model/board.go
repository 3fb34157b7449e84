package model

import (
	"context"
	"image"
)

// A Board is a grid as one set of rules sees it. It is a copy, so a search needs no lock on the grid.
type Board struct {
	Shape
	// Cells holds the terrain of each cell.
	Cells []uint8
	Journal

	// Cells[:copied] are as they were in source after sourceEdits.
	source      *Grid
	sourceEdits uint64
	copied      int
}

// Terrain returns the terrain of a cell.
func (b *Board) Terrain(cell int) uint8 { return b.Cells[cell] }

// TerrainAt returns the terrain at a point.
func (b *Board) TerrainAt(p image.Point) uint8 { return b.Cells[b.Index(p)] }

// Sync brings the board up to date with a grid, given the terrain of each code: at the cost
// of the edits since the last call, if it is the same grid. A cancelled copy goes on at the next call.
func (b *Board) Sync(ctx context.Context, g *Grid, terrainOf []uint8) error {
	if b.source == g && g.Remembers(b.sourceEdits) {
		for cell := range g.ChangedSince(b.sourceEdits) {
			if terrain := terrainOf[g.Cells[cell]]; terrain != b.Cells[cell] {
				b.Cells[cell] = terrain
				b.record(cell, len(b.Cells))
			}
		}
	} else {
		b.Shape, b.Cells, b.source, b.copied = g.Shape, Sized(b.Cells, len(g.Cells)), g, 0
		b.restart()
	}
	for b.sourceEdits = g.Edits; b.copied < len(b.Cells); {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(b.copied+1<<18, len(b.Cells))
		Translate(b.Cells[b.copied:end], g.Cells[b.copied:end], terrainOf)
		b.copied = end
	}
	return nil
}

// Translate looks each of some codes up in a table.
func Translate[Code uint8 | uint16](to []uint8, codes []Code, table []uint8) {
	for ; len(codes) >= 4 && len(to) >= 4; to, codes = to[4:], codes[4:] {
		to[0], to[1], to[2], to[3] = table[codes[0]], table[codes[1]], table[codes[2]], table[codes[3]]
	}
	for i, code := range codes {
		to[i] = table[code]
	}
}
