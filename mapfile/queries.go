package mapfile

import (
	"bytes"
	"errors"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

// A Query is a start and a goal, and the line of the file that gave them.
type Query struct {
	From, To image.Point
	Line     int
}

// scenFields is how many fields a Moving AI scenario has: bucket, map, width, height, x1, y1, x2, y2, length.
const scenFields = 9

// A QueryReader reads a Moving AI .scen, or lines of x1 y1 x2 y2, as the input arrives.
// Lines above the first query may be a title, or a header that names the columns.
// Lines that start with # and a space are comments.
type QueryReader struct {
	lines   *textfile.Lines
	bounds  image.Rectangle
	scen    bool
	columns *columns // nil without a header
	started bool     // a query, a header or a version line was read
	titles  int
	skipped int // lines since the last query
	fields  [][]byte
	err     error
}

// NewQueryReader returns a reader of the queries in r for a map with the given bounds.
// A mistake, such as a point outside them, is an [*Error] that calls the file name.
func NewQueryReader(name string, r io.Reader, bounds image.Rectangle) *QueryReader {
	return &QueryReader{lines: textfile.NewLines(name, r), bounds: bounds}
}

// Read fills queries from the start, and returns how many it read. It waits for input only
// while it has none. After the last query, or a mistake, it returns 0 and [io.EOF] or the mistake.
func (qr *QueryReader) Read(queries []Query) (int, error) {
	n := 0
	for qr.err == nil && n < len(queries) && (n == 0 || qr.lines.Ready()) {
		var found bool
		if found, qr.err = qr.readLine(&queries[n]); found && qr.err == nil {
			n++
		}
	}
	if n > 0 {
		return n, nil
	}
	return 0, qr.err
}

// readLine reads one line, and reports whether it is a query.
func (qr *QueryReader) readLine(query *Query) (bool, error) {
	text, err := qr.lines.Next()
	if errors.Is(err, io.EOF) && qr.titles > 0 && !qr.started {
		return false, qr.lines.Errorf(0, "no line is a query; expected x1 y1 x2 y2, or a Moving AI scenario")
	}
	if err != nil {
		return false, err
	}
	qr.fields = appendWords(qr.fields[:0], text)
	skip := len(qr.fields) == 0 || textfile.IsFence(qr.fields[0]) || qr.started && isComment(text)
	if !skip && !qr.started {
		if skip, err = qr.readHeading(text); err != nil {
			return false, err
		}
		if !skip {
			qr.started, qr.scen = true, len(qr.fields) >= scenFields
		}
	}
	if skip {
		if qr.skipped++; qr.skipped > maxBlankLines {
			return false, qr.lines.Errorf(0, "more than %d lines in a row without a query", maxBlankLines)
		}
		return false, nil
	}
	qr.skipped = 0
	fields, err := qr.coordinates(text)
	if err != nil {
		return false, err
	}
	query.Line = qr.lines.Number
	if query.From, err = qr.point("start", fields[0], fields[1]); err == nil {
		query.To, err = qr.point("goal", fields[2], fields[3])
	}
	return true, err
}

// isComment asks for a space after the #, because a spreadsheet's failed cell, such as #REF!, is no comment.
func isComment(text []byte) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(text), []byte("#"))
	return ok && (len(rest) == 0 || rest[0] == ' ')
}

// coordinates returns the fields x1, y1, x2 and y2 of the line in hand.
func (qr *QueryReader) coordinates(text []byte) ([4][]byte, error) {
	var none [4][]byte
	switch n := len(qr.fields); {
	case qr.columns != nil:
		fields, ok := qr.columns.pick(text)
		if !ok {
			return none, qr.lines.Errorf(0, "a column that the header names is missing or empty in %s", textfile.Quote(text))
		}
		return fields, nil
	case !qr.scen && n == 4:
		return [4][]byte(qr.fields), nil
	case !qr.scen:
		return none, qr.lines.Errorf(0, "expected the four numbers x1 y1 x2 y2, found %s", textfile.Quote(text))
	case n < scenFields-1: // the map's name may be empty, or have spaces in it
		return none, qr.lines.Errorf(0, "expected a scenario's bucket, map, width, height, x1, y1, x2, y2 and length, found %s", textfile.Quote(text))
	}
	tail := qr.fields[len(qr.fields)-7:]
	width, _ := wholeNumber(tail[0])
	height, _ := wholeNumber(tail[1])
	if size := qr.bounds.Size(); size != image.Pt(width, height) {
		return none, qr.lines.Errorf(0, "this scenario is for a map of width %s and height %s, but the map is %d x %d",
			textfile.Quote(tail[0]), textfile.Quote(tail[1]), size.X, size.Y)
	}
	return [4][]byte(tail[2:6]), nil
}

func (qr *QueryReader) point(role string, xField, yField []byte) (image.Point, error) {
	var xy [2]int
	for i, field := range [2][]byte{xField, yField} {
		var ok bool
		if xy[i], ok = wholeNumber(field); !ok {
			return image.Point{}, qr.lines.Errorf(0, "the %s's %c must be a whole number, not %s", role, "xy"[i], textfile.Quote(field))
		}
	}
	p := image.Pt(xy[0], xy[1])
	if !p.In(qr.bounds) {
		return p, qr.lines.Errorf(0, "the %s %s,%s is outside the map, which is %d x %d and counts x,y from 0",
			role, xField, yField, qr.bounds.Dx(), qr.bounds.Dy())
	}
	return p, nil
}

// wholeNumber also takes 12.0 and 1.2E+01, as spreadsheets write them.
func wholeNumber(field []byte) (int, bool) {
	if n, err := strconv.Atoi(string(field)); err == nil {
		return n, true
	}
	value, err := strconv.ParseFloat(string(field), 64)
	if err != nil || value != math.Trunc(value) || math.IsInf(value, 0) {
		return 0, false
	}
	return int(max(math.MinInt32, min(value, math.MaxInt32))), true
}

// appendWords splits text at any separator, quote or bracket, so that "(0,0) (3,2)" is four words.
func appendWords(words [][]byte, text []byte) [][]byte {
	start := 0
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[i:])
		}
		if (r < '0' || r > '9') && (unicode.IsSpace(r) || strings.ContainsRune(separators+`"()[]`, r)) {
			if i > start {
				words = append(words, text[start:i])
			}
			start = i + size
		}
		i += size
	}
	if start < len(text) {
		words = append(words, text[start:])
	}
	return words
}
