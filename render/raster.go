package render

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

// A canvas draws shapes as pixels, for PNG and GIF.
type canvas struct {
	*image.RGBA
	// scale is the pixels to a unit.
	scale float64
	// The shape being drawn is traced with the pen, within the area.
	pen  vector.Rasterizer
	area image.Rectangle
	mask image.Alpha
	font sfnt.Buffer
}

func newCanvas(s *scene, scale float64) *canvas {
	c := &canvas{scale: scale}
	c.RGBA = image.NewRGBA(c.pixels(rect{max: s.size}))
	draw.Draw(c.RGBA, c.Rect, image.White, image.Point{}, draw.Src)
	c.drawAll(s.shapes)
	return c
}

// pixels returns every pixel that r touches.
func (c *canvas) pixels(r rect) image.Rectangle {
	return image.Rect(int(math.Floor(r.min.x*c.scale)), int(math.Floor(r.min.y*c.scale)),
		int(math.Ceil(r.max.x*c.scale)), int(math.Ceil(r.max.y*c.scale)))
}

// drawAll returns the pixels that it may have changed.
func (c *canvas) drawAll(shapes []shape) (changed image.Rectangle) {
	for _, s := range shapes {
		if c.area = c.pixels(s.bounds()).Intersect(c.Rect); !c.area.Empty() {
			c.draw(s)
			changed = changed.Union(c.area)
		}
	}
	return changed
}

func (c *canvas) draw(s shape) {
	if m, ok := s.(mosaic); ok {
		c.drawMosaic(m)
		return
	}
	c.pen.Reset(c.area.Dx(), c.area.Dy())
	switch s := s.(type) {
	case stroke:
		c.traceStroke(s)
		c.fill(s.Color)
	case polygon:
		for _, points := range s.outlines {
			c.trace(points...)
		}
		c.fill(s.color)
	case box:
		c.traceBox(s)
		c.fill(s.color)
	case label:
		c.traceLabel(s)
		c.fill(s.color)
	}
}

func (c *canvas) drawMosaic(m mosaic) {
	area := c.pixels(m.rect)
	if m.layout.hexes() {
		draw.Draw(c.RGBA, area, m.layout.paintHexes(m.image, area.Size()), image.Point{}, draw.Over)
	} else {
		draw.NearestNeighbor.Scale(c.RGBA, area, m.image, m.image.Rect, draw.Over, nil)
	}
}

// fill inks what has been traced. It goes through a mask, whose empty pixels are skipped quickly: most of a long route's are.
func (c *canvas) fill(with color.RGBA) {
	size := c.area.Size()
	if cap(c.mask.Pix) < size.X*size.Y {
		c.mask.Pix = make([]uint8, size.X*size.Y)
	}
	c.mask = image.Alpha{Pix: c.mask.Pix[:size.X*size.Y], Stride: size.X, Rect: image.Rectangle{Max: size}}
	c.pen.DrawOp = draw.Src
	c.pen.Draw(&c.mask, c.mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(c.RGBA, c.area, image.NewUniform(with), image.Point{}, &c.mask, image.Point{}, draw.Over)
}

func (c *canvas) toPen(p point) (x, y float32) {
	return float32(p.x*c.scale) - float32(c.area.Min.X), float32(p.y*c.scale) - float32(c.area.Min.Y)
}

func (c *canvas) trace(outline ...point) {
	c.pen.MoveTo(c.toPen(outline[0]))
	for _, p := range outline[1:] {
		c.pen.LineTo(c.toPen(p))
	}
	c.pen.ClosePath()
}

// traceBox goes clockwise, a quarter of a circle at each corner.
func (c *canvas) traceBox(b box) {
	inner := b.grow(-b.radius)
	sides := 1 + int(math.Sqrt(b.radius*c.scale)*1.5)
	outline := make([]point, 0, 64)
	for quarter, center := range [...]point{inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}} {
		for i := range sides + 1 {
			outline = append(outline, center.add(polar(b.radius, (float64(quarter)+float64(i)/float64(sides))*math.Pi/2)))
		}
	}
	c.trace(outline...)
}

// traceStroke covers each piece of line with a rectangle and each point with a disc.
// All go clockwise, so that overlaps add up and do not cancel.
func (c *canvas) traceStroke(s stroke) {
	for _, whole := range s.lines {
		for _, points := range dashes(whole, s.Dash, s.width) {
			for i, p := range points {
				c.traceBox(disc(p, s.width/2, s.Color))
				if i > 0 {
					q := points[i-1]
					side := p.sub(q).unit().turned().times(s.width / 2)
					c.trace(q.add(side), p.add(side), p.sub(side), q.sub(side))
				}
			}
		}
	}
}

// dashes cuts a line into the inked parts of a pattern, whose lengths are in line widths.
func dashes(points []point, pattern []float64, width float64) [][]point {
	if len(pattern) == 0 {
		return [][]point{points}
	}
	inked := [][]point{{points[0]}}
	part, remaining := 0, pattern[0]*width
	extend := func(p point) { inked[len(inked)-1] = append(inked[len(inked)-1], p) }
	for i, to := range points[1:] {
		from := points[i]
		for to.sub(from).length() > remaining {
			from = from.add(to.sub(from).unit().times(remaining))
			if part%2 == 0 {
				extend(from)
			} else {
				inked = append(inked, []point{from})
			}
			part++
			remaining = pattern[part%len(pattern)] * width
		}
		remaining -= to.sub(from).length()
		if part%2 == 0 {
			extend(to)
		}
	}
	return inked
}

func (c *canvas) traceLabel(l label) {
	origin := point{l.at.x - l.width()*float64(l.align), l.baseline()}
	for _, r := range l.text {
		for _, segment := range outline(l.font(), &c.font, r) {
			var x, y [3]float32
			for i, p := range segment.Args {
				x[i], y[i] = c.toPen(origin.add(point{ems(p.X), ems(p.Y)}.times(l.size)))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				c.pen.MoveTo(x[0], y[0])
			case sfnt.SegmentOpLineTo:
				c.pen.LineTo(x[0], y[0])
			case sfnt.SegmentOpQuadTo:
				c.pen.QuadTo(x[0], y[0], x[1], y[1])
			case sfnt.SegmentOpCubeTo:
				c.pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
			}
		}
		origin.x += advance(l.font(), &c.font, r) * l.size
	}
}
