package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// Fit returns rules with what the file brings to them: the layout of its hexes or, under octile, a Moving AI map's water.
func (m *Map) Fit(rules overland.Rules) (overland.Rules, error) {
	octile := overland.Octile()
	if m.MovingAI && m.symbols['W'] != nil && reflect.DeepEqual(rules.Terrains, octile.Terrains) && reflect.DeepEqual(rules.Moves, octile.Moves) {
		water := overland.OctileWithWater()
		rules.Terrains, rules.Moves = water.Terrains, water.Moves
	}
	if err := rules.Validate(); err != nil || m.Layout == overland.Square {
		return rules, err
	}
	names := overland.LayoutNames()
	if rules.Layout != overland.Square && rules.Layout != m.Layout {
		return rules, textfile.Errorf(m.name, 0, 0, "its layout is %s, but that of the rules is %s", names[m.Layout], names[rules.Layout])
	}
	rules.Layout = m.Layout
	if err := rules.Validate(); err != nil {
		return rules, fmt.Errorf("%s is a map of hexes, which the rules do not fit: %w", m.name, err)
	}
	return rules, nil
}

// Finder is [overland.New] for the map and the rules as [Map.Fit] returns them. It reports a cell that they lack at its place in the file.
func (m *Map) Finder(rules overland.Rules) (*overland.Finder, error) {
	rules, err := m.Fit(rules)
	if err != nil {
		return nil, err
	}
	finder, err := overland.New(m.Grid, rules)
	strange, ok := errors.AsType[*overland.SymbolError](err)
	if !ok {
		return finder, err
	}
	if m.symbols[strange.Symbol] == nil {
		return nil, m.errorAt(strange.At, strange.Tile, fmt.Sprintf("the rules have no terrain for the tile %s; the map has %s", describe(strange.Tile), m.Contents()))
	}
	problem := fmt.Sprintf("the rules have no terrain with the symbol %q; %s", string(strange.Symbol), hintFor(strange, rules))
	if m.mayHaveHeading(rules) {
		problem += " (if this line is a title or a header row, remove it)"
	}
	return nil, m.errorAt(strange.At, strange.Tile, problem)
}

// errorAt places a problem with the first cell that has some tile: by line and column if they are known.
func (m *Map) errorAt(at image.Point, tile overland.Tile, problem string) error {
	if first := m.symbols[tile.Symbol()]; first != nil {
		return textfile.Errorf(m.name, first.line, first.column, "%s", problem)
	}
	return textfile.Errorf(m.name, 0, 0, "cell %d,%d: %s", at.X, at.Y, problem)
}

// Contents lists the map's commonest tiles for a message, with their names. Of a large map it counts only some rows.
func (m *Map) Contents() string {
	const mostListed, mostCounted = 12, 1 << 18
	size, counts := m.Grid.Bounds().Size(), map[overland.Tile]int{}
	var row []overland.Tile
	for y := 0; y < size.Y; y += 1 + size.X*size.Y/mostCounted {
		row = m.Grid.TileRow(y, row[:0])
		for _, tile := range row[:min(len(row), mostCounted)] {
			counts[tile]++
		}
	}
	var list []string
	for _, tile := range slices.SortedFunc(maps.Keys(counts), func(a, b overland.Tile) int {
		numberA, _ := a.Number()
		numberB, _ := b.Number()
		return cmp.Or(counts[b]-counts[a], cmp.Compare(numberA, numberB), cmp.Compare(a.Symbol(), b.Symbol()), cmp.Compare(a.Name(), b.Name()))
	}) {
		if len(list) == mostListed {
			return strings.Join(list, ", ") + " and more"
		}
		list = append(list, describe(tile))
	}
	return strings.Join(list, ", ")
}

func describe(tile overland.Tile) string {
	if _, isNumber := tile.Number(); !isNumber {
		return textfile.Quote(tile.String())
	} else if tile.Name() != "" {
		return fmt.Sprintf("%v (%s)", tile, textfile.Quote(tile.Name()))
	}
	return tile.String()
}

// hintFor knows the slips of a keyboard or an editor, which the library does not.
func hintFor(strange *overland.SymbolError, rules overland.Rules) string {
	narrow := strange.Symbol - 'Ａ' + 'A'
	switch {
	case unicode.IsSpace(strange.Symbol):
		return "remove it, or add it to a terrain's symbols"
	case ' ' < narrow && narrow <= '~' && alphabetOf(rules).has(narrow):
		return fmt.Sprintf("did you mean %q?", string(narrow))
	case strange.Symbol == '…' && alphabetOf(rules).has('.'):
		return `did you mean "..."?`
	}
	return strange.Hint
}

// mayHaveHeading reports whether the symbols that the rules lack all come first in the top row, and not in the next.
func (m *Map) mayHaveHeading(rules overland.Rules) bool {
	if !m.topMayBeHeading || m.Grid.Bounds().Dy() < 2 {
		return false
	}
	known := alphabetOf(rules)
	for r, s := range m.symbols {
		if !known.has(r) && s.at.Y > 0 {
			return false
		}
	}
	return !strings.ContainsFunc(string(m.Grid.Row(1, nil)), func(r rune) bool { return !known.has(r) })
}
