package overland

import (
	"errors"
	"fmt"
	"image"

	"github.com/overland/overland/internal/model"
)

// Errors to be tested with [errors.Is].
var (
	// ErrNoRoute is the answer "no". [Finder.Explain] says why.
	ErrNoRoute = errors.New("no route")
	// ErrHasRoute is from [Finder.Explain], for a query that has a route.
	ErrHasRoute = errors.New("there is nothing to explain: the query has a route")
	// ErrMemory means that a question reached [Query.MaxMemory]. There may be a route.
	ErrMemory = model.ErrMemory
	// ErrOverflow means that the cheapest route costs more than can be counted exactly.
	ErrOverflow = errors.New("the cost overflows: it is more than 2^53")
	// ErrBadQuery is any mistake in a query but a point off the map, such as no goal or an unknown resource.
	ErrBadQuery = errors.New("bad query")
	// ErrBadGrid is a grid that cannot be made or changed so, such as one past a limit. It includes every [RowError].
	ErrBadGrid = errors.New("bad grid")
)

// A OnceError is a map with more cells that act once than [MaxTakeOnce] or [MaxGiveOnce]. It has the fields Takes, Cells and Limit.
type OnceError = model.OnceError

// An OffMapError is a point of a query or an edit that is not on the map.
type OffMapError struct {
	// What is the point's part, such as "the start".
	What string
	// Size is the map's width and height.
	At, Size image.Point
}

func (e *OffMapError) Error() string {
	return fmt.Sprintf("%s %s is outside the map, which is %d wide and %d high", e.What, xy(e.At), e.Size.X, e.Size.Y)
}

// A mistake has its own words, and is of a kind.
type mistake struct {
	kind error
	text string
}

func (m *mistake) Error() string { return m.text }
func (m *mistake) Unwrap() error { return m.kind }

func badQuery(format string, args ...any) error {
	return &mistake{ErrBadQuery, fmt.Sprintf(format, args...)}
}

func badGrid(format string, args ...any) error {
	return &mistake{ErrBadGrid, fmt.Sprintf(format, args...)}
}
