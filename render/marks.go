package render

import (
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
	l := label{text: words, at: center, size: size, color: ink, align: alignCenter, bold: true}
	radius := size * 0.72
	half := point{max(l.width()/2+size*0.25, radius), radius}
	return append(box{rect{center.sub(half), center.add(half)}, radius, white}.outlined(edge.Color, size*0.12), l)
}

// arrowhead points along the heading.
func arrowhead(center, heading point, size float64) []point {
	along := heading.unit().times(size)
	back, side := center.sub(along.times(0.75)), along.turned().times(0.9)
	return []point{center.add(along), back.sub(side), back.add(side)}
}
