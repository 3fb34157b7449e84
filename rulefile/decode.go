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

// The keywords of a rules file. Those for corners are in the order of [overland.Corners].
var (
	cornerWords    = []string{"never", "one", "always"}
	directionWords = []string{"orthogonal", "diagonal", "all", "knight"}
	directionSets  = []func() []image.Point{overland.Orthogonal, overland.Diagonal, overland.AllDirections, overland.KnightDirections}
)

// A decoder turns a document into rules and keeps the first mistake.
// It checks keys and types; what the values mean is for [overland.Rules.Validate].
type decoder struct {
	*document
	err error
}

func (d *decoder) rules(root *node) (rules overland.Rules) {
	if len(root.items) == 0 {
		d.err = &Error{File: d.name, Problem: "the file has no rules in it"}
	}
	d.table(root,
		field{"turn_cost", into(&rules.TurnCost, d.number)},
		field{"resources", named(d, &rules.Resources, d.resource)},
		field{"terrain", named(d, &rules.Terrains, d.terrain)},
		field{"moves", named(d, &rules.Moves, d.move)},
	)
	return rules
}

func (d *decoder) resource(n *node) overland.Resource {
	r := overland.Resource{Name: n.key}
	d.table(n,
		field{"capacity", into(&r.Capacity, d.whole)},
		field{"start", func(n *node) { r.Start = new(d.whole(n)) }},
	)
	d.require(n, "capacity")
	return r
}

func (d *decoder) terrain(n *node) overland.Terrain {
	t := overland.Terrain{Name: n.key}
	d.table(n,
		field{"symbols", func(n *node) { t.Symbols = strings.ReplaceAll(d.text(n), string(textfile.EmojiStyle), "") }},
		field{"cost", func(n *node) { t.Cost = new(d.number(n)) }},
		field{"blocked", into(&t.Blocked, d.boolean)},
		field{"need", into(&t.Need, d.amounts)},
		field{"spend", into(&t.Spend, d.amounts)},
		field{"gain", into(&t.Gain, d.amounts)},
		field{"refill", into(&t.Refill, d.names)},
		field{"color", into(&t.Color, d.text)},
	)
	d.require(n, "symbols")
	return t
}

func (d *decoder) move(n *node) overland.Move {
	m := overland.Move{Name: n.key}
	d.table(n,
		field{"directions", into(&m.Directions, d.directions)},
		field{"range", func(n *node) { m.MinHops, m.MaxHops = d.hops(n) }},
		field{"cost", func(n *node) { m.Cost = new(d.number(n)) }},
		field{"cost_per_cell", into(&m.CostPerCell, d.number)},
		field{"spend", into(&m.Spend, d.amounts)},
		field{"spend_per_cell", into(&m.SpendPerCell, d.amounts)},
		field{"from", into(&m.From, d.names)},
		field{"over", into(&m.Over, d.names)},
		field{"onto", into(&m.Onto, d.names)},
		field{"cut_corners", func(n *node) { m.CutCorners = overland.Corners(d.keyword(n, cornerWords)) }},
	)
	d.require(n, "directions")
	return m
}

// A field is a key that a table may have, and how to read its value.
type field struct {
	key  string
	read func(*node)
}

func into[T any](target *T, read func(*node) T) func(*node) {
	return func(n *node) { *target = read(n) }
}

// named reads a section such as "moves", whose keys are names for tables.
func named[T any](d *decoder, list *[]T, read func(*node) T) func(*node) {
	return func(section *node) {
		if !d.is(section, unstable.Table, "tables such as ["+section.key+".NAME]") {
			return
		}
		for _, n := range section.items {
			if d.is(n, unstable.Table, "a table such as ["+section.key+".NAME]") {
				*list = append(*list, read(n))
			}
		}
	}
}

func (d *decoder) table(table *node, fields ...field) {
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.key)
	}
	for _, n := range table.items {
		switch i := slices.Index(keys, n.key); {
		case d.err != nil:
			return
		case i >= 0:
			fields[i].read(n)
		case n.key == "turn_cost":
			d.failf(n, "turn_cost belongs at the top of the file, above the first table")
		default:
			d.failf(n, "unknown key %s; %s", textfile.Quote(n.key), suggest.Hint(n.key, keys))
		}
	}
}

func (d *decoder) require(table *node, key string) {
	if table.byKey[key] == nil {
		d.failf(table, "the key %q is missing", key)
	}
}

func (d *decoder) failf(n *node, format string, args ...any) {
	if d.err == nil {
		d.err = d.errorAt(n, fmt.Sprintf(format, args...))
	}
}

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

// keyword returns the index in words of n's text.
func (d *decoder) keyword(n *node, words []string) int {
	i := slices.Index(words, strings.ToLower(strings.TrimSpace(d.text(n))))
	if i < 0 {
		d.failf(n, "unknown keyword %s; %s", textfile.Quote(n.text), suggest.Hint(n.text, words))
	}
	return max(i, 0)
}

func (d *decoder) directions(list *node) (directions []image.Point) {
	if list.kind == unstable.String {
		return directionSets[d.keyword(list, directionWords)]()
	}
	if !d.is(list, unstable.Array, `a keyword such as "orthogonal", or a list of [dx, dy]`) {
		return nil
	}
	for _, n := range list.items {
		if d.isPair(n, "[dx, dy]") {
			directions = append(directions, image.Pt(d.whole(n.items[0]), d.whole(n.items[1])))
		}
	}
	return directions
}

func (d *decoder) hops(n *node) (least, most int) {
	if !d.isPair(n, "[least, most]") {
		return 0, 0
	}
	least, most = d.whole(n.items[0]), overland.Unlimited
	if d.number(n.items[1]) <= overland.MaxAmount || math.IsNaN(d.number(n.items[1])) {
		most = d.whole(n.items[1])
	}
	// In Go, 0 asks for the default, so Validate would let it through.
	if least < 1 || most < least {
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
