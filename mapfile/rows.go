package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

// A form is how the first row is written. Every other row must be written the same way.
type form struct {
	separator rune // 0 if there is none
	// cellPerField is false if each row is one run of symbols, though perhaps in quotes or in one column of a spreadsheet.
	cellPerField bool
	// margin is the indentation or, with a separator, the number of empty fields before the cells.
	margin int
}

// cellOf takes a comma in a number for its point, unless commas separate.
func (f form) cellOf(field []byte) (cell, bool) { return cellOf(field, f.separator != ',') }

func (rd *textReader) formOf(text []byte) form {
	if rd.oneColumn && !bytes.HasSuffix(text, []byte(",")) {
		return form{separator: ';', cellPerField: true}
	}
	f := form{separator: rd.known.separatorOf(text)}
	filled, cellLike := 0, 0
	for _, field := range rd.known.fields(text, f.separator) {
		if len(field) == 0 {
			if filled == 0 {
				f.margin++
			}
			continue
		}
		filled++
		if _, ok := f.cellOf(field); ok {
			cellLike++
		}
	}
	// Runs of symbols with spaces among them are one row, and the spaces are symbols that the rules lack.
	if f.separator == 0 || f.separator == ' ' && (2*cellLike < filled || cellLike < filled && rd.known.rest) {
		return form{margin: rd.indentOf(text)}
	}
	f.cellPerField = filled > 1 || rd.oneColumn
	return f
}

func (rd *textReader) indentOf(text []byte) int {
	return len(text) - len(bytes.TrimLeftFunc(text, rd.known.isPadding))
}

// measure returns how many fields text has in the given form, and how many of them could be a cell.
func (rd *textReader) measure(f form, text []byte) (fields, cells int) {
	for _, field := range rd.known.fields(text, f.separator) {
		if !f.cellPerField {
			fields += utf8.RuneCount(field)
			cells = fields
		} else if len(field) > 0 {
			fields++
			if _, ok := f.cellOf(field); ok {
				cells++
			}
		}
	}
	return fields, cells
}

// readRows reads the lines that were read ahead, and then the rest of the file, as rows.
func (rd *textReader) readRows(ahead []line) error {
	if len(ahead) == 0 {
		return nil
	}
	f := rd.formOf(ahead[0].text)
	if rd.known.rest && f.separator == 0 && rd.hasSpacesInside(ahead) {
		rd.known.ascii[' '], f.margin = true, 0
	}
	rd.topMayBeTitle = mayBeTitle(ahead[0].text)
	for _, l := range ahead {
		if err := rd.addRow(f, l); err != nil {
			return err
		}
	}
	// An editor that strips trailing spaces turns a row of spaces into an empty line.
	emptyMayBeRow := rd.known.has(' ') && !f.cellPerField && rd.header == nil
	for blanks := 0; blanks <= maxBlankLines; {
		text, err := rd.lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return rd.checkDoubts(f, ahead[0].number)
		case err != nil:
			return err
		case rd.known.isBlank(text) || len(bytes.TrimLeft(text, " ")) == 0 && (f.cellPerField || len(text) != rd.cells.width):
			blanks++
		case blanks > 0 && emptyMayBeRow:
			return textfile.Errorf(rd.name, rd.lines.Number-blanks, 0,
				"a space is a symbol in these rules, so this blank line may be a row; fill it with %d spaces or remove it", rd.cells.width)
		default:
			blanks = 0
			if err := rd.addRow(f, line{rd.lines.Number, text}); err != nil {
				return err
			}
		}
	}
	return rd.tooManyBlankLines()
}

var spaceInside = regexp.MustCompile(`\S +\S`)

// hasSpacesInside looks at the rows in sight. Spaces among their symbols are cells, and then so are those at their ends.
func (rd *textReader) hasSpacesInside(ahead []line) bool {
	coming, _ := rd.lines.Peek(0) // a failure comes again with the next line
	return spaceInside.Match(coming) || slices.ContainsFunc(ahead, func(l line) bool { return spaceInside.Match(l.text) })
}

func (rd *textReader) addRow(f form, l line) error {
	var column int
	var err error
	switch {
	case rd.header != nil && rd.cells.height == rd.header.height:
		return rd.lines.Errorf(0, "more rows than the height of %d in the header", rd.header.height)
	case f.cellPerField:
		column, err = rd.addFields(f, l)
	default:
		column, err = rd.addRun(f, l)
	}
	if err == nil {
		column, err = 0, rd.endRow(l)
	}
	if err == nil {
		return nil
	}
	problem := err.Error()
	if rd.cells.height < 2 && rd.header == nil && rd.topMayBeTitle && isShapeError(err) && (rd.cells.height == 1 || column > 0) {
		problem += " (if the first line is a title or a header row, remove it)"
	}
	return textfile.Errorf(rd.name, l.number, column, "%s", problem)
}

// A shapeError is a row that is not written like the first.
type shapeError struct{ error }

func isShapeError(err error) bool { return errors.As(err, new(shapeError)) }

func (rd *textReader) endRow(l line) error {
	if rd.header != nil && rd.cells.inRow() != rd.header.width {
		return fmt.Errorf("this row has length %d, but the header gives a width of %d", rd.cells.inRow(), rd.header.width)
	}
	err := rd.cells.endRow()
	switch {
	case err == nil:
		return nil
	case rd.known.has(' '):
		return fmt.Errorf("%w (a space is a symbol in these rules, so trailing spaces count)", err)
	case bytes.Contains(bytes.TrimSpace(l.text), []byte("  ")) || bytes.HasPrefix(l.text, []byte(" ")):
		return fmt.Errorf("%w (a space is no symbol in these rules, so it counts for nothing)", err)
	}
	return shapeError{err}
}

// addRun adds a row that is one run of symbols. An error comes with its column.
func (rd *textReader) addRun(f form, l line) (int, error) {
	for offset, field := range rd.known.fields(l.text, f.separator) {
		if len(field) == 0 {
			continue
		}
		column := 1 + utf8.RuneCount(l.text[:offset])
		if rd.cells.inRow() > 0 {
			return column, shapeError{errors.New("this row has several fields, but the first has one")}
		}
		if f.separator == 0 && rd.indentOf(l.text) != f.margin {
			return 1, errors.New("this row is not indented like the first, and a space is no symbol in these rules")
		}
		for {
			taken := rd.cells.addFamiliar(field)
			field, column = field[taken:], column+taken
			if len(field) == 0 {
				break
			}
			r, size := utf8.DecodeRune(field)
			if err := rd.cells.add(r, l.number, column); err != nil {
				return column, err
			}
			field, column = field[size:], column+1
		}
	}
	return 0, nil
}
