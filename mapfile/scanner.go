package mapfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/overland/overland/internal/textfile"
)

// lookahead is how many bytes a scanner has in sight, short of the end of the file.
const lookahead = 128

// A scanner passes over code, and counts lines and columns.
type scanner struct {
	text *bufio.Reader
	// rest is the end of the bytes that are held, which come after those that were discarded.
	rest            []byte
	held, discarded int
	line, column    int
	ended           bool
	readErr         error
}

func (s *scanner) offset() int { return s.discarded + s.held - len(s.rest) }

func (s *scanner) fill() {
	if s.ended {
		return
	}
	n, _ := s.text.Discard(s.held - len(s.rest)) // cannot fail on buffered bytes
	rest, err := s.text.Peek(textfile.BufferSize)
	s.rest, s.held, s.discarded, s.ended = rest, len(rest), s.discarded+n, err != nil
	if !errors.Is(err, io.EOF) {
		s.readErr = err
	}
}

// peek returns the byte in hand, or 0 at the end.
func (s *scanner) peek() byte {
	if len(s.rest) == 0 {
		return 0
	}
	return s.rest[0]
}

// skip passes over some ASCII characters of one line.
func (s *scanner) skip(n int) {
	s.rest, s.column = s.rest[n:], s.column+n
	if len(s.rest) < lookahead {
		s.fill()
	}
}

// next passes over any character.
func (s *scanner) next() {
	r, size := utf8.DecodeRune(s.rest)
	s.skip(size)
	s.column += 1 - size
	if r == '\n' || r == '\r' && s.peek() != '\n' {
		s.line, s.column = s.line+1, 1
	}
}

// word returns the letters, digits and signs that start here.
func (s *scanner) word() []byte {
	text := s.rest[:min(len(s.rest), lookahead)]
	for i, c := range text {
		if !isWordByte(c) && c != '.' && c != '-' && c != '+' {
			return text[:i]
		}
	}
	return text
}

// skipGap passes over space and comments, but not endlessly.
func (s *scanner) skipGap() {
	var until []byte // the end of the comment in hand
	for n := 0; n < maxBlankLines && len(s.rest) > 0; n++ {
		switch c := s.rest[0]; {
		case len(until) == 1 && (c == '\n' || c == '\r'):
			until = nil
		case len(until) == 2 && bytes.HasPrefix(s.rest, until):
			until = nil
			s.skip(1)
		case until != nil:
		case c == ' ':
			s.skip(1)
			continue
		case c > '/' && c < utf8.RuneSelf:
			return
		case c == '#' || bytes.HasPrefix(s.rest, []byte("//")):
			until = []byte("\n")
		case bytes.HasPrefix(s.rest, []byte("/*")):
			until = []byte("*/")
			s.skip(1)
		case c != '\t' && c != '\n' && c != '\r' && !bytes.HasPrefix(s.rest, []byte("\u00A0")):
			return
		}
		s.next()
	}
}

// skipComma is skipGap with at most one comma in the gap.
func (s *scanner) skipComma() {
	if s.peek() != ',' {
		s.skipGap()
	}
	if s.peek() == ',' {
		s.skip(1)
		s.skipGap()
	}
}
