package render_test

import (
	"context"
	"image"
	"log"
	"os"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
)

func ExampleRoute() {
	grid, err := overland.NewGrid("S.#.G")
	if err != nil {
		log.Fatal(err)
	}
	finder, err := overland.New(grid, overland.Breach(1))
	if err != nil {
		log.Fatal(err)
	}
	query := overland.Query{From: image.Pt(0, 0), To: []image.Point{{4, 0}}}
	route, err := finder.Route(context.Background(), query)
	if err != nil {
		log.Fatal(err)
	}

	picture := render.Route(finder, query, route, true)
	// Or picture.PNG(file), picture.SVG(file), picture.GIF(file).
	if err := picture.Text(os.Stdout, render.Terminal{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Cost 4 in 4 moves, from 0,0 to 4,0
	//
	//   0 1 2 3 4
	// 0 ●→→ →#→ ★
	//
	// .GS open   # obstacle   → walk   ● start   ★ goal
	//
	// move           to  cost  breaks
	// start         0,0     0       1
	// walk east     1,0     1       1
	// walk east     2,0     2       0
	// walk east ×2  4,0     4       0
}
