package model

import (
	"image"
	"slices"
)

// A Body is the size of a mover that covers more than a point.
type Body struct {
	// Covering has the positions at which the Footprint covers the cell 0,0.
	Footprint, Covering *Footprint
	// Growing lists the terrains that grow, the one that wins last.
	Growing []uint8
	// Outside is a terrain of its own, for the positions at which the mover would stick out.
	Outside uint8
}

// Fits reports whether the mover is wholly on a map.
func (b *Body) Fits(at image.Point, l Layout, shape Shape) bool {
	return b.Footprint.Bounds[l.Shove(at)].Add(at).In(shape.Bounds())
}

// A grower works out what a mover with a body makes of the map, a row at a time.
type grower struct {
	// runs has the stretches of growing terrain. Those of the nth row read begin at starts[n].
	runs   []run
	starts []int
	// For each growing terrain: where each run that covers the row in hand begins, +1, and ends, -1.
	edges   [][]int32
	present []bool
}

type run struct{ first, end, rank int32 }

// grow fills in an area of the board's cells from the bare map.
func (b *Board) grow(rules *Rules, area image.Rectangle) {
	body, g := rules.Body, &b.grower
	area = area.Intersect(b.Bounds())
	reach := body.Footprint.Bounds[0].Union(body.Footprint.Bounds[1])
	source := image.Rectangle{area.Min.Add(reach.Min), area.Max.Add(reach.Max)}.Intersect(b.Bounds())
	g.read(b, body.Growing, source)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := b.Cells[y*b.Width:][area.Min.X:area.Max.X]
		copy(row, b.bare[y*b.Width+area.Min.X:])
		for shove, spans := range body.Footprint.Spans {
			if spans == nil || !rules.Layout.ShovesColumns() && shove != rules.Layout.Shove(image.Pt(0, y)) {
				continue
			}
			for _, span := range spans {
				if line := y + span.Min.Y - source.Min.Y; line >= 0 && line < source.Dy() {
					g.cover(g.runs[g.starts[line]:g.starts[line+1]], int32(span.Max.X-1+area.Min.X), int32(span.Min.X+area.Min.X), len(row))
				}
			}
			g.paint(row, body.Growing, func(x int) bool { return rules.Layout.Shove(image.Pt(area.Min.X+x, y)) == shove })
		}
		for x := range row {
			at := image.Pt(area.Min.X+x, y)
			if !reach.Add(at).In(b.Bounds()) && !body.Fits(at, rules.Layout, b.Shape) {
				row[x] = body.Outside
			}
		}
	}
}

func (g *grower) read(b *Board, growing []uint8, source image.Rectangle) {
	g.runs, g.starts = g.runs[:0], append(g.starts[:0], 0)
	g.edges, g.present = Sized(g.edges, len(growing)), Sized(g.present, len(growing))
	for y := source.Min.Y; y < source.Max.Y; y++ {
		row := b.bare[y*b.Width:][:source.Max.X]
		for first, end := source.Min.X, source.Min.X; first < len(row); first = end {
			for end < len(row) && row[end] == row[first] {
				end++
			}
			if rank := slices.Index(growing, row[first]); rank >= 0 {
				g.runs = append(g.runs, run{int32(first), int32(end), int32(rank)})
			}
		}
		g.starts = append(g.starts, len(g.runs))
	}
}

// cover notes the positions that cover some runs: from some way before the first cell to some way before the end.
func (g *grower) cover(runs []run, beforeFirst, beforeEnd int32, width int) {
	for _, r := range runs {
		if first, end := max(r.first-beforeFirst, 0), min(r.end-beforeEnd, int32(width)); first < end {
			edges := Sized(g.edges[r.rank], width+1)
			edges[first]++
			edges[end]--
			g.edges[r.rank], g.present[r.rank] = edges, true
		}
	}
}

// paint writes the terrains that have been noted, and forgets them.
func (g *grower) paint(row, growing []uint8, applies func(x int) bool) {
	for rank, terrain := range growing {
		if !g.present[rank] {
			continue
		}
		covering := int32(0)
		for x, edge := range g.edges[rank][:len(row)] {
			covering += edge
			if covering > 0 && applies(x) {
				row[x] = terrain
			}
		}
		clear(g.edges[rank])
		g.present[rank] = false
	}
}
