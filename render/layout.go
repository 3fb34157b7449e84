package render

import (
	"image"
	"math"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/model"
)

// A layout is where cells lie, in units of the distance between neighbours, from the top left of a map.
type layout struct{ model.Layout }

func layoutOf(rules overland.Rules) layout { return layout{model.Layout(rules.Layout)} }

var (
	// A hex's side is also the distance from its centre to a corner.
	hexSide = 1 / math.Sqrt(3)
	// hexPitch is the distance between the lines of hexes that are shoved by turns.
	hexPitch = math.Sqrt(3) / 2
)

func (l layout) hexes() bool { return l.Layout != model.Square }

// orient turns a point that is given for shoved rows into one for this layout, and back.
func (l layout) orient(p point) point {
	if l.ShovesColumns() {
		return point{p.y, p.x}
	}
	return p
}

func (l layout) vector(way image.Point) point {
	x, y := l.Vector(way)
	return point{x, y}
}

// halfCell is half the width and the height of a cell.
func (l layout) halfCell() point {
	if l.hexes() {
		return l.orient(point{0.5, hexSide})
	}
	return point{0.5, 0.5}
}

func (l layout) center(cell image.Point) point { return l.vector(l.Doubled(cell)).add(l.halfCell()) }

// measure returns the width and the height of a map of some columns and rows.
func (l layout) measure(size image.Point) point {
	cells := l.orient(point{float64(size.X), float64(size.Y)})
	if l.hexes() {
		cells = point{cells.x + 0.5, (cells.y-1)*hexPitch + 2*hexSide}
	}
	return l.orient(cells)
}

// hexAt returns the hex that holds a point. It is in one of the two lines whose centres lie on either side.
func (l layout) hexAt(p point) (nearest image.Point) {
	p = l.orient(p.sub(l.halfCell()))
	first, least := int(math.Floor(p.y/hexPitch)), math.Inf(1)
	for line := first; line <= first+1; line++ {
		along := p.x - float64(l.Shove(image.Pt(line, line)))/2
		place := math.Floor(along + 0.5)
		off := point{along - place, p.y - float64(line)*hexPitch}
		if distance := off.dot(off); distance < least {
			cell := l.orient(point{place, float64(line)})
			nearest, least = image.Pt(int(cell.x), int(cell.y)), distance
		}
	}
	return nearest
}

// outline returns a closed line around a cell of some size.
func (l layout) outline(center point, size float64) []point {
	corners, radius, first := 4, math.Sqrt2/2, math.Pi/4
	if l.hexes() {
		corners, radius, first = 6, hexSide, math.Pi/6
	}
	points := make([]point, corners+1)
	for i := range points {
		points[i] = center.add(l.orient(polar(radius*size, first+2*math.Pi*float64(i)/float64(corners))))
	}
	return points
}

// side returns the line between two neighbours, given their centres.
func (l layout) side(a, b point) []point {
	middle, half := between(a, b, 0.5), b.sub(a).turned().times(0.5)
	if l.hexes() {
		half = half.times(hexSide)
	}
	return []point{middle.sub(half), middle.add(half)}
}

// paintHexes returns a picture of some size in which each pixel of cells is a hex. It is clear around them.
func (l layout) paintHexes(cells *image.RGBA, size image.Point) *image.RGBA {
	painted, whole := image.NewRGBA(image.Rectangle{Max: size}), l.measure(cells.Rect.Size())
	for y := range size.Y {
		for x := range size.X {
			at := point{(float64(x) + 0.5) / float64(size.X) * whole.x, (float64(y) + 0.5) / float64(size.Y) * whole.y}
			hex := l.hexAt(at)
			painted.SetRGBA(x, y, cells.RGBAAt(hex.X, hex.Y))
		}
	}
	return painted
}
