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
	// A sweep with more planes lets A* try first, for this share of its work. Past the most there is no sweep.
	FewPlanes: 32, BriefShare: 256, MostPlanes: 1 << 13, SweepBytes: 3 << 29, TrailWords: 16 << 20,
	// A hasty sweep stops at so much for each cell, but no less in all, and is not tried again until the budget is so many times less.
	HastyWork: 13, LeastHastyWork: 1 << 26, HastyBytes: 20, LeastHastyBytes: 320 << 20, SlowAgain: 8,
	// After each slice of work, this share goes to asking if the goal is locked away.
	Slice: 4096, BackwardShare: 128,
	// The labelled flood gives up at either limit. It takes landmarks that say so many times what the distance does, and does so much work again for its bound on spending.
	FloodCrowd: 32, FloodBytes: 512 << 20, FloodLandmarkGain: 1.5, FloodSpendingShare: 1,
	// Tables pay once labels × crowd² is this much for each cell of the map, or at many labels.
	TablesWorth: 1, ManyLabels: 1 << 20,
	// After each table A* has a trial, for this share of their work.
	MostTables: 32, TrialShare: 1.0 / 32,
	// Past these, chargers and stops get no tables, and no reach goes by amount.
	MostChargers: 12, TableBytes: 1 << 30,
	// A* takes ties newest first up to one crowd, and gives way to relaxed passes at the other. A pickup is at first remembered so far.
	DiveCrowd: 1.5, RelaxCrowd: 8, RelaxLabels: 1 << 16, FirstMemory: 4,
}
