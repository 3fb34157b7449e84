package model

// A Problem is one question for an engine.
type Problem struct {
	Rules *Rules
	Board
	Start State
	// Goals is empty when every cell is wanted, or when a route may end Anywhere. Avoid includes Block.
	Goals, Avoid, Block CellSet
	Anywhere            bool
	Stops
	// Origins are where a reversed problem begins.
	Origins        CellSet
	Capacity, Keep Levels
	// MaxCost already includes the allowance for rounding.
	MaxCost float64
	Meter
}

// Explores reports whether every cell is wanted.
func (p *Problem) Explores() bool { return len(p.Goals) == 0 && !p.Anywhere }

// Wants reports whether a route may end in a state.
func (p *Problem) Wants(s *State) bool {
	return (len(p.Goals) == 0 || p.Goals.Has(p.Index(s.At))) && p.MayEnd(&s.Course, s.Left[:len(p.Rules.Resources)])
}

// MayEnd is Wants, wherever the mover is.
func (p *Problem) MayEnd(c *Course, left []int32) bool {
	return Covers(left, p.Keep[:]) && p.Rules.MayEndRun(c.Run) && c.Made == p.All()
}

// Reverse makes it a search from the goals for every cell that leads to one. Levels are then slack: see [Effect.Reversed].
func (p *Problem) Reverse() {
	p.Origins, p.Goals, p.Start.Heading = p.Goals, p.Origins[:0], NoHeading
	for r := range p.Rules.Resources {
		p.Start.Left[r] = p.Capacity[r] - p.Keep[r]
	}
	p.Keep = Levels{}
}

// Top returns the most of each resource that the mover can ever hold.
func (p *Problem) Top() (top Levels) {
	for r, resource := range p.Rules.Resources {
		top[r] = p.Start.Left[r]
		if resource.MostGain > 0 || len(p.Origins) > 0 {
			top[r] = p.Capacity[r]
		}
	}
	return top
}

// An Outcome is how an engine left a problem.
type Outcome int

// An engine that gives up leaves the problem to the next, unless the meter has stopped it.
const (
	GaveUp Outcome = iota
	Solved
	NoRoute
)

// An Answer is what an engine found for a problem with goals.
type Answer struct {
	Outcome
	Cost float64
	// Legs lies in the engine's own memory, and is only there if it was asked for.
	Legs []Leg
}

// Found reports whether there is a route.
func (a Answer) Found() bool { return a.Outcome == Solved }

// Finish advances an engine until it has an outcome, or the meter stops it.
func Finish(p *Problem, engine interface{ Advance(work int64) Outcome }) {
	for outcome := GaveUp; outcome == GaveUp && p.Err == nil; {
		outcome = engine.Advance(1 << 12)
	}
}
