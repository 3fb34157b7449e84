package mapfile

import (
	"bytes"
	"slices"
	"unicode"
)

// isWordy reports whether text reads as words rather than symbols: most of it is unknown to the rules,
// with at least two different letters among that. One mistyped symbol does not make a row wordy.
func (rd *textReader) isWordy(text []byte) bool {
	if len(text) > maxTitleSize {
		return false
	}
	var letters []rune
	balance := 0
	for _, r := range string(text) {
		switch {
		case r == ' ' || rd.known.isFiller(r):
		case rd.known.has(r):
			balance--
		default:
			balance++
			if unicode.IsLetter(r) && !slices.Contains(letters, r) {
				letters = append(letters, r)
			}
		}
	}
	return balance > 0 && len(letters) >= 2
}

// dropTitle returns the wordy lines that are not a title. One that may be a row, however
// mistyped, stays and is read or reported: it is never guessed away.
func (rd *textReader) dropTitle(wordy []line, first line) []line {
	if len(wordy) == 0 {
		return nil
	}
	f := rd.formOf(first.text)
	width, _ := rd.measure(f, first.text)
	for i, candidate := range wordy {
		if rd.mayBeRow(f, width, candidate.text) {
			return wordy[i:]
		}
		if fields, _ := rd.measure(f, candidate.text); fields == width {
			rd.note(candidate.number, "this line has a word for each column, and was skipped as a header")
		}
	}
	return nil
}

func (rd *textReader) mayBeRow(f form, width int, text []byte) bool {
	fields, cells := rd.measure(f, text)
	text = bytes.Trim(text, separators+`"`)
	if f.cellPerField {
		return cells > 0 && (fields == width || f.separator != ' ' || 2*cells > fields)
	}
	nearWidth := max(fields-width, width-fields) <= max(1, width/4)
	if bytes.ContainsRune(text, ' ') {
		return fields == width || nearWidth && (rd.known.has(' ') || rd.known.rest)
	}
	isDrawing := func(r rune) bool { return rd.known.has(r) && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return nearWidth || rd.known.rest || bytes.ContainsFunc(text, isDrawing)
}

// mayBeTitle reports whether a first row that is wrong could be a title or a header: it is nearly all letters, and not all the same.
func mayBeTitle(text []byte) bool {
	var letters []rune
	others := 0
	for _, r := range string(text[:min(len(text), maxTitleSize)]) {
		if unicode.IsLetter(r) {
			letters = append(letters, r)
		} else if !unicode.IsDigit(r) && !noSymbols.isFiller(r) {
			others++
		}
	}
	return len(letters) > 3*others && len(slices.Compact(letters)) >= 2
}
