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

const (
	startMark    = "●"
	goalMark     = "★"
	nearGoalMark = "☆"
	endMark      = "◉"
	viaMark      = "◆"
	visitMark    = "◇"
)

// narrowestTile makes cells square, and holds a wide character.
const narrowestTile = 2

// A textMap is a map in characters, a tile to each block of its view.
type textMap struct {
	*board
	view
	tileWidth int
	tiles     []tile
	keys      []key
}

// newTextMap returns blank tiles, at least tileWidth wide, for the whole map if the screen
// has room, else for the part around the focus, scaled down if need be.
func (b *board) newTextMap(s *screen, focus image.Rectangle, tileWidth int) *textMap {
	whole := b.grid.Bounds()
	blank := func(v view, tileWidth int) *textMap {
		return &textMap{board: b, view: v, tileWidth: tileWidth, tiles: make([]tile, v.size().X*v.size().Y)}
	}
	columns := s.Width - len(strconv.Itoa(whole.Dy()-1)) - 1
	// A shoved row is half a tile to the right, and a shoved column one line down, of two to a tile.
	width, shove, lines := tileWidth, 0, 2*s.Height
	if b.layout.ShovesColumns() {
		width, lines = max(width, 3), s.Height
	} else if b.layout.hexes() {
		shove = ceilDiv(width, 2)
		width = 2 * shove
	}
	for _, window := range []image.Rectangle{whole, b.around(focus, 8), b.around(focus, 1)} {
		if v := fit(window, image.Pt(max((columns-shove)/width, 4), lines)); v.block == 1 {
			return blank(v, width)
		}
	}
	// Once detail is lost anyway, scrolling is not worth it.
	v := fit(b.around(focus, 1), image.Pt(max(columns/tileWidth, 4), max(s.Height-4, 16)))
	if b.layout.hexes() {
		v.block = max(v.block, 2)
	}
	return blank(v, tileWidth)
}

// newTextMapForFigures has wide tiles if each can then be one cell, which it reports, and otherwise narrow ones.
func (b *board) newTextMapForFigures(s *screen, focus image.Rectangle, wide, narrow int) (m *textMap, exact bool) {
	if m := b.newTextMap(s, focus, wide); m.block == 1 {
		return m, true
	}
	return b.newTextMap(s, focus, narrow), false
}

// fillWithTerrain shows the map's own symbols, or shades where a tile stands for many cells.
func (m *textMap) fillWithTerrain(shading *shading) *textMap {
	if m.block == 1 {
		m.fillWithSymbols(shading)
	} else {
		m.fillWithShades()
	}
	return m
}

func (m *textMap) fillWithSymbols(shading *shading) {
	seen := make([][]string, len(m.kinds))
	m.scan(m.view, func(i int, cell image.Point, kind int) {
		text := m.glyphAt(cell, kind)
		m.tiles[i] = tile{text, m.terrainStyle(kind)}
		if _, shaded := shading.at(cell, kind); shaded && m.kinds[kind].Ground {
			return
		}
		if !slices.Contains(seen[kind], text) {
			seen[kind] = append(seen[kind], text)
		}
	})
	for kind, symbols := range seen {
		if len(symbols) > 0 {
			slices.Sort(symbols)
			sample := strings.ReplaceAll(strings.Join(symbols[:min(len(symbols), 8)], ""), " ", "␣")
			m.keys = append(m.keys, key{tile{sample, m.terrainStyle(kind)}, m.kinds[kind].meaning})
		}
	}
}

func (m *textMap) fillWithShades() {
	shades := []string{" ", "░", "▒", "▓"}
	cells, obstacles := make([]int, len(m.tiles)), make([]int, len(m.tiles))
	m.scan(m.view, func(i int, _ image.Point, kind int) {
		cells[i]++
		if m.kinds[kind].obstacle() {
			obstacles[i]++
		}
	})
	for i := range m.tiles {
		// One cell in sixteen earns the first shade, so that thin walls show.
		sixteenths := 16 * obstacles[i] / cells[i]
		m.tiles[i] = tile{strings.Repeat(shades[min(ceilDiv(sixteenths, 5), len(shades)-1)], m.tileWidth), style{faint: true}}
	}
	m.keys = append(m.keys, key{tile{"░▒▓", style{faint: true}}, "more and more obstacles"})
}

func (b *board) terrainStyle(kind int) style {
	if b.kinds[kind].Ground {
		return style{faint: true}
	}
	return on(b.kinds[kind].Color)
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

// mark puts a tile on some cells, and explains it if any is in view.
func (m *textMap) mark(t tile, meaning string, cells ...image.Point) {
	for _, cell := range cells {
		if m.put(cell, t) {
			m.explain(t, meaning)
		}
	}
}

func (m *textMap) markKeptOff() {
	m.mark(tile{"×", style{bold: true}}, "avoided", m.query.Avoid...)
	m.mark(tile{"■", style{ink: white, paper: crimson}}, "blocked", m.query.Block...)
}

// explain adds a key to the legend, once. Samples that differ only in their text share a key.
func (m *textMap) explain(sample tile, meaning string) {
	i := slices.IndexFunc(m.keys, func(k key) bool { return k.meaning == meaning && k.sample.style == sample.style })
	if i < 0 {
		m.keys = append(m.keys, key{sample, meaning})
	} else if !strings.Contains(m.keys[i].sample.text, sample.text) {
		m.keys[i].sample.text += sample.text
	}
}

// print writes the map with its coordinates and its legend.
func (m *textMap) print(s *screen) {
	faint := style{faint: true}
	rowLabel := len(strconv.Itoa(m.window.Max.Y - 1))
	s.line("")
	s.line(s.paint(strings.Repeat(" ", rowLabel+1)+m.ruler(), faint))
	for y := range m.size().Y {
		label := s.paint(padLeft(strconv.Itoa(m.window.Min.Y+y*m.block), rowLabel), faint) + " "
		if m.layout.ShovesColumns() && m.block == 1 {
			s.line(label + m.halfRow(s, 2*y))
			s.line(strings.Repeat(" ", rowLabel+1) + m.halfRow(s, 2*y+1))
		} else {
			s.line(label + m.row(s, y))
		}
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

func (m *textMap) row(s *screen, y int) string {
	var line strings.Builder
	if m.block == 1 {
		line.WriteString(strings.Repeat(" ", m.layout.Shove(image.Pt(0, y))*m.tileWidth/2))
	}
	across := m.size().X
	for _, t := range m.tiles[y*across:][:across] {
		line.WriteString(s.paint(padRight(t.text, m.tileWidth), t.style))
	}
	return line.String()
}

// halfRow is a line of a map whose columns are shoved. A cell has its text on one line, and only its colour on the next.
func (m *textMap) halfRow(s *screen, n int) string {
	var line strings.Builder
	across := m.size().X
	for x := range across {
		var t tile
		if half := n - m.layout.Shove(image.Pt(x, 0)); half >= 0 {
			t = m.tiles[half/2*across+x]
			if half%2 == 1 {
				t.text = ""
			}
		}
		line.WriteString(s.paint(padRight(t.text, m.tileWidth), t.style))
	}
	return line.String()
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
