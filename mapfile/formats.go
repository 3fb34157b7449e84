package mapfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/overland/overland/internal/textfile"
)

var (
	pgmMagic   = regexp.MustCompile(`^\s*P([25])\s`)
	pgmSize    = regexp.MustCompile(`\d[ \t]+\d`)
	xmlStart   = regexp.MustCompile(`^\s*<(\?xml|map\s|!--|!DOCTYPE)`)
	jsonObject = regexp.MustCompile(`^\s*\{\s*"[^"\n]*"\s*:`)
	ldtkKey    = regexp.MustCompile(`"(__header__|jsonVersion|layerInstances)"\s*:`)
	tiledKey   = regexp.MustCompile(`"(compressionlevel|layers|tilewidth)"\s*:`)
	rosKey     = regexp.MustCompile(`(^|[\r\n{,])\s*["']?(image|resolution|origin|negate|occupied_thresh|free_thresh)["']?\s*:`)
)

// headSize is how much of a file tells its format. A literal may start further in.
const headSize = 8 << 10

// read is the one place where a file's format is chosen.
func (s *source) read(r io.Reader) (*Map, error) {
	raw := bufio.NewReaderSize(r, textfile.BufferSize)
	head, err := raw.Peek(headSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case isPNG(head):
		return s.readImage(raw, plainImage)
	}
	lines := textfile.NewLines(s.name, raw)
	text, err := lines.Peek(textfile.BufferSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head = text[:min(len(text), headSize)]
	switch isObject := jsonObject.Match(head); {
	case pgmMagic.Match(head) && (!s.known.has(rune(bytes.TrimSpace(head)[1])) || pgmSize.Match(head)): // "P2" may be a row
		return s.readImage(lines.Rest(), plainImage)
	case xmlStart.Match(head):
		return s.readTMX(lines.Rest())
	case isObject && ldtkKey.Match(head):
		return s.readLDtk(lines.Rest())
	case isObject && tiledKey.Match(head):
		return s.readTMJ(lines.Rest())
	case bytes.ContainsRune(head, ':') && len(rosKey.FindAll(head, 2)) == 2:
		return s.readROS(lines.Rest())
	}
	if start, found := s.known.findLiteral(text); found {
		return s.readLiteral(lines.Rest(), start)
	}
	return s.readText(lines)
}
