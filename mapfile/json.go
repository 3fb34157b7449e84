package mapfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

// atJSON reports whether the next line starts a JSON array. Where a bracket is a symbol,
// it takes a string, or an array of strings or numbers, after it.
func (rd *reader) atJSON() bool {
	for n := 1; ; {
		text, err := rd.lines.Peek(n)
		rest, opens := bytes.CutPrefix(bytes.TrimLeft(text, " \t"), []byte("["))
		if opens && !rd.known.has('[') {
			return true
		}
		if opens {
			var nested bool
			rest, nested = bytes.CutPrefix(bytes.TrimLeft(rest, jsonSpace), []byte("["))
			if rest = bytes.TrimLeft(rest, jsonSpace); len(rest) > 0 {
				return rest[0] == '"' || nested && '0' <= rest[0] && rest[0] <= '9'
			}
		}
		if len(rest) > 0 || err != nil {
			return false
		}
		n = len(text) + 1
	}
}

const (
	jsonSpace = " \t\r\n"
	endOfFile = -1
)

// A jsonReader reads an array of rows as it streams by. encoding/json would hold a whole
// row, however long, and takes seconds over the millions of numbers of a large map.
type jsonReader struct {
	text         *bufio.Reader
	cells        *cells
	known        *alphabet
	r            rune // the character in hand
	line, column int  // where it is
	readErr      error
	scratch      []byte
}

func (rd *reader) readJSON() error {
	j := jsonReader{text: rd.lines.Rest(), cells: &rd.cells, known: rd.known, line: rd.lines.Number + 1}
	j.advance()
	j.skipSpace()
	err := j.array(j.row)
	if err == nil {
		if j.skip(jsonSpace + "`"); j.r != endOfFile {
			err = j.expected("nothing after the array of rows")
		}
	}
	switch {
	case j.readErr != nil:
		return j.readErr
	case err != nil:
		return textfile.Errorf(rd.lines.Name, j.line, j.column, "%v", err)
	}
	return nil
}

func (j *jsonReader) advance() {
	previous := j.r
	r, _, err := j.text.ReadRune()
	if err != nil {
		r = endOfFile
		if !errors.Is(err, io.EOF) {
			j.readErr = err
		}
	}
	j.r = r
	j.column++
	if r != endOfFile && (previous == '\n' || previous == '\r' && r != '\n') {
		j.line, j.column = j.line+1, 1
	}
}

func (j *jsonReader) skipSpace() {
	if j.r <= ' ' {
		j.skip(jsonSpace)
	}
}

// skip passes over the given characters, but not endlessly.
func (j *jsonReader) skip(characters string) {
	for n := 0; n < maxBlankLines && strings.ContainsRune(characters, j.r); n++ {
		j.advance()
	}
}

func (j *jsonReader) expected(want string) error {
	if j.r == endOfFile {
		return fmt.Errorf("expected %s in this JSON map, but the file ends", want)
	}
	return fmt.Errorf("expected %s in this JSON map, found %q", want, string(j.r))
}

// array reads the array whose opening bracket is in hand. A comma may follow the last item.
func (j *jsonReader) array(item func() error) error {
	for j.advance(); ; j.advance() {
		if j.skipSpace(); j.r == ']' {
			break
		}
		if err := item(); err != nil {
			return err
		}
		if j.skipSpace(); j.r == ']' {
			break
		}
		if j.r != ',' {
			return j.expected(`"," or "]"`)
		}
	}
	j.advance()
	return nil
}

func (j *jsonReader) row() error {
	var err error
	switch j.r {
	case '[':
		err = j.array(j.cell)
	case '"':
		err = j.string(func(r rune) error { return j.cells.add(r, j.line, j.column) })
	default:
		return j.expected("a row, which is a string or an array,")
	}
	if err != nil {
		return err
	}
	return j.cells.endRow()
}

func (j *jsonReader) cell() error {
	const longest = 64
	line, column := j.line, j.column
	j.scratch = j.scratch[:0]
	collect := func(r rune) error {
		if j.scratch = utf8.AppendRune(j.scratch, r); len(j.scratch) > longest {
			return errNotOneCharacter(j.scratch)
		}
		return nil
	}
	if j.r == '"' {
		if err := j.string(collect); err != nil {
			return err
		}
	} else {
		if j.r != '-' && (j.r < '0' || j.r > '9') {
			return j.expected("a cell, which is a digit or a string of one character,")
		}
		for ; j.r > ' ' && j.r != ',' && j.r != ']'; j.advance() {
			if err := collect(j.r); err != nil {
				return err
			}
		}
	}
	r, ok := j.known.symbolOf(j.scratch)
	if !ok {
		j.line, j.column = line, column
		return errNotOneCharacter(j.scratch)
	}
	return j.cells.add(r, line, column)
}

func errNotOneCharacter(cell []byte) error {
	return fmt.Errorf("a cell must be one character, but this is %s", textfile.Quote(cell))
}

// string gives each character of the string whose opening quote is in hand to add.
func (j *jsonReader) string(add func(rune) error) error {
	for j.advance(); j.r != '"'; j.advance() {
		r := j.r
		if r < ' ' {
			return j.expected("a closing quote")
		}
		if r == '\\' {
			if r = j.escape(); utf16.IsSurrogate(r) {
				if j.advance(); j.r != '\\' {
					return j.expected("the second half of a surrogate pair")
				}
				r = utf16.DecodeRune(r, j.escape())
			}
			if r == utf8.RuneError {
				return j.expected("a valid escape")
			}
		}
		if err := add(r); err != nil {
			return err
		}
	}
	j.advance()
	return nil
}

// escape returns the character of the escape whose backslash is in hand, or utf8.RuneError.
func (j *jsonReader) escape() rune {
	j.advance()
	if i := strings.IndexRune(`"\/bfnrt`, j.r); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i])
	}
	if j.r != 'u' {
		return utf8.RuneError
	}
	var digits [4]rune
	for i := range digits {
		j.advance()
		digits[i] = j.r
	}
	code, err := strconv.ParseUint(string(digits[:]), 16, 16)
	if err != nil {
		return utf8.RuneError
	}
	return rune(code)
}
