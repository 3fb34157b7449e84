package mapfile

import (
	"errors"
	"io"
	"strconv"

	"github.com/overland/overland/internal/textfile"
)

// ReadLayer gives the map's grid a layer from a table of numbers.
func (m *Map) ReadLayer(layer, name string, r io.Reader) error {
	var values []float64
	size, lines := m.Grid.Bounds().Size(), textfile.NewLines(name, r)
	for {
		text, err := lines.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		words := appendWords(nil, text)
		if len(words) > 0 && len(words) != size.X {
			return lines.Errorf(0, "this row has %d numbers, but the map is %d x %d", len(words), size.X, size.Y)
		}
		for _, word := range words {
			value, err := strconv.ParseFloat(string(word), 64)
			if err != nil {
				return lines.Errorf(0, "%s is not a number", textfile.Quote(word))
			}
			values = append(values, value)
		}
	}
	if err := m.Grid.SetLayer(layer, values); err != nil {
		return textfile.Errorf(name, 0, 0, "%v", err)
	}
	return nil
}
