package model

// A Problem is one question for an engine.
type Problem struct {
	Rules *Rules
	Board
	Start State
	// Goals is empty when every cell is wanted.
	Goals, Avoid   CellSet
	Capacity, Keep Levels
	// MaxCost already includes the allowance for rounding.
	MaxCost float64
	Meter
}

// Wants reports whether a route may end in a state.
func (p *Problem) Wants(s *State) bool {
	return (len(p.Goals) == 0 || p.Goals.Has(p.Index(s.At))) && Covers(s.Left[:], p.Keep[:])
}

// Top returns the most of each resource that the mover can ever hold.
func (p *Problem) Top() (top Levels) {
	for r, resource := range p.Rules.Resources {
		top[r] = p.Start.Left[r]
		if resource.MostGain > 0 {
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
