package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

func (j *journey) compose(headline string) *scene {
	p := mainPlane(j.board, j.focus())
	s := p.sheet(headline, j.shortfall())
	var otherLayers []*shading
	p.shading, otherLayers = firstAndRest(j.shadings())
	goals := j.goalTint()
	cells, terrains := p.terrain(goals, tint{j.swept(), palette.Move(0).Color, "covered on the way"})
	t := newTrack(j, p)
	route := t.overlay()
	badges, amounts := t.badges()
	if len(badges) == 0 {
		badges, amounts = t.tolls()
	}

	s.add(p.withLettering(cells)...)
	s.add(p.border(goals.area, palette.Mix(gold, ink, 0.3))...)
	s.add(route.shapes...)
	s.add(badges...)
	s.legend(slices.Concat(terrains, route.entries, amounts))
	if p.shading != nil {
		s.explainScale(&p.shading.scale)
	}
	s.layerMaps(p, otherLayers, func(p *plane) []shape { return newTrack(j, p).overlay().shapes })
	if len(j.route.Steps) > 0 {
		j.chartLevels(s)
		s.frames = t.travel()
	}
	return s.finish()
}

// badges shows what is left on each cell where it changes, if it fits there.
func (t *track) badges() (shapes []shape, entries []entry) {
	const smallest = 9
	var names, widest []string
	resources := t.gauged()
	for _, r := range resources {
		names, widest = append(names, t.route.Resources[r].Name), append(widest, strconv.Itoa(t.most(r)))
	}
	size := min(0.3*t.plane.cell, 15)
	if len(names) == 0 || size < smallest || (label{text: strings.Join(widest, "|"), size: size, bold: true}).width() > 0.7*t.plane.cell {
		return nil, nil
	}
	amounts := func(moves int) string {
		left := make([]string, len(names))
		for i, r := range resources {
			left[i] = strconv.Itoa(t.left(moves, r))
		}
		return strings.Join(left, "|")
	}
	sample := ""
	// The last cell is left to the goal's mark. The chart below the map has what is left there.
	for i := range len(t.route.Steps) - 1 {
		// A stay has the badge of its cell only if the landing before it has none.
		if amounts(i+1) != amounts(i) && (t.motions[i].gait != staying || i > 0 && amounts(i) == amounts(i-1)) {
			shapes = append(shapes, badge(amounts(i+1), t.positions[i+1], size, palette.Move(t.motions[i].move))...)
			if sample == "" {
				sample = amounts(i + 1)
			}
		}
	}
	if sample == "" {
		return nil, nil
	}
	draw := func(center point) []shape { return badge(sample, center, smallSize, palette.Line{Color: softInk}) }
	return shapes, []entry{{draw, draw(point{})[0].bounds().width(), strings.Join(names, " | ") + " left"}}
}

// tolls marks where a terrain changes what is left, on a map with no room for the figures.
func (t *track) tolls() (shapes []shape, entries []entry) {
	var last point
	for i := range len(t.route.Steps) - 1 {
		at := t.positions[i+1]
		if t.change(i) != [overland.MaxResources]int{} && at.sub(last).length() > 4*t.width && !t.kinds[t.kindAt(t.at(i+1))].Ground {
			shapes, last = append(shapes, tollMarker(at, 3*t.width)...), at
		}
		if len(shapes) > mostTolls {
			return nil, nil
		}
	}
	if len(shapes) == 0 {
		return nil, nil
	}
	return shapes, []entry{marker(tollMarker).entry("spent or won here")}
}

// Past this many shapes, the marks would hide the route.
const mostTolls = 400
