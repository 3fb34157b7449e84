package model

import "slices"

// The most stops that a route may have in order, and in any order.
const (
	MaxVia   = 256
	MaxVisit = 20
)

// A Course is what a mover remembers besides its levels and the cells that it has used.
type Course struct {
	Heading Heading
	// Run is the hops made since the heading last changed, as far as the rules care.
	Run int32
	Made
}

// Made is the stops that have been made: a bit for each of those in any order, and above them a count of those in order.
type Made uint32

// Vias is how many of the stops in order have been made.
func (m Made) Vias() int { return int(m >> MaxVisit) }

// Visits has a bit for each of the others.
func (m Made) Visits() int { return int(m & (1<<MaxVisit - 1)) }

// Stops are the cells that a route must land on: one of each of Via in order, and all of Visit.
type Stops struct {
	Via   []CellSet
	Visit CellSet
}

// Make adds all the stops that are due at a cell.
func (s *Stops) Make(made Made, cell int) Made {
	for made.Vias() < len(s.Via) && s.Via[made.Vias()].Has(cell) {
		made += 1 << MaxVisit
	}
	if i, found := slices.BinarySearch(s.Visit, int32(cell)); found {
		made |= 1 << i
	}
	return made
}

// All is what a route has made at its end.
func (s *Stops) All() Made { return Made(len(s.Via)<<MaxVisit | (1<<len(s.Visit) - 1)) }

// Remembered is the heading that a state keeps: none, where it plays no part.
func (r *Rules) Remembered(heading Heading) Heading {
	if r.Features&(Turns|Steering) == 0 {
		return NoHeading
	}
	return heading
}

// MayEndRun reports whether a mover may change its heading, take a link or end.
func (r *Rules) MayEndRun(run int32) bool { return run == 0 || run >= r.LeastRun }

const angleRounding = 1e-9

// Steer applies some hops of an action to a course. The rules are the same for a route that is read backwards.
func (r *Rules) Steer(c *Course, a *Action, hops int) Fault {
	switch {
	case a.Stay:
		return Legal
	case r.Features&Steering == 0:
		c.Heading = r.Remembered(a.Heading)
		return Legal
	case a.Heading == c.Heading:
	case !r.MayEndRun(c.Run):
		return RunTooShort
	case Angle(c.Heading, a.Heading) > r.MostTurn+angleRounding:
		return TooSharp
	default:
		c.Heading, c.Run = a.Heading, 0
	}
	switch {
	case a.Link:
	case r.MostRun == 0:
		c.Run = min(c.Run+int32(hops), r.LeastRun)
	case c.Run+int32(hops) > r.MostRun:
		return RunTooLong
	default:
		c.Run += int32(hops)
	}
	return Legal
}

// Joins reports whether a mover on a course can go on along a route that a search backwards has brought to another.
func (r *Rules) Joins(mover, rest *Course) bool {
	switch {
	case r.Features&Steering == 0:
		return true
	case mover.Heading != rest.Heading:
		return r.MayEndRun(mover.Run) && r.MayEndRun(rest.Run) && Angle(mover.Heading, rest.Heading) <= r.MostTurn+angleRounding
	}
	return r.MayEndRun(mover.Run+rest.Run) && (r.MostRun == 0 || mover.Run+rest.Run <= r.MostRun)
}
