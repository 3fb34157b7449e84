package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"time"

	"github.com/overland/overland"
)

// frames times what a game does on each one: a field against a reach, and a route with a new layer against one without.
func frames([]*arena) error {
	const side = 256
	rows, ctx, centre := patchwork(plan{"", side, side, town}.sketch(1).rows()), context.Background(), image.Pt(side/2, side/2)
	rows[centre.Y] = rows[centre.Y][:centre.X] + "." + rows[centre.Y][centre.X+1:]
	layered, hexes := varied(), varied()
	layered.Terrains[0].CostLayer, hexes.Layout = "danger", overland.OddRows
	random, layers := rand.New(rand.NewPCG(*mapSeed, 12)), [2][]float64{}
	for i := range 2 * side * side {
		layers[i%2] = append(layers[i%2], 1+4*random.Float64())
	}
	for _, family := range append(generalRules(),
		namedRules{"octile", withPatches(overland.Octile())}, namedRules{"fly 10", withPatches(overland.Fly(10))},
		namedRules{"hexes", hexes}, namedRules{"cost layer", layered},
	) {
		finder, err := newFinder(rows, family.rules)
		if err != nil {
			return err
		}
		var reach overland.Reach
		var field overland.Field
		var times [4]time.Duration
		turn, trip := 0, overland.Query{From: centre, To: []image.Point{{side - 1, side / 2}}}
		route := func() error {
			if _, err := finder.Route(ctx, trip); !errors.Is(err, overland.ErrNoRoute) {
				return err
			}
			return nil
		}
		for i, frame := range []func() error{
			func() error {
				turn++
				return errors.Join(finder.Grid().SetLayer("danger", layers[turn%2]), route())
			},
			route,
			func() error {
				defer reach.Cost(centre)
				return finder.ReachInto(ctx, overland.Query{From: centre}, &reach)
			},
			func() error {
				defer field.Cost(centre)
				return finder.FieldInto(ctx, overland.Query{To: []image.Point{centre}}, &field)
			},
		} {
			best, err := compare(20, clocked(func() ([]float64, error) { return nil, frame() }))
			if err != nil {
				return err
			}
			times[i] = best[0]
		}
		fmt.Printf("%-14s route %6.2f ms, with a new layer %6.2f ms; reach %6.2f ms, field %6.2f ms, ratio %.2f\n", family.name,
			milliseconds(times[1]), milliseconds(times[0]), milliseconds(times[2]), milliseconds(times[3]), times[3].Seconds()/times[2].Seconds())
	}
	return nil
}
