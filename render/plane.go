package render

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/overland/overland/internal/palette"
)

const (
	// pixelsPerUnit keeps a PNG sharp on a slide. No block of a map is drawn smaller than one of its pixels.
	pixelsPerUnit = 2
	largestCell   = 64
	// Cells of at least this size are drawn one by one, with lines between them, letters and arrows.
	detailedCell = 16
	// A roomy cell holds a figure as well as a letter.
	roomyCell = 30
	// rulerRoom is left for the coordinates, above a map.
	rulerRoom = 20
)

// A plane is a view of a board, placed in a scene.
type plane struct {
	*board
	view
	origin point
	// cell is the side of a cell.
	cell float64
}

// newPlane fits the map in the room. If that leaves the focus too small to see, it shows only the part around it.
func newPlane(b *board, focus image.Rectangle, room point) *plane {
	scaled := func(window image.Rectangle) *plane {
		v := fit(window, image.Pt(int(room.x*pixelsPerUnit), int(room.y*pixelsPerUnit)))
		size := v.size()
		side := min(room.x/float64(size.X), room.y/float64(size.Y), largestCell)
		// Whole pixels, so that cells are all one size.
		if side >= 4 {
			side = math.Floor(side)
		}
		side = math.Floor(side*pixelsPerUnit) / pixelsPerUnit
		return &plane{board: b, view: v, cell: side / float64(v.block)}
	}
	whole := scaled(b.grid.Bounds())
	near := scaled(b.around(focus, max(length(focus.Size())/8, 6)))
	if whole.cell < detailedCell/2 && near.cell >= 3*whole.cell {
		return near
	}
	return whole
}

// mainPlane is the map that a picture is built around. A large map gets a larger picture.
func mainPlane(b *board, focus image.Rectangle) *plane {
	if p := newPlane(b, focus, point{900, 620}); p.cell >= 3 {
		return p
	}
	return newPlane(b, focus, point{1024, 1024})
}

func (p *plane) detailed() bool { return p.cell >= detailedCell }

func (p *plane) frame() rect {
	side, size := p.cell*float64(p.block), p.size()
	return rectAt(p.origin, side*float64(size.X), side*float64(size.Y))
}

func (p *plane) center(cell image.Point) point {
	at := cell.Sub(p.window.Min)
	return p.origin.add(point{float64(at.X) + 0.5, float64(at.Y) + 0.5}.times(p.cell))
}

// sheet starts a picture, with the plane placed under the headline and its coordinates along two sides.
func (p *plane) sheet(headline string, notes ...string) *sheet {
	if extent := p.extent(p.view); extent != "" {
		notes = append(notes, "Showing "+extent+".")
	}
	gutter := math.Ceil(tick(strconv.Itoa(p.window.Max.Y), point{}, alignLeft).width() + 8)
	s := newSheet(p.frame().width()+gutter, headline, notes...)
	row := s.row(p.frame().height() + rulerRoom)
	p.origin = point{math.Floor(row.center().x - (p.frame().width()-gutter)/2), row.min.y + rulerRoom}

	every := wholeTickStep(p.window.Dx(), p.frame().width()/(gutter+12))
	if !p.detailed() {
		every = wholeTickStep(length(p.window.Size()), float64(length(p.window.Size()))*p.cell/64)
	}
	for x := ceilDiv(p.window.Min.X, every) * every; x < p.window.Max.X; x += every {
		s.add(tick(strconv.Itoa(x), point{p.center(image.Pt(x, 0)).x, p.origin.y - 11}, alignCenter))
	}
	for y := ceilDiv(p.window.Min.Y, every) * every; y < p.window.Max.Y; y += every {
		s.add(tick(strconv.Itoa(y), point{p.origin.x - 7, p.center(image.Pt(0, y)).y}, alignRight))
	}
	return s
}

// mosaic colours each block with the mean of its cells' colours.
func (p *plane) mosaic(colorOf func(cell image.Point, terrain int) color.RGBA) mosaic {
	img := image.NewRGBA(image.Rectangle{Max: p.size()})
	set := func(block int, r, g, b uint8) {
		pix := img.Pix[4*block:][:4]
		pix[0], pix[1], pix[2], pix[3] = r, g, b, 0xff
	}
	if p.block == 1 {
		p.scan(p.view, func(block int, cell image.Point, symbol rune) {
			c := colorOf(cell, p.terrainOf(symbol))
			set(block, c.R, c.G, c.B)
		})
		return mosaic{p.frame(), img}
	}
	type sum struct{ r, g, b, cells uint64 }
	sums := make([]sum, len(img.Pix)/4)
	p.scan(p.view, func(block int, cell image.Point, symbol rune) {
		c, s := colorOf(cell, p.terrainOf(symbol)), &sums[block]
		*s = sum{s.r + uint64(c.R), s.g + uint64(c.G), s.b + uint64(c.B), s.cells + 1}
	})
	for block, s := range sums {
		set(block, uint8(s.r/s.cells), uint8(s.g/s.cells), uint8(s.b/s.cells))
	}
	return mosaic{p.frame(), img}
}

// terrain returns the map's cells and the legend's entries for the terrains in view.
func (p *plane) terrain() (mosaic, []entry) {
	seen := make([]bool, len(p.looks))
	cells := p.mosaic(func(_ image.Point, terrain int) color.RGBA {
		seen[terrain] = true
		return p.looks[terrain].Color
	})
	var entries []entry
	for terrain, look := range p.looks {
		if !seen[terrain] {
			continue
		}
		entries = append(entries, entry{func(center point) []shape {
			swatch := box{rect{center, center}.grow(9), 2, look.Color}.outlined(hairline, 1)
			if look.Lettered && p.detailed() {
				swatch = append(swatch, letter([]rune(p.rules.Terrains[terrain].Symbols)[0], center, smallSize, look.Color))
			}
			return swatch
		}, 20, p.rules.Terrains[terrain].Name})
	}
	return cells, entries
}

func letter(symbol rune, at point, size float64, paper color.RGBA) label {
	return label{text: glyph(symbol), at: at, size: size, color: palette.Mix(paper, palette.InkOn(paper), 0.7), align: alignCenter}
}

// letters tell terrains apart without colour. If cells are large enough, they keep to a corner and leave the middle free.
func (p *plane) letters(paper mosaic) (shapes []shape) {
	if !p.detailed() {
		return nil
	}
	size, offset := 0.55*p.cell, point{}
	if p.cell >= roomyCell {
		size, offset = 0.3*p.cell, point{0.31, 0.31}.times(p.cell)
	}
	p.scan(p.view, func(block int, cell image.Point, symbol rune) {
		if p.looks[p.terrainOf(symbol)].Lettered {
			shapes = append(shapes, letter(symbol, p.center(cell).sub(offset), size, unpack(pixel(paper.image.Pix[4*block:]))))
		}
	})
	return shapes
}

// gridLines returns the edge of the map and, if cells are large enough, the lines between them.
func (p *plane) gridLines() shape {
	f, size := p.frame(), p.size()
	if !p.detailed() {
		size = image.Pt(1, 1)
	}
	lines := stroke{width: 1, Line: palette.Line{Color: hairline}}
	for i := range size.X + 1 {
		x := f.min.x + f.width()*float64(i)/float64(size.X)
		lines.lines = append(lines.lines, []point{{x, f.min.y}, {x, f.max.y}})
	}
	for i := range size.Y + 1 {
		y := f.min.y + f.height()*float64(i)/float64(size.Y)
		lines.lines = append(lines.lines, []point{{f.min.x, y}, {f.max.x, y}})
	}
	return lines
}
