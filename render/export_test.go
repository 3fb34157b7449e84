package render

import (
	"slices"
	"testing"
)

var ErrNoSubject = errNoSubject

func (p Picture) Headline() string { return p.headline() }

// CheckLayout fails if anything is off the sheet, in the picture or in the ends and middle of its animation.
func CheckLayout(t *testing.T, name string, p Picture) {
	t.Helper()
	s := p.subject.compose(p.headline())
	last := len(s.frames) - 1
	for _, shape := range slices.Concat(s.shapes, s.frames[0].shapes(), s.frames[last/2].shapes(), s.frames[last].shapes()) {
		if b := shape.bounds(); !(b.min.x >= 0 && b.min.y >= 0 && b.max.x <= s.size.x && b.max.y <= s.size.y) {
			t.Errorf("%s: a %T at %v is off the sheet of %v", name, shape, b, s.size)
			return
		}
	}
}
