package mapfile

import (
	"strings"

	"github.com/overland/overland/internal/textfile"
)

// checkDoubts looks at the finished rows for a second way to read them.
// One that is as likely as the first is an error; one that is less so gets a note.
func (rd *reader) checkDoubts(f form, firstLine int) error {
	c := &rd.cells
	doubt := func(format string, args ...any) error {
		return textfile.Errorf(rd.lines.Name, firstLine, 0, format, args...)
	}
	switch {
	case rd.header != nil:
	case f.cellPerField:
		if c.countsUp() {
			rd.notes = append(rd.notes, doubt("this row counts up like a header, but was read as cells").Error())
		}
	case c.isInterleaved() && rd.known.has(c.at(1, 0)):
		return doubt("%q is a symbol in these rules, but also stands between all the cells like a separator; %s",
			string(c.at(1, 0)), `remove it, or write the map as a JSON array of rows: ["…", "…"]`)
	case c.width > 1 && c.columnIs(c.width-1, ' '):
		rd.notes = append(rd.notes, doubt("every row ends in a space, which is a symbol in these rules and was read as a cell").Error())
	}
	return nil
}

// isInterleaved reports whether every other column is one and the same separator.
func (c *cells) isInterleaved() bool {
	if c.width < 3 || !strings.ContainsRune(separators, c.at(1, 0)) {
		return false
	}
	separator := c.at(1, 0)
	for x := 1; x < c.width; x += 2 {
		if !c.columnIs(x, separator) {
			return false
		}
	}
	// A separator is no cell, so one in another column makes it a symbol.
	for y := range c.height {
		for x := 0; x < c.width; x += 2 {
			if c.at(x, y) == separator {
				return false
			}
		}
	}
	return true
}

func (c *cells) columnIs(x int, r rune) bool {
	for y := range c.height {
		if c.at(x, y) != r {
			return false
		}
	}
	return true
}

// countsUp reports whether the top row runs like 0,1,2 or A,B,C.
func (c *cells) countsUp() bool {
	for x := range c.width {
		if c.at(x, 0) != c.at(0, 0)+rune(x) {
			return false
		}
	}
	return c.width >= 3 && c.height > 1 && strings.ContainsRune("01Aa", c.at(0, 0))
}
