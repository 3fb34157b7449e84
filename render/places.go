package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland/internal/model"
)

// An area is a set of cells on a board.
type area struct {
	shape model.Shape
	cells model.CellSet
}

func (a area) empty() bool { return len(a.cells) == 0 }

func (a area) has(cell image.Point) bool {
	return !a.empty() && a.shape.Contains(cell) && a.cells.Has(a.shape.Index(cell))
}

// grow returns the cells, up to some columns and rows from any of the centres, whose way from it passes a test.
func (b *board) grow(centers []image.Point, reach float64, covers func(way image.Point) bool) area {
	size := b.grid.Bounds().Size()
	a := area{shape: model.Shape{Width: size.X, Height: size.Y}}
	for _, cell := range centers {
		if a.shape.Contains(cell) {
			a.cells = append(a.cells, int32(a.shape.Index(cell)))
		}
	}
	footprint := model.Disc(b.layout.Layout, image.Pt(int(min(reach, float64(size.X))), int(min(reach, float64(size.Y)))), covers)
	a.cells = new(model.Dilator).Dilate(a.cells, footprint, b.layout.Layout, a.shape)
	return a
}

// goalArea returns the cells that count as goals by being near one. It is empty if only the goals named do.
func (b *board) goalArea() area {
	within := b.query.Within
	if !(within >= 1) {
		return area{}
	}
	return b.grow(b.query.To, math.Ceil(within/hexPitch), func(way image.Point) bool {
		return b.layout.SquaredLength(way) <= within*within*(1+1e-12)
	})
}

func (b *board) goalAreaMeaning() string { return "within " + rounded(b.query.Within) + " of a goal" }

func (b *board) hasBody() bool { return b.rules.Size != image.Point{} || b.rules.Radius > 0 }

func (b *board) bodyMeaning() string {
	if size := b.rules.Size; size != (image.Point{}) {
		return fmt.Sprintf("mover of %d × %d cells", size.X, size.Y)
	}
	return "mover of radius " + rounded(b.rules.Radius)
}

// covered returns the cells that a mover with a body covers at any of some positions.
func (b *board) covered(positions []image.Point) area {
	if !b.hasBody() {
		return area{}
	}
	ways, reach := map[image.Point]bool{}, 0
	for _, cell := range b.rules.Covers(image.Point{}) {
		ways[b.layout.Way(image.Point{}, cell)], reach = true, max(reach, length(cell)+1)
	}
	return b.grow(positions, float64(reach), func(way image.Point) bool { return ways[way] })
}

// withBody grows a part of the map to hold the mover at any position in it.
func (b *board) withBody(r image.Rectangle) image.Rectangle {
	r.Max = r.Max.Add(image.Pt(max(b.rules.Size.X-1, 0), max(b.rules.Size.Y-1, 0)))
	return r.Inset(-int(math.Ceil(b.rules.Radius / hexPitch)))
}

// named returns the part of the map that holds some cells.
func named(lists ...[]image.Point) (r image.Rectangle) {
	for _, cell := range slices.Concat(lists...) {
		r = r.Union(cellRect(cell))
	}
	return r
}

// A numberedStop is a cell with the numbers of the stops in order that are there, counted from 1.
type numberedStop struct {
	cell    image.Point
	numbers []int
}

func (s numberedStop) label() string {
	label := strconv.Itoa(s.numbers[0])
	switch {
	case len(s.numbers) == 2:
		return label + "," + strconv.Itoa(s.numbers[1])
	case len(s.numbers) > 2:
		return label + "…"
	}
	return label
}

// viaMoves returns the number of moves after which each stop in order is made, as far as the route makes them.
func (j *journey) viaMoves() (made []int) {
	via := j.query.Via
	for moves := 0; moves <= len(j.route.Steps) && len(made) < len(via); {
		if slices.Contains(via[len(made)], j.at(moves)) {
			made = append(made, moves)
		} else {
			moves++
		}
	}
	return made
}

// numberedStops has each stop in order where the route makes it, or else at every cell that would do.
func (j *journey) numberedStops() (stops []numberedStop) {
	made, index := j.viaMoves(), map[image.Point]int{}
	for i, cells := range j.query.Via {
		if i < len(made) {
			cells = []image.Point{j.at(made[i])}
		}
		for _, cell := range cells {
			if _, known := index[cell]; !known {
				index[cell], stops = len(stops), append(stops, numberedStop{cell: cell})
			}
			stops[index[cell]].numbers = append(stops[index[cell]].numbers, i+1)
		}
	}
	return stops
}

// stopNotes names the stops that are made after each number of moves.
func (j *journey) stopNotes() map[int]string {
	notes, made := map[int]string{}, j.viaMoves()
	for i, moves := range made {
		notes[moves] = viaMark + span(slices.Index(made, moves)+1, i+1)
	}
	points := j.route.Points()
	for _, cell := range j.query.Visit {
		if moves := slices.Index(points, cell); moves >= 0 && !strings.HasSuffix(notes[moves], visitMark) {
			notes[moves] += visitMark
		}
	}
	return notes
}
