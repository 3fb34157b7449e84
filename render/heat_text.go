package render

import (
	"fmt"
	"image"
	"strconv"

	"github.com/overland/overland/internal/palette"
)

// print writes each cell's cost if there is room, and otherwise a digit for its tenth of the range.
// The map's own symbols are left out, since they may be digits too.
func (h *heatMap) print(s *screen) {
	const bands = 10
	m := &textMap{board: h.board, tileWidth: h.labelWidth() + 1}
	m.view = h.textView(s, h.focus, m.tileWidth)
	exact := m.block == 1
	if !exact {
		m.tileWidth, m.view = 2, h.textView(s, h.focus, 2)
	}
	size := m.size()
	m.tiles = make([]tile, size.X*size.Y)

	type summary struct {
		cells, obstacles int
		reached          bool
		least            float64
	}
	blocks := make([]summary, len(m.tiles))
	h.scan(m.view, func(i int, cell image.Point, symbol rune) {
		b := &blocks[i]
		b.cells++
		if cost, ok := h.cost(cell); ok && (!b.reached || cost < b.least) {
			b.reached, b.least = true, cost
		} else if !ok && h.isObstacle(h.terrainOf(symbol)) {
			b.obstacles++
		}
	})
	for i, b := range blocks {
		switch {
		case b.reached:
			band := h.band(b.least, bands)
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
	m.put(h.origins[0], start)
	m.explain(start, "start")
	if !exact {
		m.explain(tile{text: "0…9"}, fmt.Sprintf("least cost, in steps of %s", rounded(h.dearest/bands)))
	}
	m.print(s)
}
