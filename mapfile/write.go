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
// for a separator or a quote, it writes a JSON array of those rows instead.
func Write(w io.Writer, grid *overland.Grid) error {
	height := grid.Bounds().Dy()
	var row []rune
	plain := true
	for y := 0; y < height && plain; y++ {
		row = grid.Row(y, row[:0])
		plain = !slices.ContainsFunc(row, isSyntax)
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
		quoted, _ := json.Marshal(string(row)) // a string cannot fail
		_, _ = out.WriteString(before + string(quoted) + after)
	}
	return out.Flush()
}

func isSyntax(r rune) bool {
	return r < ' ' || unicode.IsSpace(r) || strings.ContainsRune(separators+"\"[`", r)
}
