package rulefile

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/overland/overland"
)

// Write writes rules as a file that [Read] turns back into rules with the same meaning.
// Keys that have their default are left out. Rules that are not valid are an error.
func Write(w io.Writer, rules overland.Rules) error {
	if err := rules.Validate(); err != nil {
		return err
	}
	var e encoder
	e.mover(rules)
	for _, r := range rules.Resources {
		e.table("resources", r.Name)
		e.pair("capacity", strconv.Itoa(r.Capacity))
		if r.Start != nil {
			e.pair("start", strconv.Itoa(*r.Start))
		}
	}
	for _, t := range rules.Terrains {
		e.terrain(t)
	}
	for _, m := range rules.Moves {
		e.move(m)
	}
	_, err := io.WriteString(w, e.String())
	return err
}

// An encoder lays TOML out as a person would, with amounts inline and tables in the order given.
type encoder struct{ strings.Builder }

func (e *encoder) mover(rules overland.Rules) {
	if rules.Layout != overland.Square {
		e.pair("layout", quote(overland.LayoutNames()[rules.Layout]))
	}
	if rules.Size != (image.Point{}) {
		e.pair("size", fmt.Sprintf("[%d, %d]", rules.Size.X, rules.Size.Y))
	}
	e.unlessZero("radius", rules.Radius)
	e.unlessZero("turn_cost", rules.TurnCost)
	e.number("max_turn", rules.MaxTurn)
	if rules.MinStraight > 0 || rules.MaxStraight > 0 {
		e.hops("straight", rules.MinStraight, cmp.Or(rules.MaxStraight, overland.Unlimited))
	}
}

func (e *encoder) terrain(t overland.Terrain) {
	e.table("terrain", t.Name)
	e.text("symbols", t.Symbols)
	e.tiles(t.Tiles)
	e.flag("rest", t.Rest)
	e.number("cost", t.Cost)
	e.text("cost", t.CostLayer)
	e.flag("blocked", t.Blocked)
	e.amounts("need", t.Need)
	e.amountsOrLayers("spend", t.Spend, t.SpendLayers)
	e.amounts("gain", t.Gain)
	e.names("refill", t.Refill)
	e.flag("once", t.Once)
	e.text("color", t.Color)
}

func (e *encoder) tiles(tiles overland.Tiles) {
	formatRange := func(r [2]float64) string { return "[" + join(r[:], formatNumber) + "]" }
	lists := []string{join(tiles.Numbers, formatNumber), join(tiles.Ranges, formatRange), join(tiles.Names, quote)}
	if !tiles.IsEmpty() {
		e.pair("tiles", "["+strings.Join(slices.DeleteFunc(lists, func(list string) bool { return list == "" }), ", ")+"]")
	}
}

func (e *encoder) move(m overland.Move) {
	e.table("moves", m.Name)
	if m.Stay {
		e.text("directions", "stay")
	} else if m.Link == "" {
		e.pair("directions", formatDirections(m.Directions))
	}
	e.text("link", m.Link)
	if least := max(m.MinHops, 1); max(m.MaxHops, least) > 1 {
		e.hops("range", least, max(m.MaxHops, least))
	}
	e.flag("slide", m.Slide)
	e.number("cost", m.Cost)
	e.unlessZero("cost_per_cell", m.CostPerCell)
	e.amounts("spend", m.Spend)
	e.amounts("spend_per_cell", m.SpendPerCell)
	e.amounts("gain", m.Gain)
	e.names("refill", m.Refill)
	if m.MinClimb != nil || m.MaxClimb != nil {
		e.pair("climb", "["+join([]float64{*cmp.Or(m.MinClimb, new(math.Inf(-1))), *cmp.Or(m.MaxClimb, new(math.Inf(1)))}, formatNumber)+"]")
	}
	e.unlessZero("cost_per_climb", m.CostPerClimb)
	e.amounts("spend_per_climb", m.SpendPerClimb)
	e.names("from", m.From)
	e.names("over", m.Over)
	e.names("onto", m.Onto)
	if m.CutCorners != overland.CutNever {
		e.pair("cut_corners", quote(cornerWords[m.CutCorners]))
	}
}

func (e *encoder) table(section, name string) {
	if e.Len() > 0 {
		e.WriteByte('\n')
	}
	fmt.Fprintf(e, "[%s.%s]\n", section, formatKey(name))
}

func (e *encoder) pair(key, value string) { fmt.Fprintf(e, "%s = %s\n", key, value) }

func (e *encoder) text(key, text string) {
	if text != "" {
		e.pair(key, quote(text))
	}
}

func (e *encoder) flag(key string, set bool) {
	if set {
		e.pair(key, "true")
	}
}

func (e *encoder) number(key string, value *float64) {
	if value != nil {
		e.pair(key, formatNumber(*value))
	}
}

func (e *encoder) unlessZero(key string, value float64) {
	if value != 0 {
		e.number(key, &value)
	}
}

func formatNumber(value float64) string {
	format := byte('f')
	if math.Abs(value) >= 1e18 { // too large for a TOML integer
		format = 'e'
	}
	return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(value, format, -1, 64), "+"))
}

func (e *encoder) hops(key string, least, most int) {
	if most > overland.MaxAmount {
		e.pair(key, fmt.Sprintf("[%d, inf]", least))
	} else {
		e.pair(key, fmt.Sprintf("[%d, %d]", least, most))
	}
}

func (e *encoder) amounts(key string, amounts overland.Amounts) { e.amountsOrLayers(key, amounts, nil) }

func (e *encoder) amountsOrLayers(key string, amounts overland.Amounts, layers map[string]string) {
	values := map[string]string{}
	for name, amount := range amounts {
		values[name] = strconv.Itoa(amount)
	}
	for name, layer := range layers {
		values[name] = quote(layer)
	}
	if len(values) > 0 {
		e.pair(key, "{ "+join(slices.Sorted(maps.Keys(values)), func(name string) string { return formatKey(name) + " = " + values[name] })+" }")
	}
}

func (e *encoder) names(key string, names []string) {
	if names != nil {
		e.pair(key, "["+join(names, quote)+"]")
	}
}

func formatDirections(directions []image.Point) string {
	for i, set := range directionSets {
		if slices.Equal(directions, set()) {
			return quote(directionWords[i])
		}
	}
	return "[" + join(directions, func(d image.Point) string { return fmt.Sprintf("[%d, %d]", d.X, d.Y) }) + "]"
}

func join[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, ", ")
}

func formatKey(name string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if name != "" && strings.Trim(name, bare) == "" {
		return name
	}
	return quote(name)
}

// quote differs from [strconv.Quote] in using only the escapes that TOML has.
func quote(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case unicode.IsPrint(r):
			quoted = append(quoted, string(r)...)
		case r <= 0xFFFF:
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		default:
			quoted = fmt.Appendf(quoted, `\U%08X`, r)
		}
	}
	return string(append(quoted, '"'))
}
