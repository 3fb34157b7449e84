package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A textMap is a map in characters, a tile to each block of its view.
type textMap struct {
	*board
	view
	// tileWidth is at least 2, which makes cells square and holds a wide character.
	tileWidth int
	tiles     []tile
	keys      []key
}

// textView shows the whole map if the screen has room, else the part around the focus, scaled down if need be.
func (b *board) textView(s *screen, focus image.Rectangle, tileWidth int) view {
	whole := b.grid.Bounds()
	rowLabel := len(strconv.Itoa(whole.Dy()-1)) + 1
	room := image.Pt(max((s.Width-rowLabel)/tileWidth, 4), 2*s.Height)
	for _, window := range []image.Rectangle{whole, b.around(focus, 8), b.around(focus, 1)} {
		if v := fit(window, room); v.block == 1 {
			return v
		}
	}
	// Once detail is lost anyway, scrolling is not worth it.
	room.Y = max(s.Height-4, 16)
	return fit(b.around(focus, 1), room)
}

// newTextMap returns the terrain: the map's own symbols, or shades where a tile stands for many cells.
func newTextMap(b *board, v view) *textMap {
	size := v.size()
	m := &textMap{board: b, view: v, tileWidth: 2, tiles: make([]tile, size.X*size.Y)}
	if v.block == 1 {
		m.fillWithSymbols()
	} else {
		m.fillWithShades()
	}
	return m
}

func (m *textMap) fillWithSymbols() {
	seen := make([][]string, len(m.looks))
	m.scan(m.view, func(i int, _ image.Point, symbol rune) {
		terrain, text := m.terrainOf(symbol), glyph(symbol)
		m.tiles[i] = tile{text, m.terrainStyle(terrain)}
		if !slices.Contains(seen[terrain], text) {
			seen[terrain] = append(seen[terrain], text)
		}
	})
	for terrain, symbols := range seen {
		if len(symbols) > 0 {
			slices.Sort(symbols)
			sample := strings.ReplaceAll(strings.Join(symbols[:min(len(symbols), 8)], ""), " ", "␣")
			m.keys = append(m.keys, key{tile{sample, m.terrainStyle(terrain)}, m.rules.Terrains[terrain].Name})
		}
	}
}

func (m *textMap) fillWithShades() {
	shades := []string{"  ", "░░", "▒▒", "▓▓"}
	obstacle := make([]bool, len(m.looks))
	for terrain := range obstacle {
		obstacle[terrain] = m.isObstacle(terrain)
	}
	cells, obstacles := make([]int, len(m.tiles)), make([]int, len(m.tiles))
	m.scan(m.view, func(i int, _ image.Point, symbol rune) {
		cells[i]++
		if obstacle[m.terrainOf(symbol)] {
			obstacles[i]++
		}
	})
	for i := range m.tiles {
		// One cell in sixteen earns the first shade, so that thin walls show.
		sixteenths := 16 * obstacles[i] / cells[i]
		m.tiles[i] = tile{shades[min(ceilDiv(sixteenths, 5), len(shades)-1)], style{faint: true}}
	}
	m.keys = append(m.keys, key{tile{"░▒▓", style{faint: true}}, "more and more obstacles"})
}

func (b *board) terrainStyle(terrain int) style {
	if b.looks[terrain].Ground {
		return style{faint: true}
	}
	return on(b.looks[terrain].Color)
}

// glyph returns a symbol as text that takes one or two columns and that a terminal will not obey.
func glyph(symbol rune) string {
	text := string(symbol)
	if width := uniseg.StringWidth(text); !unicode.IsGraphic(symbol) || width < 1 || width > 2 {
		return string(unicode.ReplacementChar)
	}
	return text
}

// put replaces the tile that holds a cell, and reports whether the cell is in view.
func (m *textMap) put(cell image.Point, t tile) bool {
	if !cell.In(m.window) {
		return false
	}
	at := m.blockOf(cell)
	m.tiles[at.Y*m.size().X+at.X] = t
	return true
}

// explain adds a key to the legend, once.
func (m *textMap) explain(sample tile, meaning string) {
	if k := (key{sample, meaning}); !slices.Contains(m.keys, k) {
		m.keys = append(m.keys, k)
	}
}

// print writes the map with its coordinates and its legend.
func (m *textMap) print(s *screen) {
	size, faint := m.size(), style{faint: true}
	rowLabel := len(strconv.Itoa(m.window.Max.Y - 1))
	s.line("")
	s.line(s.paint(strings.Repeat(" ", rowLabel+1)+m.ruler(), faint))
	for y := range size.Y {
		var line strings.Builder
		line.WriteString(s.paint(padLeft(strconv.Itoa(m.window.Min.Y+y*m.block), rowLabel), faint) + " ")
		for _, t := range m.tiles[y*size.X:][:size.X] {
			line.WriteString(s.paint(padRight(t.text, m.tileWidth), t.style))
		}
		s.line(line.String())
	}
	s.line("")
	s.legend(m.keys)
	if extent := m.extent(m.view); extent != "" {
		s.line(s.paint("Showing "+extent+".", faint))
	}
	if m.block > 1 {
		s.line(s.paint(fmt.Sprintf("Each mark stands for %d × %d cells.", m.block, m.block), faint))
	}
}

// ruler numbers every column if the numbers fit, and otherwise every fifth.
func (m *textMap) ruler() string {
	every := 1
	if len(strconv.Itoa(m.window.Max.X-1)) >= m.tileWidth {
		every = 5
	}
	ruler, across := "", m.size().X
	for x := range across {
		label := strconv.Itoa(m.window.Min.X + x*m.block)
		if (m.window.Min.X/m.block+x)%every == 0 && x*m.tileWidth+len(label) <= across*m.tileWidth {
			ruler = padRight(ruler, x*m.tileWidth) + label
		}
	}
	return ruler
}
