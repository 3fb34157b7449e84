package render

import (
	"fmt"
	"image"

	"github.com/overland/overland"
)

// A board is a map as its rules make it look, with the places that a query names.
type board struct {
	finder    *overland.Finder
	grid      *overland.Grid
	rules     overland.Rules
	query     overland.Query
	layout    layout
	moveIndex map[string]int
	// kinds begins with the rules' terrains, and kindByName leads to the others.
	kinds      []kind
	kindByName map[namedTiles]int
	// numbered is true if the map is of tile numbers, which mean nothing to a reader.
	numbered bool
}

func newBoard(finder *overland.Finder, query overland.Query) *board {
	b := &board{finder: finder, grid: finder.Grid(), rules: finder.Rules(), query: query, moveIndex: map[string]int{}, kindByName: map[namedTiles]int{}}
	b.layout = layoutOf(b.rules)
	for i, move := range b.rules.Moves {
		b.moveIndex[move.Name] = i
	}
	b.findKinds()
	return b
}

func (b board) withQuery(query overland.Query) *board {
	b.query = query
	return &b
}

// A view is the part of a map that is shown, in square blocks of cells.
type view struct {
	window image.Rectangle
	block  int
}

// fit returns the view of a window with the smallest blocks of which at most room.X by room.Y are needed.
func fit(window image.Rectangle, room image.Point) view {
	return view{window, max(ceilDiv(window.Dx(), room.X), ceilDiv(window.Dy(), room.Y))}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// size is the number of blocks across and down.
func (v view) size() image.Point {
	return image.Pt(ceilDiv(v.window.Dx(), v.block), ceilDiv(v.window.Dy(), v.block))
}

// blockOf returns the block that holds a cell.
func (v view) blockOf(cell image.Point) image.Point { return cell.Sub(v.window.Min).Div(v.block) }

// around returns the part of the map that holds the focus and a margin.
func (b *board) around(focus image.Rectangle, margin int) image.Rectangle {
	if window := focus.Inset(-margin).Intersect(b.grid.Bounds()); !window.Empty() {
		if b.layout.hexes() {
			// A window that begins on an even row and column has the layout of the whole.
			window.Min = image.Pt(window.Min.X&^1, window.Min.Y&^1)
		}
		return window
	}
	return b.grid.Bounds()
}

// scan calls visit for every cell of the view, with the index of its block in reading order and that of its kind.
func (b *board) scan(v view, visit func(block int, cell image.Point, kind int)) {
	var terrains []int
	var tiles []overland.Tile
	across := v.size().X
	for y := v.window.Min.Y; y < v.window.Max.Y; y++ {
		terrains = b.finder.TerrainRow(y, terrains[:0])
		if len(b.kindByName) > 0 {
			tiles = b.grid.TileRow(y, tiles[:0])
		}
		block, inBlock := (y-v.window.Min.Y)/v.block*across, 0
		for x := v.window.Min.X; x < v.window.Max.X; x++ {
			kind := max(terrains[x], 0)
			if tiles != nil && tiles[x].Name() != "" {
				kind = b.kindOf(kind, tiles[x])
			}
			visit(block, image.Pt(x, y), kind)
			inBlock++
			if inBlock == v.block {
				block, inBlock = block+1, 0
			}
		}
	}
}

// extent says which part of the map a view shows, or "" if it shows it all.
func (b *board) extent(v view) string {
	whole := b.grid.Bounds()
	if v.window == whole {
		return ""
	}
	last := v.window.Max.Sub(image.Pt(1, 1))
	return fmt.Sprintf("cells %s to %s of %d × %d", coordinates(v.window.Min), coordinates(last), whole.Dx(), whole.Dy())
}

func cellRect(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }
