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

// rounded gives a number for a label, where there is no room for eight decimals.
func rounded(value float64) string {
	switch {
	case value < 0:
		return "-" + rounded(-value)
	case value == 0:
		return "0"
	case value < 1:
		return strconv.FormatFloat(value, 'g', 2, 64)
	case value < 100:
		return overland.FormatCost(math.Round(value*10) / 10)
	case value < 1e16:
		return overland.FormatCost(math.Round(value))
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

// length is the number of king's moves that cover d.
func length(d image.Point) int { return max(d.X, -d.X, d.Y, -d.Y) }
