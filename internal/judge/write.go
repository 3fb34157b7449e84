package judge

import (
	"fmt"
	"strconv"
)

// Input returns the cases as the judge would give them to a program.
func (p *Problem) Input(cases []Case) []byte {
	var text []byte
	if p.MaxCases > 0 {
		text = fmt.Appendln(text, len(cases))
	}
	for _, c := range cases {
		text = appendFields(text, p.Header, c)
		text = p.appendMap(text, c)
		text = appendFields(text, p.Footer, c)
	}
	return text
}

// Output returns what the judge expects for routes of so many moves: a line each.
func (p *Problem) Output(moves []int) []byte {
	var text []byte
	for _, m := range moves {
		text = fmt.Appendln(text, p.Answer(m))
	}
	return text
}

// Symbol returns the problem's symbol for Open or Obstacle.
func (p *Problem) Symbol(cell byte) byte { return p.Symbols[cell-Open] }

func appendFields(text []byte, lines [][]Field, c Case) []byte {
	for _, line := range lines {
		for i, f := range line {
			if i > 0 {
				text = append(text, ' ')
			}
			text = strconv.AppendInt(text, int64(*c.field(f)), 10)
		}
		text = append(text, '\n')
	}
	return text
}

func (p *Problem) appendMap(text []byte, c Case) []byte {
	marks := [...]struct{ before, betweenCells, betweenRows, after string }{
		Packed: {"", "", "\n", "\n"},
		Spaced: {"", " ", "\n", "\n"},
		JSON:   {"[[", ",", "],[", "]]\n"},
	}[p.Layout]
	text = append(text, marks.before...)
	for y := range c.Rows {
		if y > 0 {
			text = append(text, marks.betweenRows...)
		}
		for x, cell := range c.Row(y) {
			if x > 0 {
				text = append(text, marks.betweenCells...)
			}
			text = append(text, p.Symbol(cell))
		}
	}
	return append(text, marks.after...)
}
