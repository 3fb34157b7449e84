package judge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
)

// A description is the tables of a problem file that are not its rules, as they were typed.
type description struct {
	Problem struct {
		Title, Time, Memory string
		Start, Goal, Visit  string
		Keep                overland.Amounts
		LandOnStart         bool `toml:"land_on_start"`
	}
	Input struct {
		Cases               int
		Lines, Sets         []string
		Map, Function, Ends string
		Square, Apart       bool
	}
	Limits, Counts map[string][]any
	Output         struct {
		Add     int
		Found   string
		NoRoute string `toml:"no_route"`
	}
	Samples []Sample
}

// The most that a problem may promise, since gen and stress make inputs that large.
const (
	mostCases      = 1000
	mostInputCells = 1 << 24
)

// fill checks the description against p's rules, and copies it into p.
func (d *description) fill(p *Problem) error {
	for _, step := range []func(*Problem) error{d.symbols, d.question, d.format, d.limits, d.counts, d.output} {
		if err := step(p); err != nil {
			return err
		}
	}
	return nil
}

func (d *description) symbols(p *Problem) error {
	for _, t := range p.Rules.Terrains {
		if t.Symbols == "" || slices.ContainsFunc([]byte(t.Symbols), func(b byte) bool { return !isPlain(b) }) {
			return fmt.Errorf("terrain.%s.symbols: a problem's symbols are ASCII, and no space, comma, semicolon, bar, quote or bracket", t.Name)
		}
		p.Symbols += t.Symbols
	}
	switch {
	case len(p.Rules.Terrains) < 2:
		return errors.New("a problem needs two terrains or more: plain ground first, and the usual obstacle second")
	case len(p.Rules.Layers()) > 0:
		return errors.New("a problem's input has no layers, so its rules cannot read one")
	}
	named := d.Problem.Visit + d.Input.Ends + strings.Join(d.Input.Sets, "") + strings.Join(slices.Sorted(maps.Keys(d.Counts)), "")
	for _, symbol := range named {
		if !strings.ContainsRune(p.Symbols, symbol) {
			return fmt.Errorf("no terrain has the symbol %q", symbol)
		}
	}
	return nil
}

func (d *description) question(p *Problem) (err error) {
	q := d.Problem
	p.Title, p.Visit, p.Keep, p.LandsOnStart, p.Samples = q.Title, q.Visit, q.Keep, q.LandOnStart, d.Samples
	if p.Time, err = time.ParseDuration(cmp.Or(strings.ToLower(q.Time), "2s")); err != nil || p.Time <= 0 {
		return fmt.Errorf(`problem.time: expected a time such as "2s", found %q`, q.Time)
	}
	memory, err := humanize.ParseBytes(cmp.Or(q.Memory, "256MiB"))
	if err != nil || memory < 1<<20 || memory > 1<<40 {
		return fmt.Errorf(`problem.memory: expected a size such as "256MiB", found %q`, q.Memory)
	}
	p.Memory = int64(memory)
	places := []Place{TopLeft, TopRight, BottomLeft, BottomRight, Given}
	if p.Start, err = p.place("start", cmp.Or(q.Start, string(TopLeft)), places); err != nil {
		return err
	}
	p.Goal, err = p.place("goal", cmp.Or(q.Goal, string(BottomRight)), append(places, Anywhere))
	return err
}

func (p *Problem) place(key, typed string, known []Place) (Place, error) {
	if len(typed) == 1 && strings.Contains(p.Symbols, typed) {
		return Place(typed), nil
	}
	if place := Place(strings.ToLower(typed)); slices.Contains(known, place) {
		return place, nil
	}
	return "", fmt.Errorf("problem.%s: expected a symbol of the map or one of %q, found %q", key, known, typed)
}

func (d *description) format(p *Problem) error {
	in := d.Input
	p.MaxCases, p.Function, p.Square, p.Apart = in.Cases, in.Function, in.Square, in.Apart
	p.Layout = Layout(strings.ToLower(in.Map))
	switch _, known := punctuation[p.Layout]; {
	case !known:
		return fmt.Errorf("input.map: expected one of %q, found %q", slices.Sorted(maps.Keys(punctuation)), in.Map)
	case in.Cases < 0 || in.Cases > mostCases:
		return fmt.Errorf("input.cases: expected the most cases of an input, up to %d", mostCases)
	case p.Layout == Arrays && strings.Trim(p.Symbols, "0123456789") != "":
		return errors.New(`input.map: "arrays" takes only digits for symbols`)
	case in.Function != "" && (!p.Layout.IsJSON() || in.Cases > 0 || strings.ContainsFunc(in.Function, isNotInName)):
		return errors.New(`input.function: expected a method's name, with a map of "arrays" or "strings" and one case an input`)
	}
	return d.lines(p)
}

func isNotInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (d *description) lines(p *Problem) error {
	needed := []string{Map}
	if !p.Layout.IsJSON() {
		needed = append(needed, Rows, Cols)
	}
	if p.Start == Given {
		needed = append(needed, StartRow, StartCol)
	}
	if p.Goal == Given {
		needed = append(needed, GoalRow, GoalCol)
	}
	amounts := []string{MaxCost}
	for _, r := range p.Rules.Resources {
		amounts = append(amounts, r.Name)
	}
	var seen []string
	for _, line := range d.Input.Lines {
		fields := strings.Fields(line)
		for i, field := range fields {
			switch keyword := strings.ToLower(field); {
			case slices.Contains(needed, keyword):
				fields[i] = keyword
			case slices.Contains(amounts, field):
				p.Amounts = append(p.Amounts, Amount{Name: field})
			default:
				return fmt.Errorf("input.lines: unknown field %q; %s", field, suggest.Hint(field, slices.Concat(needed, amounts)))
			}
			switch {
			case slices.Contains(seen, fields[i]):
				return fmt.Errorf("input.lines: %q is given twice", field)
			case slices.Contains(seen, Map) && (fields[i] == Rows || fields[i] == Cols):
				return fmt.Errorf("input.lines: %q must come before the map", field)
			case p.Function != "" && i > 0:
				return errors.New("input.lines: a function takes one argument a line")
			}
			seen = append(seen, fields[i])
		}
		p.Lines = append(p.Lines, fields)
	}
	for _, field := range needed {
		if !slices.Contains(seen, field) && (field != Cols || !p.Square) {
			return fmt.Errorf("input.lines: %q is missing", field)
		}
	}
	return nil
}

// bounds are what an amount's limits may have for a third item.
var bounds = map[string]func(rows, cols int) int{
	"rows*columns": func(rows, cols int) int { return rows * cols },
	"rows+columns": func(rows, cols int) int { return rows + cols },
}

func (d *description) limits(p *Problem) (err error) {
	p.Cells = Range{1, overland.MaxCells}
	known := []string{Rows, Cols, "cells"}
	ranges := []*Range{&p.Rows, &p.Cols, &p.Cells}
	for i := range p.Amounts {
		a := &p.Amounts[i]
		known, ranges = append(known, a.Name), append(ranges, &a.Range)
		if typed := d.Limits[a.Name]; len(typed) == 3 {
			a.Bound, d.Limits[a.Name] = bounds[strings.ReplaceAll(fmt.Sprint(typed[2]), " ", "")], typed[:2]
			if a.Bound == nil {
				return fmt.Errorf(`limits.%s: a third item is "rows * columns" or "rows + columns"`, a.Name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Limits)) {
		i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
		if i < 0 {
			return fmt.Errorf("limits: unknown key %q; %s", name, suggest.Hint(name, known))
		}
		if *ranges[i], err = readRange("limits."+name, d.Limits[name]); err != nil {
			return err
		}
	}
	if p.Square {
		p.Cols = p.Rows
	}
	for i, r := range ranges {
		if r.Max == 0 || r.Min == 0 && i < len(ranges)-len(p.Amounts) {
			return fmt.Errorf("limits.%s: expected [least, most], such as [1, 100]", known[i])
		}
	}
	most := min(int64(p.Rows.Max)*int64(p.Cols.Max), int64(p.Cells.Max))
	if most*int64(max(1, p.MaxCases)) > mostInputCells {
		return fmt.Errorf("limits: an input may have up to %d cells in all", mostInputCells)
	}
	p.Cells.Max = int(most)
	return nil
}

func readRange(key string, typed []any) (Range, error) {
	if len(typed) == 2 {
		least, isWhole := typed[0].(int64)
		most, bothWhole := typed[1].(int64)
		if typed[1] == math.Inf(1) {
			most, bothWhole = overland.MaxAmount, true
		}
		if isWhole && bothWhole && 0 <= least && least <= most && most <= overland.MaxAmount {
			return Range{int(least), int(most)}, nil
		}
	}
	return Range{}, fmt.Errorf("%s: expected [least, most], whole numbers from 0 to %d", key, overland.MaxAmount)
}

func (d *description) counts(p *Problem) (err error) {
	p.Counts, p.Sets = map[byte]Range{}, d.Input.Sets
	for _, place := range []Place{p.Goal, p.Start} {
		if place.IsSymbol() {
			p.Counts[place[0]] = Range{1, 1}
		}
	}
	for _, symbols := range slices.Sorted(maps.Keys(d.Counts)) {
		for _, symbol := range []byte(symbols) {
			if p.Counts[symbol], err = readRange("counts."+symbols, d.Counts[symbols]); err != nil {
				return err
			}
		}
	}
	for _, symbol := range []byte(p.Visit) {
		if !p.IsCounted(symbol) {
			return fmt.Errorf("counts: say how many cells %q a map may have, since each is a stop", symbol)
		}
	}
	switch {
	case p.IsCounted(p.Ground()) || p.IsCounted(p.Obstacle()):
		return fmt.Errorf("%q and %q, the first symbols of the first two terrains, are plain ground and the usual obstacle: a map may have any number of them", p.Ground(), p.Obstacle())
	case slices.ContainsFunc(p.Sets, func(set string) bool { return set == "" || len(set) != len(p.Sets[0]) }):
		return errors.New("input.sets: each set must have the same number of symbols")
	case len(d.Input.Ends) > 1:
		return errors.New("input.ends: expected one symbol")
	case d.Input.Ends != "":
		p.EndSymbol = d.Input.Ends[0]
	}
	return nil
}

func (d *description) output(p *Problem) error {
	if strings.TrimSpace(d.Output.NoRoute) == "" {
		return errors.New(`output.no_route: expected what is printed when there is no route, such as "-1"`)
	}
	p.Add, p.Found, p.NoRoute = d.Output.Add, d.Output.Found, d.Output.NoRoute
	return nil
}
