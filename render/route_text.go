package render

import (
	"image"
	"strconv"

	"github.com/rivo/uniseg"

	"github.com/overland/overland/internal/palette"
)

func (j *journey) print(s *screen) {
	if shortfall := j.shortfall(); shortfall != "" {
		s.line(shortfall)
	}
	shading, otherLayers := firstAndRest(j.shadings())
	m := j.terrainText(s, j.focus(), max(narrowestTile, 1+len(strconv.Itoa(len(j.query.Via)))), shading)
	if m.block == 1 {
		m.markArea(j.swept(), "░", style{ink: palette.Move(0).Color}, "covered by the "+j.bodyMeaning())
	}
	m.markArea(j.goalArea(), nearGoalMark, on(palette.Mix(gold, white, 0.6)), j.goalAreaMeaning())
	m.markKeptOff()
	j.markMoves(m)
	j.markPlaces(m)
	m.print(s)
	j.printLayers(s, j.focus(), otherLayers)
	if len(j.route.Steps) > 0 {
		s.line("")
		j.printItinerary(s)
	}
}

// markArea puts a sign on each cell of an area but the obstacles.
func (m *textMap) markArea(a area, sign string, st style, meaning string) {
	if a.empty() {
		return
	}
	m.scan(m.view, func(_ int, cell image.Point, kind int) {
		if a.has(cell) && !m.kinds[kind].obstacle() {
			m.overlay(cell, sign, st)
		}
	})
	m.explain(tile{sign, st}, meaning)
}

func moveStyle(m motion) style {
	return style{ink: white, paper: palette.Move(m.move).Color, bold: true}
}

// markMoves puts a sign on each cell that the mover leaves, and a line on each that it passes over.
func (j *journey) markMoves(m *textMap) {
	for i := range j.route.Steps {
		motion := j.motion(i)
		for _, cell := range j.passed(j.at(i), motion) {
			m.overlay(cell, string([]rune("─╲│╱")[j.octant(motion)%4]), moveStyle(motion))
		}
	}
	var last motion
	for i, step := range j.route.Steps {
		motion := j.motion(i)
		if i > 0 && last.gait == staying && motion.gait != staying {
			m.put(j.at(i), tile{j.sign(motion) + j.sign(last), moveStyle(last)})
		} else {
			m.overlay(j.at(i), j.sign(motion), moveStyle(motion))
		}
		m.explain(tile{j.sampleSign(motion), moveStyle(motion)}, step.Move)
		last = motion
	}
}

// markPlaces shows the ends and the stops.
func (j *journey) markPlaces(m *textMap) {
	end, stop := style{ink: ink, paper: gold, bold: true}, style{ink: white, paper: teal, bold: true}
	if j.shortfall() != "" {
		m.mark(tile{"○", end}, "closest", j.route.To)
	}
	m.mark(tile{visitMark, stop}, "stop, in any order", j.query.Visit...)
	for _, s := range j.numberedStops() {
		if m.put(s.cell, tile{viaMark + strconv.Itoa(s.numbers[0]), stop}) {
			m.explain(tile{viaMark + "1", stop}, "stop, in order")
		}
	}
	m.explain(tile{startMark, end}, "start")
	m.mark(tile{goalMark, end}, "goal", j.goals()...)
	start, last := startMark, goalMark
	if len(j.route.Steps) > 0 {
		start += j.sign(j.motion(0))
	}
	m.put(j.route.From, tile{start, end})
	if j.endsOffGoal() {
		last = endMark
		m.explain(tile{endMark, end}, "end")
	}
	if j.route.To == j.route.From && len(j.route.Steps) > 0 {
		last = startMark + last
	}
	if j.found {
		m.put(j.route.To, tile{last, end})
	}
}

// overlay puts a sign on a cell. Where there is room, any terrain but the ground still shows beside it.
func (m *textMap) overlay(cell image.Point, sign string, st style) {
	t := tile{sign, st}
	if m.block == 1 {
		if kind := m.kindAt(cell); !m.kinds[kind].Ground && uniseg.StringWidth(m.glyphAt(cell, kind)) == 1 {
			t.text += m.glyphAt(cell, kind)
		}
	}
	m.put(cell, t)
}
