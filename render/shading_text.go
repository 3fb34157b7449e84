package render

import (
	"image"
	"strings"

	"github.com/rivo/uniseg"
)

// terrainText returns a map of the terrain under a shading, which may be nil. The ground shows
// its numbers if they fit, and otherwise bars. Tiles are at least tileWidth wide.
func (b *board) terrainText(s *screen, focus image.Rectangle, tileWidth int, shading *shading) *textMap {
	if shading == nil {
		return b.newTextMap(s, focus, tileWidth).fillWithTerrain(nil)
	}
	m, exact := b.newTextMapForFigures(s, focus, max(tileWidth, shading.labelWidth()+1), tileWidth)
	m.fillWithTerrain(shading).shade(shading, exact)
	return m
}

func (m *textMap) shade(s *shading, exact bool) {
	const bars = "▁▂▃▄▅▆▇█"
	signs := strings.Split(bars, "")
	type summary struct {
		cells, kind int
		mean        float64
	}
	blocks := make([]summary, len(m.tiles))
	m.scan(m.view, func(i int, cell image.Point, kind int) {
		if value, ok := s.at(cell, kind); ok {
			b := &blocks[i]
			b.cells, b.kind = b.cells+1, kind
			b.mean += value/float64(b.cells) - b.mean/float64(b.cells)
		}
	})
	for i, b := range blocks {
		t, look := &m.tiles[i], m.kinds[b.kind].Look
		if b.cells == 0 || m.block > 1 && strings.TrimSpace(t.text) != "" {
			continue
		}
		look.Ground = look.Ground || m.block > 1
		t.style = on(s.color(b.mean, look))
		switch bar := signs[s.band(b.mean, len(signs))]; {
		case look.Ground && exact:
			t.text = rounded(b.mean)
		case m.block > 1 && bar == signs[0]:
			// Among the shades of obstacles, a blank reads best as the least.
		case look.Ground:
			t.text = bar
		case uniseg.StringWidth(t.text) == 1:
			t.text += bar
		}
	}
	if exact {
		m.explain(tile{rounded(s.least) + "…" + rounded(s.most), on(s.ramp(0.5))}, s.meaning)
	} else {
		m.explain(tile{bars, on(s.ramp(0.5))}, s.meaning+", "+rounded(s.least)+" to "+rounded(s.most))
	}
}

// printLayers writes a map for each shading.
func (b *board) printLayers(s *screen, focus image.Rectangle, shadings []*shading) {
	for _, shading := range shadings {
		b.terrainText(s, focus, narrowestTile, shading).print(s)
	}
}
