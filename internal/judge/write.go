package judge

import (
	"fmt"
	"strconv"
)

// Input returns the cases as the judge would give them to a program.
func (p *Problem) Input(cases ...Case) []byte {
	var text []byte
	if p.MaxCases > 0 {
		text = fmt.Appendln(text, len(cases))
	}
	for _, c := range cases {
		for _, line := range p.Lines {
			for i, field := range line {
				if i > 0 {
					text = append(text, ' ')
				}
				text = p.appendField(text, field, c)
			}
			text = append(text, '\n')
		}
	}
	return text
}

// Output returns what the judge expects for routes of those costs: a line each.
func (p *Problem) Output(costs []int) []byte {
	var text []byte
	for _, cost := range costs {
		text = fmt.Appendln(text, p.Answer(cost))
	}
	return text
}

var punctuation = map[Layout]struct{ before, betweenCells, betweenRows, after string }{
	Packed:  {"", "", "\n", ""},
	Spaced:  {"", " ", "\n", ""},
	Arrays:  {"[[", ",", "],[", "]]"},
	Strings: {`["`, "", `","`, `"]`},
}

func (p *Problem) appendField(text []byte, field string, c Case) []byte {
	if field != Map {
		value, offset := p.number(&c, field)
		return strconv.AppendInt(text, int64(*value+offset), 10)
	}
	marks := punctuation[p.Layout]
	text = append(text, marks.before...)
	for y := range c.Rows {
		if y > 0 {
			text = append(text, marks.betweenRows...)
		}
		for x, cell := range c.Row(y) {
			if x > 0 {
				text = append(text, marks.betweenCells...)
			}
			text = append(text, cell)
		}
	}
	return append(text, marks.after...)
}
