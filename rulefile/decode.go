package rulefile

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
)

// The keywords of a rules file. Those for corners are in the order of [overland.Corners].
var (
	cornerWords    = []string{"never", "one", "always"}
	directionWords = []string{"orthogonal", "diagonal", "all", "knight", "stay"}
	topKeys        = []string{"turn_cost", "max_turn", "straight", "layout", "size", "radius"}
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
		field{"max_turn", func(n *node) { rules.MaxTurn = new(d.number(n)) }},
		field{"straight", func(n *node) { rules.MinStraight, rules.MaxStraight = d.hops(n, 0) }},
		field{"layout", func(n *node) { rules.Layout = overland.Layout(d.keyword(n, overland.LayoutNames())) }},
		field{"size", into(&rules.Size, d.size)},
		field{"radius", into(&rules.Radius, d.number)},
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
		field{"tiles", into(&t.Tiles, d.tiles)},
		field{"rest", into(&t.Rest, d.boolean)},
		field{"cost", func(n *node) { t.Cost, t.CostLayer = d.costOrLayer(n) }},
		field{"blocked", into(&t.Blocked, d.boolean)},
		field{"need", into(&t.Need, d.amounts)},
		field{"spend", func(n *node) { t.Spend, t.SpendLayers = d.amountsOrLayers(n) }},
		field{"gain", into(&t.Gain, d.amounts)},
		field{"refill", into(&t.Refill, d.names)},
		field{"once", into(&t.Once, d.boolean)},
		field{"color", into(&t.Color, d.text)},
	)
	if n.byKey["symbols"] == nil && n.byKey["tiles"] == nil && !t.Rest {
		d.failf(n, `the key "symbols" is missing; or give it tiles, or rest = true`)
	}
	return t
}

func (d *decoder) move(n *node) overland.Move {
	m := overland.Move{Name: n.key}
	d.table(n,
		field{"directions", func(n *node) { m.Directions, m.Stay = d.directions(n) }},
		field{"link", into(&m.Link, d.link)},
		field{"slide", into(&m.Slide, d.boolean)},
		field{"range", func(n *node) { m.MinHops, m.MaxHops = d.hops(n, 1) }},
		field{"cost", func(n *node) { m.Cost = new(d.number(n)) }},
		field{"cost_per_cell", into(&m.CostPerCell, d.number)},
		field{"spend", into(&m.Spend, d.amounts)},
		field{"spend_per_cell", into(&m.SpendPerCell, d.amounts)},
		field{"gain", into(&m.Gain, d.amounts)},
		field{"refill", into(&m.Refill, d.names)},
		field{"climb", func(n *node) { m.MinClimb, m.MaxClimb = d.rises(n) }},
		field{"cost_per_climb", into(&m.CostPerClimb, d.number)},
		field{"spend_per_climb", into(&m.SpendPerClimb, d.amounts)},
		field{"from", into(&m.From, d.names)},
		field{"over", into(&m.Over, d.names)},
		field{"onto", into(&m.Onto, d.names)},
		field{"cut_corners", func(n *node) { m.CutCorners = overland.Corners(d.keyword(n, cornerWords)) }},
	)
	if m.Link == "" {
		d.require(n, "directions")
	}
	// Validate cannot tell a key that has its default from one that is left out.
	for _, key := range []string{"slide", "cut_corners"} {
		if given := n.byKey[key]; given != nil && (m.Link != "" || m.Stay) {
			d.failf(given, "a link, or a move that stays, passes over nothing, so it takes no %s", key)
		}
	}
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
		case slices.Contains(topKeys, n.key):
			d.failf(n, "%s belongs at the top of the file, above the first table", n.key)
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
