// Package mapfile reads and writes maps, and reads files of queries.
//
// A map is rows of characters; one-character cells separated by spaces, commas, semicolons or tabs;
// a JSON array of rows, each a string or an array; or a Moving AI .map. The content tells which.
// Line ends, byte order marks, blank rows, quotes and a title make no difference,
// and a file that could mean two different maps is an error.
package mapfile

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// An Error is a mistake in a file. It has the fields File, Line, Column and Problem.
// Line and Column count from 1, and are 0 for a mistake that is in no one place.
type Error = textfile.Error

// A Map is a grid as read from a file.
type Map struct {
	Grid *overland.Grid
	// MovingAI says that the file is a Moving AI map, where S and G are ground and not marks.
	MovingAI bool
	// Notes point at text that was read as cells but may have been meant otherwise, such as trailing spaces.
	Notes []string

	name    string
	symbols map[rune]*symbol
}

// Read returns the map in r, taking spaces, commas, semicolons and tabs to be no symbols.
// A mistake in the map is an [*Error] that calls the file name.
func Read(name string, r io.Reader) (*Map, error) {
	return ReadFor(name, r, overland.Walk())
}

// ReadFor is like [Read] for a map that will be used with rules. A character that they make a symbol
// is no separator, so a space or a comma can be terrain. Symbols that they lack are left to [Map.Finder].
func ReadFor(name string, r io.Reader, rules overland.Rules) (*Map, error) {
	reader := newReader(name, r, rules)
	if err := reader.read(); err != nil {
		return nil, err
	}
	grid, err := reader.cells.grid()
	if err != nil {
		return nil, textfile.Errorf(name, 0, 0, "%v", err)
	}
	return &Map{Grid: grid, MovingAI: reader.header != nil, Notes: reader.notes, name: name, symbols: reader.cells.symbols}, nil
}

// Finder is [overland.New] for the map, but reports a symbol that the rules lack at its line and column.
func (m *Map) Finder(rules overland.Rules) (*overland.Finder, error) {
	finder, err := overland.New(m.Grid, rules)
	unknown, ok := errors.AsType[*overland.SymbolError](err)
	if !ok || m.symbols[unknown.Symbol] == nil {
		return finder, err
	}
	problem := fmt.Sprintf("the rules have no terrain with the symbol %q; %s", string(unknown.Symbol), hintFor(unknown, rules))
	first := m.symbols[unknown.Symbol]
	if first.at.Y == 0 && m.mayHaveHeading(rules) {
		problem += " (if this line is a title or a header row, remove it)"
	}
	return nil, textfile.Errorf(m.name, first.line, first.column, "%s", problem)
}

// hintFor knows the slips of a keyboard or an editor, which the library does not.
func hintFor(unknown *overland.SymbolError, rules overland.Rules) string {
	narrow := unknown.Symbol - 'Ａ' + 'A'
	switch {
	case unicode.IsSpace(unknown.Symbol):
		return "remove it, or add it to a terrain's symbols"
	case ' ' < narrow && narrow <= '~' && alphabetOf(rules).has(narrow):
		return fmt.Sprintf("did you mean %q?", string(narrow))
	case unknown.Symbol == '…' && alphabetOf(rules).has('.'):
		return `did you mean "..."?`
	}
	return unknown.Hint
}

// mayHaveHeading reports whether the symbols that the rules lack all come first in the top row, and not in the next.
func (m *Map) mayHaveHeading(rules overland.Rules) bool {
	if m.MovingAI || m.Grid.Bounds().Dy() < 2 {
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

// Start returns the default start: the file's only S or, if it has neither S nor G,
// the top left unless the rules block it. Otherwise the error says why there is none.
func (m *Map) Start(rules overland.Rules) (image.Point, error) {
	return m.defaultPoint(rules, 'S', 'G', "top left", image.Point{})
}

// Goal returns the default goal: the file's only G, or the bottom right as [Map.Start] takes the top left.
func (m *Map) Goal(rules overland.Rules) (image.Point, error) {
	return m.defaultPoint(rules, 'G', 'S', "bottom right", m.Grid.Bounds().Max.Sub(image.Pt(1, 1)))
}

func (m *Map) defaultPoint(rules overland.Rules, mark, otherMark rune, cornerName string, corner image.Point) (image.Point, error) {
	switch s := m.symbols[mark]; {
	case m.MovingAI:
	case s != nil && s.repeats:
		return image.Point{}, fmt.Errorf("%s has more than one %c", m.name, mark)
	case s != nil:
		return s.at, nil
	case m.symbols[otherMark] != nil:
		return image.Point{}, fmt.Errorf("%s has %c but no %c", m.name, otherMark, mark)
	}
	for _, terrain := range rules.Terrains {
		if terrain.Blocked && strings.ContainsRune(terrain.Symbols, m.Grid.At(corner)) {
			return image.Point{}, fmt.Errorf("%s has no %c mark and its %s cell is blocked", m.name, mark, cornerName)
		}
	}
	return corner, nil
}
