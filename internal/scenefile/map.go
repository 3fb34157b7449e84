package scenefile

import (
	"fmt"
	"slices"

	"github.com/overland/overland"
)

// A Map is the part of a scene that makes a grid.
type Map struct {
	Rows []string `json:"rows"`
	// Layers has rows of numbers by name.
	Layers map[string][][]float64 `json:"layers,omitempty"`
}

// MapOf returns a grid's cells and layers.
func MapOf(grid *overland.Grid) (Map, error) {
	size := grid.Bounds().Size()
	if err := CheckSize(size); err != nil {
		return Map{}, err
	}
	m := Map{Rows: make([]string, size.Y), Layers: map[string][][]float64{}}
	for y := range m.Rows {
		m.Rows[y] = string(grid.Row(y, nil))
		for _, name := range grid.Layers() {
			m.Layers[name] = append(m.Layers[name], grid.LayerRow(name, y, nil))
		}
	}
	return m, nil
}

// Grid refuses a map that is too large before it builds it.
func (m Map) Grid() (*overland.Grid, error) {
	size := sizeOf(m.Rows)
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	grid, err := overland.NewGrid(m.Rows...)
	if err != nil {
		return nil, err
	}
	for name, rows := range m.Layers {
		if len(rows) != size.Y || slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != size.X }) {
			return nil, &overland.LayerError{Layer: name, Problem: fmt.Sprintf("it is not %d × %d, as the map is", size.X, size.Y)}
		}
		if err := grid.SetLayer(name, slices.Concat(rows...)); err != nil {
			return nil, err
		}
	}
	return grid, nil
}
