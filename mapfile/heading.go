package mapfile

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/overland/overland/internal/textfile"
)

// readHeading reports whether text, which is above the first query, is a version line, a header or a title.
func (qr *QueryReader) readHeading(text []byte) (bool, error) {
	comment := isComment(text)
	if bytes.EqualFold(qr.fields[0], []byte("version")) && len(qr.fields) == 2 {
		qr.started, qr.scen = true, true
		return true, nil
	}
	numbers := 0
	for _, field := range qr.fields {
		if isNumber(field) {
			numbers++
		}
	}
	// One or two bad fields do not turn a query into a title.
	if !comment && (isNumber(qr.fields[0]) || 2*numbers >= len(qr.fields) && numbers > 1) {
		return false, nil
	}
	if comment && len(qr.fields) < 4 {
		return true, nil
	}
	// A header behind a comment sign names the columns all the same.
	found, names := columnsOf(bytes.TrimLeft(text, "# "), qr.Resources)
	switch joined := strings.ToLower(string(bytes.Join(qr.fields, nil))); {
	case joined == "x0y0x1y1" || joined == "xyxy":
		qr.started = true
	case found != nil:
		qr.started, qr.columns = true, found
		if found.index == [4]int{0, 1, 2, 3} && found.count == 4 {
			qr.columns = nil // the usual order, in which any separator will do
		}
	case comment:
	case names >= 3:
		return false, qr.lines.Errorf(0, "cannot tell from the header %s which columns are x1, y1, x2 and y2; name them so, or remove it", textfile.Quote(text))
	case qr.titles == maxTitleLines || mayBeQuery(qr.fields):
		return false, nil
	default:
		qr.titles++
	}
	return true, nil
}

// mayBeQuery reports whether some words could be four mistyped numbers: most are very short, or have a digit.
func mayBeQuery(words [][]byte) bool {
	count := 0
	for _, word := range words {
		if len(word) <= 2 || bytes.ContainsAny(word, digits) {
			count++
		}
	}
	return len(words) >= 3 && 2*count > len(words)
}

// columns says where a header puts x1, y1, x2 and y2.
type columns struct {
	separator rune
	index     [4]int
	count     int
	resources map[int]string // by column
}

// noSymbols splits the fields of a file that is no map.
var noSymbols alphabet

// columnsOf returns the columns that text names or else, if it looks like a header, how many names it has.
func columnsOf(text []byte, resources []string) (*columns, int) {
	c := &columns{separator: noSymbols.separatorOf(text), index: [4]int{-1, -1, -1, -1}}
	names, repeated := 0, false
	for _, field := range noSymbols.fields(text, c.separator) {
		role, hasAxis := roleOf(string(field))
		if role >= 0 {
			repeated = repeated || c.index[role] >= 0
			c.index[role] = c.count
		} else if name := resourceNamed(string(field), resources); name != "" {
			if c.resources == nil {
				c.resources = map[int]string{}
			}
			repeated = repeated || slices.Contains(slices.Collect(maps.Values(c.resources)), name)
			c.resources[c.count] = name
		}
		// Words with spaces between them are a title, unless they speak of x and y.
		if hasAxis || len(field) > 0 && c.separator != ' ' {
			names++
		}
		c.count++
	}
	if repeated || slices.Contains(c.index[:], -1) {
		return nil, names
	}
	return c, names
}

// resourceNamed returns the resource of a name, in another letter case if need be, or "".
func resourceNamed(name string, resources []string) (found string) {
	for _, resource := range resources {
		if resource == name || found == "" && strings.EqualFold(resource, name) {
			found = resource
		}
	}
	return found
}

// roleOf returns 0 to 3 for a name like x1, start_y, "Goal X" or row2, or -1.
func roleOf(name string) (role int, hasAxis bool) {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	axes := [][]string{{"x", "c", "col", "column"}, {"y", "r", "row"}}
	ends := [][]string{{"1", "s", "start", "from", "src", "source"}, {"2", "g", "goal", "to", "t", "e", "end", "dst", "dest", "target"}}
	for axis, axisWords := range axes {
		for _, axisWord := range axisWords {
			hasAxis = hasAxis || strings.TrimRight(name, "0123456789") == axisWord
			after, isFirst := strings.CutPrefix(name, axisWord)
			before, isLast := strings.CutSuffix(name, axisWord)
			for end, endWords := range ends {
				if isFirst && slices.Contains(endWords, after) || isLast && slices.Contains(endWords, before) {
					return 2*end + axis, true
				}
			}
		}
	}
	return -1, hasAxis
}

// pick returns the fields x1, y1, x2 and y2 of text, if it has them all.
func (c *columns) pick(text []byte) (picked [4][]byte, ok bool) {
	i := 0
	for _, field := range noSymbols.fields(text, c.separator) {
		if role := slices.Index(c.index[:], i); role >= 0 {
			picked[role] = field
		}
		i++
	}
	return picked, !slices.ContainsFunc(picked[:], func(field []byte) bool { return len(field) == 0 })
}
