package mapfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

const openers, closers = "[{(", "]})"

// A literalReader reads a list of rows as it streams by, in JSON or as any common language writes it.
// encoding/json would take only the first, hold a whole row however long, and need seconds for a large map.
type literalReader struct {
	scanner
	cells cells
	known *alphabet
}

func (s *source) readLiteral(text *bufio.Reader, start literalStart) (*Map, error) {
	l := literalReader{scanner: scanner{text: text, line: 1, column: 1}, known: s.known}
	l.fill()
	for l.offset() < start.offset {
		l.next()
	}
	var err error
	if start.bareRows {
		err = l.bareRows()
	} else {
		err = l.list(l.row)
	}
	if err == nil {
		err = l.checkRest()
	}
	switch {
	case l.readErr != nil:
		return nil, l.readErr
	case err != nil:
		return nil, textfile.Errorf(s.name, l.line, l.column, "%v", err)
	}
	return s.mapOf(&l.cells)
}

func (l *literalReader) expected(want string) error {
	if len(l.rest) == 0 {
		return fmt.Errorf("expected %s, but the file ends", want)
	}
	r, _ := utf8.DecodeRune(l.rest)
	if word := l.word(); len(word) > 0 {
		return fmt.Errorf("expected %s, found %s", want, textfile.Quote(word))
	}
	return fmt.Errorf("expected %s, found %q", want, string(r))
}

func (l *literalReader) atOpener() bool { return strings.IndexByte(openers, l.peek()) >= 0 }
func (l *literalReader) atQuote() bool  { return l.peek() == '"' || l.peek() == '\'' }

// list reads the list that opens here. A comma may follow any item, and NumPy prints none.
func (l *literalReader) list(item func() error) error {
	closer := closers[strings.IndexByte(openers, l.peek())]
	l.skip(1)
	for l.skipGap(); l.peek() != closer; l.skipComma() {
		if err := item(); err != nil {
			return err
		}
	}
	l.skip(1)
	return nil
}

// bareRows reads rows with no list around them, as a loop prints them.
func (l *literalReader) bareRows() error {
	for ; l.atOpener(); l.skipComma() {
		if err := l.row(); err != nil {
			return err
		}
	}
	return nil
}

func (l *literalReader) row() error {
	l.skip(len(rowType.Find(l.rest[:min(len(l.rest), lookahead)])))
	var err error
	switch {
	case l.atOpener():
		err = l.list(l.cell)
	case l.atQuote():
		err = l.quoted(func(r rune) error { return l.cells.add(r, l.line, l.column) })
	case bytes.HasPrefix(l.rest, []byte("...")):
		err = errElided
	default:
		err = l.expected("a row, which is a string or a list of cells")
	}
	if err != nil {
		return err
	}
	return l.cells.endRow()
}

var errElided = errors.New("NumPy left out cells here; save the array with numpy.savetxt")

func (l *literalReader) cell() error {
	if l.atQuote() {
		return l.quotedCell()
	}
	word := l.word()
	number, ok := parseNumber(word, false)
	if !ok {
		number, ok = parseCodeNumber(string(word))
	}
	if string(word) == "..." {
		return errElided
	} else if !ok || len(word) == lookahead {
		return l.expected("a cell, which is a number or a character in quotes")
	}
	if err := l.cells.addNumber(number, l.line, l.column); err != nil {
		return err
	}
	l.skip(len(word))
	return nil
}

// parseCodeNumber reads what only programs write: true, 0xFF, 1.5f.
func parseCodeNumber(word string) (float64, bool) {
	switch word = strings.ToLower(word); {
	case word == "true":
		return 1, true
	case word == "false":
		return 0, true
	case strings.HasPrefix(word, "0x"):
		n, err := strconv.ParseUint(word[2:], 16, 53)
		return float64(n), err == nil
	}
	return parseNumber([]byte(strings.TrimRight(word, "dflu")), false)
}

func (l *literalReader) quotedCell() error {
	line, column := l.line, l.column
	var scratch [lookahead]byte
	text := scratch[:0]
	notACell := func() error {
		l.line, l.column = line, column
		return fmt.Errorf("a cell must be one character or a number, but this is %s", textfile.Quote(string(text)))
	}
	err := l.quoted(func(r rune) error {
		if len(text) > lookahead/2 {
			return notACell()
		}
		text = utf8.AppendRune(text, r)
		return nil
	})
	if err != nil {
		return err
	}
	c, ok := cellOf(text, false)
	if !ok {
		return notACell()
	}
	return l.cells.addCell(c, line, column)
}

// quoted gives each character of the string that opens here to add.
func (l *literalReader) quoted(add func(rune) error) error {
	quote := l.peek()
	for l.skip(1); l.peek() != quote; {
		r, size := utf8.DecodeRune(l.rest)
		if r == '\\' {
			r, size = unescape(l.rest[:min(len(l.rest), len(`\ud83c\udf32`))])
			if size == 0 {
				return errors.New("this escape is not valid, or is half a surrogate pair")
			}
		} else if r < ' ' || size == 0 {
			return l.expected("a closing quote")
		}
		if err := add(r); err != nil {
			return err
		}
		if l.peek() == '\\' || size == 1 {
			l.skip(size)
		} else {
			l.next()
		}
	}
	l.skip(1)
	return nil
}

// unescape returns the character of the escape that text starts with, and its length, which is 0 if it is not valid.
func unescape(text []byte) (rune, int) {
	if len(text) > 1 && strings.IndexByte(`/"'`, text[1]) >= 0 {
		return rune(text[1]), 2
	}
	if r, _, rest, err := strconv.UnquoteChar(string(text), 0); err == nil {
		return r, len(text) - len(rest)
	}
	var pair string
	if json.Unmarshal([]byte(`"`+string(text)+`"`), &pair) == nil && utf8.RuneCountInString(pair) == 1 {
		r, _ := utf8.DecodeRuneInString(pair)
		return r, len(text)
	}
	return 0, 0
}

// checkRest lets any code follow the map, but for more rows or another map, which would be dropped.
func (l *literalReader) checkRest() error {
	l.skipComma()
	if l.atOpener() {
		return errors.New("this row is outside the list of rows")
	}
	_, _ = l.text.Discard(l.held - len(l.rest)) // cannot fail on buffered bytes
	rest, err := io.ReadAll(io.LimitReader(l.text, maxCodeAfter+1))
	if err != nil {
		l.readErr = err
		return err
	}
	if len(rest) > maxCodeAfter {
		return errors.New("more than 1 MiB follows the list of rows")
	}
	if other, found := new(alphabet).findList(rest); found {
		l.line, l.column = l.line+bytes.Count(rest[:other.offset], []byte("\n")), 0
		return errors.New("here is a second list that could be the map; leave only one in the file")
	}
	return nil
}

const maxCodeAfter = 1 << 20
