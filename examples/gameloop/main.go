// Gameloop marches a squad to an exit while the map changes under it.
//
// Each tick edits the grid and asks for every unit's route again. One finder serves them all:
// what differs between units, such as the charges that they have left, is part of the query.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"slices"

	"github.com/overland/overland"
)

var level = []string{
	"S.....#.......",
	"S.....#..##...",
	"S.........#...",
	"S.....#...#..G",
	"S.....#.......",
	"S.....#...#...",
	"S.....#...#...",
	"S.....#...#...",
}

// gate is the gap in the first wall. It shuts and opens every few ticks.
var gate = image.Pt(6, 2)

const (
	gateTicks   = 7
	mostCharges = 1
	lastTick    = 100
)

type unit struct {
	name    rune
	at      image.Point
	charges int // each blasts one wall
}

type game struct {
	grid   *overland.Grid
	finder *overland.Finder
	exits  []image.Point
	units  []*unit // those that are not out yet
	out    io.Writer
}

func main() {
	if err := play(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, out io.Writer) error {
	g, err := newGame(out)
	if err != nil {
		return err
	}
	for tick := 1; tick <= lastTick && len(g.units) > 0; tick++ {
		if err := g.update(ctx, tick); err != nil {
			return err
		}
	}
	return nil
}

func newGame(out io.Writer) (*game, error) {
	grid, err := overland.NewGrid(level...)
	if err != nil {
		return nil, err
	}
	finder, err := overland.New(grid, overland.Breach(mostCharges))
	if err != nil {
		return nil, err
	}
	g := &game{grid: grid, finder: finder, exits: grid.Find('G'), out: out}
	for i, at := range grid.Find('S') {
		g.units = append(g.units, &unit{name: 'a' + rune(i), at: at})
	}
	g.units[len(g.units)-1].charges = mostCharges // the sapper
	return g, nil
}

func (g *game) update(ctx context.Context, tick int) error {
	if tick%gateTicks == 0 {
		symbol := '#'
		if g.grid.At(gate) == '#' {
			symbol = '.'
		}
		if g.unitAt(gate) == nil {
			if err := g.grid.Set(overland.Cell{At: gate, Symbol: symbol}); err != nil {
				return err
			}
		}
	}
	for _, u := range slices.Clone(g.units) {
		if err := g.move(ctx, tick, u); err != nil {
			return err
		}
	}
	return nil
}

// move takes the first step of the unit's route, unless another unit stands there.
func (g *game) move(ctx context.Context, tick int, u *unit) error {
	route, err := g.finder.Route(ctx, overland.Query{
		From: u.at, To: g.exits,
		Have:    overland.Amounts{"breaks": u.charges},
		Closest: true, // while the way is shut, get as near as possible
	})
	if err != nil && !errors.Is(err, overland.ErrNoRoute) {
		return err
	}
	if len(route.Steps) == 0 || g.unitAt(route.Steps[0].To) != nil {
		return nil
	}
	u.at, u.charges = route.Steps[0].To, route.Steps[0].Left[0]
	switch g.grid.At(u.at) {
	case '#':
		// A search never changes the map. Making the hole last is the game's job.
		fmt.Fprintf(g.out, "tick %d: %c blasts the wall at %d,%d\n", tick, u.name, u.at.X, u.at.Y)
		return g.grid.Set(overland.Cell{At: u.at, Symbol: '.'})
	case 'G':
		fmt.Fprintf(g.out, "tick %d: %c is out\n", tick, u.name)
		g.units = slices.DeleteFunc(g.units, func(other *unit) bool { return other == u })
	}
	return nil
}

func (g *game) unitAt(p image.Point) *unit {
	for _, u := range g.units {
		if u.at == p {
			return u
		}
	}
	return nil
}
