package render

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/rivo/uniseg"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

const (
	startMark = "●"
	goalMark  = "★"
)

func (j *journey) print(s *screen) {
	if shortfall := j.shortfall(); shortfall != "" {
		s.line(shortfall)
	}
	m := newTextMap(j.board, j.textView(s, j.focus(), 2))
	j.markRoute(m)
	m.print(s)
	if len(j.route.Steps) > 0 {
		s.line("")
		s.table(j.itinerary(), 0)
	}
}

// markRoute puts an arrow on each cell that the mover leaves, and a line on each that it passes over.
func (j *journey) markRoute(m *textMap) {
	// Indexed by octant. A double arrow is a move that goes further than the next cell.
	steps, leaps, passes := []rune("→↘↓↙←↖↑↗"), []rune("⇒⇘⇓⇙⇐⇖⇑⇗"), []rune("─╲│╱─╲│╱")
	mark := func(cell image.Point, sign string, st style, meaning string) {
		if m.put(cell, tile{sign, st}) {
			m.explain(tile{sign, st}, meaning)
		}
	}
	for _, cell := range j.avoid {
		mark(cell, "×", style{bold: true}, "avoided")
	}
	firstArrow := ""
	for i, step := range j.route.Steps {
		st := style{ink: white, paper: palette.Move(j.moveIndex[step.Move]).Color, bold: true}
		heading, arrows := octant(j.delta(i)), steps
		if length(j.delta(i)) > 1 {
			arrows = leaps
			for hop, cell := j.hop(i), j.at(i).Add(j.hop(i)); cell != step.To; cell = cell.Add(hop) {
				m.overlay(cell, passes[heading], st)
			}
		}
		m.overlay(j.at(i), arrows[heading], st)
		m.explain(tile{string(arrows[0]), st}, step.Move)
		if i == 0 {
			firstArrow = string(arrows[heading])
		}
	}
	end := style{ink: ink, paper: gold, bold: true}
	if j.shortfall() != "" {
		mark(j.route.To, "○", end, "closest")
	}
	m.explain(tile{startMark, end}, "start")
	for _, goal := range j.goals {
		mark(goal, goalMark, end, "goal")
	}
	m.put(j.route.From, tile{startMark + firstArrow, end})
	if j.found {
		m.put(j.route.To, tile{goalMark, end})
	}
}

// overlay puts a sign on a cell. Where there is room, any terrain but the ground still shows beside it.
func (m *textMap) overlay(cell image.Point, sign rune, st style) {
	t := tile{string(sign), st}
	if m.block == 1 {
		if symbol := m.grid.At(cell); !m.looks[m.terrainOf(symbol)].Ground && uniseg.StringWidth(glyph(symbol)) == 1 {
			t.text += glyph(symbol)
		}
	}
	m.put(cell, t)
}

// itinerary lists the moves, a row for each run of like ones, with the cost so far and what is left.
func (j *journey) itinerary() [][]string {
	type run struct {
		first, count int
		cost         float64
	}
	var runs []run
	cost := 0.0
	for i, step := range j.route.Steps {
		if i == 0 || step.Move != j.route.Steps[i-1].Move || j.delta(i) != j.delta(i-1) || j.change(i) != j.change(i-1) {
			runs = append(runs, run{first: i})
		}
		cost += step.Cost
		last := &runs[len(runs)-1]
		last.count, last.cost = last.count+1, cost
	}

	after := func(moves int, what string, cost float64) []string {
		// The headline has the cost in full.
		if cost >= 1 && cost != math.Trunc(cost) {
			cost = math.Round(cost*1000) / 1000
		}
		row := []string{what, coordinates(j.at(moves)), overland.FormatCost(cost)}
		for r := range j.route.Resources {
			row = append(row, strconv.Itoa(j.left(moves, r)))
		}
		return row
	}
	heading := []string{"move", "to", "cost"}
	for _, resource := range j.route.Resources {
		heading = append(heading, resource.Name)
	}
	body := abridge(len(runs), func(i int) []string {
		r := runs[i]
		what := j.route.Steps[r.first].Move + " " + bearing(j.delta(r.first))
		if r.count > 1 {
			what += fmt.Sprintf(" ×%d", r.count)
		}
		return after(r.first+r.count, what, r.cost)
	}, func(skipped int) []string { return []string{"… " + plural(skipped, "more row")} })
	return append([][]string{heading, after(0, "start", 0)}, body...)
}
