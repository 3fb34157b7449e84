package model

import (
	"context"
	"errors"
)

// Errors that stop a question.
var (
	ErrMemory = errors.New("the search needs more memory than its limit")
	ErrEffort = errors.New("the search needs more work than it is worth")
)

// A Holder is a part of a question that takes memory.
type Holder int

// The holders.
const (
	BySearch Holder = iota
	BySweep
	ByFlood
	ByTables
	ByReachability
	ByOffers
	ByResult
	holders
)

// A Meter stops a question that is cancelled or outgrows its limits.
type Meter struct {
	Context   context.Context
	MaxMemory int64
	Held      [holders]int64
	// Work counts, roughly, the moves tried. Unlike time it is the same on every run.
	Work, MaxWork int64
	// Err is why the question must stop.
	Err error
}

// Charge records some work done and the bytes that a holder now uses, and returns Err.
// A holder keeps the most that it has used, unless it lets go of that and says so in Held.
func (m *Meter) Charge(work int, holder Holder, bytes int64) error {
	m.Work, m.Held[holder] = m.Work+int64(work), max(m.Held[holder], bytes)
	return m.Check()
}

// Check returns Err, after a look at the limits and the context.
func (m *Meter) Check() error {
	var total int64
	for _, held := range &m.Held {
		total += held
	}
	switch {
	case m.Err != nil:
	case total > m.MaxMemory:
		m.Err = ErrMemory
	case m.Work > m.MaxWork:
		m.Err = ErrEffort
	default:
		m.Err = m.Context.Err()
	}
	return m.Err
}
