package overland

import (
	"image"

	"github.com/overland/overland/internal/model"
)

// A Layout says how the cells of a map touch. Points are the map's own columns and rows in all of them.
type Layout int

// On hexes, those rows are shoved half a cell right, or those columns half a cell down.
const (
	Square      = Layout(model.Square)
	OddRows     = Layout(model.OddRows)
	EvenRows    = Layout(model.EvenRows)
	OddColumns  = Layout(model.OddColumns)
	EvenColumns = Layout(model.EvenColumns)
)

// LayoutNames returns the name of each layout, as a rules file has it.
func LayoutNames() []string { return []string{"square", "odd-r", "even-r", "odd-q", "even-q"} }

// Center returns where the centre of a cell lies, with neighbours 1 apart and y growing downwards. An unshoved 0,0 is at 0,0.
func (l Layout) Center(p image.Point) (x, y float64) {
	return model.Layout(l).Vector(model.Layout(l).Doubled(p))
}

// Neighbors returns the four or six cells that share a side with one, on the map or not.
func (l Layout) Neighbors(p image.Point) []image.Point {
	cells := Orthogonal()
	if l != Square {
		cells = model.Layout(l).Sides()
	}
	for i, way := range cells {
		cells[i] = model.Layout(l).Add(p, way)
	}
	return cells
}
