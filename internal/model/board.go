package model

import (
	"context"
	"image"
)

// A Board is a grid as one set of rules sees it. It is a copy, so a search needs no lock on the grid.
type Board struct {
	Shape
	// Cells holds the terrain of each cell, or for a mover with a body that of each position.
	Cells  []uint8
	Layers Layers
	Spreads
	Journal

	// bare is Cells before any growth. bare[:copied] are as they were in source after sourceEdits, and so are codes, if a link needs them.
	bare        []uint8
	codes       []uint16
	source      *Grid
	sourceEdits uint64
	copied      int

	// derived says that all below is up to date. Growth has yet to reach the ungrown areas.
	derived bool
	ungrown []image.Rectangle
	grower  grower
	pages   []pageCheck
	groups  []map[float64][]int32
	// groupEdits is the value of Edits that groups are for.
	groupEdits uint64
}

// Terrain returns the terrain of a cell.
func (b *Board) Terrain(cell int) uint8 { return b.Cells[cell] }

// TerrainAt returns the terrain at a point.
func (b *Board) TerrainAt(p image.Point) uint8 { return b.Cells[b.Index(p)] }

// Sync copies what is new of a grid, given the terrain of each code: at the cost of the edits since the
// last call, if it is the same grid. A cancelled copy goes on at the next call. [Board.Derive] must follow.
func (b *Board) Sync(ctx context.Context, g *Grid, rules *Rules, terrainOf []uint8) error {
	if b.source == g && g.Remembers(b.sourceEdits) {
		for cell := range g.ChangedSince(b.sourceEdits) {
			var terrain [1]uint8
			g.TranslateCells(terrain[:], cell, &rules.Legend, terrainOf)
			b.copyCell(rules, cell, g.Cells[cell], terrain[0])
		}
	} else {
		b.begin(g, rules)
	}
	for b.sourceEdits = g.Edits; b.copied < len(b.bare); {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(b.copied+1<<18, len(b.bare))
		g.TranslateCells(b.bare[b.copied:end], b.copied, &rules.Legend, terrainOf)
		if len(b.codes) > 0 {
			copy(b.codes[b.copied:end], g.Cells[b.copied:])
		}
		b.copied = end
	}
	return b.adoptLayers(g, rules)
}

func (b *Board) begin(g *Grid, rules *Rules) {
	b.Shape, b.Cells, b.source, b.copied, b.derived = g.Shape, Sized(b.Cells, len(g.Cells)), g, 0, false
	b.restart()
	if rules.Body == nil {
		b.bare = b.Cells
	} else {
		b.bare, b.ungrown = Sized(b.bare, len(g.Cells)), append(b.ungrown[:0], b.Bounds())
	}
	if rules.LinksSymbols {
		b.codes = Sized(b.codes, len(g.Cells))
	}
	if len(rules.Layers) > 0 {
		b.pages = Sized(b.pages, (len(g.Cells)+pageCells-1)/pageCells)
		clear(b.pages)
	}
}

func (b *Board) copyCell(rules *Rules, cell int, code uint16, terrain uint8) {
	if len(b.codes) > 0 {
		b.codes[cell] = code
	} else if terrain == b.bare[cell] {
		return
	}
	b.bare[cell], b.derived = terrain, false
	if rules.Body == nil {
		b.changed(cell)
		return
	}
	at := b.Point(cell)
	b.ungrown = append(b.ungrown, rules.Body.Covering.Bounds[rules.Layout.Shove(at)].Add(at).Intersect(b.Bounds()))
}

func (b *Board) changed(cell int) {
	b.record(cell, len(b.Cells))
	if len(b.pages) > 0 {
		b.pages[cell/pageCells].done = false
	}
}

// Derive works out what follows from the copy, and checks the map against the rules' limits. It does not read the grid.
func (b *Board) Derive(rules *Rules) error {
	if b.derived {
		return nil
	}
	b.growAll(rules)
	if rules.Features&Links != 0 && b.groupEdits != b.Edits {
		b.findGroups(rules)
		b.groupEdits = b.Edits
	}
	err := b.checkLayers(rules)
	if err == nil && rules.Features&Once != 0 {
		err = b.checkOnce(rules)
	}
	b.derived = err == nil
	return err
}

func (b *Board) growAll(rules *Rules) {
	cells := int64(0)
	for _, area := range b.ungrown {
		cells += int64(area.Dx() * area.Dy())
	}
	if cells > int64(len(b.Cells)/8) {
		b.grow(rules, b.Bounds())
		b.restart()
		clear(b.pages)
		b.ungrown = b.ungrown[:0]
	}
	for _, area := range b.ungrown {
		b.grow(rules, area)
		for i := range area.Dx() * area.Dy() {
			b.changed(b.Index(area.Min.Add(Shape{Width: area.Dx()}.Point(i))))
		}
	}
	b.ungrown = b.ungrown[:0]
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
