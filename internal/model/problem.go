package model

import (
	"context"
	"errors"
)

// A Problem is one question for an engine.
type Problem struct {
	Rules *Rules
	Board
	Start State
	// Goals is empty when every cell is wanted.
	Goals, Avoid   CellSet
	Capacity, Keep Levels
	// MaxCost already includes the allowance for fractions.
	MaxCost float64
	// Whole says that every cost is a whole number.
	Whole bool
	Meter
}

// Wants reports whether a route may end in a state.
func (p *Problem) Wants(s *State) bool {
	return (len(p.Goals) == 0 || p.Goals.Has(p.Index(s.At))) && Covers(s.Left[:], p.Keep[:])
}

// An Answer is what an engine found for a problem with goals.
type Answer struct {
	Found bool
	Cost  float64
	// Legs lies in the engine's own memory, and is only there if it was asked for.
	Legs []Leg
}

// Errors that stop a search.
var (
	ErrMemory = errors.New("the search needs more memory than its limit")
	ErrEffort = errors.New("the search needs more work than it is worth")
)

// AttemptBytes is the memory at which a method gives way, if there is another to try. It is under the default limit,
// and does not follow the problem's own, since the route must not depend on that.
const AttemptBytes = 3 << 29

// A Meter stops a search that is cancelled or outgrows its limits.
type Meter struct {
	Context   context.Context
	MaxMemory int64
	// Work counts, roughly, the moves tried. Unlike time it is the same on every run.
	Work, MaxWork int64
}

// Charge records some work done and the bytes now held, and says whether to stop.
func (m *Meter) Charge(work int, memory int64) error {
	m.Work += int64(work)
	switch {
	case memory > m.MaxMemory:
		return ErrMemory
	case m.Work > m.MaxWork:
		return ErrEffort
	}
	return m.Context.Err()
}
