package overland

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/overland/overland/internal/model"
)

// addToLegend notes the cells that the last terrain takes.
func (c *compiler) addToLegend(t Terrain) {
	legend, index := &c.out.Legend, uint8(len(c.terrains)-1)
	if !utf8.ValidString(t.Symbols) || t.Symbols == "" && t.Tiles.IsEmpty() && !t.Rest {
		c.fail("symbols", "give the characters that stand for this terrain on a map, or its tiles, or rest = true")
	}
	for _, symbol := range t.Symbols {
		claim(c, "symbols", "%q", &legend.Symbols, symbol)
	}
	for _, number := range t.Tiles.Numbers {
		if math.IsNaN(number) {
			c.fail("tiles", "no cell can be NaN")
		}
		claim(c, "tiles", "%v", &legend.Numbers, number)
	}
	for _, name := range t.Tiles.Names {
		if name == "" {
			c.fail("tiles", "a name cannot be empty")
		}
		claim(c, "tiles", "%q", &legend.Names, name)
	}
	for _, r := range t.Tiles.Ranges {
		if !(r[0] <= r[1]) {
			c.fail("tiles", "in a range the least must be a number, and the most no less")
		}
		claim(c, "tiles", "the range %v", &c.ranges, r)
		legend.Ranges = append(legend.Ranges, model.Range{Least: r[0], Most: r[1], Terrain: index})
	}
	slices.SortStableFunc(legend.Ranges, func(a, b model.Range) int { return cmp.Compare(a.Most-a.Least, b.Most-b.Least) })
	if t.Rest {
		if legend.HasRest {
			c.fail("rest", "%q already takes the rest", c.terrains[legend.Rest])
		}
		legend.Rest, legend.HasRest = index, true
	}
}

// claim gives an item to the last terrain, unless another has it.
func claim[Item comparable](c *compiler, key, format string, owners *map[Item]uint8, item Item) {
	index := uint8(len(c.terrains) - 1)
	if other, taken := (*owners)[item]; taken && other != index {
		c.fail(key, format+" already stands for %q", item, c.terrains[other])
	}
	if *owners == nil {
		*owners = map[Item]uint8{}
	}
	(*owners)[item] = index
}
