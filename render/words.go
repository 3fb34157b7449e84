package render

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/overland/overland"
)

func coordinates(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// rounded gives a cost for a label, where there is no room for eight decimals.
func rounded(cost float64) string {
	switch {
	case cost < 1:
		return strconv.FormatFloat(cost, 'g', 2, 64)
	case cost < 100:
		return overland.FormatCost(math.Round(cost*10) / 10)
	case cost < 1e16:
		return overland.FormatCost(math.Round(cost))
	}
	return strconv.FormatFloat(cost, 'g', 3, 64)
}

// octant numbers the compass point nearest to a direction, clockwise from 0 for east.
func octant(d image.Point) int {
	return int(math.Round(math.Atan2(float64(d.Y), float64(d.X))/(math.Pi/4))+8) % 8
}

// length is the number of king's moves that cover d.
func length(d image.Point) int { return max(d.X, -d.X, d.Y, -d.Y) }

// straight reports whether d lies along a row, a column or a diagonal.
func straight(d image.Point) bool { return d.X == 0 || d.Y == 0 || d.X == d.Y || d.X == -d.Y }

// bearing names a displacement: "east", "3 south" or "+2,-1".
func bearing(d image.Point) string {
	if !straight(d) {
		return fmt.Sprintf("%+d,%+d", d.X, d.Y)
	}
	name := [...]string{"east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"}[octant(d)]
	if length(d) > 1 {
		return fmt.Sprintf("%d %s", length(d), name)
	}
	return name
}
