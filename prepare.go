package overland

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
)

// DefaultPrepareMemory is what [Finder.Prepare] may keep if it is given no limit.
const DefaultPrepareMemory int64 = 256 << 20

// These are where more tables stop paying for the time that they take, which is sooner where jump points make a search short.
const mostLandmarks, mostJumpLandmarks = 24, 12

// A preparation is a finder's landmarks, with how many it may have.
type preparation struct {
	*heuristic.Landmarks
	count int
}

// Prepare makes later routes quicker, by searching the whole map from up to 24 landmarks. It keeps 4 bytes a cell
// for each and one more for all, within maxMemory, or [DefaultPrepareMemory] if that is 0. With no room for one it gives [ErrMemory].
//
// Costs do not change, though a route may be another that is as cheap. The finder follows edits as before: the first that makes
// a cell cheaper has each workspace copy the tables and repair them. After a large change it goes without
// them, until a query that has no deadline finds that preparing again would have paid.
func (f *Finder) Prepare(ctx context.Context, maxMemory int64) error {
	if maxMemory < 0 {
		return badQuery("the memory limit is negative")
	}
	count := min((cmp.Or(maxMemory, DefaultPrepareMemory)/int64(len(f.grid.cells.Cells))-1)/heuristic.LandmarkBytes, mostLandmarks)
	if f.styles.Jumps != nil {
		count = min(count, mostJumpLandmarks)
	}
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
	if _, hurried := ctx.Deadline(); hurried || !w.solver.Guide.IsWorthRenewing() {
		return nil
	}
	w.solver.Guide.Unguided = 0 // if this is cancelled, the next query is not held up too
	if err := f.prepare(ctx, w, prepared.count); err != nil {
		return err
	}
	return f.guide(ctx, w)
}

// PrepareShare returns an estimate of what share of the time of [Finder.Prepare] a route between two points would save by it.
// So it pays for queries whose shares add up to 1. That is 0 for the rules that have a quicker engine, such as four-way steps with one resource, and for ranged moves and links.
func (f *Finder) PrepareShare() func(from, to image.Point) float64 {
	// How many routes across the map it takes, by the engine that they run on.
	crossings, cells := 100.0, float64(len(f.grid.cells.Cells))
	switch {
	case f.styles.Sweep != nil || f.styles.Flood.IsQuickerUnguided() || f.rules.Features&(model.Ranges|model.Links) != 0:
		crossings = math.Inf(1)
	case f.styles.Jumps != nil:
		crossings = 2500
	case f.styles.Flood != nil:
		crossings = 40
	}
	return func(from, to image.Point) float64 {
		steps := math.Abs(float64(to.X-from.X)) + math.Abs(float64(to.Y-from.Y))
		return min(steps*steps/cells, 2) / crossings
	}
}
