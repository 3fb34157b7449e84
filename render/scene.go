package render

import (
	"image"
	"image/color"
	"math"

	"github.com/overland/overland/internal/palette"
)

// A scene is a picture as shapes, drawn in order on white. Its units are CSS pixels, with y downwards.
type scene struct {
	size   point
	shapes []shape
	// frames make the animation. There is at least one.
	frames []frame
}

// A frame is drawn over the scene for a time. Its shapes are only made for a format that moves.
type frame struct {
	shapes       func() []shape
	centiseconds int
}

// A shape is a stroke, a polygon, a box, a label or a mosaic.
type shape interface {
	// bounds holds everything that the shape inks.
	bounds() rect
}

type (
	// A stroke is some lines with round ends and joins.
	stroke struct {
		lines [][]point
		width float64
		palette.Line
	}
	// A polygon is some filled outlines.
	polygon struct {
		outlines [][]point
		color    color.RGBA
	}
	// A box is a filled rectangle with rounded corners: at the limit, a disc.
	box struct {
		rect
		radius float64
		color  color.RGBA
	}
	// A label is one line of text, which must be printable. It is centred on at.y.
	label struct {
		text  string
		at    point
		size  float64
		color color.RGBA
		align alignment
		bold  bool
	}
	// A mosaic is an image stretched over a rectangle, in which each pixel is a cell of a layout, with sharp edges.
	mosaic struct {
		rect
		image  *image.RGBA
		layout layout
	}
)

// An alignment is the share of a label that lies left of its position.
type alignment float64

const (
	alignLeft   alignment = 0
	alignCenter alignment = 0.5
	alignRight  alignment = 1
)

var (
	white    = color.RGBA{0xff, 0xff, 0xff, 0xff}
	ink      = color.RGBA{0x1f, 0x29, 0x33, 0xff}
	softInk  = color.RGBA{0x61, 0x6e, 0x7c, 0xff}
	hairline = color.RGBA{0xd9, 0xd9, 0xd4, 0xff}
	gold     = color.RGBA{0xff, 0xc5, 0x31, 0xff}
	teal     = color.RGBA{0x0a, 0x6e, 0x78, 0xff}
	crimson  = color.RGBA{0x9c, 0x1c, 0x34, 0xff}
)

func (s stroke) bounds() rect  { return boundsOf(s.lines).grow(s.width / 2) }
func (p polygon) bounds() rect { return boundsOf(p.outlines) }
func (r rect) bounds() rect    { return r }

func (l label) bounds() rect {
	width := l.width()
	return rectAt(point{l.at.x - width*float64(l.align), l.at.y - l.size/2}, width, l.size).grow(l.size / 3)
}

// colorOf returns the colour of a cell, by its index in reading order.
func (m mosaic) colorOf(cell int) color.RGBA { return unpack(pixel(m.image.Pix[4*cell:])) }

func (l label) baseline() float64 { return l.at.y + 0.36*l.size }

func line(c color.RGBA, width float64, points ...point) stroke {
	return stroke{[][]point{points}, width, palette.Line{Color: c}}
}

func disc(center point, radius float64, c color.RGBA) box {
	return box{rect{center, center}.grow(radius), radius, c}
}

// circle returns a closed line.
func circle(center point, radius float64) []point {
	points := make([]point, 13+int(4*math.Sqrt(radius)))
	for i := range points {
		points[i] = center.add(polar(radius, 2*math.Pi*float64(i)/float64(len(points)-1)))
	}
	return points
}

// outlined returns the box with an edge around it.
func (b box) outlined(c color.RGBA, width float64) []shape {
	return []shape{box{b.grow(width), b.radius + width, c}, b}
}

type point struct{ x, y float64 }

func (p point) add(q point) point         { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point         { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point     { return point{p.x * k, p.y * k} }
func (p point) length() float64           { return math.Sqrt(p.x*p.x + p.y*p.y) }
func (p point) unit() point               { return p.times(1 / max(p.length(), 1e-9)) }
func (p point) turned() point             { return point{p.y, -p.x} }
func (p point) cross(q point) float64     { return p.x*q.y - p.y*q.x }
func (p point) dot(q point) float64       { return p.x*q.x + p.y*q.y }
func polar(radius, angle float64) point   { return point{math.Cos(angle), math.Sin(angle)}.times(radius) }
func between(p, q point, t float64) point { return p.add(q.sub(p).times(t)) }

type rect struct{ min, max point }

func rectAt(corner point, width, height float64) rect {
	return rect{corner, corner.add(point{width, height})}
}

func (r rect) width() float64       { return r.max.x - r.min.x }
func (r rect) height() float64      { return r.max.y - r.min.y }
func (r rect) center() point        { return between(r.min, r.max, 0.5) }
func (r rect) grow(by float64) rect { return rect{r.min.sub(point{by, by}), r.max.add(point{by, by})} }

func (r rect) outline() []point {
	return []point{r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}, r.min}
}

func (r rect) overlaps(s rect) bool {
	return r.min.x < s.max.x && s.min.x < r.max.x && r.min.y < s.max.y && s.min.y < r.max.y
}

func boundsOf(lines [][]point) rect {
	var r rect
	first := true
	for _, points := range lines {
		for _, p := range points {
			if first {
				r, first = rect{p, p}, false
			}
			r = rect{point{min(r.min.x, p.x), min(r.min.y, p.y)}, point{max(r.max.x, p.x), max(r.max.y, p.y)}}
		}
	}
	return r
}
