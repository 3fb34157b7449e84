package mapfile

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// A header is the size that a Moving AI map says it has:
//
//	type octile
//	height 2
//	width 3
//	map
type header struct{ width, height int }

// headerWords returns a header line's key, in small letters, and its value.
func headerWords(text []byte) (key, value string) {
	if len(text) > maxTitleSize {
		return "", ""
	}
	switch words := strings.Fields(string(bytes.ToLower(text))); len(words) {
	case 1:
		return words[0], ""
	case 2:
		return words[0], words[1]
	}
	return "", ""
}

func startsHeader(text []byte) bool {
	key, value := headerWords(text)
	return key == "type" && value != "" || (key == "height" || key == "width") && isNumber([]byte(value))
}

// readMovingAI reads a map whose header starts with the line text.
func (rd *textReader) readMovingAI(text []byte) error {
	rd.header = &header{}
	for count := 0; ; count++ {
		key, value := headerWords(text)
		var err error
		switch {
		case key == "map" && value == "" && rd.header.width > 0 && rd.header.height > 0:
			return rd.readMovingAIRows()
		case key == "height" && rd.header.height == 0:
			err = rd.setSide(&rd.header.height, key, value)
		case key == "width" && rd.header.width == 0:
			err = rd.setSide(&rd.header.width, key, value)
		case key == "type" && value != "octile":
			err = rd.lines.Errorf(0, "a Moving AI map must be of the type octile, which has square cells, not %s", textfile.Quote(value))
		case key != "type" || count > 2:
			err = rd.lines.Errorf(0, `a Moving AI header is the lines "type octile", "height N", "width N" and "map", but here is %s`, textfile.Quote(text))
		}
		if err != nil {
			return err
		}
		if text, err = rd.nextFilled(); err != nil {
			return err
		}
	}
}

func (rd *textReader) setSide(side *int, key, value string) error {
	n, _ := strconv.Atoi(value) // 0 if it is no number, and the largest int if it is larger
	if n <= 0 {
		return rd.lines.Errorf(0, "the %s must be a whole number above 0, not %s", key, textfile.Quote(value))
	}
	// The other side is at least 1, if it is not known yet.
	if n > overland.MaxCells/max(rd.header.width, rd.header.height, 1) {
		return rd.lines.Errorf(0, "by its header, %v", errTooManyCells)
	}
	*side = n
	return nil
}

func (rd *textReader) readMovingAIRows() error {
	text, err := rd.nextFilled()
	if err != nil {
		return err
	}
	if err := rd.readRows([]line{{rd.lines.Number, bytes.Clone(text)}}); err != nil {
		return err
	}
	if rd.cells.height < rd.header.height {
		return rd.lines.Errorf(0, "the file ends after %d of the %d rows that its header gives", rd.cells.height, rd.header.height)
	}
	return nil
}

// nextFilled returns the next line that is not blank, which the file must have.
func (rd *textReader) nextFilled() ([]byte, error) {
	for range maxBlankLines {
		text, err := rd.lines.Next()
		if errors.Is(err, io.EOF) {
			return nil, rd.lines.Errorf(0, "the file ends before the map's first row")
		}
		if err != nil || !rd.known.isBlank(text) {
			return text, err
		}
	}
	return nil, rd.tooManyBlankLines()
}
