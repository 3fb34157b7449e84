package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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

func (rd *reader) formOf(text []byte) form {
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
		if _, ok := rd.known.symbolOf(field); ok || isNumber(field) {
			cellLike++
		}
	}
	// Runs of symbols with spaces among them are one row, and the spaces are symbols that the rules lack.
	if f.separator == 0 || f.separator == ' ' && 2*cellLike < filled {
		return form{margin: rd.indentOf(text)}
	}
	f.cellPerField = filled > 1
	return f
}

func (rd *reader) indentOf(text []byte) int {
	return len(text) - len(bytes.TrimLeftFunc(text, rd.known.isPadding))
}

// measure returns how many cells text has in the given form, and how many of them are one character.
func (rd *reader) measure(f form, text []byte) (cells, symbols int) {
	for _, field := range rd.known.fields(text, f.separator) {
		if !f.cellPerField {
			cells += utf8.RuneCount(field)
			symbols = cells
		} else if len(field) > 0 {
			cells++
			if _, ok := rd.known.symbolOf(field); ok {
				symbols++
			}
		}
	}
	return cells, symbols
}

// readRows reads the lines that were read ahead, and then the rest of the file, as rows.
func (rd *reader) readRows(ahead []line) error {
	if len(ahead) == 0 {
		return nil
	}
	f := rd.formOf(ahead[0].text)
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
			return textfile.Errorf(rd.lines.Name, rd.lines.Number-blanks, 0,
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

func (rd *reader) addRow(f form, l line) error {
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
	if rd.cells.height < 2 && rd.header == nil && isShapeError(err) && (rd.cells.height == 1 || column > 0) {
		problem += " (if the first line is a title or a header row, remove it)"
	}
	return textfile.Errorf(rd.lines.Name, l.number, column, "%s", problem)
}

// A shapeError is a row that is not written like the first.
type shapeError struct{ error }

func isShapeError(err error) bool { return errors.As(err, new(shapeError)) }

func (rd *reader) endRow(l line) error {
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
func (rd *reader) addRun(f form, l line) (int, error) {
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
			if field, column = field[taken:], column+taken; len(field) == 0 {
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

// addFields adds a row that has a field for each cell. An error comes with its column.
func (rd *reader) addFields(f form, l line) (int, error) {
	if first, stride, ok := rd.regularCells(f, l.text); ok {
		for i := first; i < len(l.text); i += stride {
			if err := rd.cells.add(rune(l.text[i]), l.number, i+1); err != nil {
				return i + 1, err
			}
		}
		return 0, nil
	}
	index, column, counted := 0, 1, 0
	for offset, field := range rd.known.fields(l.text, f.separator) {
		index++
		if len(field) == 0 {
			continue
		}
		column += utf8.RuneCount(l.text[counted:offset])
		counted = offset
		r, ok := rd.known.symbolOf(field)
		switch place := f.margin + rd.cells.inRow() + 1; {
		case index > place:
			return 0, fmt.Errorf("field %d is empty; every cell needs a symbol", place)
		case index < place:
			return column, shapeError{errors.New("this row starts further left than the first, whose first field is empty")}
		case !utf8.Valid(field):
			return column, errNotUTF8
		case !ok:
			return column, shapeError{fmt.Errorf("cells separated by %q must be one character each, but this is %s", string(f.separator), textfile.Quote(field))}
		}
		if err := rd.cells.add(r, l.number, column); err != nil {
			return column, err
		}
	}
	return 0, nil
}

// regularCells spares most rows the splitting: if text is plain characters at even
// intervals, as in 0,1 or 0, 1 or "0","1", it returns where the first is and the interval.
func (rd *reader) regularCells(f form, text []byte) (first, stride int, ok bool) {
	if f.margin > 0 || f.separator >= utf8.RuneSelf || len(text) < 3 {
		return 0, 0, false
	}
	separator := byte(f.separator)
	gap := []byte{separator}
	switch {
	case text[0] == '"' && !rd.known.has('"') && len(text)%4 == 3:
		first, gap = 1, []byte{'"', separator, '"'}
	case text[2] == ' ' && !rd.known.has(' '):
		gap = append(gap, ' ')
	}
	for i := first; i < len(text); i += 1 + len(gap) {
		if c := text[i]; c <= '"' || c >= utf8.RuneSelf || c == separator {
			return 0, 0, false
		}
		for j, c := range gap[:min(len(gap), len(text)-i-1)] {
			if text[i+1+j] != c {
				return 0, 0, false
			}
		}
	}
	return first, 1 + len(gap), true
}
