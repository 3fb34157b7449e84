package playground

import (
	"context"
	"errors"

	"github.com/overland/overland"
)

// Past these sizes there would be nothing to see in a search.
const (
	maxTracedCells  = 64 * 64
	maxTracedVisits = 30_000
	traceMemory     = 8 << 20
)

var errTraceTooLarge = errors.New("this search is too large to step through: try a map of up to 64 × 64, or a smaller budget")

type visit struct {
	At      cell  `json:"at"`
	Left    []int `json:"left"`
	Moves   int   `json:"moves"`
	Parent  int   `json:"parent"`
	Dropped bool  `json:"dropped,omitempty"`
}

type search struct {
	Visits []visit `json:"visits"`
	// Goal is the index of the visit that ends the route, or -1.
	Goal int `json:"goal"`
}

type searches struct {
	PerState search `json:"perState"`
	PerCell  search `json:"perCell"`
}

func answerTrace(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	if size := finder.Grid().Bounds().Size(); size.X*size.Y > maxTracedCells {
		return nil, errTraceTooLarge
	}
	query := q.query()
	query.Closest, query.MaxMemory = false, traceMemory
	perState, err := trace(ctx, finder, query, overland.PerState)
	if err != nil {
		return nil, err
	}
	perCell, err := trace(ctx, finder, query, overland.PerCell)
	return searches{perState, perCell}, err
}

func trace(ctx context.Context, finder *overland.Finder, query overland.Query, marking overland.Marking) (search, error) {
	t, err := finder.Trace(ctx, query, marking)
	if errors.Is(err, overland.ErrMemory) || len(t.Visits) > maxTracedVisits {
		return search{}, errTraceTooLarge
	}
	s := search{Visits: make([]visit, len(t.Visits)), Goal: -1}
	for i, v := range t.Visits {
		s.Visits[i] = visit{cellOf(v.At), v.Left, v.Moves, v.Parent, v.Dropped}
		if t.Found && s.Goal < 0 && v.At == t.Route.To && !v.Dropped {
			s.Goal = i
		}
	}
	return s, err
}
