package batch

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// A watchedSource notes the query by which preparing would have paid. Those after it go to a prepared
// finder. That follows from the queries alone, and never from the timing, so the routes do not depend on the jobs.
type watchedSource struct {
	Source
	share func(mapfile.Query) float64
	total float64
	// lastPlain is the line of that query.
	lastPlain atomic.Int64
}

func watch(source Source, share func(mapfile.Query) float64) *watchedSource {
	w := &watchedSource{Source: source, share: share}
	w.lastPlain.Store(math.MaxInt64)
	return w
}

func (w *watchedSource) Read(queries []mapfile.Query) (int, error) {
	n, err := w.Source.Read(queries)
	for i := 0; i < n && w.total < 1; i++ {
		w.total += w.share(queries[i])
		if w.total >= 1 {
			w.lastPlain.Store(int64(queries[i].Line))
		}
	}
	return n, err
}

// preparing returns a function that gives a finder's prepared twin, which it makes at the first call. With no room for that, it gives the finder.
func preparing(ctx context.Context, finder *overland.Finder, maxMemory int64) func() (*overland.Finder, error) {
	return sync.OnceValues(func() (*overland.Finder, error) {
		twin, err := finder.On(finder.Grid())
		if err == nil {
			err = twin.Prepare(ctx, max(1, min(maxMemory/8, overland.DefaultPrepareMemory)))
		}
		if errors.Is(err, overland.ErrMemory) {
			return finder, nil
		}
		return twin, err
	})
}
