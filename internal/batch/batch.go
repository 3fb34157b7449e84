// Package batch answers a stream of queries on several cores and writes the answers in input order.
package batch

import (
	"cmp"
	"context"
	"io"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/mapfile"
)

// A Batch is what all its queries have in common.
type Batch struct {
	// Finder is taken by Run, which drops it for a fresh one if memory runs short.
	Finder *overland.Finder
	// Query is asked with each From and To. Its MaxMemory is for all jobs together.
	Query overland.Query
	Jobs  int
	// JSON asks for a route object a line, rather than a cost.
	JSON bool
	// World, if set, places each step of the JSON.
	World wire.World
	// Progress, if set, is called after answers are written: how many in all, and the line of the last.
	Progress func(answered, line int)
}

// A Source gives queries as [mapfile.QueryReader] does.
type Source interface {
	Read([]mapfile.Query) (int, error)
}

// A QueryError is the failure of the query on a line.
type QueryError struct {
	Line int
	Err  error
}

func (e *QueryError) Error() string { return e.Err.Error() }
func (e *QueryError) Unwrap() error { return e.Err }

// Run writes a line to out for each query. It stops at the first error, with every answer before it written.
func (b *Batch) Run(ctx context.Context, source Source, out io.Writer) error {
	query := b.Query
	query.MaxMemory = cmp.Or(query.MaxMemory, overland.DefaultMaxMemory)
	// Each job has a workspace that no query's limit counts, so a huge map allows fewer.
	size := b.Finder.Grid().Bounds().Size()
	jobs := int(max(1, min(int64(b.Jobs), query.MaxMemory/(overland.WorkspacePerCell*int64(size.X*size.Y)))))
	shared := &sharedFinder{
		query: query, json: b.JSON, world: b.World, source: watch(source, b.prepareShare()),
		finder: b.Finder, prepared: preparing(ctx, b.Finder, query.MaxMemory), seats: make(chan struct{}, jobs),
	}
	b.Finder = nil
	return run(ctx, shared.source, out, jobs, shared.newSolver, b.Progress)
}

// prepareShare is 0 for the questions that take no landmarks.
func (b *Batch) prepareShare() func(mapfile.Query) float64 {
	share := b.Finder.PrepareShare()
	if b.Query.Engine != overland.Auto || len(b.Query.Via)+len(b.Query.Visit) > 0 {
		return func(mapfile.Query) float64 { return 0 }
	}
	return func(q mapfile.Query) float64 { return share(q.From, q.To) }
}
