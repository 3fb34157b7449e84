package mapfile

import (
	"bytes"

	"github.com/overland/overland/internal/textfile"
)

// A decimalMark is the comma or the point in a table's numbers. It may mark
// thousands instead, as in 1,000, until a number such as 0,125 or 1,5 shows that it does not.
type decimalMark struct {
	isDecimal bool
	firstLine int
	first     string
}

func (m *decimalMark) observe(mark byte, l line) {
	for text := l.text; !m.isDecimal; {
		before, after, found := bytes.Cut(text, []byte{mark})
		if !found {
			return
		}
		whole, fraction := before[len(bytes.TrimRight(before, digits)):], after[:len(after)-len(bytes.TrimLeft(after, digits))]
		if len(whole) > 0 && len(fraction) > 0 {
			m.isDecimal = len(whole) > 3 || whole[0] == '0' || len(fraction) != 3
			if m.firstLine == 0 {
				m.firstLine, m.first = l.number, string(whole)+string(mark)+string(fraction)
			}
		}
		text = after
	}
}

// checkThousands refuses a table whose numbers could be a thousand times what they were read as.
// Semicolons separate where the decimal mark is a comma, so there a comma is in doubt only beside a point.
func (rd *textReader) checkThousands(f form) error {
	doubtful := &rd.comma
	switch hasComma, hasPoint := rd.comma.firstLine > 0, rd.point.firstLine > 0; {
	case hasComma && !rd.comma.isDecimal && (f.separator != ';' || hasPoint):
	case hasComma && hasPoint && !rd.point.isDecimal:
		doubtful = &rd.point
	default:
		return nil
	}
	return textfile.Errorf(rd.name, doubtful.firstLine, 0,
		"%q could be a fraction or have a mark for thousands; write the numbers with no such marks, and with decimal points", doubtful.first)
}
