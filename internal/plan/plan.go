// Package plan decides which engine answers a problem, in what order, and for how much work. That
// depends on nothing but the rules, the map and the query, so the same input always gives the same route.
package plan

import "github.com/overland/overland/internal/model"

// stages are tried in order until one does not give up. The last never does.
var stages = [...]struct {
	Stage
	applies func(*Solver) bool
	run     func(*Solver) model.Outcome
}{
	{Probe, (*Solver).suitsSweep, (*Solver).probe},
	{JumpPoints, (*Solver).suitsJumpPoints, (*Solver).jumpPoints},
	{BriefAStar, (*Solver).sweepIsWide, (*Solver).briefAStar},
	{HastySweep, (*Solver).sweepMayBeSlow, (*Solver).hastySweep},
	{PlainFlood, (*Solver).suitsPlainFlood, (*Solver).plainFlood},
	{LabelledFlood, (*Solver).suitsLabelledFlood, (*Solver).labelledFlood},
	{ShortAStar, (*Solver).mayNotNeedTables, (*Solver).shortAStar},
	{Lagrangian, (*Solver).mayFillTables, (*Solver).fillTables},
	{ChargerTables, (*Solver).hasFewChargers, (*Solver).fillChargers},
	{TourTables, (*Solver).mayFillTour, (*Solver).fillTour},
	{BoundedAStar, (*Solver).hasFallback, (*Solver).boundedAStar},
	{FullSweep, (*Solver).sweepFits, (*Solver).fullSweep},
	{Relaxed, (*Solver).mayRelax, (*Solver).relaxedPasses},
	{ByAmount, (*Solver).suitsByAmount, (*Solver).byAmount},
	{FullAStar, func(*Solver) bool { return true }, (*Solver).fullAStar},
}

// Default is the plan of every query. Work is counted in moves tried, and a crowd in labels for each cell that has any.
var Default = Plan{
	FewPlanes: 32, BriefShare: 256, // a sweep with more planes lets A* try first, for this share of its work
	HastyWork: 13, LeastHastyWork: 1 << 26, // a hasty sweep stops at so much work for each cell, but no less in all,
	HastyBytes: 20, LeastHastyBytes: 320 << 20, // or at so many bytes
	SlowAgain:  8,                            // and is not tried again until the budget is this many times less
	MostPlanes: 1 << 13, SweepBytes: 3 << 29, // past these there is no sweep
	TrailWords: 16 << 20,                 // the sweep's log of rows starts afresh at this size
	Slice:      4096, BackwardShare: 128, // after each slice of work, this share goes to asking if the goal is locked away
	FloodCrowd: 32, FloodBytes: 512 << 20, // the labelled flood gives up at either
	FloodLandmarkGain: 1.5,                    // it takes landmarks that say this many times what the distance does
	DiveCrowd:         1.5,                    // A* takes ties newest first up to this
	TablesWorth:       1, ManyLabels: 1 << 20, // tables pay once labels × crowd² is this much for each cell of the map, or at many labels
	MostTables: 32, TrialShare: 1.0 / 32, // after each table A* has a trial, for this share of their work
	StaleShare:   2,                       // those of a larger budget are kept for this share of their work
	MostChargers: 12, TableBytes: 1 << 30, // past these, chargers and stops get no tables, and no reach goes by amount
	FirstMemory: 4,                       // a pickup is at first remembered this far
	RelaxCrowd:  8, RelaxLabels: 1 << 16, // A* gives way to relaxed passes at both
}
