package model

import (
	"image"
	"math"
)

// A Layout says how cells touch. On hexes a direction is in doubled coordinates: it counts half
// cells along the axis on which every other line is shoved, so it is the same from any cell.
type Layout uint8

// The layouts.
const (
	Square Layout = iota
	OddRows
	EvenRows
	OddColumns
	EvenColumns
)

// ShovesColumns reports whether the hexes have flat tops.
func (l Layout) ShovesColumns() bool { return l >= OddColumns }

// Shove is 1 if a point's row or column is shoved, and otherwise 0.
func (l Layout) Shove(p image.Point) int {
	switch l {
	case Square:
		return 0
	case OddRows, EvenRows:
		return (p.Y + int(l-OddRows)) & 1
	}
	return (p.X + int(l-OddColumns)) & 1
}

// Sample returns a point whose shove is the one given, if the layout has any.
func (l Layout) Sample(shove int) image.Point {
	line := shove ^ l.Shove(image.Point{})
	return image.Pt(line, line)
}

// Doubled returns the coordinates in which directions add up. On squares they are the point's own.
func (l Layout) Doubled(p image.Point) image.Point {
	switch {
	case l == Square:
		return p
	case l.ShovesColumns():
		return image.Pt(p.X, 2*p.Y+l.Shove(p))
	}
	return image.Pt(2*p.X+l.Shove(p), p.Y)
}

// Add returns the point that a way leads to from another.
func (l Layout) Add(p, way image.Point) image.Point {
	if l == Square {
		return p.Add(way)
	}
	return l.addOnHexes(p, way)
}

func (l Layout) addOnHexes(p, way image.Point) image.Point {
	p = l.Doubled(p).Add(way)
	if l.ShovesColumns() {
		return image.Pt(p.X, p.Y>>1)
	}
	return image.Pt(p.X>>1, p.Y)
}

// Way is the inverse of Add.
func (l Layout) Way(from, to image.Point) image.Point { return l.Doubled(to).Sub(l.Doubled(from)) }

// Sides returns the directions of the six cells around a hex, clockwise.
func (l Layout) Sides() []image.Point {
	if l.ShovesColumns() {
		return []image.Point{{1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}, {1, -1}}
	}
	return []image.Point{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}
}

// Vector returns how far a way goes across and down, with neighbours 1 apart.
func (l Layout) Vector(way image.Point) (x, y float64) {
	x, y = float64(way.X), float64(way.Y)
	switch {
	case l == Square:
		return x, y
	case l.ShovesColumns():
		return x * math.Sqrt(3) / 2, y / 2
	}
	return x / 2, y * math.Sqrt(3) / 2
}

// SquaredLength is that of [Layout.Vector], with no rounding.
func (l Layout) SquaredLength(way image.Point) float64 {
	x, y := float64(way.X), float64(way.Y)
	switch {
	case l == Square:
		return x*x + y*y
	case l.ShovesColumns():
		return (3*x*x + y*y) / 4
	}
	return (x*x + 3*y*y) / 4
}

// Hops returns how many hops in a direction make up a way, or 0 if none do.
func Hops(direction, way image.Point) int {
	var hops int
	if direction.X != 0 {
		hops = way.X / direction.X
	} else if direction.Y != 0 {
		hops = way.Y / direction.Y
	}
	// The division catches a product that wraps around on 32 bits.
	if hops < 0 || direction.Mul(hops) != way || hops > 0 && way.Div(hops) != direction {
		return 0
	}
	return hops
}

// A Heading is an angle in quarter turns, from 0 up to 4.
type Heading float64

// NoHeading is that of a mover whose next turn is free.
const NoHeading Heading = -1

// Heading returns that of a way. Right angles between headings come out exact.
func (l Layout) Heading(way image.Point) Heading {
	if way == (image.Point{}) {
		return NoHeading
	}
	divisor, rest := way.X, way.Y
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	x, y := l.Vector(way.Div(max(divisor, -divisor)))
	quarters := 0.0
	for x <= 0 || y < 0 {
		x, y, quarters = y, -x, quarters+1
	}
	const grain = 1 << 50
	return Heading(quarters + math.Round(math.Atan2(y, x)/(math.Pi/2)*grain)/grain)
}

// Angle is how many quarter turns lie between two headings, or 0 if either is none.
func Angle(from, to Heading) float64 {
	if from == NoHeading || to == NoHeading {
		return 0
	}
	angle := math.Abs(float64(from - to))
	if angle > 2 {
		return 4 - angle
	}
	return angle
}
