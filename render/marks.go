package render

import (
	"image/color"
	"math"

	"github.com/overland/overland/internal/palette"
)

// A marker draws a sign of about the given radius.
type marker func(center point, radius float64) []shape

func (m marker) entry(meaning string) entry {
	return entry{func(center point) []shape { return m(center, 8) }, 20, meaning}
}

// markRadius is in proportion to a cell, but never too small to find.
func (p *plane) markRadius() float64 { return max(0.3*p.cell, 7) }

func startMarker(center point, radius float64) []shape {
	return disc(center, radius*0.9, ink).outlined(white, radius*0.15)
}

func goalMarker(center point, radius float64) []shape {
	star := make([]point, 11)
	for i := range star {
		star[i] = center.add(polar(radius*(1.2-0.62*float64(i%2)), (float64(i)/5-0.5)*math.Pi))
	}
	return []shape{polygon{[][]point{star}, gold}, line(ink, max(radius*0.11, 1.2), star...)}
}

func closestMarker(center point, radius float64) []shape {
	return disc(center, radius*0.7, white).outlined(ink, radius*0.3)
}

// endMarker is where a route ends, if that is not a goal that was named.
func endMarker(center point, radius float64) []shape {
	return append(disc(center, radius*0.75, gold).outlined(ink, radius*0.15), disc(center, radius*0.28, ink))
}

func blockMarker(center point, radius float64) []shape {
	half := point{radius * 0.5, 0}
	return append(disc(center, radius*0.9, crimson).outlined(white, radius*0.12), line(white, radius*0.32, center.sub(half), center.add(half)))
}

func visitMarker(center point, radius float64) []shape {
	diamond := func(size float64) [][]point {
		return [][]point{{center.add(point{size, 0}), center.add(point{0, size}), center.sub(point{size, 0}), center.sub(point{0, size})}}
	}
	return []shape{polygon{diamond(radius * 1.35), white}, polygon{diamond(radius * 1.1), teal}, polygon{diamond(radius * 0.4), white}}
}

func viaMarker(number string) marker {
	return func(center point, radius float64) []shape {
		l := label{text: number, at: center, size: max(radius*1.3, 11), color: white, align: alignCenter, bold: true}
		return l.onLozenge(teal, white)
	}
}

// linkMarker is a ring, for each end of a link.
func linkMarker(c color.RGBA) marker {
	return func(center point, radius float64) []shape {
		ring := circle(center, radius*0.95)
		return []shape{line(white, radius*0.42, ring...), line(c, radius*0.24, ring...)}
	}
}

// stayMarker is the sign for a pause.
func stayMarker(c color.RGBA) marker {
	return func(center point, radius float64) []shape {
		bars := stroke{signLines(staying, center, point{}, radius*0.7), radius * 0.25, palette.Line{Color: white}}
		return append(disc(center, radius*0.9, c).outlined(white, radius*0.15), bars)
	}
}

// signLines draws a gait: an arrow along the heading, with two heads if it goes beyond the next cell, a ring, or two bars.
func signLines(g gait, center, heading point, radius float64) [][]point {
	switch g {
	case linking:
		return [][]point{circle(center, radius*0.8), circle(center, radius*0.35)}
	case staying:
		across, down := point{radius * 0.35, 0}, point{0, radius * 0.6}
		return [][]point{{center.sub(across).sub(down), center.sub(across).add(down)}, {center.add(across).sub(down), center.add(across).add(down)}}
	}
	along := heading.unit().times(radius)
	head := func(tip point) []point {
		back, side := tip.sub(along.times(0.6)), along.turned().times(0.5)
		return []point{back.sub(side), tip, back.add(side)}
	}
	lines := [][]point{{center.sub(along), center.add(along)}, head(center.add(along))}
	if g != walking {
		lines = append(lines, head(center.add(along.times(0.35))))
	}
	return lines
}

func tollMarker(center point, radius float64) []shape {
	return disc(center, radius*0.45, gold).outlined(ink, radius*0.17)
}

func avoidMarker(center point, radius float64) []shape {
	a, b := point{0.7, 0.7}.times(radius), point{0.7, -0.7}.times(radius)
	cross := [][]point{{center.sub(a), center.add(a)}, {center.sub(b), center.add(b)}}
	return []shape{stroke{cross, radius * 0.55, palette.Line{Color: white}}, stroke{cross, radius * 0.3, palette.Line{Color: ink}}}
}

// badge is a number or two on a white lozenge.
func badge(words string, center point, size float64, edge palette.Line) []shape {
	return label{text: words, at: center, size: size, color: ink, align: alignCenter, bold: true}.onLozenge(white, edge.Color)
}

func (l label) onLozenge(fill, edge color.RGBA) []shape {
	radius := l.size * 0.72
	half := point{max(l.width()/2+l.size*0.25, radius), radius}
	return append(box{rect{l.at.sub(half), l.at.add(half)}, radius, fill}.outlined(edge, l.size*0.12), l)
}

// arrowhead points along the heading.
func arrowhead(center, heading point, size float64) []point {
	along := heading.unit().times(size)
	back, side := center.sub(along.times(0.75)), along.turned().times(0.9)
	return []point{center.add(along), back.sub(side), back.add(side)}
}
