package render

import (
	"image/color"
	"math"
)

// colorBands is the number of colours that a scale has in a picture.
const colorBands = 64

// A scale gives colours to a range of numbers.
type scale struct {
	meaning     string
	ramp        func(share float64) color.RGBA
	least, most float64
	// fractions is true if some number is not whole.
	fractions bool
}

func (s *scale) include(value float64) {
	s.least, s.most = min(s.least, value), max(s.most, value)
	s.fractions = s.fractions || value != math.Trunc(value)
}

// share says how far along the range a number is. Halves keep the widest range finite.
func (s *scale) share(value float64) float64 {
	if width := s.most/2 - s.least/2; width > 0 {
		return min(max((value/2-s.least/2)/width, 0), 1)
	}
	return 0
}

// band returns which of count equal bands holds a number.
func (s *scale) band(value float64, count int) int {
	return min(int(s.share(value)*float64(count)), count-1)
}

func (s *scale) bandColor(band, count int) color.RGBA {
	return s.ramp(float64(band) / float64(count-1))
}

// labelWidth is the length of the longest rounded number, or a little more.
func (s *scale) labelWidth() int {
	width := max(len(rounded(s.least)), len(rounded(s.most)))
	if s.fractions {
		width = max(width, len("99.9"))
	}
	return width
}

const colorBarHeight = 32

// colorBar is the scale's legend.
func (s *scale) colorBar(room rect) []shape {
	const height = 12
	name := text(s.meaning, room.min.add(point{0, height / 2}), ink, alignLeft).within(room.width() * 0.45)
	left, figureWidth := math.Ceil(name.at.x+name.width()+14), 8*float64(s.labelWidth())
	bar := rectAt(point{left, room.min.y}, min(5*colorBands, room.max.x-left-figureWidth/2), height)
	shapes := []shape{name}
	for band := range colorBands {
		shapes = append(shapes, box{rect{point{left + bar.width()*float64(band)/colorBands, bar.min.y}, bar.max}, 0, s.bandColor(band, colorBands)})
	}
	const mostTicks = 6
	step := tickStep(s.most-s.least, min(mostTicks, bar.width()/(figureWidth+16)))
	if !s.fractions {
		step = max(step, 1)
	}
	first := math.Ceil(s.least/step) * step
	if s.least == s.most {
		first = s.least
	}
	for i := 0.0; i <= mostTicks && first+i*step <= s.most; i++ {
		foot := point{left + bar.width()*s.share(first+i*step), bar.max.y}
		shapes = append(shapes, line(softInk, 1, foot, foot.add(point{0, 3})), tick(rounded(first+i*step), foot.add(point{0, 13}), alignCenter))
	}
	return shapes
}

// explainScale adds a scale's legend.
func (s *sheet) explainScale(colors *scale) {
	s.y += 8
	s.add(colors.colorBar(s.row(colorBarHeight))...)
}
