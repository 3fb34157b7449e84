// Package gallery has a picture of every kind, for the tests and for the program in save.
package gallery

import (
	"context"
	"errors"
	"image"
	"io"
	"maps"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
)

// Formats has the way to write a picture for each ending of a file's name.
var Formats = map[string]func(render.Picture, io.Writer) error{
	"png": render.Picture.PNG, "svg": render.Picture.SVG, "gif": render.Picture.GIF,
	"txt": func(p render.Picture, w io.Writer) error { return p.Text(w, render.Terminal{Width: 80, Height: 24}) },
}

// Route returns the picture of a query's route, or of why it has none.
func Route(f *overland.Finder, q overland.Query) render.Picture {
	route, err := f.Route(context.Background(), q)
	if errors.Is(err, overland.ErrNoRoute) {
		return render.Route(f, q, route, false).WithReason(must(f.Explain(context.Background(), q)).String())
	}
	return render.Route(f, q, must(route, err), true)
}

// Reach returns the picture of a query's reach.
func Reach(f *overland.Finder, q overland.Query) render.Picture {
	return render.Reach(f, must(f.Reach(context.Background(), q))).WithQuery(q)
}

// Field returns the picture of a query's field.
func Field(f *overland.Finder, q overland.Query) render.Picture {
	return render.Field(f, q, must(f.Field(context.Background(), q)))
}

// Tradeoff returns the picture of what more of the rules' first resource buys.
func Tradeoff(f *overland.Finder, q overland.Query) render.Picture {
	return render.Tradeoff(f, must(f.Tradeoff(context.Background(), q, f.Rules().Resources[0].Name))).WithQuery(q)
}

// All returns the pictures by name.
func All() map[string]render.Picture {
	route := func(f *overland.Finder) render.Picture { return Route(f, Corners(f)) }
	tradeoff := func(f *overland.Finder) render.Picture { return Tradeoff(f, Corners(f)) }
	short := Finder(overland.Fly(1), lake...)
	closest := Corners(short)
	closest.Closest, closest.Avoid = true, []image.Point{{2, 0}}
	pictures := map[string]render.Picture{
		"route-fly":        route(Finder(overland.Fly(8), lake...)),
		"route-breach":     route(Finder(overland.Breach(4), lake...)),
		"route-knight":     route(Scatter(30, 2, overland.Knight(5))),
		"route-one-cell":   route(Finder(overland.Patrol(1), ".")),
		"route-keys":       route(keysAndDoors(1)),
		"route-many":       route(keysAndDoors(7)),
		"route-chinese":    route(Chinese()),
		"route-none":       route(short),
		"route-closest":    Route(short, closest),
		"route-long":       route(Serpent(201, overland.Patrol(0))),
		"route-large":      route(Scatter(300, 12, overland.Fly(60))),
		"route-tolls":      route(Scatter(150, 2, overland.Breach(3))),
		"route-cropped":    Route(Scatter(700, 3, overland.Octile()), overland.Query{From: image.Pt(296, 200), To: []image.Point{{330, 221}, {310, 230}}}),
		"reach-small":      Reach(short, overland.Query{}),
		"reach-chinese":    Reach(Chinese(), overland.Query{MaxCost: new(5.0)}),
		"reach-one-cell":   Reach(Finder(overland.Walk(), ".#"), overland.Query{}),
		"reach-large":      Reach(Scatter(300, 12, overland.Breach(2)), overland.Query{MaxCost: new(400.0)}),
		"tradeoff-small":   tradeoff(Finder(overland.Fly(1e9), lake...)),
		"tradeoff-long":    tradeoff(Serpent(101, overland.Breach(45))),
		"tradeoff-one-row": tradeoff(Finder(overland.Breach(3), "S.G")),
		"tradeoff-none":    tradeoff(short),
	}
	maps.Copy(pictures, worlds())
	return pictures
}
