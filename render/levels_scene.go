package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland/internal/palette"
)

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
	const mostTitled = 6
	resources := j.gauged()
	switch {
	case len(resources) > mostTitled:
		j.moveAxis(s, j.stripCharts(s, resources))
	case len(resources) > 0:
		j.moveAxis(s, j.titledCharts(s, resources))
	}
	var steady []string
	for r, resource := range j.route.Resources {
		if !slices.Contains(resources, r) {
			steady = append(steady, fmt.Sprintf("%s at %d", resource.Name, resource.Start))
		}
	}
	if len(steady) > 0 {
		s.y += 6
		s.paragraph(label{text: "Unchanged: " + strings.Join(steady, ", ") + ".", size: smallSize, color: softInk})
	}
}

func (j *journey) resourceName(r int, at point) label {
	name := text(j.route.Resources[r].Name, at, palette.Resource(r), alignLeft)
	name.bold = true
	return name
}

// titledCharts gives each resource a chart with a title and an axis. It returns where the last one is.
func (j *journey) titledCharts(s *sheet, resources []int) (chart rect) {
	gutter, height := 0.0, 46.0
	if len(resources) > 2 {
		height = 28
	}
	for _, r := range resources {
		gutter = max(gutter, tick(strconv.Itoa(j.most(r)), point{}, alignLeft).width()+8)
	}
	for _, r := range resources {
		s.y += 8
		name := j.resourceName(r, point{margin, s.row(26).center().y}).within(200)
		summary := fmt.Sprintf("%d at the start, %d at the end", j.left(0, r), j.left(len(j.route.Steps), r))
		s.add(name, text(summary, name.at.add(point{name.width() + 10, 0}), softInk, alignLeft))
		s.y += 4
		chart = s.row(height)
		chart.min.x += gutter
		s.add(j.levelChart(r, chart)...)
		s.add(tick("0", point{chart.min.x - 7, chart.max.y - 2}, alignRight))
		if most := j.most(r); most > 0 {
			s.add(tick(strconv.Itoa(most), point{chart.min.x - 7, chart.min.y + 4}, alignRight))
		}
	}
	return chart
}

// stripCharts gives each of many resources one line: its name, its chart, and its first and last levels.
func (j *journey) stripCharts(s *sheet, resources []int) (chart rect) {
	var names, ends []label
	var left, right float64
	for i, r := range resources {
		names = append(names, j.resourceName(r, point{}).within(130))
		ends = append(ends, tick(fmt.Sprintf("%d → %d", j.left(0, r), j.left(len(j.route.Steps), r)), point{}, alignRight))
		left, right = max(left, names[i].width()+10), max(right, ends[i].width()+10)
	}
	s.y += 8
	for i, r := range resources {
		s.y += 5
		row := s.row(14)
		names[i].at, ends[i].at = point{row.min.x, row.center().y}, point{row.max.x, row.center().y}
		chart = rect{row.min.add(point{left, 0}), row.max.sub(point{right, 0})}
		s.add(names[i], ends[i])
		s.add(j.levelChart(r, chart)...)
	}
	return chart
}

func (j *journey) moveAxis(s *sheet, chart rect) {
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
	return []shape{
		polygon{[][]point{stepTo(highs, chart.max.x, 0)}, palette.Mix(c, white, 0.8)},
		polygon{[][]point{stepTo(lows, chart.max.x, 0)}, palette.Mix(c, white, 0.45)},
		line(softInk, 1, point{chart.min.x, chart.max.y}, chart.max),
	}
}

// share returns total × part ÷ parts, which may not fit a 32-bit int on the way.
func share(total, part, parts int) int { return int(int64(total) * int64(part) / int64(parts)) }
