package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

const (
	// maxBlankLines in a row is more than a spreadsheet has rows. It ends an endless stream of them.
	maxBlankLines = 1 << 21
	maxTitleLines = 16
	maxTitleSize  = 1 << 10
	// maxCellSize has room for a number with all its digits, as in 1.000000000000000000e+00.
	maxCellSize = 32
	// maxLineSize has room for a map of one row whose cells are written as in "0", or "0, ".
	maxLineSize = 4*overland.MaxCells + maxTitleSize
)

// A reader finds out which form a map has, and reads it.
type reader struct {
	lines  *textfile.Lines
	known  *alphabet
	cells  cells
	header *header // of a Moving AI map
	notes  []string

	symbolsInLine int // so far, in a first row whose end is not in sight
}

// A line is one that was read ahead.
type line struct {
	number int
	text   []byte
}

func newReader(name string, r io.Reader, rules overland.Rules) *reader {
	rd := &reader{lines: textfile.NewLines(name, r), known: alphabetOf(rules)}
	rd.lines.TooLong = rd.tooLong
	return rd
}

// tooLong refuses a line before its end, once it cannot be a row of a map within the limit.
func (rd *reader) tooLong(piece []byte, length int) string {
	width := rd.cells.width
	if rd.header != nil {
		width = rd.header.width
	}
	if width > 0 {
		if length > maxLineSize || (length-textfile.BufferSize)/maxCellSize > width {
			return fmt.Sprintf("this row is far longer than the map's width of %d", width)
		}
		return ""
	}
	if length == len(piece) {
		rd.symbolsInLine = 0
	}
	for _, c := range piece {
		if c < utf8.RuneSelf && rd.known.ascii[c] {
			rd.symbolsInLine++
		}
	}
	if length > maxLineSize || rd.symbolsInLine > overland.MaxCells {
		return errTooManyCells.Error()
	}
	return ""
}

// read passes over blank lines, holds back those that may be a title, and lets the next one decide.
func (rd *reader) read() error {
	var wordy []line
	for blanks := 0; blanks <= maxBlankLines; {
		if rd.atJSON() {
			return rd.readJSON()
		}
		text, err := rd.lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return rd.readRows(wordy)
		case err != nil:
			return err
		case rd.known.isBlank(text):
			blanks++
		case startsHeader(text):
			return rd.readMovingAI(text)
		case len(wordy) < maxTitleLines && rd.isWordy(text):
			wordy = append(wordy, line{rd.lines.Number, bytes.Clone(text)})
		default:
			first := line{rd.lines.Number, text}
			return rd.readRows(append(rd.dropTitle(wordy, first), first))
		}
	}
	return rd.tooManyBlankLines()
}

func (rd *reader) tooManyBlankLines() error {
	return rd.lines.Errorf(0, "more than %d blank lines in a row", maxBlankLines)
}

// isWordy reports whether text reads as words rather than symbols: most of it is unknown to the rules,
// with at least two different letters among that. One mistyped symbol does not make a row wordy.
func (rd *reader) isWordy(text []byte) bool {
	if len(text) > maxTitleSize {
		return false
	}
	var letters []rune
	balance := 0
	for _, r := range string(text) {
		switch {
		case r == ' ' || rd.known.isFiller(r):
		case rd.known.has(r):
			balance--
		default:
			balance++
			if unicode.IsLetter(r) && !slices.Contains(letters, r) {
				letters = append(letters, r)
			}
		}
	}
	return balance > 0 && len(letters) >= 2
}

// dropTitle returns the wordy lines that are not a title. One that is shaped like the first
// plain row may be a row with wrong symbols, so it stays and is reported: it is never guessed away.
func (rd *reader) dropTitle(wordy []line, first line) []line {
	if len(wordy) == 0 {
		return nil
	}
	f := rd.formOf(first.text)
	width, _ := rd.measure(f, first.text)
	for i, candidate := range wordy {
		cells, symbols := rd.measure(f, candidate.text)
		if symbols > 0 && (cells == width || f.cellPerField && f.separator != ' ') {
			return wordy[i:]
		}
		if cells == width {
			rd.note(candidate.number, "this line has a word for each column, and was skipped as a header")
		}
	}
	return nil
}

func (rd *reader) note(line int, text string) {
	rd.notes = append(rd.notes, textfile.Errorf(rd.lines.Name, line, 0, "%s", text).Error())
}
