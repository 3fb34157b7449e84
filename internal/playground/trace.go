package playground

import (
	"context"
	"errors"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
)

// Past these sizes there would be nothing to see in a search.
const (
	maxTracedCells  = 64 * 64
	maxTracedVisits = 30_000
	traceMemory     = 8 << 20
)

var (
	errTraceTooLarge = errors.New("this search is too large to step through: try a map of up to 64 × 64, or a smaller budget")
	errTraceUneven   = errors.New("a breadth-first search needs every move to cost the same, and here they differ: try the preset breach or fly")
	errTraceStops    = errors.New("stepping shows a search from the start to the goal: rub out the stops first")
)

type visit struct {
	At      scenefile.Cell `json:"at"`
	Left    []int          `json:"left"`
	Moves   int            `json:"moves"`
	Parent  int            `json:"parent"`
	Dropped bool           `json:"dropped,omitempty"`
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

func answerTrace(ctx context.Context, q question) (any, error) {
	if size := q.finder.Grid().Bounds().Size(); size.X*size.Y > maxTracedCells {
		return nil, errTraceTooLarge
	}
	query := q.query
	if len(query.Via)+len(query.Visit) > 0 {
		return nil, errTraceStops
	}
	query.Closest, query.MaxMemory = false, traceMemory
	perState, err := trace(ctx, q.finder, query, overland.PerState)
	if err != nil {
		return nil, err
	}
	perCell, err := trace(ctx, q.finder, query, overland.PerCell)
	return searches{perState, perCell}, err
}

func trace(ctx context.Context, finder *overland.Finder, query overland.Query, marking overland.Marking) (search, error) {
	t, err := finder.Trace(ctx, query, marking)
	if errors.Is(err, overland.ErrMemory) || len(t.Visits) > maxTracedVisits {
		return search{}, errTraceTooLarge
	}
	// The page checks the rest of a query, so it is the rules that do not suit.
	if errors.Is(err, overland.ErrBadQuery) {
		return search{}, errTraceUneven
	}
	s := search{Visits: make([]visit, len(t.Visits)), Goal: -1}
	for i, v := range t.Visits {
		s.Visits[i] = visit{scenefile.CellOf(v.At), v.Left, v.Moves, v.Parent, v.Dropped}
		if t.Found && s.Goal < 0 && v.At == t.Route.To && !v.Dropped && endsWith(t.Route, v) {
			s.Goal = i
		}
	}
	return s, err
}

// endsWith tells the route's last visit from earlier ones at the goal, which had less than the reserve.
func endsWith(route overland.Route, v overland.Visit) bool {
	return v.Moves == len(route.Steps) && (v.Moves == 0 || slices.Equal(v.Left, route.Steps[v.Moves-1].Left))
}
