package render

import (
	"image"
	"math"

	"github.com/overland/overland/internal/palette"
)

// layerFigures writes each shaded cell's number in its corner, if there is room.
func (p *plane) layerFigures(paper mosaic) (shapes []shape) {
	if p.shading == nil || p.cell < max(roomyCell, 11*float64(p.shading.labelWidth())) {
		return nil
	}
	p.scan(p.view, func(block int, cell image.Point, kind int) {
		if value, ok := p.shading.at(cell, kind); ok {
			c, size := paper.colorOf(block), min(0.28*p.cell, 12)
			at := p.center(cell).add(p.corner(1, 1)).add(point{0.3 * size, 0})
			shapes = append(shapes, label{text: rounded(value), at: at, size: size, color: palette.Mix(c, palette.InkOn(c), 0.6), align: alignRight})
		}
	})
	return shapes
}

// layerMaps draws a small copy of a plane for each shading, two abreast, with whatever over gives on top.
func (s *sheet) layerMaps(main *plane, shadings []*shading, over func(*plane) []shape) {
	const gap = 24
	column := math.Floor((s.width + gap) / 2)
	var maps, bars rect
	for i, shading := range shadings {
		p := planeOf(main.board, main.window, point{column - gap, 260})
		if i%2 == 0 {
			s.y += 14
			bars = s.row(colorBarHeight + 6)
			maps = s.row(p.frame().height())
		}
		shift := point{column * float64(i%2), 0}
		p.origin, p.shading = maps.min.add(shift), shading
		cells, _ := p.terrain()
		s.add(shading.colorBar(rectAt(bars.min.add(shift), column-gap, colorBarHeight))...)
		s.add(p.withLettering(cells)...)
		s.add(over(p)...)
	}
}
