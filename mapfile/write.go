package mapfile

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/overland/overland"
)

// Write writes grid as rows of characters, which [ReadFor] reads back. If a symbol could be taken
// for a separator or a quote, it writes a JSON array of those rows instead, and if a cell is a number
// other than a digit, an array of arrays. Names and layers are left out.
func Write(w io.Writer, grid *overland.Grid) error {
	height := grid.Bounds().Dy()
	var row []rune
	plain, numbers := true, false
	for y := range height {
		row = grid.Row(y, row[:0])
		plain, numbers = plain && !slices.ContainsFunc(row, isSyntax), numbers || slices.Contains(row, overland.NoSymbol)
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	for y := range height {
		row = grid.Row(y, row[:0])
		if plain {
			_, _ = out.WriteString(string(row) + "\n")
			continue
		}
		before, after := " ", ",\n"
		if y == 0 {
			before = "["
		}
		if y == height-1 {
			after = "]\n"
		}
		if numbers {
			_, _ = out.WriteString(before + arrayOf(grid.TileRow(y, nil)) + after)
		} else {
			_, _ = out.WriteString(before + quote(string(row)) + after)
		}
	}
	return out.Flush()
}

func arrayOf(tiles []overland.Tile) string {
	cells := make([]string, len(tiles))
	for x, tile := range tiles {
		cells[x] = tile.String()
		if number, isNumber := tile.Number(); !isNumber || !isFinite(number) {
			cells[x] = quote(cells[x])
		}
	}
	return "[" + strings.Join(cells, ",") + "]"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

func isSyntax(r rune) bool {
	return r < ' ' || unicode.IsSpace(r) || strings.ContainsRune(separators+"\"'[{(<:`", r)
}
