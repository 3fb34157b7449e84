package render

import (
	"image"
	"image/color"
	"slices"

	"github.com/overland/overland/internal/palette"
)

// mosaic colours each block with the mean of its cells' colours.
func (p *plane) mosaic(colorOf func(cell image.Point, kind int) color.RGBA) mosaic {
	img := image.NewRGBA(image.Rectangle{Max: p.size()})
	set := func(block int, r, g, b uint8) {
		pix := img.Pix[4*block:][:4]
		pix[0], pix[1], pix[2], pix[3] = r, g, b, 0xff
	}
	if p.block == 1 {
		p.scan(p.view, func(block int, cell image.Point, kind int) {
			c := colorOf(cell, kind)
			set(block, c.R, c.G, c.B)
		})
		return mosaic{p.frame(), img, p.layout}
	}
	type sum struct{ r, g, b, cells uint64 }
	sums := make([]sum, len(img.Pix)/4)
	p.scan(p.view, func(block int, cell image.Point, kind int) {
		c, s := colorOf(cell, kind), &sums[block]
		*s = sum{s.r + uint64(c.R), s.g + uint64(c.G), s.b + uint64(c.B), s.cells + 1}
	})
	for block, s := range sums {
		set(block, uint8(s.r/s.cells), uint8(s.g/s.cells), uint8(s.b/s.cells))
	}
	return mosaic{p.frame(), img, p.layout}
}

// terrain returns the map's cells under the plane's shading and some tints, and the legend's entries for them.
func (p *plane) terrain(tints ...tint) (mosaic, []entry) {
	tints = slices.DeleteFunc(slices.Clone(tints), tint.empty)
	seen := make([]bool, len(p.kinds))
	cells := p.mosaic(func(cell image.Point, kind int) color.RGBA {
		c := p.kinds[kind].Color
		value, shaded := p.shading.at(cell, kind)
		if shaded {
			c = p.shading.color(value, p.kinds[kind].Look)
		}
		// The scale explains shaded ground.
		seen[kind] = seen[kind] || !shaded || !p.kinds[kind].Ground
		for i := range tints {
			if tints[i].has(cell) && !p.kinds[kind].obstacle() {
				c = tints[i].over(c)
			}
		}
		return c
	})
	var entries []entry
	for kind := range p.kinds {
		if seen[kind] {
			entries = append(entries, p.terrainEntry(kind))
		}
	}
	for _, t := range tints {
		entries = append(entries, entry{func(center point) []shape { return swatch(center, t.over(white)) }, 20, t.meaning})
	}
	return cells, entries
}

func swatch(center point, c color.RGBA) []shape {
	return box{rect{center, center}.grow(9), 2, c}.outlined(hairline, 1)
}

func (p *plane) terrainEntry(kind int) entry {
	look := p.kinds[kind].Look
	return entry{func(center point) []shape {
		shapes := swatch(center, look.Color)
		if look.Lettered && p.detailed() {
			shapes = append(shapes, letter(p.sampleGlyph(kind), center, smallSize, look.Color))
		}
		if p.kinds[kind].terrain.Once && p.detailed() {
			shapes = append(shapes, onceMark(rect{center, center}.grow(9).outline(), look.Color))
		}
		return shapes
	}, 20, p.kinds[kind].meaning}
}

// withLettering returns the cells with their lines, letters and figures.
func (p *plane) withLettering(cells mosaic) []shape {
	return slices.Concat([]shape{cells, p.gridLines()}, p.letters(cells), p.layerFigures(cells))
}

// onceMark is a dashed line inside a cell that acts once.
func onceMark(outline []point, paper color.RGBA) shape {
	return stroke{[][]point{outline}, 1.2, palette.Line{Color: palette.Mix(paper, palette.InkOn(paper), 0.7), Dash: []float64{2, 2.6}}}
}

func letter(glyph string, at point, size float64, paper color.RGBA) label {
	return label{text: glyph, at: at, size: size, color: palette.Mix(paper, palette.InkOn(paper), 0.7), align: alignCenter}
}

// letters tell terrains apart without colour. If cells are large enough, they keep to a corner and leave the middle free.
func (p *plane) letters(paper mosaic) (shapes []shape) {
	if !p.detailed() {
		return nil
	}
	size, offset := 0.55*p.cell, point{}
	if p.cell >= roomyCell {
		size, offset = 0.3*p.cell, p.corner(-1, -1)
	}
	p.scan(p.view, func(block int, cell image.Point, kind int) {
		if p.kinds[kind].Lettered {
			shapes = append(shapes, letter(p.glyphAt(cell, kind), p.center(cell).add(offset), size, paper.colorOf(block)))
		}
		if p.kinds[kind].terrain.Once {
			shapes = append(shapes, onceMark(p.layout.outline(p.center(cell), p.cell-4), paper.colorOf(block)))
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
	if p.layout.hexes() && p.detailed() {
		p.scan(p.view, func(_ int, cell image.Point, _ int) {
			lines.lines = append(lines.lines, p.layout.outline(p.center(cell), p.cell))
		})
		return lines
	}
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
