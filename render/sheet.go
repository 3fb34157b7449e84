package render

import (
	"image/color"
	"math"
	"strings"

	"github.com/overland/overland/internal/textfile"
)

const (
	margin       = 28
	minimumWidth = 520
	titleSize    = 20
	textSize     = 14
	smallSize    = 12
)

// A sheet lays a scene out from top to bottom.
type sheet struct {
	scene
	// width is the room between the margins, and y is where the next part goes.
	width, y float64
}

// newSheet starts with the headline and any notes that are not empty.
func newSheet(width float64, headline string, notes ...string) *sheet {
	s := &sheet{width: max(2*math.Ceil(width/2), minimumWidth), y: margin - 6}
	s.paragraph(label{text: headline, size: titleSize, color: ink, bold: true})
	for _, note := range notes {
		s.paragraph(label{text: note, size: textSize, color: softInk})
	}
	s.y += 12
	return s
}

func (s *sheet) add(shapes ...shape) { s.shapes = append(s.shapes, shapes...) }

// row takes the next strip of the sheet.
func (s *sheet) row(height float64) rect {
	r := rectAt(point{margin, s.y}, s.width, height)
	s.y = math.Ceil(s.y + height)
	return r
}

func (s *sheet) finish() *scene {
	s.size = point{s.width + 2*margin, s.y + margin - 6}
	if len(s.frames) == 0 {
		s.frames = []frame{{shapes: func() []shape { return nil }}}
	}
	return &s.scene
}

// paragraph writes a label on as many lines as it needs.
func (s *sheet) paragraph(l label) {
	for words := strings.Fields(textfile.Printable(l.text)); len(words) > 0; {
		l.text, words = words[0], words[1:]
		for len(words) > 0 {
			longer := l
			longer.text += " " + words[0]
			if longer.width() > s.width {
				break
			}
			l, words = longer, words[1:]
		}
		l.at = point{margin, s.row(l.size * 1.45).center().y}
		s.add(l.within(s.width))
	}
}

// within shortens a label to a width.
func (l label) within(width float64) label {
	runes := []rune(l.text)
	// No character worth reading is narrower than a fifth of an em.
	for n := min(len(runes), int(5*width/l.size)); n > 1 && l.width() > width; n-- {
		l.text = string(runes[:n-1]) + "…"
	}
	return l
}

// text returns a label of the ordinary size for words that may be a user's.
func text(words string, at point, c color.RGBA, align alignment) label {
	return label{text: textfile.Printable(words), at: at, size: textSize, color: c, align: align}
}

// tick returns a label for an axis.
func tick(words string, at point, align alignment) label {
	return label{text: words, at: at, size: smallSize, color: softInk, align: align}
}

// An entry explains a sample in a legend. The sample is drawn about the point that it is given.
type entry struct {
	sample  func(center point) []shape
	width   float64
	meaning string
}

// legend writes the entries side by side, on as many lines as they need.
func (s *sheet) legend(entries []entry) {
	const inside, apart, height = 7, 20, 28
	s.y += 8
	row := s.row(height)
	x := row.min.x
	for _, e := range entries {
		meaning := text(e.meaning, point{}, ink, alignLeft).within(240)
		width := e.width + inside + meaning.width()
		if x+width > row.max.x {
			row = s.row(height)
			x = row.min.x
		}
		meaning.at = point{x + e.width + inside, row.center().y}
		s.add(e.sample(point{x + e.width/2, row.center().y})...)
		s.add(meaning)
		x += width + apart
	}
}

// tickStep returns 1, 2 or 5 times a power of ten: the least that crosses a span in the given number of steps.
func tickStep(span, steps float64) float64 {
	least := span / max(steps, 1)
	if least <= 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// wholeTickStep is tickStep for an axis of whole numbers.
func wholeTickStep(span int, steps float64) int { return max(int(tickStep(float64(span), steps)), 1) }
