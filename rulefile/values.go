package rulefile

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
)

// is reports whether n is of the kind wanted, and fails if not.
func (d *decoder) is(n *node, kind unstable.Kind, want string) bool {
	if n.kind != kind {
		d.expected(n, want)
	}
	return n.kind == kind
}

func (d *decoder) expected(n *node, want string) {
	found := n.text
	switch n.kind {
	case unstable.Table:
		found = "a table"
	case unstable.Array:
		found = "a list of " + strconv.Itoa(len(n.items))
	case unstable.String:
		found = "the text " + textfile.Quote(n.text)
	}
	d.failf(n, "expected %s, found %s", want, found)
}

func (d *decoder) text(n *node) string {
	d.is(n, unstable.String, "text in quotes")
	return n.text
}

func (d *decoder) boolean(n *node) bool {
	return d.is(n, unstable.Bool, "true or false") && n.text == "true"
}

func (d *decoder) number(n *node) float64 {
	// TOML spells numbers as Go does, but for a signed nan. A misspelt one fails the strict check.
	if n.kind == unstable.Integer {
		value, _ := strconv.ParseInt(n.text, 0, 64)
		return float64(value)
	}
	if !d.is(n, unstable.Float, "a number") {
		return 0
	}
	value, err := strconv.ParseFloat(n.text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func (d *decoder) whole(n *node) int {
	value := d.number(n)
	if value != math.Trunc(value) || math.Abs(value) > overland.MaxAmount {
		d.expected(n, fmt.Sprintf("a whole number up to %d", overland.MaxAmount))
		return 0
	}
	return int(value)
}

func (d *decoder) amounts(table *node) overland.Amounts {
	amounts := overland.Amounts{}
	if d.is(table, unstable.Table, "amounts such as { fuel = 1 }") {
		for _, n := range table.items {
			amounts[n.key] = d.whole(n)
		}
	}
	return amounts
}

func (d *decoder) names(list *node) []string {
	names := []string{} // not nil, which would ask for the default
	if d.is(list, unstable.Array, `a list such as ["name"]`) {
		for _, n := range list.items {
			names = append(names, d.text(n))
		}
	}
	return names
}

func (d *decoder) tiles(list *node) (tiles overland.Tiles) {
	if !d.is(list, unstable.Array, `a list of numbers, ranges and names, such as [-1, [20, 35], "walls"]`) {
		return tiles
	}
	for _, n := range list.items {
		switch {
		case n.kind == unstable.String:
			if _, err := strconv.ParseFloat(strings.TrimSpace(n.text), 64); err == nil {
				d.expected(n, "a number with no quotes, or a name")
			}
			tiles.Names = append(tiles.Names, n.text)
		case n.kind != unstable.Array:
			tiles.Numbers = append(tiles.Numbers, d.number(n))
		case d.isPair(n, "[least, most]"):
			tiles.Ranges = append(tiles.Ranges, [2]float64{d.number(n.items[0]), d.number(n.items[1])})
		}
	}
	return tiles
}

// keyword returns the index in words of n's text.
func (d *decoder) keyword(n *node, words []string) int {
	i := slices.Index(words, strings.ToLower(strings.TrimSpace(d.text(n))))
	if i < 0 {
		d.failf(n, "unknown keyword %s; %s", textfile.Quote(n.text), suggest.Hint(n.text, words))
	}
	return max(i, 0)
}

func (d *decoder) directions(list *node) (directions []image.Point, stay bool) {
	if list.kind == unstable.String {
		if word := d.keyword(list, directionWords); word < len(directionSets) {
			return directionSets[word](), false
		}
		return nil, true
	}
	if !d.is(list, unstable.Array, `a keyword such as "orthogonal", or a list of [dx, dy]`) {
		return nil, false
	}
	for _, n := range list.items {
		if d.isPair(n, "[dx, dy]") {
			directions = append(directions, image.Pt(d.whole(n.items[0]), d.whole(n.items[1])))
		}
	}
	return directions, false
}

func (d *decoder) hops(n *node, lowest int) (least, most int) {
	if !d.isPair(n, "[least, most]") {
		return 0, 0
	}
	least, most = d.whole(n.items[0]), overland.Unlimited
	if d.number(n.items[1]) <= overland.MaxAmount || math.IsNaN(d.number(n.items[1])) {
		most = d.whole(n.items[1])
	}
	// In Go, 0 asks for the default, so Validate would let it through.
	if least < lowest || most < max(least, 1) {
		d.failf(n, "expected [least, most] with 1 ≤ least ≤ most")
	}
	return least, most
}

func (d *decoder) isPair(n *node, want string) bool {
	ok := n.kind == unstable.Array && len(n.items) == 2
	if !ok {
		d.expected(n, want)
	}
	return ok
}

func (d *decoder) size(n *node) (size image.Point) {
	if d.isPair(n, "[width, height]") {
		size = image.Pt(d.whole(n.items[0]), d.whole(n.items[1]))
	}
	if size.X < 1 || size.Y < 1 {
		d.failf(n, "expected [width, height], each 1 or more")
	}
	return size
}

func (d *decoder) rises(n *node) (least, most *float64) {
	if !d.isPair(n, "[least, most]") {
		return nil, nil
	}
	return new(d.number(n.items[0])), new(d.number(n.items[1]))
}

func (d *decoder) layer(n *node) string {
	name := d.text(n)
	if _, err := strconv.ParseFloat(strings.TrimSpace(name), 64); err == nil || name == "" {
		d.expected(n, "a number with no quotes, or the name of a layer")
	}
	return name
}

func (d *decoder) link(n *node) string {
	if strings.EqualFold(strings.TrimSpace(n.text), overland.LinkSymbol) {
		return overland.LinkSymbol
	}
	return d.layer(n)
}

func (d *decoder) costOrLayer(n *node) (cost *float64, layer string) {
	if n.kind == unstable.String {
		return nil, d.layer(n)
	}
	return new(d.number(n)), ""
}

func (d *decoder) amountsOrLayers(table *node) (amounts overland.Amounts, layers map[string]string) {
	numbers := *table
	numbers.items = nil
	for _, n := range table.items {
		if n.kind != unstable.String || table.kind != unstable.Table {
			numbers.items = append(numbers.items, n)
			continue
		}
		if layers == nil {
			layers = map[string]string{}
		}
		layers[n.key] = d.layer(n)
	}
	return d.amounts(&numbers), layers
}
