package overland

// A Forcing turns shortcuts off, so that a test reaches the engine or pass behind them.
type Forcing struct {
	NoProbe, NoSweep, NoJumps, Patient bool
	TrailWords                         int
}

// Force applies to the finder's only workspace.
func (f *Finder) Force(how Forcing) {
	w := f.borrow()
	defer w.release()
	w.shortcuts = shortcuts{how.NoProbe, how.NoSweep, how.NoJumps}
	w.astar.Patient, w.sweep.TrailWords = how.Patient, how.TrailWords
}

// Tuned names the engine that the rules have besides A*.
func (f *Finder) Tuned() string {
	switch {
	case f.style != nil:
		return "sweep"
	case f.jumps != nil:
		return "jumps"
	}
	return "none"
}
