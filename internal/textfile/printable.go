package textfile

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out the characters of a user's text that a terminal would obey or XML would refuse.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
