// Package wire is the JSON that the command and the playground print.
//
// It is written by hand because answers can be huge, a route of half a million steps or a cost for
// each of 67 million cells, and because whole costs must print without a point or an exponent.
package wire

import (
	"context"
	"errors"
	"image"

	"github.com/overland/overland"
)

// An Answer is all that is said to a query for a route.
type Answer struct {
	Found bool
	// Closest says that no route was found, and Route leads to the nearest cell instead.
	Closest bool
	Route   overland.Route
	// Why says why no route was found.
	Why   overland.Explanation
	World World
}

// A World says where the centre of a cell is in metres. It is nil for a map with no scale.
type World func(cell image.Point) (x, y float64)

// Ask finds the route or, if there is none, why not. No route is no error.
func Ask(ctx context.Context, finder *overland.Finder, query overland.Query) (Answer, error) {
	route, err := finder.Route(ctx, query)
	if !errors.Is(err, overland.ErrNoRoute) {
		return Answer{Found: err == nil, Route: route}, err
	}
	why, err := finder.Explain(ctx, query)
	return Answer{Closest: query.Closest, Route: route, Why: why}, err
}
