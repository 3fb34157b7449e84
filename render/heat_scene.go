package render

import (
	"image"
	"image/color"
	"math"

	"github.com/overland/overland/internal/palette"
)

const heatBands = 64

func heat(band int) color.RGBA { return palette.Heat(float64(band) / (heatBands - 1)) }

func (h *heatMap) layout(headline string) *scene {
	p := mainPlane(h.board, h.focus)
	s := p.sheet(headline)
	bare, terrains := p.terrain()

	// An obstacle that can be entered is darkened, so that the map still shows through the heat.
	colors := make([][heatBands]color.RGBA, len(h.looks))
	for terrain, look := range h.looks {
		for band := range heatBands {
			colors[terrain][band] = heat(band)
			if h.isObstacle(terrain) {
				colors[terrain][band] = palette.Mix(heat(band), look.Color, 0.6)
			}
		}
	}
	// One more than the band of each block, and 0 for a block that is out of reach.
	arrival := image.NewGray(bare.image.Rect)
	labelled := p.cell >= max(9*float64(h.labelWidth()), 22)
	var costs []shape
	heated := p.mosaic(func(cell image.Point, terrain int) color.RGBA {
		cost, ok := h.cost(cell)
		if !ok {
			return h.looks[terrain].Color
		}
		band, block := h.band(cost, heatBands), p.blockOf(cell)
		arrival.Pix[arrival.PixOffset(block.X, block.Y)] = uint8(band + 1)
		c := colors[terrain][band]
		if labelled {
			size := min(p.cell*0.42, 1.45*p.cell/float64(h.labelWidth()), 18)
			costs = append(costs, label{text: rounded(cost), at: p.center(cell), size: size, color: palette.InkOn(c), align: alignCenter})
		}
		return c
	})

	top := append([]shape{p.gridLines()}, startMarker(p.center(h.origins[0]), p.markRadius())...)
	s.add(heated)
	if !labelled || p.cell >= roomyCell {
		s.add(p.letters(heated)...)
	}
	s.add(costs...)
	s.add(top...)
	s.legend(append(terrains, marker(startMarker).entry("start")))
	h.colorScale(s)
	s.frames = h.spread(bare, arrival, top)
	return s.finish()
}

func (h *heatMap) colorScale(s *sheet) {
	const width, height = 5 * heatBands, 12
	s.y += 8
	name := text("least cost", point{margin, s.y + height/2}, ink, alignLeft)
	bar := rectAt(point{math.Ceil(margin + name.width() + 14), s.y}, width, height)
	s.add(name)
	for band := range heatBands {
		s.add(box{rect{point{bar.min.x + width*float64(band)/heatBands, bar.min.y}, bar.max}, 0, heat(band)})
	}
	step := tickStep(h.dearest, min(6, width/(8*float64(h.labelWidth())+16)))
	if !h.fractions {
		step = max(step, 1)
	}
	for i := 0.0; i*step <= h.dearest; i++ {
		x := bar.min.x + width*i*step/max(h.dearest, math.SmallestNonzeroFloat64)
		s.add(line(softInk, 1, point{x, bar.max.y}, point{x, bar.max.y + 3}), tick(rounded(i*step), point{x, bar.max.y + 13}, alignCenter))
	}
	s.row(height + 20)
}

// spread returns frames that hide the heat under the bare map, and then less and less of it.
func (h *heatMap) spread(bare mosaic, arrival *image.Gray, top []shape) []frame {
	count := 16
	if !h.fractions {
		count = int(min(float64(count), h.dearest+1))
	}
	frames := make([]frame, count)
	for i := range frames {
		frames[i] = frame{func() []shape {
			shown := uint8(1 + heatBands*i/max(count-1, 1))
			cover := image.NewRGBA(bare.image.Rect)
			for block, band := range arrival.Pix {
				if band > shown {
					copy(cover.Pix[4*block:][:4], bare.image.Pix[4*block:])
				}
			}
			return append([]shape{mosaic{bare.rect, cover}}, top...)
		}, 25}
	}
	frames[count-1].centiseconds = 250
	return frames
}
