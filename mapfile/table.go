package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

// addFields adds a row that has a field for each cell. An error comes with its column.
func (rd *textReader) addFields(f form, l line) (int, error) {
	if first, stride, ok := rd.regularCells(f, l.text); ok {
		for i := first; i < len(l.text); i += stride {
			if err := rd.cells.add(rune(l.text[i]), l.number, i+1); err != nil {
				return i + 1, err
			}
		}
		return 0, nil
	}
	if f.separator != ',' {
		rd.comma.observe(',', l)
		rd.point.observe('.', l)
	}
	if rd.plainNumbers(f, l.text) {
		for _, n := range rd.row {
			if err := rd.cells.addNumber(n.number, l.number, n.column); err != nil {
				return n.column, err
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
		c, ok := f.cellOf(field)
		switch place := f.margin + rd.cells.inRow() + 1; {
		case index > place:
			return 0, fmt.Errorf("field %d is empty; every cell needs a symbol or a number", place)
		case index < place:
			return column, shapeError{errors.New("this row starts further left than the first, whose first field is empty")}
		case !utf8.Valid(field):
			return column, errNotUTF8
		case !ok:
			return column, shapeError{fmt.Errorf("cells separated by %q must each be one character or a number, but this is %s", string(f.separator), textfile.Quote(field))}
		}
		if err := rd.cells.addCell(c, l.number, column); err != nil {
			return column, err
		}
	}
	return 0, nil
}

// plainNumbers spares a row of bare numbers the general splitting. It reads them into rd.row, and reports whether that was all.
func (rd *textReader) plainNumbers(f form, text []byte) bool {
	if f.margin > 0 || f.separator >= utf8.RuneSelf || rd.known.has(' ') && f.separator == ' ' {
		return false
	}
	separator := byte(f.separator)
	rd.row = rd.row[:0]
	for i := 0; i < len(text); i++ {
		for i < len(text)-1 && text[i] == ' ' {
			i++
		}
		number, length := shortDecimal(text[i:], separator != ',')
		if end := i + length; length == 0 || end < len(text) && text[end] != separator || text[end-1] == ',' {
			length = lengthBefore(text[i:], bytes.IndexByte(text[i:], separator))
			var ok bool
			number, ok = parseLongNumber(text[i:i+length], separator != ',')
			if !ok {
				return false
			}
		}
		rd.row = append(rd.row, placedNumber{number, i + 1})
		i += length
	}
	return true
}

type placedNumber struct {
	number float64
	column int
}

// regularCells spares most rows the splitting: if text is plain characters at even
// intervals, as in 0,1 or 0, 1 or "0","1", it returns where the first is and the interval.
func (rd *textReader) regularCells(f form, text []byte) (first, stride int, ok bool) {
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
