package render

import (
	"image"
	"image/color"
	"math"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

// An overlay is shapes on a plane, with their entries in the legend.
type overlay struct {
	shapes  []shape
	entries []entry
}

func (o *overlay) add(other overlay) {
	o.shapes, o.entries = append(o.shapes, other.shapes...), append(o.entries, other.entries...)
}

// place puts a marker at some points, and explains it if there are any.
func (o *overlay) place(m marker, radius float64, meaning string, at ...point) {
	for _, center := range at {
		o.shapes = append(o.shapes, m(center, radius)...)
	}
	if len(at) > 0 {
		o.entries = append(o.entries, m.entry(meaning))
	}
}

// centers returns where to mark some cells: those in view, and only the first of any whose marks would pile up.
func (p *plane) centers(cells []image.Point) (centers []point) {
	apart := 1
	if !p.detailed() {
		apart = int(math.Ceil(3 * p.markRadius() / p.cell))
	}
	taken := map[image.Point]bool{}
	for _, cell := range cells {
		if cell.In(p.window) && !taken[cell.Div(apart)] {
			taken[cell.Div(apart)] = true
			centers = append(centers, p.center(cell))
		}
	}
	return centers
}

// keptOff marks the cells that the query avoids and blocks.
func (p *plane) keptOff() (o overlay) {
	o.place(avoidMarker, p.markRadius(), "avoided", p.centers(p.query.Avoid)...)
	o.place(blockMarker, p.markRadius(), "blocked", p.centers(p.query.Block)...)
	return o
}

// A tint colours an area of the map.
type tint struct {
	area
	color   color.RGBA
	meaning string
}

func (t *tint) over(c color.RGBA) color.RGBA { return palette.Mix(c, t.color, 0.25) }

func (b *board) goalTint() tint { return tint{b.goalArea(), gold, b.goalAreaMeaning()} }

// border returns a line around an area, if cells are large enough to follow.
func (p *plane) border(a area, c color.RGBA) []shape {
	if a.empty() || p.cell < 3 {
		return nil
	}
	edge := stroke{width: min(max(p.cell/12, 1.2), 2.5), Line: palette.Line{Color: c}}
	p.scan(p.view, func(_ int, cell image.Point, _ int) {
		if !a.has(cell) {
			return
		}
		for _, neighbor := range overland.Layout(p.layout.Layout).Neighbors(cell) {
			if !a.has(neighbor) {
				edge.lines = append(edge.lines, p.layout.side(p.center(cell), p.center(neighbor)))
			}
		}
	})
	if len(edge.lines) == 0 {
		return nil
	}
	return []shape{edge}
}

// body returns the outline of a mover with a size or a radius, at a position.
func (p *plane) body(at point) []shape {
	if !p.hasBody() {
		return nil
	}
	outline := circle(at, p.rules.Radius*p.cell)
	if size := p.rules.Size; size != (image.Point{}) {
		outline = rectAt(at.sub(point{0.5, 0.5}.times(p.cell)), float64(size.X)*p.cell, float64(size.Y)*p.cell).outline()
	}
	return []shape{line(white, 3.6, outline...), line(ink, 1.8, outline...)}
}

// bodies outlines a mover with a size or a radius at some cells.
func (p *plane) bodies(cells ...image.Point) (o overlay) {
	if !p.hasBody() {
		return o
	}
	for _, cell := range cells {
		o.shapes = append(o.shapes, p.body(p.center(cell))...)
	}
	o.entries = []entry{{func(center point) []shape {
		if p.rules.Radius > 0 {
			return []shape{line(ink, 1.8, circle(center, 8)...)}
		}
		return []shape{line(ink, 1.8, rect{center, center}.grow(8).outline()...)}
	}, 20, p.bodyMeaning()}}
	return o
}

// stopMarks shows the stops. If cells are large enough, the marks keep to a corner and leave the route in sight.
func (t *track) stopMarks() (o overlay) {
	p, shift, radius := t.plane, point{}, t.plane.markRadius()
	if p.cell >= roomyCell {
		shift, radius = p.corner(1, -1), max(0.2*p.cell, 8)
	}
	var visits []point
	for _, cell := range t.query.Visit {
		if cell.In(p.window) {
			visits = append(visits, p.center(cell).add(shift))
		}
	}
	o.place(visitMarker, radius, "stop, in any order", visits...)
	stops := t.numberedStops()
	for _, stop := range stops[:min(len(stops), 2*overland.MaxVia)] {
		if stop.cell.In(p.window) {
			o.shapes = append(o.shapes, viaMarker(stop.label())(p.center(stop.cell).add(shift), radius)...)
		}
	}
	if len(stops) > 0 {
		o.entries = append(o.entries, viaMarker("1").entry("stop, in order"))
	}
	return o
}
