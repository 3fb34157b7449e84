package shrink

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland/internal/judge"
)

// An axis lets an edit that is written for rows serve for columns. Each edit returns a copy.
type axis bool

const rows, cols axis = false, true

func (a axis) length(c judge.Case) int {
	if a == cols {
		return c.Cols
	}
	return c.Rows
}

// without returns c less n lines, from line at on. The ends, and the symbols
// that the problem counts, move to the line beside the cut where there is room.
func (a axis) without(p *judge.Problem, c judge.Case, at, n int) judge.Case {
	if a == cols {
		return rows.without(p, c.Transposed(), at, n).Transposed()
	}
	cut := c.Clone()
	cut.Cells, cut.Rows = slices.Delete(cut.Cells, at*c.Cols, (at+n)*c.Cols), c.Rows-n
	beside := min(at, cut.Rows-1)
	for _, end := range []*image.Point{&cut.Start, &cut.Goal} {
		end.Y = min(end.Y, max(beside, end.Y-n))
	}
	if len(p.Counts)+len(p.Sets) > 0 {
		for i, symbol := range c.Cells[at*c.Cols : (at+n)*c.Cols] {
			if cell := &cut.Row(beside)[i%c.Cols]; p.IsCounted(symbol) && !p.IsCounted(*cell) {
				*cell = symbol
			}
		}
	}
	return cut
}

// doubling returns c with one line written twice.
func (a axis) doubling(c judge.Case, at int) judge.Case {
	if a == cols {
		return rows.doubling(c.Transposed(), at).Transposed()
	}
	c = c.Clone()
	c.Cells, c.Rows = slices.Concat(c.Cells[:(at+1)*c.Cols], c.Cells[at*c.Cols:]), c.Rows+1
	for _, end := range []*image.Point{&c.Start, &c.Goal} {
		if end.Y > at {
			end.Y++
		}
	}
	return c
}

// withoutSeam returns c one line shorter, the cut drifting as it crosses the map.
// That can pass between the cells that matter where no straight cut does.
func (a axis) withoutSeam(rng *rand.Rand, c judge.Case) judge.Case {
	if a == rows {
		return cols.withoutSeam(rng, c.Transposed()).Transposed()
	}
	cut := c.Clone()
	cut.Cells, cut.Cols = cut.Cells[:0], c.Cols-1
	x := rng.IntN(c.Cols)
	for y := range c.Rows {
		cut.Cells = append(append(cut.Cells, c.Row(y)[:x]...), c.Row(y)[x+1:]...)
		x = max(0, min(x+rng.IntN(3)-1, c.Cols-1))
	}
	cut.Start.X, cut.Goal.X = min(c.Start.X, cut.Cols-1), min(c.Goal.X, cut.Cols-1)
	return cut
}

// clutter returns the cells that are not plain ground, but for a start or goal that the map must have.
func clutter(p *judge.Problem, c judge.Case) (places []int) {
	var isFixed [256]bool
	isFixed[p.Ground()] = true
	for symbol, allowed := range p.Counts {
		isFixed[symbol] = c.Count(symbol) <= allowed.Min
	}
	for i, cell := range c.Cells {
		if !isFixed[cell] {
			places = append(places, i)
		}
	}
	return places
}

func clearing(p *judge.Problem, c judge.Case, places []int) judge.Case {
	c = c.Clone()
	for _, i := range places {
		c.Cells[i] = p.Ground()
	}
	return c
}

// Grow returns a case that keeps p's promises and has one line of c twice, mostly an outer one, or else c.
func Grow(p *judge.Problem, rng *rand.Rand, c judge.Case) judge.Case {
	grown, first := c, axis(rng.IntN(2) == 0)
	for _, a := range []axis{first, !first} {
		if a == first || p.Square {
			grown = a.doubling(grown, []int{0, a.length(grown) - 1, rng.IntN(a.length(grown))}[rng.IntN(3)])
		}
	}
	if !p.Mend(grown) {
		return c
	}
	return grown
}

// Mutate returns a case that keeps p's promises and is one or two small edits from c, or else c.
func Mutate(p *judge.Problem, rng *rand.Rand, c judge.Case) judge.Case {
	edited := c.Clone()
	for range 1 + rng.IntN(2) {
		a := axis(rng.IntN(2) == 0)
		length, cell := a.length(edited), &edited.Cells[rng.IntN(len(edited.Cells))]
		switch edit := rng.IntN(14); {
		case edit == 0 && length > 1:
			edited = a.without(p, edited, rng.IntN(length), 1)
		case edit <= 2 && length > 1:
			edited = a.withoutSeam(rng, edited)
		case edit <= 4:
			edited = a.doubling(edited, rng.IntN(length))
		case edit == 5 && len(edited.Amounts) > 0:
			edited.Amounts[rng.IntN(len(edited.Amounts))] += 2*rng.IntN(2) - 1
		case edit == 6 && a == rows:
			edited = edited.Transposed()
		case edit == 6:
			slices.Reverse(edited.Cells)
		case edit == 7:
			*cell = p.Symbols[rng.IntN(len(p.Symbols))]
		case edit == 8 || p.IsCounted(*cell):
			other := &edited.Cells[rng.IntN(len(edited.Cells))]
			*cell, *other = *other, *cell
		case *cell == p.Ground():
			*cell = p.Obstacle()
		default:
			*cell = p.Ground()
		}
	}
	if !p.Mend(edited) {
		return c
	}
	return edited
}
