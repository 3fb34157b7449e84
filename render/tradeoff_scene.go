package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

func (c *curve) compose(headline string) *scene {
	const width, height = 840, 300
	s := newSheet(width, headline)
	s.add(tick("cost", point{margin, s.row(18).center().y}, alignLeft))
	s.y += 14
	p := c.newPlot(s.row(height))
	s.add(p.axes()...)
	s.y += 26
	s.add(text(c.Resource+" budget", point{p.center().x, s.row(20).center().y}, ink, alignCenter).within(width))
	if len(c.Rows) > 0 {
		s.add(p.steps()...)
		c.showRoutes(s)
		s.frames = p.tour()
	}
	return s.finish()
}

// A plot places budgets and costs in a rectangle.
type plot struct {
	*curve
	rect
	lastBudget          int
	low, high, costStep float64
}

func (c *curve) newPlot(r rect) *plot {
	p := &plot{curve: c, rect: r, lastBudget: max(c.Capacity, 1), high: 1, costStep: 1}
	if len(c.Rows) > 0 {
		dearest, cheapest := c.Rows[0], c.Rows[len(c.Rows)-1]
		// A long flat tail says no more than a short one.
		p.lastBudget = min(p.lastBudget, cheapest.Budget+max(cheapest.Budget/4, 2))
		low, high := cheapest.Route.Cost, dearest.Route.Cost
		if low < high/2 || low == high {
			low = 0
		}
		p.costStep = tickStep(high-low, 5)
		if !slices.ContainsFunc(c.Rows, func(row overland.TradeoffRow) bool { return row.Route.Cost != math.Trunc(row.Route.Cost) }) {
			p.costStep = max(p.costStep, 1)
		}
		p.low = max(math.Ceil(low/p.costStep)-1, 0) * p.costStep
		p.high = max(math.Ceil(high/p.costStep), 1) * p.costStep
	}
	p.min.x += math.Ceil(tick(overland.FormatCost(p.high), point{}, alignLeft).width()) + 20
	return p
}

// at leaves a little room after the last budget, so that the last step shows.
func (p *plot) at(budget int, cost float64) point {
	return point{
		p.min.x + (p.width()-40)*float64(budget)/float64(p.lastBudget),
		p.max.y - p.height()*(cost-p.low)/(p.high-p.low),
	}
}

func (p *plot) corner(row int) point { return p.at(p.Rows[row].Budget, p.Rows[row].Route.Cost) }

func (p *plot) axes() (shapes []shape) {
	impossible := p.rect
	if len(p.Rows) > 0 {
		impossible.max.x = p.corner(0).x
	}
	shapes = append(shapes, box{impossible, 0, palette.Mix(white, hairline, 0.35)})
	for i := 0.0; len(p.Rows) > 0 && i <= math.Round((p.high-p.low)/p.costStep); i++ {
		cost := p.low + i*p.costStep
		left := p.at(0, cost)
		shapes = append(shapes, line(hairline, 1, left, point{p.max.x, left.y}), tick(overland.FormatCost(cost), left.sub(point{10, 0}), alignRight))
	}
	if note := text("no route", impossible.center().sub(point{0, 12}), softInk, alignCenter); note.width()+8 < impossible.width() {
		shapes = append(shapes, note)
	}
	shapes = append(shapes, line(softInk, 1, point{p.min.x, p.max.y}, p.max))
	every := wholeTickStep(p.lastBudget, p.width()/float64(32+8*len(strconv.Itoa(p.lastBudget))))
	for budget := 0; budget <= p.lastBudget; budget += every {
		foot := p.at(budget, p.low)
		shapes = append(shapes, line(softInk, 1, foot, foot.add(point{0, 4})), tick(strconv.Itoa(budget), foot.add(point{0, 15}), alignCenter))
	}
	return shapes
}

// steps draws the cost at each budget, with a dot and a figure at each drop that has room for them.
func (p *plot) steps() []shape {
	c := palette.Move(1).Color
	var stairs []point
	var marks []shape
	var lastFigure rect
	lastDot := point{-1e9, 0}
	for i, row := range p.Rows {
		corner := p.corner(i)
		if i > 0 {
			stairs = append(stairs, point{corner.x, stairs[len(stairs)-1].y})
		}
		stairs = append(stairs, corner)
		if corner.sub(lastDot).length() < 12 {
			continue
		}
		lastDot = corner
		marks = append(marks, disc(corner, 4.5, c).outlined(white, 1.5)...)
		figure := label{text: rounded(row.Route.Cost), at: corner.add(point{7, -12}), size: textSize, color: ink, bold: true}
		if !figure.bounds().overlaps(lastFigure) {
			marks, lastFigure = append(marks, figure), figure.bounds()
		}
	}
	stairs = append(stairs, point{p.max.x, stairs[len(stairs)-1].y})
	return append([]shape{line(c, 2.5, stairs...)}, marks...)
}

func (c *curve) caption(row int) string {
	return fmt.Sprintf("%d %s: cost %s", c.Rows[row].Budget, c.Resource, rounded(c.Rows[row].Route.Cost))
}

// someRows returns at most count rows, evenly spread, with the first and the last.
func (c *curve) someRows(count int) []int {
	rows := make([]int, min(count, len(c.Rows)))
	for i := range rows {
		rows[i] = share(len(c.Rows)-1, i, max(len(rows)-1, 1))
	}
	return rows
}

// showRoutes draws a few rows' routes side by side.
func (c *curve) showRoutes(s *sheet) {
	const gap = 18
	rows := c.someRows(3)
	journeys := make([]*journey, len(rows))
	var focus image.Rectangle
	for i, row := range rows {
		journeys[i] = &journey{c.board, c.Rows[row].Route, true}
		focus = focus.Union(journeys[i].focus())
	}
	column := math.Floor((s.width + gap) / float64(len(rows)))
	p := newPlane(c.board, focus, point{column - gap, 300})
	var otherLayers []*shading
	p.shading, otherLayers = firstAndRest(c.shadings())
	cells, entries := p.terrain(c.goalTint())
	s.y += 16
	captions, maps := s.row(28), s.row(p.frame().height())
	for i, j := range journeys {
		p.origin = maps.min.add(point{column * float64(i), 0})
		cells.rect = p.frame()
		route := newTrack(j, p).overlay()
		s.add(text(c.caption(rows[i]), point{p.origin.x, captions.center().y}, ink, alignLeft).within(column - gap))
		s.add(p.withLettering(cells)...)
		s.add(route.shapes...)
		for _, e := range route.entries {
			if !slices.ContainsFunc(entries, func(known entry) bool { return known.meaning == e.meaning }) {
				entries = append(entries, e)
			}
		}
	}
	s.legend(entries)
	if p.shading != nil {
		s.explainScale(&p.shading.scale)
	}
	s.layerMaps(p, otherLayers, func(*plane) []shape { return nil })
}

// tour returns frames that point out the rows in turn.
func (p *plot) tour() (frames []frame) {
	rows := p.someRows(40)
	for _, row := range rows {
		frames = append(frames, frame{func() []shape {
			c := palette.Move(0).Color
			caption := text(p.caption(row), point{p.max.x, p.min.y - 20}, c, alignRight).within(p.width() / 2)
			caption.bold = true
			return append(disc(p.corner(row), 7, c).outlined(white, 2), caption)
		}, max(500/len(rows), 25)})
	}
	return frames
}
