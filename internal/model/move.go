package model

import (
	"image"
	"iter"
)

// A State is all that decides where a mover can go next and at what cost.
type State struct {
	At      image.Point
	Heading Heading
	Left    Levels
}

// A Leg is one move of a route: an index into [Rules.Actions], how far it goes, and what it lands on.
type Leg struct {
	Action, Hops int32
	Terrain      uint8
}

// A Step is a legal leg, with its cost and the state that it leads to.
type Step struct {
	Leg
	Cost float64
	To   State
}

// A Fault is why a leg is illegal.
type Fault uint8

// The faults up to CutsCorner also rule out every longer leg of the same action.
const (
	Legal Fault = iota
	CannotStart
	OffMap
	CannotPass
	CutsCorner
	OutOfRange
	CannotLand
	Avoided
	Lacks
)

// Steps yields every legal step from a state.
func (p *Problem) Steps(from State) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for action, a := range p.Rules.Actions {
			for step, fault := range p.Attempts(from, action, a.MostHops(from.Left[:len(p.Rules.Resources)])) {
				if fault == Legal && !yield(step) {
					return
				}
			}
		}
	}
}

// Attempts yields the legs of one action, from one hop up to the most, until something bars the way.
// It is the definition of a move.
func (p *Problem) Attempts(from State, action, most int) iter.Seq2[Step, Fault] {
	return func(yield func(Step, Fault) bool) {
		a := &p.Rules.Actions[action]
		for at, hops := from.At, 1; hops <= most; at, hops = at.Add(a.Direction), hops+1 {
			step := Step{Leg: Leg{Action: int32(action), Hops: int32(hops)}, To: from}
			step.To.At = at.Add(a.Direction)
			if fault := p.hop(a, at, hops); fault != Legal {
				yield(step, fault)
				return
			}
			if fault := p.land(a, &step); !yield(step, fault) {
				return
			}
		}
	}
}

// hop checks the nth hop of a move, which leaves from at.
func (p *Problem) hop(a *Action, at image.Point, n int) Fault {
	switch here := p.TerrainAt(at); {
	case n == 1 && !a.From[here]:
		return CannotStart
	case n > 1 && !a.Over[here]:
		return CannotPass
	case !p.Contains(at.Add(a.Direction)):
		return OffMap
	case a.ClearSides > 0 && !p.ClearsCorner(a, p.Index(at)):
		return CutsCorner
	}
	return Legal
}

// land ends a move, and fills in the step's cost and the state after it.
func (p *Problem) land(a *Action, step *Step) Fault {
	hops, terrain := int(step.Hops), p.TerrainAt(step.To.At)
	step.Terrain = terrain
	switch {
	case hops < a.MinHops || hops > a.MaxHops:
		return OutOfRange
	case !a.Onto[terrain]:
		return CannotLand
	case p.Avoid.Has(p.Index(step.To.At)):
		return Avoided
	}
	onto := &p.Rules.Terrains[terrain]
	if !a.Pay(onto, hops, step.To.Left[:len(p.Rules.Resources)], &p.Capacity) {
		return Lacks
	}
	step.Cost = Sum(a.Price(onto, hops), p.Rules.Turn(step.To.Heading, a.Heading))
	step.To.Heading = p.Rules.Remembered(a.Heading)
	return Legal
}

// Remembered is the heading that a state keeps: none, where turning is free.
func (r *Rules) Remembered(heading Heading) Heading {
	if r.TurnCost == 0 {
		return NoHeading
	}
	return heading
}

// ClearsCorner applies the corner rule to the diagonal hop that leaves from a cell.
func (b *Board) ClearsCorner(a *Action, cell int) bool {
	across, down := a.Direction.X, a.Direction.Y*b.Width
	from, to := b.Terrain(cell), b.Terrain(cell+across+down)
	clearSides := 0
	if side := b.Terrain(cell + across); a.Over[side] || side == from || side == to {
		clearSides++
	}
	if side := b.Terrain(cell + down); a.Over[side] || side == from || side == to {
		clearSides++
	}
	return clearSides >= a.ClearSides
}

// Spending is how much of a resource some hops that land on a terrain take.
func (m *Move) Spending(onto *Terrain, hops, resource int) int64 {
	return int64(m.Spend[resource]) + int64(m.SpendPerCell[resource])*int64(hops) + int64(onto.Spend[resource])
}

// Pay applies a landing to what is left, and reports whether that was enough.
func (m *Move) Pay(onto *Terrain, hops int, left []int32, capacity *Levels) bool {
	for r, held := range left {
		after := int64(held) - m.Spending(onto, hops, r)
		if after < 0 || held < onto.Need[r] {
			return false
		}
		left[r] = min(int32(after)+onto.Gain[r], capacity[r])
	}
	return true
}

// MostHops is the length of the longest leg that is in range and whose hops can be paid for.
func (m *Move) MostHops(held []int32) int {
	most := m.MaxHops
	for r, level := range held {
		if perHop := m.SpendPerCell[r]; perHop > 0 {
			most = min(most, int((level-m.Spend[r])/perHop))
		}
	}
	return most
}
