package judge

import (
	"bytes"
	"image"
	"maps"
	"slices"
	"strings"
)

// Promises are what a problem's statement says of its inputs. gen and stress keep to them, and judge goes beyond.
type Promises struct {
	Rows, Cols, Cells Range
	Square            bool
	// EndSymbol, unless it is 0, is at a start or goal that is a corner or given.
	EndSymbol byte
	// Apart means that the start is no goal.
	Apart bool
	// Counts limits how many cells have a symbol.
	Counts map[byte]Range
	// Sets are symbols that come together, such as a key and its lock. A map has the first
	// one or more of them, with each of their symbols once.
	Sets []string
}

// IsCounted reports whether the promises say how often a symbol comes.
func (p *Promises) IsCounted(symbol byte) bool {
	_, counted := p.Counts[symbol]
	return counted || slices.ContainsFunc(p.Sets, func(set string) bool { return strings.IndexByte(set, symbol) >= 0 })
}

// Counted returns the symbols of Counts, in order.
func (p *Promises) Counted() []byte { return slices.Sorted(maps.Keys(p.Counts)) }

// Fits reports whether a map may have that size.
func (p *Promises) Fits(rows, cols int) bool {
	return p.Rows.Has(rows) && p.Cols.Has(cols) && rows <= p.Cells.Max/cols && p.Cells.Has(rows*cols) && (!p.Square || rows == cols)
}

// Mend changes c, in place, to keep the promises, and reports whether it could. It clears the ends and
// the symbols that are too many, and moves amounts into range. It adds no symbol and changes no size.
func (p *Problem) Mend(c Case) bool {
	if !p.Fits(c.Rows, c.Cols) {
		return false
	}
	for i, a := range p.Amounts {
		c.Amounts[i] = a.On(c).Clamp(c.Amounts[i])
	}
	p.clearEnd(c, p.Start, c.Start)
	p.clearEnd(c, p.Goal, c.Goal)
	for symbol, allowed := range p.Counts {
		if p.keepFirst(c, symbol, allowed.Max) < allowed.Min {
			return false
		}
	}
	starts, goals := p.Ends(c)
	return p.mendSets(c) && len(starts) == 1 && (!p.Apart || !slices.Contains(goals, starts[0]))
}

func (p *Problem) clearEnd(c Case, place Place, given image.Point) {
	if p.EndSymbol != 0 && !place.IsSymbol() {
		for _, at := range place.points(c, given) {
			c.Cells[c.Index(at)] = p.EndSymbol
		}
	}
}

// keepFirst clears all but the first few cells of a symbol, and returns how many are left.
func (p *Problem) keepFirst(c Case, symbol byte, most int) int {
	count := c.Count(symbol)
	for ; count > most; count-- {
		c.Cells[bytes.LastIndexByte(c.Cells, symbol)] = p.Ground()
	}
	return count
}

// mendSets clears each set that is not whole, and renames the others to close the gaps.
func (p *Problem) mendSets(c Case) bool {
	kept := 0
	for _, set := range p.Sets {
		whole := true
		for _, symbol := range []byte(set) {
			whole = p.keepFirst(c, symbol, 1) == 1 && whole
		}
		for i, symbol := range []byte(set) {
			if at := bytes.IndexByte(c.Cells, symbol); whole {
				c.Cells[at] = p.Sets[kept][i]
			} else if at >= 0 {
				c.Cells[at] = p.Ground()
			}
		}
		if whole {
			kept++
		}
	}
	return kept > 0 || len(p.Sets) == 0
}
