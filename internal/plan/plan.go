// Package plan decides which engine answers a problem, in what order, and for how much work. That
// depends on nothing but the rules, the map and the query, so the same input always gives the same route.
package plan

import "github.com/overland/overland/internal/model"

// A Plan holds every threshold. Work is counted in moves tried, and a crowd in labels for each cell that has any.
type Plan struct {
	// Skip leaves stages out, and Pareto the quick stores of labels.
	Skip   Stage
	Pareto bool

	// A sweep with more than FewPlanes lets A* try first, for 1/BriefShare of its work. With more than MostPlanes it is left out.
	FewPlanes, MostPlanes, BriefShare int64
	// A hasty sweep stops at so much work and so many bytes for each cell, but not before the least of each.
	HastyWork, LeastHastyWork, HastyBytes, LeastHastyBytes int64
	// A full sweep gives up at SweepBytes, and its log of rows starts afresh at TrailWords.
	SweepBytes, TrailWords int64

	// A* looks up after each Slice of work, and spends 1/BackwardShare of that on whether the goal is locked away.
	Slice, BackwardShare int64
	// It dives until DiveCrowd, and tries relaxed passes at RelaxCrowd.
	DiveCrowd, RelaxCrowd float64
	// Tables pay once labels × crowd is TablesWorth for each cell of the map, or the labels are ManyLabels and a 32nd of the cells.
	TablesWorth, ManyLabels float64
	// After each of up to MostTables, A* gets a trial of TrialShare of the work that they have taken.
	MostTables  int
	FloodLabels float64
	TrialShare  float64
}

// Default is the plan of every query.
var Default = Plan{
	FewPlanes: 32, MostPlanes: 1 << 13, BriefShare: 256,
	HastyWork: 13, LeastHastyWork: 1 << 26, HastyBytes: 20, LeastHastyBytes: 320 << 20,
	SweepBytes: 3 << 29, TrailWords: 16 << 20,
	Slice: 4096, BackwardShare: 128, DiveCrowd: 1.5, RelaxCrowd: 8,
	FloodLabels: 4, TablesWorth: 1, ManyLabels: 1 << 20, MostTables: 32, TrialShare: 1.0 / 32,
}

// stages are tried in order until one does not give up. The last never does.
var stages = [...]struct {
	Stage
	applies func(*Solver) bool
	run     func(*Solver) model.Outcome
}{
	{Probe, (*Solver).isForSweep, (*Solver).probe},
	{JumpPoints, (*Solver).isForJumpPoints, (*Solver).jumpPoints},
	{BriefAStar, (*Solver).sweepIsWide, (*Solver).briefAStar},
	{HastySweep, (*Solver).sweepMayBeSlow, (*Solver).hastySweep},
	{Flood, (*Solver).isForFlood, (*Solver).runFlood},
	{LabelledFlood, (*Solver).isForLabelledFlood, (*Solver).labelledFlood},
	{ShortAStar, (*Solver).mayBeShort, (*Solver).aStarUntilTablesPay},
	{Lagrangian, (*Solver).mayFillTables, (*Solver).fillTables},
	{BoundedAStar, (*Solver).hasFallback, (*Solver).boundedAStar},
	{FullSweep, (*Solver).sweepFits, (*Solver).fullSweep},
	{Relaxed, (*Solver).mayRelax, (*Solver).relaxedPasses},
	{FullAStar, func(*Solver) bool { return true }, (*Solver).fullAStar},
}

// A Stage is one try at a problem, or a set of them.
type Stage uint16

// The stages.
const (
	Probe Stage = 1 << iota
	JumpPoints
	BriefAStar
	HastySweep
	Flood
	LabelledFlood
	ShortAStar
	Lagrangian
	BoundedAStar
	FullSweep
	Relaxed
	FullAStar
)
