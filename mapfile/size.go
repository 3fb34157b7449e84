package mapfile

import (
	"strconv"

	"github.com/overland/overland/internal/textfile"
)

// A sizeLine is a first line of two whole numbers, which may give the map's width and height in either order.
type sizeLine struct {
	line
	sides [2]int
}

func sizeLineOf(l line) *sizeLine {
	if len(l.text) > maxTitleSize {
		return nil
	}
	words := appendWords(nil, l.text)
	if len(words) != 2 {
		return nil
	}
	size := &sizeLine{line: l}
	for i, word := range words {
		size.sides[i], _ = strconv.Atoi(string(word))
	}
	if min(size.sides[0], size.sides[1]) < 1 {
		return nil
	}
	return size
}

// isRow reports whether the line is better read as a row: it is all symbols, or the next has two cells too, or is as wide as neither side.
func (size *sizeLine) isRow(rd *textReader, next []byte) bool {
	f := rd.formOf(next)
	width, _ := rd.measure(f, next)
	return rd.known.endsInRow(size.text) || width == 2 && f.cellPerField || width != size.sides[0] && width != size.sides[1]
}

func (size *sizeLine) gives(width, height int) bool {
	return size.sides == [2]int{width, height} || size.sides == [2]int{height, width}
}

// checkSizeLine holds the finished rows against the first line, if that looked like a size.
func (rd *textReader) checkSizeLine(size *sizeLine, readAsRow bool) error {
	width, height := rd.cells.width, rd.cells.height
	switch {
	case size == nil:
	case readAsRow && size.gives(width, height-1):
		rd.note(size.number, "this line could be the size of the rows below it, but was read as cells")
	case !readAsRow && !size.gives(width, height):
		return textfile.Errorf(rd.name, size.number, 0, "this line gives a size of %d by %d, but the rows below it are %d wide and %d high", size.sides[0], size.sides[1], width, height)
	}
	return nil
}
