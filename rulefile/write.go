package rulefile

import (
	"fmt"
	"image"
	"io"
	"maps"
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
	if rules.TurnCost != 0 {
		e.number("turn_cost", &rules.TurnCost)
	}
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

func (e *encoder) terrain(t overland.Terrain) {
	e.table("terrain", t.Name)
	e.pair("symbols", quote(t.Symbols))
	e.number("cost", t.Cost)
	if t.Blocked {
		e.pair("blocked", "true")
	}
	e.amounts("need", t.Need)
	e.amounts("spend", t.Spend)
	e.amounts("gain", t.Gain)
	e.names("refill", t.Refill)
	if t.Color != "" {
		e.pair("color", quote(t.Color))
	}
}

func (e *encoder) move(m overland.Move) {
	e.table("moves", m.Name)
	e.pair("directions", formatDirections(m.Directions))
	least := max(m.MinHops, 1)
	if most := max(m.MaxHops, least); most > overland.MaxAmount {
		e.pair("range", fmt.Sprintf("[%d, inf]", least))
	} else if most > 1 {
		e.pair("range", fmt.Sprintf("[%d, %d]", least, most))
	}
	e.number("cost", m.Cost)
	if m.CostPerCell != 0 {
		e.number("cost_per_cell", &m.CostPerCell)
	}
	e.amounts("spend", m.Spend)
	e.amounts("spend_per_cell", m.SpendPerCell)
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

func (e *encoder) number(key string, value *float64) {
	if value == nil {
		return
	}
	format := byte('f')
	if *value >= 1e18 { // too large for a TOML integer
		format = 'e'
	}
	e.pair(key, strconv.FormatFloat(*value, format, -1, 64))
}

func (e *encoder) amounts(key string, amounts overland.Amounts) {
	if len(amounts) > 0 {
		e.pair(key, "{ "+join(slices.Sorted(maps.Keys(amounts)), func(name string) string {
			return formatKey(name) + " = " + strconv.Itoa(amounts[name])
		})+" }")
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
