package mapfile

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// A Query is a start and a goal, and the line of the file that gave them.
type Query struct {
	From, To image.Point
	Line     int
	// Gap is the number of empty rows between the query before and this one.
	Gap int
	// Have is what the columns that are named after resources give, or nil. It is a pointer so that queries can be compared.
	Have *overland.Amounts
}

// scenFields is how many fields a Moving AI scenario has: bucket, map, width, height, x1, y1, x2, y2, length.
const scenFields = 9

// A QueryReader reads a Moving AI .scen, or lines of x1 y1 x2 y2, as the input arrives.
// Lines above the first query may be a title, or a header that names the columns.
// Lines that start with # and a space are comments.
type QueryReader struct {
	// These may be set before the first Read. A column named after one of the Resources fills [Query.Have],
	// and with a Frame a point may be in metres.
	Resources []string
	Frame     *Frame

	lines   *textfile.Lines
	bounds  image.Rectangle
	scen    bool
	columns *columns // nil without a header
	started bool     // a query, a header or a version line was read
	titles  int
	skipped int // lines since the last query
	gap     int // empty ones among them
	queried bool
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
		found, qr.err = qr.readLine(&queries[n])
		if found && qr.err == nil {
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
		skip, err = qr.readHeading(text)
		if err != nil {
			return false, err
		}
		if !skip {
			qr.started, qr.scen = true, len(qr.fields) >= scenFields
		}
	}
	if skip {
		if len(qr.fields) == 0 && qr.queried {
			qr.gap++
		}
		qr.skipped++
		if qr.skipped > maxBlankLines {
			return false, qr.lines.Errorf(0, "more than %d lines in a row without a query", maxBlankLines)
		}
		return false, nil
	}
	*query = Query{Line: qr.lines.Number, Gap: qr.gap}
	qr.skipped, qr.gap, qr.queried = 0, 0, true
	fields, err := qr.coordinates(text)
	if err != nil {
		return false, err
	}
	var fromErr, toErr error
	query.From, fromErr = qr.point("start", fields[0], fields[1])
	query.To, toErr = qr.point("goal", fields[2], fields[3])
	query.Have, err = qr.amounts(text)
	return true, cmp.Or(fromErr, toErr, err)
}

// amounts reads the columns that are named after resources. An empty cell gives nothing.
func (qr *QueryReader) amounts(text []byte) (*overland.Amounts, error) {
	if qr.columns == nil || qr.columns.resources == nil {
		return nil, nil
	}
	have, i := overland.Amounts{}, 0
	for _, field := range noSymbols.fields(text, qr.columns.separator) {
		if name, named := qr.columns.resources[i]; named && len(field) > 0 {
			n, ok := wholeNumber(field)
			if !ok || n < 0 || n > overland.MaxAmount {
				return nil, qr.lines.Errorf(0, "the %s must be a whole number from 0 to %d, not %s", name, overland.MaxAmount, textfile.Quote(field))
			}
			have[name] = n
		}
		i++
	}
	return &have, nil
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
	x, hasX := wholeNumber(xField)
	y, hasY := wholeNumber(yField)
	p := image.Pt(x, y)
	if !hasX && qr.Frame != nil {
		p, hasX = qr.Frame.ParsePoint(string(xField), string(yField))
		hasY = hasX
	}
	if !hasX {
		return p, qr.lines.Errorf(0, "the %s's x must be a whole number, not %s", role, textfile.Quote(xField))
	}
	if !hasY {
		return p, qr.lines.Errorf(0, "the %s's y must be a whole number, not %s", role, textfile.Quote(yField))
	}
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
