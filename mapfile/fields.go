package mapfile

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// separators may stand between fields. The first that a line holds is the one that counts.
const separators = "\t;,，； \u3000\u00A0"

// spacedDecimalCommas matches a row such as "1,5 2 0,25".
var spacedDecimalCommas = regexp.MustCompile(`^-?\d+(,\d+)?( +-?\d+(,\d+)?)+$`)

// An alphabet is the symbols that the rules know. Such a character is never padding or a quote.
type alphabet struct {
	ascii [utf8.RuneSelf]bool
	other map[rune]bool
	// rest says that any other cell has a terrain too, and hasOwnNames that the rules have names which no image gives.
	rest, hasOwnNames bool
}

func alphabetOf(rules overland.Rules) *alphabet {
	a := &alphabet{other: map[rune]bool{}}
	for _, terrain := range rules.Terrains {
		symbols := terrain.Symbols
		if len(terrain.Tiles.Numbers)+len(terrain.Tiles.Ranges) > 0 {
			symbols += digits
		}
		a.rest = a.rest || terrain.Rest
		a.hasOwnNames = a.hasOwnNames || slices.ContainsFunc(terrain.Tiles.Names, func(name string) bool { return name != free && name != occupied && name != unknown })
		for _, r := range symbols {
			if r < utf8.RuneSelf {
				a.ascii[r] = true
			} else {
				a.other[r] = true
			}
		}
	}
	return a
}

func (a *alphabet) has(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return a.ascii[r]
	}
	return a.other[r]
}

func (a *alphabet) isPadding(r rune) bool { return unicode.IsSpace(r) && !a.has(r) }

// isFiller reports whether r is all that an empty row may hold.
func (a *alphabet) isFiller(r rune) bool {
	return !a.has(r) && (r == '"' || unicode.IsSpace(r) || strings.ContainsRune(separators, r))
}

func (a *alphabet) isBlank(line []byte) bool {
	return len(bytes.TrimLeftFunc(line, a.isFiller)) == 0 || !a.has('`') && textfile.IsFence(line)
}

// separatorOf returns what stands between line's fields, or 0 if nothing does.
// A symbol can be the separator only after a quoted field.
func (a *alphabet) separatorOf(line []byte) rune {
	line = bytes.TrimFunc(line, a.isPadding)
	if !a.has('"') && bytes.HasPrefix(line, []byte(`"`)) {
		_, rest := unquote(line[1:])
		if r, _ := utf8.DecodeRune(rest); strings.ContainsRune(separators, r) {
			return r
		}
		line = rest
	}
	if !a.has(' ') && bytes.ContainsRune(line, ',') && spacedDecimalCommas.Match(line) {
		return ' '
	}
	for _, r := range separators {
		if !a.has(r) && bytes.ContainsRune(line, r) {
			return r
		}
	}
	return 0
}

// fields yields the offset and text of each field of line, without padding or quotes.
// Spaces separate however many they are; any other separator ends one field, which may be empty.
// It differs from encoding/csv in knowing what is a symbol, and in allocating nothing.
func (a *alphabet) fields(line []byte, separator rune) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		isPadding := func(r rune) bool { return a.isPadding(r) && (r != separator || r == ' ') }
		for rest := line; len(rest) > 0; {
			rest = bytes.TrimLeftFunc(rest, isPadding)
			offset := len(line) - len(rest)
			var field []byte
			quoted := false
			if !a.has('"') && len(rest) > 0 && rest[0] == '"' {
				inside, after := unquote(rest[1:])
				extra, after := cut(after, separator)
				if quoted = len(bytes.TrimFunc(extra, isPadding)) == 0; quoted {
					field, rest = inside, after
					offset++
				}
			}
			if !quoted {
				field, rest = cut(rest, separator)
				field = bytes.TrimRightFunc(field, isPadding)
			}
			if !yield(offset, field) {
				return
			}
		}
	}
}

func cut(text []byte, separator rune) (before, after []byte) {
	if i := bytes.IndexRune(text, separator); i >= 0 {
		return text[:i], text[i+utf8.RuneLen(separator):]
	}
	return text, nil
}

// unquote splits text, which follows an opening quote, at the closing one. A doubled quote does not close.
func unquote(text []byte) (inside, after []byte) {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if i+1 == len(text) || text[i+1] != '"' {
				return text[:i], text[i+1:]
			}
			i++
		}
	}
	return nil, []byte(`"`) // never closed: what is after it is no separator, so the field counts as unquoted
}
