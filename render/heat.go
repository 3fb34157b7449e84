package render

import (
	"fmt"
	"image"
	"math"

	"github.com/overland/overland"
)

// Reach returns a picture of the least cost to each cell.
func Reach(finder *overland.Finder, reach *overland.Reach) Picture {
	h := &heatMap{board: newBoard(finder), cost: reach.Cost, origins: []image.Point{reach.From()}}
	for cell, cost := range reach.Cells() {
		h.include(cell, cost)
	}
	h.title = fmt.Sprintf("%s in reach of %s, at a cost of up to %s",
		plural(h.cells, "cell"), coordinates(reach.From()), overland.FormatCost(h.dearest))
	return Picture{subject: h}
}

// Field returns a picture of the least cost from each cell to the query's goals, with arrows for the first move.
func Field(finder *overland.Finder, query overland.Query, field *overland.Field) Picture {
	h := &heatMap{board: newBoard(finder), cost: field.Cost, origins: query.To}
	size := h.grid.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			if cost, ok := field.Cost(image.Pt(x, y)); ok {
				h.include(image.Pt(x, y), cost)
			}
		}
	}
	h.title = fmt.Sprintf("%s with a route to a goal, at a cost of up to %s", plural(h.cells, "cell"), overland.FormatCost(h.dearest))
	return Picture{subject: h}
}

// A heatMap is a cost for some cells of a board: a reach or a field.
type heatMap struct {
	*board
	title   string
	cost    func(image.Point) (float64, bool)
	origins []image.Point
	cells   int
	focus   image.Rectangle
	dearest float64
	// fractions is true if some cost is not whole.
	fractions bool
}

func (h *heatMap) include(cell image.Point, cost float64) {
	h.cells++
	h.focus = h.focus.Union(cellRect(cell))
	h.dearest = max(h.dearest, cost)
	h.fractions = h.fractions || cost != math.Trunc(cost)
}

func (h *heatMap) headline() string { return h.title }

// band returns which of count equal bands, from 0 to the dearest cost, holds a cost.
func (h *heatMap) band(cost float64, count int) int {
	if h.dearest == 0 {
		return 0
	}
	return min(int(cost/h.dearest*float64(count)), count-1)
}

// labelWidth is the length of the longest rounded cost, or a little more.
func (h *heatMap) labelWidth() int {
	width := len(rounded(h.dearest))
	if h.fractions {
		width = max(width, len("99.9"))
	}
	return width
}
