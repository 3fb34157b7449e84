package overland

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/overland/overland/internal/model"
)

// HeightLayer is the layer that a move's climb is measured on.
const HeightLayer = "height"

// A LayerError is a layer that the rules need and the grid lacks, one of the wrong size, or a number in one that the
// rules cannot use. It has the fields Layer, At, which is nil if the fault is in no one cell, and Problem.
type LayerError = model.LayerError

// A Value is a number at a place.
type Value struct {
	At    image.Point
	Value float64
}

// SetLayer gives the grid a number for each cell, row by row, in place of any layer of that name. It copies them.
// A query checks the numbers that its rules read.
func (g *Grid) SetLayer(name string, values []float64) error {
	if len(values) != len(g.cells.Cells) {
		return &LayerError{Layer: name, Problem: fmt.Sprintf("it has %d numbers, and the map has %d × %d cells", len(values), g.cells.Width, g.cells.Height)}
	}
	layer := model.NewLayer(values)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.cells.Layers == nil {
		g.cells.Layers = map[string]model.Layer{}
	}
	g.cells.Layers[name] = layer
	return nil
}

// SetValues changes some cells of a layer, all or none. Like [Grid.Set], it waits for no search.
func (g *Grid) SetValues(name string, values ...Value) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	old := g.cells.Layers[name]
	if old == nil {
		return &LayerError{Layer: name, Problem: "the map does not have it: SetLayer makes one"}
	}
	layer := slices.Clone(old)
	for _, v := range values {
		if err := g.checkInside("the cell", v.At); err != nil {
			return err
		}
		layer.Set(old, g.cells.Index(v.At), v.Value)
	}
	g.cells.Layers[name] = layer
	return nil
}

// Layers returns the names of the layers that were set, sorted.
func (g *Grid) Layers() []string {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return slices.Sorted(maps.Keys(g.cells.Layers))
}

// Value returns a layer's number at a point, and whether the grid has that layer and that point.
func (g *Grid) Value(name string, p image.Point) (float64, bool) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if layer := g.cells.Layer(name); layer != nil && g.cells.Contains(p) {
		return layer.At(g.cells.Index(p)), true
	}
	return 0, false
}

// LayerRow appends a layer's numbers in row y to buf. It appends nothing if the grid lacks that layer or that row.
func (g *Grid) LayerRow(name string, y int, buf []float64) []float64 {
	g.mu.RLock()
	layer := g.cells.Layer(name)
	g.mu.RUnlock()
	for x := 0; layer != nil && g.cells.Contains(image.Pt(x, y)); x++ {
		buf = append(buf, layer.At(y*g.cells.Width+x))
	}
	return buf
}
