package gen

import (
	"image"
	"iter"
	"math/bits"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// A trait is one value of one of the things that matter about a case.
type trait uint8

const (
	oneRow trait = iota
	oneColumn
	twoRows
	twoColumns
	wide
	tall
	square

	tiny
	small
	medium
	large
	largest

	empty
	sparse
	middling
	dense
	solid

	lowest
	oneShortOfAny
	leastThatWorks
	oneShortOfBetter
	justEnough
	toSpare
	highest

	scatter
	walls
	corridors
	maze
	islands
	stones
	moat
	trail

	noRoute
	walksOnly
	walksUp
	walksLeft
	paysFirst
	paysLast
	paysTwiceRunning
	paysWalksPays
	paysRight
	paysDown
	paysLeft
	paysUp

	traitCount
)

// A factor is one of the things that matter, with its traits from first to last.
type factor struct {
	name        string
	first, last trait
}

const shapeOf, sizeOf, densityOf, budgetOf, layoutOf, routeOf, factorCount = 0, 1, 2, 3, 4, 5, 6

var factors = [factorCount]factor{
	shapeOf:   {"shape", oneRow, square},
	sizeOf:    {"size", tiny, largest},
	densityOf: {"density", empty, solid},
	budgetOf:  {"budget", lowest, highest},
	layoutOf:  {"layout", scatter, trail},
	routeOf:   {"route", noRoute, paysUp},
}

// A Profile is the set of traits that a case has. All but its layout are measured, not assumed.
type Profile uint64

func profileOf(traits ...trait) (p Profile) {
	for _, t := range traits {
		p |= 1 << t
	}
	return p
}

func (p *Profile) addIf(has bool, t trait) {
	if has {
		*p |= 1 << t
	}
}

func (p Profile) count() int { return bits.OnesCount64(uint64(p)) }

func (p Profile) traits() iter.Seq[trait] {
	return func(yield func(trait) bool) {
		for ; p != 0 && yield(trait(bits.TrailingZeros64(uint64(p)))); p &= p - 1 { //nolint:revive // the condition does the work
		}
	}
}

// A Coverage counts how often each pair of traits has come together in a case.
type Coverage struct{ together [traitCount][traitCount]int }

// Add counts the pairs of one case.
func (c *Coverage) Add(p Profile) {
	for a := range p.traits() {
		for b := range p.traits() {
			c.together[a][b]++
		}
	}
}

// Pairs returns how many pairs of values of two different factors have been seen.
func (c *Coverage) Pairs() (pairs int) {
	for _, f := range factors {
		for a := f.first; a <= f.last; a++ {
			for _, count := range c.together[a][f.last+1:] {
				pairs += min(count, 1)
			}
		}
	}
	return pairs
}

// Factors names the things whose values are paired.
func Factors() (names []string) {
	for _, f := range factors {
		names = append(names, f.name)
	}
	return names
}

// sides returns the lengths of a map's longer side that count as a size.
func sides(p *judge.Problem, size trait) judge.Range {
	longest := min(p.Rows.Max, p.Cols.Max)
	endOfMedium := min(20, longest*2/3)
	return [...]judge.Range{
		{Min: 1, Max: 4}, {Min: 5, Max: 8}, {Min: 9, Max: endOfMedium}, {Min: endOfMedium + 1, Max: longest - 1}, {Min: longest, Max: longest},
	}[size-tiny]
}

func measureMap(p *judge.Problem, c judge.Case) (has Profile) {
	has.addIf(c.Rows == 1, oneRow)
	has.addIf(c.Cols == 1, oneColumn)
	has.addIf(c.Rows == 2, twoRows)
	has.addIf(c.Cols == 2, twoColumns)
	has.addIf(c.Cols > c.Rows && c.Rows > 2, wide)
	has.addIf(c.Rows > c.Cols && c.Cols > 2, tall)
	has.addIf(c.Rows == c.Cols, square)
	for size := tiny; size <= largest; size++ {
		has.addIf(sides(p, size).Has(max(c.Rows, c.Cols)), size)
	}
	switch obstacles, inner := c.Obstacles(), len(c.Cells)-2; obstacles {
	case 0:
		return has | profileOf(empty)
	case inner:
		return has | profileOf(solid)
	default:
		return has | profileOf(sparse+trait(3*obstacles/inner))
	}
}

// measureBudget takes the moves needed with one unit less, with the budget, and with one unit more.
func measureBudget(p *judge.Problem, c judge.Case, less, moves, more int) (has Profile) {
	has.addIf(c.Budget == p.BudgetsFor(c).Min, lowest)
	has.addIf(c.Budget == p.BudgetsFor(c).Max, highest)
	if moves == judge.None {
		has.addIf(more != judge.None, oneShortOfAny)
		return has
	}
	has.addIf(less == judge.None, leastThatWorks)
	has.addIf(less > moves, justEnough)
	has.addIf(less == moves, toSpare)
	has.addIf(more < moves, oneShortOfBetter)
	return has
}

// measureRoute tells which moves of a route pay from the budget, in which directions and order.
func measureRoute(c judge.Case, route overland.Route, moves int) (has Profile) {
	if moves == judge.None {
		return profileOf(noRoute)
	}
	at, left, lastPaid := image.Point{}, c.Budget, -1
	for i, step := range route.Steps {
		way := step.To.Sub(at)
		if step.Left[0] < left {
			has.addIf(i == 0, paysFirst)
			has.addIf(lastPaid >= 0 && lastPaid == i-1, paysTwiceRunning)
			has.addIf(lastPaid >= 0 && lastPaid < i-1, paysWalksPays)
			has.addIf(way.X > 0, paysRight)
			has.addIf(way.Y > 0, paysDown)
			has.addIf(way.X < 0, paysLeft)
			has.addIf(way.Y < 0, paysUp)
			// The goal is open, so where obstacles are paid for, the last one is a move before it.
			has.addIf(i == moves-1 || i == moves-2 && c.Cells[c.Index(step.To)] == judge.Obstacle, paysLast)
			lastPaid = i
		} else {
			has.addIf(way.X < 0, walksLeft)
			has.addIf(way.Y < 0, walksUp)
		}
		at, left = step.To, step.Left[0]
	}
	has.addIf(lastPaid < 0, walksOnly)
	return has
}
