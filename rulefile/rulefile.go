// Package rulefile reads and writes [overland.Rules] as TOML.
//
// Keys and keywords may be in any letter case. Names are the user's own and are kept as written,
// in the order of the file.
package rulefile

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// MaxSize is the most bytes that a rules file may have.
const MaxSize = 1 << 20

// An Error is a mistake in a rules file. It has the fields File, Line, Column and Problem.
// Line and Column count from 1, and are 0 for a mistake that is in no one place.
type Error = textfile.Error

// Read returns the valid rules in r. A mistake in them is an [*Error] that calls the file name.
func Read(name string, r io.Reader) (overland.Rules, error) {
	text, err := readText(name, r)
	if err != nil {
		return overland.Rules{}, err
	}
	doc, err := parse(name, text)
	if err != nil {
		return overland.Rules{}, err
	}
	d := decoder{document: doc}
	rules := d.rules(doc.root)
	if d.err != nil {
		return overland.Rules{}, d.err
	}
	if err := rules.Validate(); err != nil {
		return overland.Rules{}, doc.locate(err)
	}
	if err := doc.checkStrictly(); err != nil {
		return overland.Rules{}, err
	}
	return rules, nil
}

// readText returns r's text with LF line ends and with a title or a Markdown fence blanked out.
func readText(name string, r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxSize {
		return nil, textfile.Errorf(name, 0, 0, "the rules are larger than the limit of 1 MiB")
	}
	lines := textfile.NewLines(name, bytes.NewReader(raw))
	lines.TooLong = func([]byte, int) string { return "" }
	var text []byte
	for first := true; ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return text, nil
		}
		if err != nil {
			return nil, err
		}
		if !textfile.IsFence(line) {
			if !first || !isTitle(line) {
				text = append(text, line...)
			}
			first = first && len(bytes.TrimSpace(line)) == 0
		}
		text = append(text, '\n')
	}
}

var looseSetting = regexp.MustCompile(`(?i)^\s*(max.turn|straight|layout|size|radius)[\s:]+"?([\d.,x ]+|square|(odd|even).[rq])"?\s*$`)

// isTitle reports whether a first line is plain words. One that may be a setting with its = left out is no title.
func isTitle(line []byte) bool {
	return !bytes.ContainsAny(line, "=[]_") && !bytes.Contains(bytes.ToLower(line), []byte("cost")) && !looseSetting.Match(line)
}
