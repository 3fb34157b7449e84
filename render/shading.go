package render

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

// A shading shows one layer of a board, on the terrains where the rules read it.
type shading struct {
	scale
	grid  *overland.Grid
	layer string
	// applies is by kind.
	applies []bool
	// row holds the numbers of row y, the last that was read.
	row []float64
	y   int
}

// shadings returns one for each layer that is a cost, then each that is spent, then the height.
func (b *board) shadings() (all []*shading) {
	add := func(layer, role string, ramp func(float64) color.RGBA, kind int) {
		if layer == "" || b.kinds[kind].terrain.Blocked && layer == overland.HeightLayer {
			return
		}
		i := slices.IndexFunc(all, func(s *shading) bool { return s.layer == layer })
		if i < 0 {
			colors := scale{meaning: layer + role, ramp: ramp, least: math.Inf(1), most: math.Inf(-1)}
			i, all = len(all), append(all, &shading{colors, b.grid, layer, make([]bool, len(b.kinds)), nil, -1})
		}
		all[i].applies[kind] = true
	}
	for i, k := range b.kinds {
		add(k.terrain.CostLayer, " (cost)", palette.Costs, i)
	}
	for i, k := range b.kinds {
		for _, resource := range slices.Sorted(maps.Keys(k.terrain.SpendLayers)) {
			add(k.terrain.SpendLayers[resource], " (spends "+resource+")", palette.Spending, i)
		}
	}
	if slices.Contains(b.rules.Layers(), overland.HeightLayer) {
		for i := range b.kinds {
			add(overland.HeightLayer, "", palette.Heights, i)
		}
	}
	for _, s := range all {
		b.scan(view{b.grid.Bounds(), 1}, func(_ int, cell image.Point, kind int) {
			if value, ok := s.at(cell, kind); ok {
				s.include(value)
			}
		})
	}
	return slices.DeleteFunc(all, func(s *shading) bool { return s.least > s.most })
}

// at returns a cell's number, if it is shaded. No cell is under a nil shading. It is quick in reading order.
func (s *shading) at(cell image.Point, kind int) (float64, bool) {
	if s == nil || !s.applies[kind] {
		return 0, false
	}
	if cell.Y != s.y {
		s.row, s.y = s.grid.LayerRow(s.layer, cell.Y, s.row[:0]), cell.Y
	}
	if len(s.row) == 0 || math.IsInf(s.row[cell.X], 0) || math.IsNaN(s.row[cell.X]) {
		return 0, false
	}
	return s.row[cell.X], true
}

// color is that of a number on a terrain, whose own colour shows through unless it is the ground.
func (s *shading) color(value float64, look palette.Look) color.RGBA {
	c := s.bandColor(s.band(value, colorBands), colorBands)
	if look.Ground {
		return c
	}
	return palette.Mix(c, look.Color, 0.65)
}

// firstAndRest splits shadings into the one for the main map, which may be nil, and those that get maps of their own.
func firstAndRest(all []*shading) (*shading, []*shading) {
	if len(all) == 0 {
		return nil, nil
	}
	return all[0], all[1:]
}
