package overland

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/plan"
)

// A Forcing leaves stages out of the plan and turns its thresholds down, so that a test on a small map reaches what large ones do.
type Forcing struct {
	// NoJumps leaves out the flood too, and NoTables the Lagrangian bound. Eager fills all its tables at once.
	NoProbe, NoSweep, NoJumps, NoTables, Eager bool
	// Patient looks for a locked goal at once, and relaxes as soon as it may.
	Patient                           bool
	TrailWords, ManyLabels, HastyWork int64
}

func (how Forcing) plan() *plan.Plan {
	p := plan.Default
	for stages, skipped := range map[plan.Stage]bool{
		plan.Probe | plan.BriefAStar: how.NoProbe, plan.Probe | plan.FullSweep: how.NoSweep,
		plan.JumpPoints | plan.PlainFlood | plan.LabelledFlood: how.NoJumps, plan.Lagrangian | plan.TourTables: how.NoTables, plan.ShortAStar: how.Eager,
	} {
		if skipped {
			p.Skip |= stages
		}
	}
	p.TrailWords = cmp.Or(how.TrailWords, p.TrailWords)
	if how.Eager {
		p.TrialShare = 0
	}
	if how.Patient {
		p.Slice, p.BackwardShare, p.DiveCrowd, p.RelaxCrowd, p.RelaxLabels, p.FirstMemory = 8, 1, 0, 0, 0, 1
	}
	if how.ManyLabels > 0 {
		p.Slice, p.ManyLabels = 8, float64(how.ManyLabels)
	}
	if how.HastyWork > 0 {
		p.HastyWork, p.LeastHastyWork = 0, how.HastyWork
	}
	return &p
}

// Force applies to the finder's only workspace.
func (f *Finder) Force(how Forcing) { f.UsePlan(how.plan()) }

// UsePlan applies to the finder's only workspace.
func (f *Finder) UsePlan(p *plan.Plan) {
	w := f.borrow()
	defer w.release()
	w.solver.Plan = p
}

// Ran returns the stages that the last search went through.
func (f *Finder) Ran() plan.Stage {
	w := f.borrow()
	defer w.release()
	return w.solver.Ran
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
	case f.styles.Sweep != nil:
		return "sweep"
	case f.styles.Jumps != nil:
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
		ways, _ := w.follow(state, claimed)
		// A step may be one long hop or two short ones, and a least run may need the dearer.
		step := slices.MinFunc(ways, func(a, b model.Step) int {
			return cmp.Or(cmp.Compare(math.Abs(a.Cost-claimed.Cost), math.Abs(b.Cost-claimed.Cost)), slices.Compare(b.To.Left[:], a.To.Left[:]))
		})
		state, replayed[i] = step.To, Step{Move: claimed.Move, To: step.To.At, Cost: step.Cost}
		for _, level := range state.Left[:len(w.resourceNames)] {
			replayed[i].Left = append(replayed[i].Left, int(level))
		}
	}
	return replayed, nil
}

// IsBlocked reports whether a position counts as blocked terrain.
func (f *Finder) IsBlocked(p image.Point) bool {
	w, err := f.openAnywhere(context.Background(), &Query{})
	if err != nil {
		panic(err)
	}
	defer w.release()
	return w.rules.Terrains[w.problem.TerrainAt(p)].Blocked
}
