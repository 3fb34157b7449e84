package shortcut

import (
	"image"
	"iter"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// A Mover lists the moves of a contest problem one state at a time, for the wrong searches that
// the library has no reason to hold, and for drawing routes into maps. It knows only as much
// of the rules language as the contest presets use, and tests hold it against the library.
type Mover struct {
	moves []move
	// toll is paid to enter an obstacle, and is 0 if none can be entered.
	toll int
	// refills tells whether an open cell restores the budget.
	refills bool
}

type move struct {
	directions          []image.Point
	minHops, maxHops    int
	spend, spendPerCell int
}

// A State is a cell and how much of the budget is left there.
type State struct {
	At   image.Point
	Left int
}

// NewMover returns the mover of p's rules.
func NewMover(p *judge.Problem) *Mover {
	rules := p.Rules()
	resource := rules.Resources[0].Name
	m := &Mover{toll: terrainOf(rules, judge.Obstacle).Spend[resource], refills: len(terrainOf(rules, judge.Open).Refill) > 0}
	for _, given := range rules.Moves {
		least := max(1, given.MinHops)
		m.moves = append(m.moves, move{given.Directions, least, max(least, given.MaxHops), given.Spend[resource], given.SpendPerCell[resource]})
	}
	return m
}

func terrainOf(rules overland.Rules, cell byte) *overland.Terrain {
	for i := range rules.Terrains {
		if strings.IndexByte(rules.Terrains[i].Symbols, cell) >= 0 {
			return &rules.Terrains[i]
		}
	}
	return nil
}

// Moves yields where each move from a state ends and what it leaves, before any landing.
func (m *Mover) Moves(c judge.Case, from State) iter.Seq[State] {
	return func(yield func(State) bool) {
		for _, move := range m.moves {
			for _, direction := range move.directions {
				for hops := move.minHops; hops <= move.maxHops; hops++ {
					to := State{from.At.Add(direction.Mul(hops)), from.Left - move.spend - hops*move.spendPerCell}
					if to.Left < 0 || !c.Has(to.At) {
						break
					}
					if !yield(to) {
						return
					}
				}
			}
		}
	}
}

// Land returns the state after a move has landed on a cell of that kind, and whether it may.
func (m *Mover) Land(c judge.Case, s State, cell byte) (State, bool) {
	if cell == judge.Obstacle {
		s.Left -= m.toll
		return s, m.toll > 0 && s.Left >= 0
	}
	if m.refills {
		s.Left = c.Budget
	}
	return s, true
}
