package render

import (
	"fmt"
	"image"
	"strconv"
)

// print writes each cell's cost if there is room, and otherwise a digit for its tenth of the range. A field has
// an arrow before each cost, and in place of each digit. The map's own symbols are left out, since they may be digits too.
func (h *heatMap) print(s *screen) {
	const bands = 10
	width := h.labelWidth() + 1
	if h.field != nil {
		width++
	}
	m, exact := h.newTextMapForFigures(s, h.focus, width, narrowestTile)
	for i, b := range h.summarize(m.view) {
		switch {
		case b.reached:
			band := h.band(b.least, bands)
			m.tiles[i].style = on(h.bandColor(band, bands))
			if h.field != nil {
				m.tiles[i].text = h.explainSign(m, b.cheapest)
			}
			if exact {
				m.tiles[i].text += rounded(b.least)
			} else if h.field == nil {
				m.tiles[i].text = strconv.Itoa(band)
			}
		case 2*b.obstacles > b.cells:
			m.tiles[i] = tile{"#", style{faint: true}}
			m.explain(m.tiles[i], "obstacle")
		default:
			m.tiles[i] = tile{"·", style{faint: true}}
			m.explain(m.tiles[i], "out of reach")
		}
	}
	m.markKeptOff()
	if h.field != nil {
		m.mark(tile{goalMark, style{bold: true}}, "goal", h.field.To()...)
	} else {
		m.mark(tile{startMark, style{bold: true}}, "start", h.start)
	}
	if !exact && h.field == nil {
		m.explain(tile{text: "0…9"}, fmt.Sprintf("least cost, in steps of %s", rounded(h.most/bands)))
	}
	m.print(s)
	if h.hasBody() {
		s.line(s.paint("Costs are for the "+h.bodyMeaning()+".", style{faint: true}))
	}
	h.printLayers(s, h.focus, h.shadings())
}

// A blockSummary is what a heat map holds in a block of cells.
type blockSummary struct {
	cells, obstacles int
	reached          bool
	least            float64
	cheapest         image.Point
}

func (h *heatMap) summarize(v view) []blockSummary {
	blocks := make([]blockSummary, v.size().X*v.size().Y)
	h.scan(v, func(i int, cell image.Point, kind int) {
		b := &blocks[i]
		b.cells++
		if cost, ok := h.cost(cell); ok && (!b.reached || cost < b.least) {
			b.reached, b.least, b.cheapest = true, cost, cell
		} else if !ok && h.kinds[kind].obstacle() {
			b.obstacles++
		}
	})
	return blocks
}

// explainSign returns the sign for a field's first move from a cell, and puts it in the legend.
func (h *heatMap) explainSign(m *textMap, cell image.Point) string {
	first, ok := h.firstMotion(cell)
	switch {
	case ok:
		m.explain(tile{text: h.sampleSign(first)}, h.rules.Moves[first.move].Name)
		return h.sign(first)
	case h.query.Within >= 1:
		m.explain(tile{text: nearGoalMark}, h.goalAreaMeaning())
	}
	return nearGoalMark
}
