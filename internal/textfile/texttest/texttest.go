// Package texttest makes the inputs that the tests of every reader of files need.
package texttest

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Savings returns text, which has LF line ends, in the ways that editors save it, by name.
func Savings(text string) map[string]string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows) // any text can be encoded
		return encoded
	}
	return map[string]string{
		"as it is":         text,
		"CRLF":             windows,
		"CR":               strings.ReplaceAll(text, "\n", "\r"),
		"mixed line ends":  strings.Replace(text, "\n", "\r\n", 1),
		"no final newline": strings.TrimSuffix(text, "\n"),
		"blank lines":      "\n \n" + text + "\n\t\n\n",
		"trailing spaces":  strings.ReplaceAll(text, "\n", "  \n"),
		"byte order mark":  "\uFEFF" + windows,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
	}
}

// An Endless reader gives Start and then Repeat for ever.
type Endless struct {
	Start, Repeat string
	// Given counts the bytes read.
	Given int

	rest, block string
}

func (e *Endless) Read(p []byte) (int, error) {
	if e.block == "" {
		e.rest, e.block = e.Start, strings.Repeat(e.Repeat, 1+(32<<10)/len(e.Repeat))
	}
	if e.rest == "" {
		e.rest = e.block
	}
	n := copy(p, e.rest)
	e.rest = e.rest[n:]
	e.Given += n
	return n, nil
}
