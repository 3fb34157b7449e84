package model

import (
	"image"
	"iter"
	"slices"
)

// A State is all that decides where a mover can go next and at what cost.
type State struct {
	At image.Point
	Course
	Used Used
	Left Levels
}

// A Leg is one move of a route: an index into [Rules.Actions], how far it goes, and what it lands on.
type Leg struct {
	Action, Hops int32
	// Link is the cell that a link leads to.
	Link    int32
	Terrain uint8
}

// A Step is a legal leg, with its cost and the state that it leads to.
type Step struct {
	Leg
	Cost float64
	To   State
}

// A Fault is why a leg is illegal.
type Fault uint8

// The faults up to TooSteep also rule out every longer leg of the same action.
const (
	Legal Fault = iota
	CannotStart
	OffMap
	CannotPass
	CutsCorner
	TooSteep
	NotLinked
	OutOfRange
	CannotLand
	Avoided
	SlidesOn
	TooSharp
	RunTooShort
	RunTooLong
	Lacks
)

// Steps yields every legal step from a state.
func (p *Problem) Steps(from State) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for action, a := range p.Rules.Actions {
			if a.Link {
				for _, cell := range p.Peers(a.Move, p.Index(from.At)) {
					if step, fault := p.Jump(from, action, p.Point(int(cell))); fault == Legal && !yield(step) {
						return
					}
				}
				continue
			}
			for step, fault := range p.Attempts(from, action, a.MostHops(from.Left[:len(p.Rules.Resources)])) {
				if fault == Legal && !yield(step) {
					return
				}
			}
		}
	}
}

// Attempts yields the legs of one action, from one hop up to the most, until something bars the way.
// With [Problem.Jump] for links, it is the definition of a move.
func (p *Problem) Attempts(from State, action, most int) iter.Seq2[Step, Fault] {
	return func(yield func(Step, Fault) bool) {
		a := &p.Rules.Actions[action]
		for at, hops := from.At, 1; hops <= most; hops++ {
			step := Step{Leg: Leg{Action: int32(action), Hops: int32(hops)}, To: from}
			next, fault := p.Hop(a, at, hops)
			if fault != Legal {
				step.To.At = next
				yield(step, fault)
				return
			}
			fault = p.land(&step, next)
			if !yield(step, fault) {
				return
			}
			at = next
		}
	}
}

// Jump tries a link to a cell.
func (p *Problem) Jump(from State, action int, to image.Point) (Step, Fault) {
	a, here, there := &p.Rules.Actions[action], p.Index(from.At), p.Index(to)
	step := Step{Leg: Leg{Action: int32(action), Hops: 1, Link: int32(there)}, To: from}
	_, linked := slices.BinarySearch(p.Peers(a.Move, here), int32(there))
	var fault Fault
	switch {
	case !a.From[p.Cells[here]]:
		fault = CannotStart
	case !linked || here == there:
		fault = NotLinked
	case !a.Climbs(p.Rise(here, there)):
		fault = TooSteep
	default:
		fault = p.land(&step, to)
	}
	step.To.At = to
	return step, fault
}

// Hop checks the nth hop of a move, which leaves from at, and returns where it leads.
func (p *Problem) Hop(a *Action, at image.Point, n int) (image.Point, Fault) {
	here, next := p.Index(at), p.Rules.Layout.Add(at, a.Direction)
	switch {
	case n == 1 && !a.From[p.Cells[here]]:
		return next, CannotStart
	case n > 1 && !p.Passes(a, here):
		return next, CannotPass
	case !p.Contains(next):
		return next, OffMap
	}
	return next, p.Crossing(a, here, p.Index(next))
}

// Allows reports whether the map allows a step between two points, and what it lands on.
func (p *Problem) Allows(a *Action, from, to image.Point) (terrain uint8, allowed bool) {
	if !p.Contains(to) {
		return 0, false
	}
	here, there := p.Index(from), p.Index(to)
	terrain = p.Cells[there]
	return terrain, a.Onto[terrain] && a.From[p.Cells[here]] && !p.Avoid.Has(there) && (a.ClearSides == 0 && !a.LimitsClimb || p.Crossing(a, here, there) == Legal)
}

// Passes reports whether a move may pass over a cell.
func (p *Problem) Passes(a *Action, cell int) bool {
	return a.Over[p.Cells[cell]] && !p.Block.Has(cell)
}

// Crossing checks what lies between the two ends of a hop: the corner and the rise.
func (p *Problem) Crossing(a *Action, from, to int) Fault {
	switch {
	case a.ClearSides > 0 && p.clearSide(a, from, to, from+a.Direction.X)+p.clearSide(a, from, to, to-a.Direction.X) < a.ClearSides:
		return CutsCorner
	case a.LimitsClimb && !a.Climbs(p.Rise(from, to)):
		return TooSteep
	}
	return Legal
}

func (p *Problem) clearSide(a *Action, from, to, cell int) int {
	if side := p.Cells[cell]; (a.Over[side] || side == p.Cells[from] || side == p.Cells[to]) && !p.Block.Has(cell) {
		return 1
	}
	return 0
}

// Climbs reports whether a hop may have some rise. It allows for the rounding in a difference of fractions.
func (m *Move) Climbs(rise float64) bool {
	const rounding = 1e-9
	return !m.LimitsClimb || rise >= m.LeastRise-rounding && rise <= m.MostRise+rounding
}

// SlidesOn reports whether a move that has made some hops could go on from a point, and so may not land there.
func (p *Problem) SlidesOn(a *Action, at image.Point, hops int) bool {
	if !a.Slide || hops >= a.MaxHops {
		return false
	}
	next, fault := p.Hop(a, at, hops+1)
	return fault == Legal && (a.Over[p.TerrainAt(next)] || a.Onto[p.TerrainAt(next)]) && !p.Block.Has(p.Index(next))
}

// land ends a move at a point, and fills in the step's cost and the state after it.
func (p *Problem) land(step *Step, at image.Point) (fault Fault) {
	a, hops := &p.Rules.Actions[step.Action], int(step.Hops)
	step.Terrain = p.TerrainAt(at)
	switch {
	case a.Stay:
	case hops < a.MinHops || hops > a.MaxHops:
		fault = OutOfRange
	case !a.Onto[step.Terrain]:
		fault = CannotLand
	case p.Avoid.Has(p.Index(at)):
		fault = Avoided
	case p.SlidesOn(a, at, hops):
		fault = SlidesOn
	}
	if fault == Legal {
		step.Cost, fault = p.Apply(&step.To, step.Leg)
	}
	step.To.At = at
	return fault
}

// Apply takes a state along a leg that the map allows, and returns its cost. It reads no cell, so an answer can do it later.
func (p *Problem) Apply(s *State, leg Leg) (float64, Fault) {
	a, landing := &p.Rules.Actions[leg.Action], p.LandingOf(s, leg)
	cost := Sum(landing.Price(), p.Rules.Turn(s.Heading, a.Heading))
	if fault := p.Rules.Steer(&s.Course, a, int(leg.Hops)); fault != Legal {
		return cost, fault
	}
	if !landing.Pay(s.Left[:len(p.Rules.Resources)], &p.Capacity) {
		return cost, Lacks
	}
	s.At = p.Destination(s.At, leg)
	if s.Made != p.All() {
		s.Made = p.Make(s.Made, landing.Cell)
	}
	if landing.Onto.Spent != nil {
		s.Used = s.Used.With(landing.Cell)
	}
	return cost, Legal
}
