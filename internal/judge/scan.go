package judge

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner splits an input into words and counts its lines. A bracket is a word by itself.
type scanner struct {
	in     io.Reader
	buffer []byte
	unread []byte // the part of buffer that is still to scan
	err    error  // why in gives no more
	word   []byte

	line     int // of the next character
	wordLine int // of the last word
}

func newScanner(in io.Reader) *scanner {
	return &scanner{in: in, buffer: make([]byte, 32<<10), line: 1, wordLine: 1}
}

// isGap reports whether r parts words: white space, what spreadsheets and JSON put between
// and around cells, and the marks that editors leave unseen.
func isGap(r rune) bool {
	return r == ' ' || unicode.IsSpace(r) || strings.ContainsRune(",;|\"'`、\uFEFF\u200B\x1A", r)
}

func isBracket(r rune) bool { return r == '[' || r == ']' }

// isPlain reports whether b is sure to be part of a word, as a problem's symbols must be.
func isPlain(b byte) bool { return plain[b] }

var plain = func() (table [256]bool) {
	for r := '!'; r <= '~'; r++ {
		table[r] = !isGap(r) && !isBracket(r)
	}
	return table
}()

// peek returns the next character and its size in bytes, which is 0 at the end.
// The full-width characters of Chinese keyboards become their ASCII twins.
func (s *scanner) peek() (rune, int) {
	for !utf8.FullRune(s.unread) && s.err == nil {
		kept := copy(s.buffer, s.unread)
		var n int
		n, s.err = s.in.Read(s.buffer[kept:])
		s.unread = s.buffer[:kept+n]
	}
	r, size := utf8.DecodeRune(s.unread)
	if '！' <= r && r <= '～' {
		r += '!' - '！'
	}
	return r, size
}

// skipWhile moves past the characters that skip accepts, and returns the first other as peek does.
func (s *scanner) skipWhile(skip func(rune) bool) (rune, int) {
	for previous := rune(0); ; {
		r, size := s.peek()
		if size == 0 || !skip(r) {
			return r, size
		}
		if r == '\r' || r == '\n' && previous != '\r' {
			s.line++
		}
		previous, s.unread = r, s.unread[size:]
	}
}

// next returns the next word, valid until the next call, or nothing at the end of the input.
// It stops reading a word that has grown longer than limit, so that endless input is refused.
func (s *scanner) next(limit int) []byte {
	if u := s.unread; len(u) > 2 && (u[0] == ' ' || u[0] == ',') && isPlain(u[1]) && (u[2] == ' ' || u[2] == ',') {
		s.unread = u[2:] // a cell in the middle of a row: most of a spaced map
		return u[1:2]
	}
	s.word = s.word[:0]
	r, size := s.skipWhile(isGap)
	if size == 0 {
		return nil
	}
	s.wordLine = s.line
	for size > 0 && len(s.word) <= limit && !isGap(r) {
		if isBracket(r) {
			if len(s.word) == 0 {
				s.word, s.unread = append(s.word, byte(r)), s.unread[size:]
			}
			break
		}
		end := size
		for end < len(s.unread) && isPlain(s.unread[end]) {
			end++
		}
		s.word = append(utf8.AppendRune(s.word, r), s.unread[size:end]...)
		s.unread = s.unread[end:]
		r, size = s.peek()
	}
	return s.word
}

// skipLabel moves past text such as "Sample Input" or "grid =", and returns it. A label opens
// with a letter or a comment's mark, and ends with its line, at a bracket or after an equals sign.
func (s *scanner) skipLabel() string {
	const longest = 200
	if r, _ := s.skipWhile(isGap); !unicode.IsLetter(r) && r != '#' && r != '/' {
		return ""
	}
	s.wordLine = s.line
	var label []rune
	s.skipWhile(func(r rune) bool {
		if r == '\r' || r == '\n' || isBracket(r) || len(label) == longest || len(label) > 0 && label[len(label)-1] == '=' {
			return false
		}
		label = append(label, r)
		return true
	})
	return string(label)
}
