package render

import (
	"fmt"
	"image"
	"strconv"

	"github.com/overland/overland/internal/palette"
)

// print writes each cell's cost if there is room, and otherwise a digit for its tenth of the range.
// The map's own symbols are left out, since they may be digits too.
func (f *field) print(s *screen) {
	const bands = 10
	m := &textMap{board: f.board, tileWidth: f.labelWidth() + 1}
	m.view = f.textView(s, f.focus, m.tileWidth)
	exact := m.block == 1
	if !exact {
		m.tileWidth, m.view = 2, f.textView(s, f.focus, 2)
	}
	size := m.size()
	m.tiles = make([]tile, size.X*size.Y)

	type summary struct {
		cells, obstacles int
		reached          bool
		least            float64
	}
	blocks := make([]summary, len(m.tiles))
	f.scan(m.view, func(i int, cell image.Point, symbol rune) {
		b := &blocks[i]
		b.cells++
		if cost, ok := f.reach.Cost(cell); ok && (!b.reached || cost < b.least) {
			b.reached, b.least = true, cost
		} else if !ok && f.isObstacle(f.terrainOf(symbol)) {
			b.obstacles++
		}
	})
	for i, b := range blocks {
		switch {
		case b.reached:
			band := f.band(b.least, bands)
			m.tiles[i] = tile{strconv.Itoa(band), on(palette.Heat(float64(band) / (bands - 1)))}
			if exact {
				m.tiles[i].text = rounded(b.least)
			}
		case 2*b.obstacles > b.cells:
			m.tiles[i] = tile{"#", style{faint: true}}
			m.explain(m.tiles[i], "obstacle")
		default:
			m.tiles[i] = tile{"·", style{faint: true}}
			m.explain(m.tiles[i], "out of reach")
		}
	}
	start := tile{startMark, style{bold: true}}
	m.put(f.reach.From(), start)
	m.explain(start, "start")
	if !exact {
		m.explain(tile{text: "0…9"}, fmt.Sprintf("least cost, in steps of %s", rounded(f.dearest/bands)))
	}
	m.print(s)
}
