package model

import (
	"encoding/binary"
	"fmt"
	"sort"
)

// The most cells that may take something once, and that may only give once.
const (
	MaxTakeOnce = 64
	MaxGiveOnce = 4096
)

// Used is the cells that act once and have: a sorted list, as a string so that it can be compared and shared.
type Used string

const usedWidth = 4

// Len is the number of cells.
func (u Used) Len() int { return len(u) / usedWidth }

// At returns one of them.
func (u Used) At(i int) int {
	return int(binary.BigEndian.Uint32([]byte(u[i*usedWidth:][:usedWidth])))
}

func (u Used) place(cell int) int {
	return sort.Search(u.Len(), func(i int) bool { return u.At(i) >= cell })
}

// Has reports whether a cell is among them.
func (u Used) Has(cell int) bool {
	i := u.place(cell)
	return i < u.Len() && u.At(i) == cell
}

// With adds a cell that is not among them.
func (u Used) With(cell int) Used {
	var bytes [usedWidth]byte
	binary.BigEndian.PutUint32(bytes[:], uint32(cell))
	i := u.place(cell) * usedWidth
	return u[:i] + Used(bytes[:]) + u[i:]
}

// Without takes the ith cell out.
func (u Used) Without(i int) Used { return u[:i*usedWidth] + u[(i+1)*usedWidth:] }

// NoWorse reports whether a mover that has used some cells can do all that one can which has used others:
// it has used up no more that give, and has paid for all that take.
func (p *Problem) NoWorse(mine, other Used) bool {
	if mine == other {
		return true
	}
	for i, j := 0, 0; i < mine.Len() || j < other.Len(); {
		switch {
		case j == other.Len() || i < mine.Len() && mine.At(i) < other.At(j):
			if p.Rules.Terrains[p.Cells[mine.At(i)]].Gives {
				return false
			}
			i++
		case i == mine.Len() || other.At(j) < mine.At(i):
			if p.Rules.Terrains[p.Cells[other.At(j)]].Takes {
				return false
			}
			j++
		default:
			i, j = i+1, j+1
		}
	}
	return true
}

// A OnceError says that a map has too many cells that act once.
type OnceError struct {
	// Takes says that they take something. The others only give.
	Takes        bool
	Cells, Limit int
}

func (e *OnceError) Error() string {
	what := "only give"
	if e.Takes {
		what = "take something"
	}
	return fmt.Sprintf("the map has %d cells that %s once, and the limit is %d", e.Cells, what, e.Limit)
}

func (b *Board) checkOnce(rules *Rules) error {
	var counts [MaxTerrains]int
	for _, terrain := range b.Cells {
		counts[terrain]++
	}
	taking, giving := OnceError{Takes: true, Limit: MaxTakeOnce}, OnceError{Limit: MaxGiveOnce}
	for t := range rules.Terrains {
		if terrain := &rules.Terrains[t]; terrain.Spent != nil && terrain.Takes {
			taking.Cells += counts[t]
		} else if terrain.Spent != nil {
			giving.Cells += counts[t]
		}
	}
	for _, e := range []OnceError{taking, giving} {
		if e.Cells > e.Limit {
			return new(e)
		}
	}
	return nil
}
