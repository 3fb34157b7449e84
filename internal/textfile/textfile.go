// Package textfile reads text as editors and spreadsheets save it, and says where a mistake in it is.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r's text as UTF-8. A byte order mark selects UTF-8 or UTF-16, and is dropped.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// An Error is a mistake in a file.
type Error struct {
	File string
	// Line and Column count from 1, columns in characters. Each is 0 if the mistake has none.
	Line, Column int
	Problem      string
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
		if e.Column > 0 {
			place += ":" + strconv.Itoa(e.Column)
		}
	}
	return place + ": " + e.Problem
}

// Errorf returns an [*Error] whose problem is formatted as by [fmt.Sprintf].
func Errorf(file string, line, column int, format string, args ...any) error {
	return &Error{File: file, Line: line, Column: column, Problem: fmt.Sprintf(format, args...)}
}

// Quote returns the start of a user's text, quoted and escaped for a message.
func Quote[T string | []byte](text T) string {
	const most = 40
	start := []rune(string(text[:min(len(text), 4*most+1)]))
	if len(start) > most {
		return strconv.Quote(string(start[:most]) + "…")
	}
	return strconv.Quote(string(start))
}

// IsFence reports whether line opens or closes a block of code copied from Markdown.
func IsFence(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(line), []byte("```"))
}

// EmojiStyle is the invisible mark that keyboards put after symbols such as ⛰. It is no symbol itself.
const EmojiStyle = '\uFE0F'
