package mapfile

import (
	"bytes"
	"regexp"
	"strings"
)

// The parts of the patterns that know a list of rows by how it opens.
const (
	gapPattern     = `(?:\s|(?://|#)[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*`
	rowTypePattern = `(?:new\s+\w+\s*\[\d*\]\s*|\[\d*\]\w+|vec!)`
	cellPattern    = `(?:[-+]?\.?\d|["']|(?i:true|false|-?inf)\b)`
	stringPattern  = `(?:"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*')`
)

var (
	rowType     = regexp.MustCompile(`^` + rowTypePattern)
	listOfLists = regexp.MustCompile(`^.` + gapPattern + rowTypePattern + `?[\[{(]` + gapPattern + cellPattern)
	listOfText  = regexp.MustCompile(`^.` + gapPattern + `["']`)
	objectKey   = regexp.MustCompile(`^.` + gapPattern + stringPattern + `\s*:`)
	twoBareRows = regexp.MustCompile(`^.\s*(?:[-+]?\.?\d|(?i:true|false)|` + stringPattern + `)(?:[^\[\]{}()"']|` + stringPattern + `)*[\]})]` + gapPattern + `,?` + gapPattern + `[\[{(]`)
)

// A literalStart is where the rows begin, and whether they have no list around them.
type literalStart struct {
	offset   int
	bareRows bool
}

// findLiteral looks for a map written as in a program. A file that opens with a bracket which can be no cell is one, however wrong.
func (a *alphabet) findLiteral(text []byte) (literalStart, bool) {
	if start, found := a.findList(text); found {
		return start, true
	}
	rest := bytes.TrimLeft(text, " \t\r\n")
	return literalStart{offset: len(text) - len(rest)}, bytes.HasPrefix(rest, []byte("[")) && !a.has('[') && !a.rest
}

// findList returns the first bracket outside comments that opens rows.
func (a *alphabet) findList(text []byte) (literalStart, bool) {
	if !bytes.ContainsAny(text, openers) {
		return literalStart{}, false
	}
	var before byte // the last that is no space
	startsLine, assigned, afterRows := true, false, false
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i:]
		switch {
		case c == '\n' || c == '\r':
			startsLine, afterRows = true, afterRows || a.endsInRow(text[:i])
			continue
		case c == ' ' || c == '\t':
			continue
		case c == '#' || bytes.HasPrefix(rest, []byte("//")):
			i += lengthBefore(rest, bytes.IndexAny(rest, "\r\n")) - 1
			continue
		case bytes.HasPrefix(rest, []byte("/*")):
			i += lengthBefore(rest, bytes.Index(rest, []byte("*/")))
		case c == '=':
			assigned = assigned || !a.has('=')
		case strings.IndexByte(openers, c) < 0:
		case a.has(rune(c)) && !assigned && (c != '[' || !startsLine || afterRows): // a cell
		case c == '(' && !startsLine && isWordByte(before): // a call
		case c == '[' && i > 0 && (isWordByte(text[i-1]) || text[i-1] == ']'): // an index
		case startsLine && twoBareRows.Match(rest) && (!a.has(rune(c)) || assigned):
			return literalStart{i, true}, true
		case listOfLists.Match(rest) && !objectKey.Match(bytes.TrimLeft(rest[1:], " \t\r\n")), listOfText.Match(rest) && !objectKey.Match(rest):
			return literalStart{offset: i}, true
		}
		before, startsLine = c, false
	}
	return literalStart{}, false
}

// endsInRow reports whether the last line of text is all symbols.
func (a *alphabet) endsInRow(text []byte) bool {
	line := bytes.TrimSpace(text[bytes.LastIndexAny(text, "\r\n")+1:])
	return len(line) > 0 && !bytes.ContainsFunc(line, func(r rune) bool { return !a.has(r) })
}

func lengthBefore(text []byte, index int) int {
	if index < 0 {
		return len(text)
	}
	return index
}

func isWordByte(c byte) bool { return c == '_' || c-'0' <= 9 || c|0x20-'a' <= 'z'-'a' }
