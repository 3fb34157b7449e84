// Package judge describes contest problems, reads and writes their inputs, and solves them
// through the library. No problem has a solver of its own.
package judge

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
)

// A Problem is all that judge, gen and stress know of one contest problem.
// Every problem asks for the fewest moves from the top left to the bottom right.
type Problem struct {
	Name, Title string
	Preset      func(budget int) overland.Rules

	// MaxCases is 0 if an input is one case. Otherwise the input opens with its number of cases.
	MaxCases int
	// Header holds the lines of numbers above a map, and Footer those below it.
	Header, Footer [][]Field
	Layout         Layout
	// Symbols holds the symbol of an open cell, then that of an obstacle.
	Symbols string

	// The stated limits: gen and stress keep to them, and judge goes beyond.
	Rows, Cols, Budget Range
	// BudgetWithinCells also limits the budget to the number of cells.
	BudgetWithinCells bool

	// CountsCells asks for the cells on the route, which are one more than its moves.
	CountsCells bool
	NoRoute     string
}

// A Field is one of the numbers that come with a map.
type Field int

// The fields.
const (
	Rows Field = iota
	Cols
	Budget
)

func (f Field) String() string {
	return [...]string{"the number of rows", "the number of columns", "the budget"}[f]
}

// A Layout is a way to write a map.
type Layout int

// The layouts.
const (
	Packed Layout = iota // a row a line
	Spaced               // a row a line, with spaces between cells
	JSON                 // an array of arrays, on one line
)

// A Range holds the numbers from Min to Max, both included.
type Range struct{ Min, Max int }

// Has reports whether n is in the range.
func (r Range) Has(n int) bool { return r.Min <= n && n <= r.Max }

// Clamp returns the number in the range that is nearest to n.
func (r Range) Clamp(n int) int { return max(r.Min, min(n, r.Max)) }

// Problems returns every known problem.
func Problems() []*Problem {
	return []*Problem{{
		Name: "sicily1135", Title: "Sicily 1135, Flying over the Wild", Preset: overland.Fly,
		Header: [][]Field{{Rows, Cols, Budget}}, Layout: Packed, Symbols: "PL",
		Rows: Range{1, 100}, Cols: Range{1, 100}, Budget: Range{1, 100},
		NoRoute: "impossible",
	}, {
		Name: "uva1600", Title: "UVa 1600, Patrol Robot", Preset: overland.Patrol, MaxCases: 20,
		Header: [][]Field{{Rows, Cols}, {Budget}}, Layout: Spaced, Symbols: "01",
		Rows: Range{1, 20}, Cols: Range{1, 20}, Budget: Range{0, 20},
		NoRoute: "-1",
	}, {
		Name: "leetcode1293", Title: "LeetCode 1293, Shortest Path in a Grid with Obstacles Elimination", Preset: overland.Breach,
		Footer: [][]Field{{Budget}}, Layout: JSON, Symbols: "01",
		Rows: Range{1, 40}, Cols: Range{1, 40}, Budget: Range{1, 40 * 40}, BudgetWithinCells: true,
		NoRoute: "-1",
	}, {
		Name: "boj2206", Title: "Baekjoon 2206, Break a Wall and Move", Preset: overland.Breach,
		Header: [][]Field{{Rows, Cols}}, Layout: Packed, Symbols: "01",
		Rows: Range{1, 1000}, Cols: Range{1, 1000}, Budget: Range{1, 1},
		CountsCells: true, NoRoute: "-1",
	}, {
		Name: "boj14442", Title: "Baekjoon 14442, Break a Wall and Move 2", Preset: overland.Breach,
		Header: [][]Field{{Rows, Cols, Budget}}, Layout: Packed, Symbols: "01",
		Rows: Range{1, 1000}, Cols: Range{1, 1000}, Budget: Range{1, 10},
		CountsCells: true, NoRoute: "-1",
	}, {
		Name: "boj1600", Title: "Baekjoon 1600, The Monkey Who Wants to Be a Horse", Preset: overland.Knight,
		Header: [][]Field{{Budget}, {Cols, Rows}}, Layout: Spaced, Symbols: "01",
		Rows: Range{1, 200}, Cols: Range{1, 200}, Budget: Range{0, 30},
		NoRoute: "-1",
	}}
}

// Lookup returns the problem of that name, in any letter case.
func Lookup(name string) (*Problem, error) {
	var names []string
	for _, p := range Problems() {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return nil, fmt.Errorf("unknown problem %q; %s", name, suggest.Hint(name, names))
}

// Rules returns the problem's rules, with the largest budget that it states.
func (p *Problem) Rules() overland.Rules { return p.Preset(p.Budget.Max) }

// BudgetsFor returns the budgets that the problem allows on c's map.
func (p *Problem) BudgetsFor(c Case) Range {
	if p.BudgetWithinCells {
		return Range{p.Budget.Min, min(p.Budget.Max, len(c.Cells))}
	}
	return p.Budget
}

// Allows reports whether c is within the stated limits, with both corners open as the problems promise.
func (p *Problem) Allows(c Case) bool {
	return p.Rows.Has(c.Rows) && p.Cols.Has(c.Cols) && p.BudgetsFor(c).Has(c.Budget) &&
		c.Cells[0] == Open && c.Cells[len(c.Cells)-1] == Open
}

// Answer returns what the judge expects for a route of so many moves, or for [None].
func (p *Problem) Answer(moves int) string {
	switch {
	case moves == None:
		return p.NoRoute
	case p.CountsCells:
		moves++
	}
	return strconv.Itoa(moves)
}
