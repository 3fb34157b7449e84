package shrink

import (
	"math/rand/v2"
	"slices"

	"github.com/overland/overland/internal/judge"
)

// An axis lets an edit that is written for rows serve for columns.
type axis bool

const rows, cols axis = false, true

func (a axis) length(c judge.Case) int {
	if a == cols {
		return c.Cols
	}
	return c.Rows
}

// without returns c less n lines, from line at on.
func (a axis) without(c judge.Case, at, n int) judge.Case {
	if a == cols {
		return rows.without(c.Transposed(), at, n).Transposed()
	}
	c.Cells = slices.Concat(c.Cells[:at*c.Cols], c.Cells[(at+n)*c.Cols:])
	c.Rows -= n
	return c
}

// doubling returns c with one line written twice.
func (a axis) doubling(c judge.Case, at int) judge.Case {
	if a == cols {
		return rows.doubling(c.Transposed(), at).Transposed()
	}
	c.Cells = slices.Concat(c.Cells[:(at+1)*c.Cols], c.Cells[at*c.Cols:])
	c.Rows++
	return c
}

// withoutSeam returns c one line shorter, the cut drifting as it crosses the map.
// That can pass between the cells that matter where no straight cut does.
func (a axis) withoutSeam(rng *rand.Rand, c judge.Case) judge.Case {
	if a == rows {
		return cols.withoutSeam(rng, c.Transposed()).Transposed()
	}
	cells := make([]byte, 0, len(c.Cells))
	x := rng.IntN(c.Cols)
	for y := range c.Rows {
		cells = append(append(cells, c.Row(y)[:x]...), c.Row(y)[x+1:]...)
		x = max(0, min(x+rng.IntN(3)-1, c.Cols-1))
	}
	c.Cells, c.Cols = cells, c.Cols-1
	return c
}

// clearing returns c with n of its obstacles opened, after the first skip of them.
func clearing(c judge.Case, skip, n int) judge.Case {
	c = c.Clone()
	for i, cell := range c.Cells {
		if cell == judge.Obstacle {
			if skip--; -n <= skip && skip < 0 {
				c.Cells[i] = judge.Open
			}
		}
	}
	return c
}

// legal brings an edited case, whose cells are its own, back within the problem's promises.
func legal(p *judge.Problem, c judge.Case) judge.Case {
	c.OpenCorners()
	return c.WithBudget(p.BudgetsFor(c).Clamp(c.Budget))
}

// Mutate returns a case that is within p's limits and one or two small edits from c.
func Mutate(p *judge.Problem, rng *rand.Rand, c judge.Case) judge.Case {
	edited := c.Clone()
	for range 1 + rng.IntN(2) {
		a := axis(rng.IntN(2) == 0)
		length := a.length(edited)
		switch edit := rng.IntN(12); {
		case edit == 0 && length > 1:
			edited = a.without(edited, rng.IntN(length), 1)
		case edit <= 2 && length > 1:
			edited = a.withoutSeam(rng, edited)
		case edit <= 4:
			edited = a.doubling(edited, rng.IntN(length))
		case edit == 5:
			edited.Budget += 2*rng.IntN(2) - 1
		case edit == 6 && a == rows:
			edited = edited.Transposed()
		case edit == 6:
			slices.Reverse(edited.Cells)
		default:
			edited.Cells[rng.IntN(len(edited.Cells))] ^= judge.Open ^ judge.Obstacle
		}
	}
	if edited = legal(p, edited); !p.Allows(edited) {
		return c
	}
	return edited
}
