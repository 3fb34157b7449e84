package render

import (
	"fmt"
	"image"
	"math"

	"github.com/overland/overland"
)

// Reach returns a picture of the least cost to each cell.
func Reach(finder *overland.Finder, reach *overland.Reach) Picture {
	f := &field{board: newBoard(finder), reach: reach, whole: true}
	for cell, cost := range reach.Cells() {
		f.focus = f.focus.Union(cellRect(cell))
		f.dearest = max(f.dearest, cost)
		f.whole = f.whole && cost == math.Trunc(cost)
	}
	return Picture{subject: f}
}

// A field is a reach on its board.
type field struct {
	*board
	reach   *overland.Reach
	focus   image.Rectangle
	dearest float64
	// whole is true if no cost is a fraction.
	whole bool
}

func (f *field) headline() string {
	return fmt.Sprintf("%s in reach of %s, at a cost of up to %s",
		plural(f.reach.Len(), "cell"), coordinates(f.reach.From()), overland.FormatCost(f.dearest))
}

// band returns which of count equal bands, from 0 to the dearest cost, holds a cost.
func (f *field) band(cost float64, count int) int {
	if f.dearest == 0 {
		return 0
	}
	return min(int(cost/f.dearest*float64(count)), count-1)
}

// labelWidth is the length of the longest rounded cost, or a little more.
func (f *field) labelWidth() int {
	width := len(rounded(f.dearest))
	if !f.whole {
		width = max(width, len("99.9"))
	}
	return width
}
