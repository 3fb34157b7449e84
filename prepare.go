package overland

import (
	"cmp"
	"context"

	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
)

// DefaultPrepareMemory is what [Finder.Prepare] may keep if it is given no limit.
const DefaultPrepareMemory int64 = 256 << 20

// mostLandmarks is where more tables stop paying for the time that they take.
const mostLandmarks = 16

// A preparation is a finder's landmarks, with how many it may have.
type preparation struct {
	*heuristic.Landmarks
	count int
}

// Prepare makes later routes quicker, by searching the whole map from up to 16 landmarks. It keeps 4 bytes a cell
// for each and one more for all, within maxMemory, or [DefaultPrepareMemory] if that is 0. With no room for one it gives [ErrMemory].
//
// Costs do not change, though a route may be another that is as cheap. The finder follows edits as before: the first that makes
// a cell cheaper has each workspace copy the tables and repair them. After a large change it prepares again, once that would have paid.
func (f *Finder) Prepare(ctx context.Context, maxMemory int64) error {
	if maxMemory < 0 {
		return badQuery("the memory limit is negative")
	}
	count := min((cmp.Or(maxMemory, DefaultPrepareMemory)/int64(len(f.grid.cells.Cells))-1)/heuristic.LandmarkBytes, mostLandmarks)
	if count < 1 {
		return ErrMemory
	}
	w, err := f.openAnywhere(ctx, &Query{})
	if err != nil {
		return err
	}
	defer w.release()
	return f.prepare(ctx, w, int(count))
}

func (f *Finder) prepare(ctx context.Context, w *workspace, count int) error {
	w.clearQuery(ctx)
	landmarks := w.solver.MakeLandmarks(count)
	if landmarks != nil {
		f.prepared.Store(&preparation{landmarks, count})
	}
	return w.problem.Err
}

// guide brings a workspace's landmarks up to date with its map.
func (f *Finder) guide(ctx context.Context, w *workspace) error {
	prepared := f.prepared.Load()
	if prepared == nil {
		w.solver.Guide.Sync(&w.problem, nil)
		return nil
	}
	w.clearQuery(ctx)
	w.solver.Guide.Sync(&w.problem, prepared.Landmarks)
	if !w.solver.Guide.IsWorthRenewing() {
		return nil
	}
	if err := f.prepare(ctx, w, prepared.count); err != nil {
		return err
	}
	return f.guide(ctx, w)
}

// GainsFromPrepare reports whether the rules are of a kind whose plain routes [Finder.Prepare] makes quicker.
// On even ground with four-way moves they are quicker without landmarks, and a ranged move leaves those little to say.
func (f *Finder) GainsFromPrepare() bool {
	return f.styles.Sweep == nil && f.rules.Features&model.Ranges == 0
}
