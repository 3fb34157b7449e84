package astar

import (
	"image"
	"math"

	"github.com/overland/overland/internal/model"
)

// A chart has the least toll from each cell to a goal, for a mover that buys resources at fixed prices instead of
// carrying them. A toll is the cost plus the price of what is spent, in whole units rounded down. That mover also turns
// for free and may cut a ranged move short. So a toll, less the price of what is left, is never more than the real cost.
type chart struct {
	layout
	// tolls holds complements, so that 0 is a cell of a block not opened yet.
	tolls  []uint64
	opened []image.Point
	// scale is the toll for a cost of 1, and prices has that for a unit of each resource.
	scale  float64
	prices [model.MaxResources]int64
	// No move comes a column or row nearer to the start for less than pace. The chart is
	// complete wherever the toll plus that charge for the way from the start is below the horizon.
	start         image.Point
	pace, horizon uint64
}

const (
	// mostToll is more than any route that can be paid for comes to, and leaves room for sums.
	mostToll = 1 << 60
	unseen   = math.MaxInt64
)

// A layout stores a map in blocks of one memory page, so that a search front touches few pages.
// Blocks lie side by side in bands, and a band is stored column by column.
type layout struct{ stride int }

const (
	blockWidth  = 32
	blockHeight = 1 << bandBits
	blockCells  = blockWidth * blockHeight
	bandBits    = 4
)

func newLayout(width, height int) (l layout, size int64) {
	l.stride = (width + blockWidth - 1) / blockWidth * blockWidth
	return l, int64(l.stride) * int64((height+blockHeight-1)/blockHeight*blockHeight)
}

func (l layout) place(x, y int) int {
	return y&^(blockHeight-1)*l.stride + x*blockHeight + y&(blockHeight-1)
}

func (c *chart) toll(place int) uint64 { return min(^c.tolls[place], unseen) }

// approach is the least toll from the start to a point.
func (c *chart) approach(x, y int) uint64 {
	return c.pace * uint64(abs(x-c.start.X)+abs(y-c.start.Y))
}

// estimate bounds the cost from a point with some levels left, of which keep must remain.
func (c *chart) estimate(x, y int, left []int32, keep *model.Levels) float64 {
	toll := min(int64(c.toll(c.place(x, y))), int64(c.horizon-c.approach(x, y)))
	for r, level := range left {
		toll -= c.prices[r] * int64(level-keep[r])
	}
	return float64(toll) / c.scale
}

func (c *chart) tollBytes() int64 { return int64(len(c.opened)) * blockCells * 8 }

// wipe empties the chart, and fits it to a problem's map.
func (c *chart) wipe(p *model.Problem) error {
	for ; len(c.opened) > 0; c.opened = c.opened[:len(c.opened)-1] {
		if len(c.opened)%256 == 0 && p.Context.Err() != nil {
			return p.Context.Err()
		}
		corner := c.opened[len(c.opened)-1]
		clear(c.tolls[c.place(corner.X, corner.Y):][:blockCells])
	}
	var size int64
	if c.layout, size = newLayout(p.Width, p.Height); int64(len(c.tolls)) < size {
		c.tolls = make([]uint64, size)
	}
	return nil
}
