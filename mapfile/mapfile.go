// Package mapfile reads and writes maps, and reads files of queries.
//
// A map is rows of characters, a table, a literal from a program or JSON, a Moving AI .map, a PNG or PGM image, a ROS
// map.yaml, a Tiled map or an LDtk project. The content tells which. Line ends, byte order marks, blank rows,
// quotes and a title make no difference, and a file that could mean two different maps is an error.
package mapfile

import (
	"fmt"
	"image"
	"io"
	"io/fs"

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
	// Layout is that of a hexagonal Tiled map. [Map.Fit] puts it into rules.
	Layout overland.Layout
	// Frame is nil but for a ROS map.
	Frame *Frame
	// Notes point at what may have been meant otherwise than it was read, such as trailing spaces.
	Notes []string

	name string
	// symbols is nil unless the map was read from text.
	symbols         map[rune]*symbol
	topMayBeHeading bool
}

// Options say how to read a map. The zero value reads any file that names no other and leaves no choice.
type Options struct {
	// Rules are those that the map will be used with, or else [overland.Walk]. A character that they make a symbol
	// is no separator, so a space or a comma can be terrain. Cells that they lack are left to [Map.Finder].
	Rules overland.Rules
	// Beside holds the files that the map may name: a ROS map's image, Tiled's tile sets, LDtk's levels. Nothing else is read.
	// For a map on disk it is [os.DirFS] of its folder. A file that is not at its path is looked for by its bare name.
	Beside fs.FS
	// Tiles picks a Tiled or LDtk layer, and Level an LDtk level. With several and no choice, the error is a [*ChoiceError].
	Tiles, Level string
}

// Read returns the map in r. A mistake in it is an [*Error] that calls the file name.
func (o Options) Read(name string, r io.Reader) (*Map, error) {
	if o.Rules.Terrains == nil {
		o.Rules = overland.Walk()
	}
	s := source{Options: o, name: name, known: alphabetOf(o.Rules)}
	return s.read(r)
}

// Read is [Options.Read] with no options.
func Read(name string, r io.Reader) (*Map, error) { return Options{}.Read(name, r) }

// ReadFor is [Options.Read] with only the rules.
func ReadFor(name string, r io.Reader, rules overland.Rules) (*Map, error) {
	return Options{Rules: rules}.Read(name, r)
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
	tile, _ := m.Grid.Tile(corner)
	if terrain := rules.TerrainOf(tile); terrain >= 0 && rules.Terrains[terrain].Blocked {
		return image.Point{}, fmt.Errorf("%s has no %c mark and its %s cell is blocked", m.name, mark, cornerName)
	}
	return corner, nil
}
