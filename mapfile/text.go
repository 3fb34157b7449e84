package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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

// A textReader reads a map that has a line for each row.
type textReader struct {
	*source
	lines  *textfile.Lines
	cells  cells
	header *header // of a Moving AI map

	row           []placedNumber
	comma, point  decimalMark
	topMayBeTitle bool
	symbolsInLine int // so far, in a first row whose end is not in sight
}

// A line is one that was read ahead.
type line struct {
	number int
	text   []byte
}

func (s *source) readText(lines *textfile.Lines) (*Map, error) {
	rd := &textReader{source: s, lines: lines}
	lines.TooLong = rd.tooLong
	if err := rd.readLines(); err != nil {
		return nil, err
	}
	mayBeHeading := rd.header == nil && (rd.topMayBeTitle || rd.cells.countsUp())
	m, err := s.mapOf(&rd.cells)
	if err == nil {
		m.MovingAI, m.topMayBeHeading = rd.header != nil, mayBeHeading
	}
	return m, err
}

// tooLong refuses a line before its end, once it cannot be a row of a map within the limit.
func (rd *textReader) tooLong(piece []byte, length int) string {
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

// readLines passes over blank lines, holds back those that may be a title or a size, and lets the next one decide.
func (rd *textReader) readLines() error {
	var wordy []line
	var size *sizeLine
	for blanks := 0; blanks <= maxBlankLines; {
		text, err := rd.lines.Next()
		l := line{rd.lines.Number, bytes.Clone(text)}
		switch {
		case errors.Is(err, io.EOF) && size != nil:
			return rd.readRows(append(rd.dropTitle(wordy, size.line), size.line))
		case errors.Is(err, io.EOF):
			return rd.readRows(wordy)
		case err != nil:
			return err
		case rd.known.isBlank(text):
			blanks++
		case size != nil:
			rows, isRow := []line{l}, size.isRow(rd, text)
			if isRow {
				rows = []line{size.line, l}
			}
			if err := rd.readRows(append(rd.dropTitle(wordy, rows[0]), rows...)); err != nil {
				return err
			}
			return rd.checkSizeLine(size, isRow)
		case startsHeader(text):
			return rd.readMovingAI(text)
		case len(wordy) < maxTitleLines && rd.isWordy(text):
			wordy = append(wordy, l)
		default:
			size = sizeLineOf(l)
			if size == nil {
				return rd.readRows(append(rd.dropTitle(wordy, l), l))
			}
		}
	}
	return rd.tooManyBlankLines()
}

func (rd *textReader) tooManyBlankLines() error {
	return rd.lines.Errorf(0, "more than %d blank lines in a row", maxBlankLines)
}
