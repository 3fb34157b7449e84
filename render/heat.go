package render

import (
	"fmt"
	"image"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

// Reach returns a picture of the least cost to each cell. [Picture.WithQuery] adds the cells that were avoided and blocked.
func Reach(finder *overland.Finder, reach *overland.Reach) Picture {
	h := newHeatMap(newBoard(finder, overland.Query{}), "least cost", reach.Cost)
	h.start = reach.From()
	for cell, cost := range reach.Cells() {
		h.count(cell, cost)
	}
	return Picture{subject: h}
}

// Field returns a picture of the least cost from each cell to a goal of the query, with arrows for the first move.
func Field(finder *overland.Finder, query overland.Query, field *overland.Field) Picture {
	h := newHeatMap(newBoard(finder, query), "cost to a goal", field.Cost)
	h.field, h.focus = field, named(field.To())
	h.scan(view{h.grid.Bounds(), 1}, func(_ int, cell image.Point, _ int) {
		if cost, ok := field.Cost(cell); ok {
			h.count(cell, cost)
		}
	})
	return Picture{subject: h}
}

// A heatMap is a cost for some cells of a board: a field, or else a reach from a start.
type heatMap struct {
	*board
	scale
	field *overland.Field
	start image.Point
	cost  func(image.Point) (float64, bool)
	cells int
	focus image.Rectangle
}

func newHeatMap(b *board, meaning string, cost func(image.Point) (float64, bool)) *heatMap {
	return &heatMap{board: b, scale: scale{meaning: meaning, ramp: palette.Heat}, cost: cost}
}

func (h *heatMap) count(cell image.Point, cost float64) {
	h.cells++
	h.focus = h.focus.Union(cellRect(cell))
	h.include(cost)
}

func (h heatMap) answering(query overland.Query) subject {
	h.board = h.withQuery(query)
	return &h
}

func (h *heatMap) headline() string {
	if h.field == nil {
		return fmt.Sprintf("%s in reach of %s, at a cost of up to %s", plural(h.cells, "cell"), coordinates(h.start), overland.FormatCost(h.most))
	}
	if h.cells == 0 {
		return "No cell has a route to a goal"
	}
	return fmt.Sprintf("%s with a route to a goal, at a cost of up to %s", plural(h.cells, "cell"), overland.FormatCost(h.most))
}

// firstMotion returns how a unit sets out from a cell of a field, unless it has arrived or has no route.
func (h *heatMap) firstMotion(cell image.Point) (motion, bool) {
	if _, ok := h.cost(cell); !ok || h.field == nil {
		return motion{}, false
	}
	step, _, ok := h.field.Next(overland.Unit{At: cell})
	return h.motionOf(cell, step), ok
}
