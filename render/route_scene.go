package render

import (
	"math"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

func (j *journey) layout(headline string) *scene {
	p := mainPlane(j.board, j.focus())
	s := p.sheet(headline, j.shortfall())
	cells, terrains := p.terrain()
	t := newTrack(j, p)
	route, moves := t.shapes()
	badges, amounts := t.badges()
	if len(badges) == 0 {
		badges, amounts = t.tolls()
	}

	s.add(cells, p.gridLines())
	s.add(p.letters(cells)...)
	s.add(route...)
	s.add(badges...)
	s.legend(append(append(terrains, moves...), amounts...))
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
	for r, resource := range t.route.Resources {
		names, widest = append(names, resource.Name), append(widest, strconv.Itoa(t.most(r)))
	}
	size := min(0.3*t.plane.cell, 15)
	if len(names) == 0 || size < smallest || (label{text: strings.Join(widest, "|"), size: size, bold: true}).width() > 0.7*t.plane.cell {
		return nil, nil
	}
	amounts := func(moves int) string {
		left := make([]string, len(names))
		for r := range left {
			left[r] = strconv.Itoa(t.left(moves, r))
		}
		return strings.Join(left, "|")
	}
	sample := ""
	// The last cell is left to the goal's mark. The chart below the map has what is left there.
	for i := range len(t.route.Steps) - 1 {
		if amounts(i+1) != amounts(i) {
			shapes = append(shapes, badge(amounts(i+1), t.stops[i+1], size, palette.Move(t.moveIndex[t.route.Steps[i].Move]))...)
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
		at := t.stops[i+1]
		if t.change(i) != [overland.MaxResources]int{} && at.sub(last).length() > 4*t.width && !t.looks[t.terrainAt(t.at(i+1))].Ground {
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

// most returns the most of a resource that the mover ever holds.
func (j *journey) most(resource int) int {
	most := 0
	for moves := range len(j.route.Steps) + 1 {
		most = max(most, j.left(moves, resource))
	}
	return most
}

// chartLevels draws, for each resource, what is left after each move.
func (j *journey) chartLevels(s *sheet) {
	if len(j.route.Resources) == 0 {
		return
	}
	gutter, height := 0.0, 46.0
	if len(j.route.Resources) > 2 {
		height = 28
	}
	for r := range j.route.Resources {
		gutter = max(gutter, tick(strconv.Itoa(j.most(r)), point{}, alignLeft).width()+8)
	}
	var chart rect
	for r, resource := range j.route.Resources {
		s.y += 8
		name := text(resource.Name, point{margin, s.row(26).center().y}, palette.Resource(r), alignLeft)
		name.bold = true
		name = name.within(200)
		summary := strconv.Itoa(resource.Start) + " at the start, " + strconv.Itoa(j.left(len(j.route.Steps), r)) + " at the end"
		s.add(name, text(summary, name.at.add(point{name.width() + 10, 0}), softInk, alignLeft))
		s.y += 4
		chart = s.row(height)
		chart.min.x += gutter
		s.add(j.levelChart(r, chart)...)
	}

	axis, states := s.row(22).center().y+2, len(j.route.Steps)+1
	for moves := 0; moves < states; moves += wholeTickStep(states, chart.width()/48) {
		s.add(tick(strconv.Itoa(moves), point{chart.min.x + chart.width()*(float64(moves)+0.5)/float64(states), axis}, alignCenter))
	}
	s.add(tick("moves made", point{chart.center().x, s.row(14).center().y}, alignCenter))
}

// levelChart is a step chart. Where a column stands for many moves, it is dark up to their least level and light up to their most.
func (j *journey) levelChart(resource int, chart rect) []shape {
	states, most := len(j.route.Steps)+1, j.most(resource)
	columns := min(states, int(chart.width()/2))
	lows, highs := []point{{chart.min.x, chart.max.y}}, []point{{chart.min.x, chart.max.y}}
	stepTo := func(outline []point, x float64, level int) []point {
		y := chart.max.y - chart.height()*float64(level)/float64(max(most, 1))
		if last := outline[len(outline)-1]; last.y != y {
			outline = append(outline, point{x, last.y}, point{x, y})
		}
		return outline
	}
	for column := range columns {
		low, high := math.MaxInt, 0
		for moves := share(states, column, columns); moves < share(states, column+1, columns); moves++ {
			low, high = min(low, j.left(moves, resource)), max(high, j.left(moves, resource))
		}
		x := chart.min.x + chart.width()*float64(column)/float64(columns)
		lows, highs = stepTo(lows, x, low), stepTo(highs, x, high)
	}
	c := palette.Resource(resource)
	shapes := []shape{
		polygon{[][]point{stepTo(highs, chart.max.x, 0)}, palette.Mix(c, white, 0.8)},
		polygon{[][]point{stepTo(lows, chart.max.x, 0)}, palette.Mix(c, white, 0.45)},
		line(softInk, 1, point{chart.min.x, chart.max.y}, chart.max),
		tick("0", point{chart.min.x - 7, chart.max.y - 2}, alignRight),
	}
	if most > 0 {
		shapes = append(shapes, tick(strconv.Itoa(most), point{chart.min.x - 7, chart.min.y + 4}, alignRight))
	}
	return shapes
}

// share returns total × part ÷ parts, which may not fit a 32-bit int on the way.
func share(total, part, parts int) int { return int(int64(total) * int64(part) / int64(parts)) }
