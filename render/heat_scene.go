package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/overland/overland/internal/palette"
)

func (h *heatMap) compose(headline string) *scene {
	p := mainPlane(h.board, h.withBody(h.focus))
	s := p.sheet(headline)
	bare, terrains := p.terrain()
	heated, arrival := h.heat(p)
	marks := h.marks(p)
	top := append([]shape{p.gridLines()}, marks.shapes...)

	s.add(heated)
	labelled := h.labelled(p)
	if p.cell >= roomyCell || !labelled && h.field == nil {
		s.add(p.letters(heated)...)
	}
	if labelled {
		s.add(h.figures(p, heated)...)
	}
	arrows := h.arrows(p, heated)
	s.add(arrows.shapes...)
	s.add(top...)
	s.legend(slices.Concat(terrains, arrows.entries, marks.entries))
	s.explainScale(&h.scale)
	s.layerMaps(p, h.shadings(), func(p *plane) []shape { return h.marks(p).shapes })
	s.frames = h.spread(bare, arrival, top)
	return s.finish()
}

// heat colours the cells by their cost. Arrival has one more than the band of each block, and 0 for a block with no cost.
func (h *heatMap) heat(p *plane) (heated mosaic, arrival *image.Gray) {
	// An obstacle that can be entered is darkened, so that the map still shows through the heat.
	colors := make([][colorBands]color.RGBA, len(h.kinds))
	for kind, k := range h.kinds {
		for band := range colorBands {
			colors[kind][band] = h.bandColor(band, colorBands)
			if k.obstacle() {
				colors[kind][band] = palette.Mix(colors[kind][band], k.Color, 0.6)
			}
		}
	}
	arrival = image.NewGray(image.Rectangle{Max: p.size()})
	return p.mosaic(func(cell image.Point, kind int) color.RGBA {
		cost, ok := h.cost(cell)
		if !ok {
			return h.kinds[kind].Color
		}
		band, block := h.band(cost, colorBands), p.blockOf(cell)
		arrival.Pix[arrival.PixOffset(block.X, block.Y)] = uint8(band + 1)
		return colors[kind][band]
	}), arrival
}

// marks shows the start or the goals, and the cells kept off.
func (h *heatMap) marks(p *plane) overlay {
	o := p.keptOff()
	if h.field == nil {
		o.add(p.bodies(h.start))
		o.place(startMarker, p.markRadius(), "start", p.center(h.start))
		return o
	}
	if goals := h.goalArea(); !goals.empty() {
		o.shapes = append(p.border(goals, ink), o.shapes...)
		o.entries = append(o.entries, entry{func(center point) []shape {
			return []shape{line(ink, 2, h.layout.outline(center, 16)...)}
		}, 20, h.goalAreaMeaning()})
	}
	if i := slices.IndexFunc(h.field.To(), func(goal image.Point) bool { _, ok := h.cost(goal); return ok }); i >= 0 {
		o.add(p.bodies(h.field.To()[i]))
	}
	o.place(goalMarker, p.markRadius(), "goal", p.centers(h.field.To())...)
	return o
}

// labelled reports whether cells have room for their costs, and in a field for an arrow too.
func (h *heatMap) labelled(p *plane) bool {
	return p.cell >= max(9*float64(h.labelWidth()), 22) && (h.field == nil || p.cell >= roomyCell)
}

func (h *heatMap) figures(p *plane, paper mosaic) (shapes []shape) {
	size, shift := min(p.cell*0.42, 1.45*p.cell/float64(h.labelWidth()), 18), point{}
	if h.field != nil {
		size, shift = min(size*0.7, 12), point{0, 0.3 * p.cell}
	}
	p.scan(p.view, func(block int, cell image.Point, _ int) {
		if cost, ok := h.cost(cell); ok && (h.field == nil || cost > 0) {
			shapes = append(shapes, label{text: rounded(cost), at: p.center(cell).add(shift), size: size, color: palette.InkOn(paper.colorOf(block)), align: alignCenter})
		}
	})
	return shapes
}

// arrows shows a field's first move at each cell or, if cells are small, at evenly spaced ones.
func (h *heatMap) arrows(p *plane, paper mosaic) (o overlay) {
	if h.field == nil {
		return o
	}
	every, size, shift := 1, min(0.3*p.cell, 13), point{}
	switch {
	case h.labelled(p):
		size, shift = min(0.22*p.cell, 13), point{0, -0.1 * p.cell}
	case p.cell < 12:
		every, size = int(math.Ceil(18/p.cell)), 6
	}
	// One stroke for each ink keeps the drawing quick.
	strokes := []stroke{{width: max(size/6, 1.1), Line: palette.Line{Color: ink}}, {width: max(size/6, 1.1), Line: palette.Line{Color: white}}}
	var moves [gaits][]string
	for y := p.window.Min.Y + min(every, p.window.Dy())/2; y < p.window.Max.Y; y += every {
		for x := p.window.Min.X + min(every, p.window.Dx())/2; x < p.window.Max.X; x += every {
			cell := image.Pt(x, y)
			m, ok := h.firstMotion(cell)
			if !ok {
				continue
			}
			block, inked := p.blockOf(cell), &strokes[0]
			if palette.InkOn(paper.image.RGBAAt(block.X, block.Y)) == white {
				inked = &strokes[1]
			}
			inked.lines = append(inked.lines, signLines(m.gait, p.center(cell).add(shift), h.layout.vector(m.hop), size)...)
			if name := h.rules.Moves[m.move].Name; !slices.Contains(moves[m.gait], name) {
				moves[m.gait] = append(moves[m.gait], name)
			}
		}
	}
	for _, s := range strokes {
		if len(s.lines) > 0 {
			o.shapes = append(o.shapes, s)
		}
	}
	for g, names := range moves {
		if len(names) > 0 {
			o.entries = append(o.entries, entry{func(center point) []shape {
				return []shape{stroke{signLines(gait(g), center, point{1, 0}, 8), 1.4, palette.Line{Color: ink}}}
			}, 20, strings.Join(names, ", ")})
		}
	}
	return o
}

// spread returns frames that hide the heat under the bare map, and then less and less of it.
func (h *heatMap) spread(bare mosaic, arrival *image.Gray, top []shape) []frame {
	count := 16
	if !h.fractions {
		count = int(min(float64(count), h.most+1))
	}
	frames := make([]frame, count)
	for i := range frames {
		frames[i] = frame{func() []shape {
			shown, cover := uint8(1+colorBands*i/max(count-1, 1)), bare
			cover.image = image.NewRGBA(bare.image.Rect)
			for block, band := range arrival.Pix {
				if band > shown {
					copy(cover.image.Pix[4*block:][:4], bare.image.Pix[4*block:])
				}
			}
			return append([]shape{cover}, top...)
		}, 25}
	}
	frames[count-1].centiseconds = 250
	return frames
}
