// Package judge reads the files that describe contest problems, reads and writes their inputs,
// and solves them through the library. No problem has a solver of its own.
package judge

import (
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/overland/overland"
)

// A Problem is all that judge, gen and stress know of one contest problem. docs/judges.md describes its file.
type Problem struct {
	Name, Title string
	// Text is the file that it was read from.
	Text    []byte
	Samples []Sample
	// Time and Memory limit one run of a solution in C++.
	Time   time.Duration
	Memory int64

	Rules       overland.Rules
	Start, Goal Place
	// Visit holds the symbols whose every cell is a stop.
	Visit string
	// Keep is the least to arrive with.
	Keep overland.Amounts
	// LandsOnStart makes a blocked start mean no route, and takes what its terrain spends.
	LandsOnStart bool

	// MaxCases is 0 if an input is one case. Otherwise the input opens with its number of cases.
	MaxCases int
	// Lines names what each line of a case holds: the fields below, or Amounts.
	Lines   [][]string
	Amounts []Amount
	Layout  Layout
	// Symbols holds those of all the terrains.
	Symbols string
	// Function is what a LeetCode solution calls its method.
	Function string
	Promises

	// Add is added to a route's cost. Found, if set, is printed in place of that.
	Add            int
	Found, NoRoute string
}

// A Sample is an input with its published output.
type Sample struct{ Input, Output string }

// The fields that a line can hold.
const (
	Map      = "map"
	Rows     = "rows"
	Cols     = "columns"
	StartRow = "start_row"
	StartCol = "start_column"
	GoalRow  = "goal_row"
	GoalCol  = "goal_column"
)

// MaxCost is the Amount that limits a route's cost. Any other is the capacity of the resource of its name.
const MaxCost = "max_cost"

// An Amount is a number of the input that allows more as it grows.
type Amount struct {
	Name string
	Range
	// Bound, if set, gives a further limit for a map of some size.
	Bound func(rows, cols int) int
}

// On returns the values that a map allows.
func (a Amount) On(c Case) Range {
	if a.Bound == nil {
		return a.Range
	}
	return Range{a.Min, a.Clamp(a.Bound(c.Rows, c.Cols))}
}

// A Place says where a start or a goal is: one of the constants, or a symbol.
type Place string

// The places that are not symbols.
const (
	TopLeft     Place = "top left"
	TopRight    Place = "top right"
	BottomLeft  Place = "bottom left"
	BottomRight Place = "bottom right"
	Given       Place = "given"
	Anywhere    Place = "anywhere"
)

// IsSymbol reports whether the place is the cells of one symbol.
func (place Place) IsSymbol() bool { return len(place) == 1 }

// points returns the place's cells on a map whose input gives that point.
func (place Place) points(c Case, given image.Point) []image.Point {
	switch place {
	case TopLeft:
		return []image.Point{{}}
	case TopRight:
		return []image.Point{{c.Cols - 1, 0}}
	case BottomLeft:
		return []image.Point{{0, c.Rows - 1}}
	case BottomRight:
		return []image.Point{{c.Cols - 1, c.Rows - 1}}
	case Given:
		return []image.Point{given}
	case Anywhere:
		return nil
	}
	return c.Find(string(place))
}

// Ends returns the cells of c's start and of its goals.
func (p *Problem) Ends(c Case) (starts, goals []image.Point) {
	return p.Start.points(c, c.Start), p.Goal.points(c, c.Goal)
}

// A Layout is a way to write a map.
type Layout string

// The layouts.
const (
	Packed  Layout = "packed"  // a row a line
	Spaced  Layout = "spaced"  // a row a line, with spaces between cells
	Arrays  Layout = "arrays"  // a JSON array of arrays, on one line
	Strings Layout = "strings" // a JSON array of strings, on one line
)

// IsJSON reports whether a map gives its own size.
func (l Layout) IsJSON() bool { return l == Arrays || l == Strings }

// A Range holds the numbers from Min to Max, both included.
type Range struct{ Min, Max int }

// Has reports whether n is in the range.
func (r Range) Has(n int) bool { return r.Min <= n && n <= r.Max }

// Clamp returns the number in the range that is nearest to n.
func (r Range) Clamp(n int) int { return max(r.Min, min(n, r.Max)) }

// AmountIndex returns the place in Amounts of the one with that name, or -1.
func (p *Problem) AmountIndex(name string) int {
	return slices.IndexFunc(p.Amounts, func(a Amount) bool { return a.Name == name })
}

// Ground returns the plainest symbol: the first of the first terrain.
func (p *Problem) Ground() byte { return p.Symbols[0] }

// Obstacle returns the symbol that walls are drawn in: the first of the second terrain.
func (p *Problem) Obstacle() byte { return p.Rules.Terrains[1].Symbols[0] }

// Answer returns what the judge expects for a route of that cost, or for [None].
func (p *Problem) Answer(cost int) string {
	switch {
	case cost == None:
		return p.NoRoute
	case p.Found != "":
		return p.Found
	}
	return strconv.Itoa(cost + p.Add)
}
