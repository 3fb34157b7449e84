package mapfile

import (
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// checkDoubts looks at the finished rows for a second way to read them.
// One that is as likely as the first is an error; one that is less so gets a note.
func (rd *textReader) checkDoubts(f form, firstLine int) error {
	c := &rd.cells
	switch {
	case rd.header != nil:
	case f.cellPerField:
		if c.countsUp() {
			rd.note(firstLine, "this row counts up like a header, but was read as cells")
		}
		return rd.checkThousands(f)
	case c.looksSeparated() && rd.known.has(c.at(1, 0)):
		return textfile.Errorf(rd.name, firstLine, 0,
			"%q is a symbol in these rules, but also stands between all the cells like a separator; %s",
			string(c.at(1, 0)), `remove it, or write the map as a JSON array of rows: ["…", "…"]`)
	case c.columnIs(c.width-1, ' '):
		rd.note(firstLine, "every row ends in a space, which is a symbol in these rules and was read as a cell")
	case c.rowIs(0, ' ') || c.rowIs(c.height-1, ' '):
		rd.note(0, "the map starts or ends with a row of spaces, which are a symbol in these rules and were read as cells")
	}
	return nil
}

// looksSeparated reports whether each row is single cells with one separator between them, or that and a space.
func (c *cells) looksSeparated() bool {
	if c.width < 3 || !strings.ContainsRune(separators, c.at(1, 0)) || c.at(0, 0) == c.at(1, 0) {
		return false
	}
	gap := []rune{c.at(1, 0)}
	if gap[0] != ' ' && c.at(2, 0) == ' ' {
		gap = append(gap, ' ')
	}
	for y := range c.height {
		if gap[0] != ' ' && c.rowIs(y, gap[0]) { // as a spreadsheet writes an empty row
			continue
		}
		for x := range c.width {
			place := x % (len(gap) + 1)
			if r := c.at(x, y); place == 0 && r == gap[0] || place > 0 && r != gap[place-1] {
				return false
			}
		}
	}
	return true
}

func (c *cells) rowIs(y int, r rune) bool {
	for x := range c.width {
		if c.at(x, y) != r {
			return false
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
	if c.width < 3 || c.height < 2 || !strings.ContainsRune("01Aa", c.at(0, 0)) {
		return false
	}
	first, isNumber := c.tile(0, 0).Number()
	for x := range c.width {
		if isNumber && c.tile(x, 0) != overland.NumberTile(first+float64(x), "") || !isNumber && c.at(x, 0) != c.at(0, 0)+rune(x) {
			return false
		}
	}
	return true
}
