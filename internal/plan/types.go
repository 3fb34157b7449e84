package plan

// A Plan holds every threshold. [Default] says what each is for.
type Plan struct {
	// Skip leaves stages out.
	Skip Stage

	FewPlanes, BriefShare, MostPlanes, SweepBytes, TrailWords int64
	HastyWork, LeastHastyWork, HastyBytes, LeastHastyBytes    int64
	Slice, BackwardShare, FloodBytes, TableBytes              int64
	SlowAgain, MostTables, MostChargers, FirstMemory          int

	FloodCrowd, FloodLandmarkGain, FloodSpendingShare, TablesWorth, ManyLabels float64
	TrialShare, DiveCrowd, RelaxCrowd, RelaxLabels                             float64
}

// A Stage is one try at a problem, or a set of them.
type Stage uint16

// The stages.
const (
	Probe Stage = 1 << iota
	JumpPoints
	BriefAStar
	HastySweep
	PlainFlood
	LabelledFlood
	ShortAStar
	Lagrangian
	ChargerTables
	TourTables
	BoundedAStar
	FullSweep
	Relaxed
	ByAmount
	FullAStar
)
