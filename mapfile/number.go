package mapfile

import (
	"bytes"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

const digits = "0123456789"

// A cell is a symbol, or a number with [overland.NoSymbol].
type cell struct {
	symbol rune
	number float64
}

// cellOf returns what a field holds: one character, or a number.
func cellOf(field []byte, decimalComma bool) (cell, bool) {
	if len(field) == 1 && field[0] < utf8.RuneSelf {
		return cell{symbol: rune(field[0])}, true
	}
	// Where a space is a symbol, it is still only padding beside another.
	if trimmed := bytes.TrimSpace(field); len(trimmed) > 0 {
		field = trimmed
	}
	if number, ok := parseNumber(field, decimalComma); ok {
		return cell{overland.NoSymbol, number}, true
	}
	field = bytes.TrimSuffix(field, []byte(string(textfile.EmojiStyle)))
	if r, size := utf8.DecodeRune(field); size == len(field) {
		return cell{symbol: r}, size > 0
	}
	return cell{symbol: '"'}, string(field) == `""`
}

// parseNumber reads any number but NaN.
func parseNumber(text []byte, decimalComma bool) (float64, bool) {
	if number, n := shortDecimal(text, decimalComma); n == len(text) && n > 0 {
		return number, true
	}
	return parseLongNumber(text, decimalComma)
}

func parseLongNumber(text []byte, decimalComma bool) (float64, bool) {
	if i := bytes.IndexByte(text, ','); decimalComma && i > 0 && i < len(text)-1 {
		text = bytes.Replace(text, []byte(","), []byte("."), 1)
	}
	number, err := strconv.ParseFloat(string(text), 64)
	return number, err == nil && !math.IsNaN(number)
}

// shortDecimal is the quick way to read a number such as -12.5 at the start of text. It returns its length, or 0.
// Up to 15 digits and their power of ten are exact, so the quotient is rounded as [strconv.ParseFloat] does it.
func shortDecimal(text []byte, decimalComma bool) (number float64, length int) {
	i, sign := 0, 1.0
	if len(text) > 0 && text[0] == '-' {
		i, sign = 1, -1
	}
	whole, count, point := int64(0), 0, 0
	for ; i < len(text) && count <= 15; i++ {
		if c := text[i]; c-'0' <= 9 {
			whole, count = 10*whole+int64(c-'0'), count+1
		} else if point == 0 && count > 0 && (c == '.' || decimalComma && c == ',' && i+1 < len(text)) {
			point = count
		} else {
			break
		}
	}
	switch {
	case count == 0 || count > 15:
		return 0, 0
	case point == 0:
		return sign * float64(whole), i
	}
	return sign * float64(whole) / math.Pow10(count-point), i
}

func isNumber(field []byte) bool {
	_, ok := parseNumber(field, false)
	return ok && !unicode.IsLetter(rune(field[0])) // "infinity" is a word
}
