package overland

import "context"

// A Forcing turns shortcuts off and limits down, so that a test reaches the engine or pass behind them.
type Forcing struct {
	NoProbe, NoSweep, NoJumps, NoSurvey, Patient, Eager bool
	TrailWords, ManyLabels                              int
	HastyWork                                           int64
}

// Force applies to the finder's only workspace.
func (f *Finder) Force(how Forcing) {
	w := f.borrow()
	defer w.release()
	w.shortcuts = shortcuts{how.NoProbe, how.NoSweep, how.NoJumps}
	w.astar.NoSurvey = how.NoSurvey
	w.astar.Patient, w.astar.Eager, w.astar.ManyLabels = how.Patient, how.Eager, how.ManyLabels
	w.sweep.TrailWords, w.sweep.HastyWork = how.TrailWords, how.HastyWork
}

// Work is what the last query took, in a measure that is the same on every run.
func (f *Finder) Work() int64 {
	w := f.borrow()
	defer w.release()
	return w.problem.Work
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

// Replay is the plain twin of spellOut: it works out each of some legal steps by itself, from the definition of a move.
func (f *Finder) Replay(ctx context.Context, q Query, steps []Step) ([]Step, error) {
	w, err := f.open(ctx, &q)
	if err != nil {
		return nil, err
	}
	defer w.release()
	state, replayed := w.problem.Start, make([]Step, len(steps))
	for i, claimed := range steps {
		step, _ := w.follow(state, claimed)
		state, replayed[i] = step.To, Step{Move: claimed.Move, To: step.To.At, Cost: step.Cost}
		for _, level := range state.Left[:len(w.resourceNames)] {
			replayed[i].Left = append(replayed[i].Left, int(level))
		}
	}
	return replayed, nil
}
