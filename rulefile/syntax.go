package rulefile

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/overland/overland/internal/textfile"
)

// syntaxError adds the offending line to the TOML library's message, and the cure for common slips.
func (doc *document) syntaxError(err error) error {
	mistake := &Error{File: doc.name, Problem: strings.TrimPrefix(err.Error(), "toml: ")}
	var number, offset int // of the line, and of the byte in it, from 1
	if strict, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, offset = strict.Position()
	} else if grammar, ok := errors.AsType[*unstable.ParserError](err); ok {
		// The highlight is a slice of the text, so their capacities give its place.
		before := doc.text[:min(cap(doc.text)-cap(grammar.Highlight), len(doc.text)-1)]
		number, offset = 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	} else {
		return mistake
	}
	line := string(bytes.Split(doc.text, []byte("\n"))[number-1])
	offset = min(offset-1, len(line))
	mistake.Line, mistake.Column = number, 1+utf8.RuneCountInString(line[:offset])

	_, value, isPair := strings.Cut(line, "=")
	value = strings.TrimLeft(value, " \t[")
	word := strings.ToLower(strings.TrimSpace(value))
	switch found, _ := utf8.DecodeRuneInString(line[offset:]); {
	case !utf8.ValidString(line):
		mistake.Problem = "this is not UTF-8 text; save the file as UTF-8"
	case found >= utf8.RuneSelf && found != utf8.RuneError:
		mistake.Problem = "unexpected character " + strconv.QuoteRune(found) + "; a name or a text that holds it needs straight quotes"
	case isPair && value == "" && !strings.Contains(line, "["):
		mistake.Problem = "the value is missing"
	case word != strings.TrimSpace(value) && (word == "true" || word == "false"):
		mistake.Problem = "write true and false in small letters"
	case word != "" && 'a' <= word[0] && word[0] <= 'z' && offset >= len(line)-len(value):
		mistake.Problem = "text needs quotes around it"
	}
	if line = strings.TrimSpace(line); line != "" {
		mistake.Problem += ", in " + textfile.Quote(line)
	}
	return mistake
}
