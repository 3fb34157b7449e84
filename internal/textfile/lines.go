package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// BufferSize is how much of a file [Lines] reads at a time.
const BufferSize = 64 << 10

// Lines reads a file line by line. A line ends at LF, CRLF or CR.
type Lines struct {
	// Name is the file's name in errors.
	Name string
	// Number is that of the line last read, from 1.
	Number int
	// TooLong is given a line piece by piece while its end is not in sight, with its length so far.
	// It returns the problem, or "" to read on, so that an endless line is refused and not stored.
	TooLong func(piece []byte, length int) string

	text    *bufio.Reader
	afterCR bool
}

// NewLines returns a reader of r's lines that refuses those much longer than BufferSize.
func NewLines(name string, r io.Reader) *Lines {
	return &Lines{
		Name: name,
		text: bufio.NewReaderSize(NewReader(bufio.NewReaderSize(r, BufferSize)), BufferSize),
		TooLong: func(_ []byte, length int) string {
			if length > BufferSize {
				return "the line is longer than 64 KiB"
			}
			return ""
		},
	}
}

// Next returns the next line without its end, or [io.EOF]. The line is valid until the next call.
func (l *Lines) Next() ([]byte, error) {
	var pieces [][]byte
	for length := 0; ; {
		piece, err := l.Peek(1)
		if errors.Is(err, io.EOF) && length > 0 {
			return bytes.Join(pieces, nil), nil
		}
		if err != nil {
			return nil, err
		}
		if length == 0 {
			l.Number++
		}
		end := lineEnd(piece)
		if end < len(piece) {
			if piece[end] == 0 {
				return nil, l.Errorf(0, "this is not text, or is UTF-16 without a byte order mark; save it as UTF-8")
			}
			l.afterCR = piece[end] == '\r'
			_, _ = l.text.Discard(end + 1) // cannot fail on buffered bytes
			if length == 0 {
				return piece[:end], nil
			}
			return bytes.Join(append(pieces, piece[:end]), nil), nil
		}
		length += len(piece)
		if problem := l.TooLong(piece, length); problem != "" {
			return nil, l.Errorf(0, "%s", problem)
		}
		pieces = append(pieces, bytes.Clone(piece))
		_, _ = l.text.Discard(len(piece))
	}
}

// lineEnd returns the index of the first LF, CR or NUL in text, or len(text).
func lineEnd(text []byte) int {
	// A stretch at a time, so that a short line does not pay for a search for the ends that its file lacks.
	for start, size := 0, 32; start < len(text); start, size = start+size, 2*size {
		stretch := text[start:min(start+size, len(text))]
		whole := len(stretch)
		for _, end := range [...]byte{'\n', '\r', 0} {
			if i := bytes.IndexByte(stretch, end); i >= 0 {
				stretch = stretch[:i]
			}
		}
		if len(stretch) < whole {
			return start + len(stretch)
		}
	}
	return len(text)
}

// Peek returns all the text that is in hand, waiting for more only if that is less than n bytes.
func (l *Lines) Peek(n int) ([]byte, error) {
	if l.afterCR {
		l.afterCR = false
		next, err := l.text.Peek(1)
		if err != nil {
			return nil, err
		}
		if next[0] == '\n' {
			_, _ = l.text.Discard(1)
		}
	}
	return l.text.Peek(max(n, l.text.Buffered()))
}

// Ready reports whether Next would return without waiting for input.
func (l *Lines) Ready() bool {
	text, _ := l.text.Peek(l.text.Buffered())
	if l.afterCR {
		text = bytes.TrimPrefix(text, []byte("\n"))
	}
	return lineEnd(text) < len(text)
}

// Rest returns the text after the last Peek's start, for a format that is not made of lines.
func (l *Lines) Rest() *bufio.Reader { return l.text }

// Errorf returns an [*Error] on the line last read.
func (l *Lines) Errorf(column int, format string, args ...any) error {
	return Errorf(l.Name, l.Number, column, format, args...)
}
