package overland_test

import (
	"context"
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/overland/overland"
)

// A watcher is a context that calls a function each time that it is asked.
type watcher struct {
	context.Context
	look func()
}

func (w watcher) Err() error {
	w.look()
	return nil
}

// The edit and the query run inside the long search, so one that waited for it would never return.
func TestNeitherAnEditNorAQueryWaitsForASearch(t *testing.T) {
	for _, rules := range []overland.Rules{overland.Breach(1), overland.Octile(), overland.Knight(1), rough(overland.Walk())} {
		for _, engine := range []overland.Engine{overland.Auto, overland.Dijkstra} {
			grid := winding(400, 3)
			f, q := must(overland.New(grid, rules)), corners(grid)
			want, looks := costOf(t, f, q, engine), 0
			q.Engine = engine
			got := must(f.Cost(watcher{t.Context(), func() {
				looks++
				if looks != 2 { // the first is before the query has begun
					return
				}
				if err := grid.Set(overland.Cell{At: q.To[0], Symbol: '#'}, overland.Cell{At: image.Pt(0, 1), Symbol: '.'}); err != nil {
					t.Error(err)
				}
				if cost := costOf(t, f, overland.Query{To: []image.Point{{0, 1}}}, overland.Auto); cost != 1 {
					t.Errorf("the short query costs %v after the edit, want 1", cost)
				}
			}}, q))
			if got != want || looks < 2 {
				t.Errorf("cost %v after %d looks, want %v as before the edit", got, looks, want)
			}
		}
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMaxMemoryBoundsTheHeap(t *testing.T) {
	const side, limit, fixed = 301, 2 << 20, 512 << 10
	grid := must(overland.NewGrid(newDice(5).maze(side)...))
	questions := map[string]func(context.Context, *overland.Finder, overland.Query) (any, error){
		"route": func(ctx context.Context, f *overland.Finder, q overland.Query) (any, error) { return f.Route(ctx, q) },
		"tradeoff": func(ctx context.Context, f *overland.Finder, q overland.Query) (any, error) {
			return f.Tradeoff(ctx, q, "")
		},
		"reach": func(ctx context.Context, f *overland.Finder, q overland.Query) (any, error) {
			q.To = nil
			return f.Reach(ctx, q)
		},
		"dijkstra": func(ctx context.Context, f *overland.Finder, q overland.Query) (any, error) {
			q.Engine = overland.Dijkstra
			return f.Route(ctx, q)
		},
	}
	for _, rules := range []overland.Rules{overland.Fly(200), overland.Breach(30), overland.Knight(30), rough(overland.Breach(30))} {
		for name, ask := range questions {
			before, peak, looks, next := liveHeap(), int64(0), 0, 1
			f, q := must(overland.New(grid, rules)), corners(grid)
			q.MaxMemory = limit
			answer, err := ask(watcher{t.Context(), func() {
				looks++
				if looks == next {
					peak, next = max(peak, liveHeap()), 2*next
				}
			}}, f, q)
			if err != nil && !errors.Is(err, overland.ErrMemory) {
				t.Fatal(err)
			}
			if grown := max(peak, liveHeap()) - before; grown > limit+overland.WorkspacePerCell*side*side+fixed {
				t.Errorf("%s with %s: the heap grows by %d KiB (%v)", name, rules.Resources[0].Name, grown>>10, err)
			}
			runtime.KeepAlive(answer)
			runtime.KeepAlive(f)
		}
	}
}

func TestWarmReachIntoAllocatesNothing(t *testing.T) {
	grid := winding(70, 1)
	for i, rules := range []overland.Rules{overland.Walk(), rough(overland.Walk()), overland.Octile(), overland.Fly(3), overland.Breach(2)} {
		var reach overland.Reach
		f, ctx, most := must(overland.New(grid, rules)), t.Context(), new(12.0)
		frame := func() {
			for _, q := range []overland.Query{{From: image.Pt(30, 30), MaxCost: most}, {}} {
				if err := f.ReachInto(ctx, q, &reach); err != nil {
					t.Fatal(err)
				}
				if cost, _ := reach.Cost(q.From.Add(image.Pt(1, 0))); cost != 1 {
					t.Fatalf("the next cell costs %v", cost)
				}
			}
		}
		frame()
		if allocations := testing.AllocsPerRun(5, frame); allocations != 0 {
			t.Errorf("rules %d: %v allocations", i, allocations)
		}
	}
}
