// Gameloop leads 500 units to an exit with one search a tick, while the map changes under them.
//
// The search is a field: the way to the exit from every cell, for a unit with any number of charges.
// The field and the guard's reach are filled into the same memory each tick.
package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"log"
	"os"

	"github.com/overland/overland"
)

const (
	width, height = 64, 25
	unitCount     = 500
	sapperEvery   = 107
	wallX         = 28
	gateShutsAt   = 30
	guardX        = 48
	guardRange    = 3.0
	lastTick      = 2000
)

// The wall has a gate in the middle, and a gap at the top.
var gate = image.Pt(wallX, height/2)

func level(x, y int) rune {
	switch {
	case x == width-1:
		return 'G'
	case x == wallX && y > 1 && y != gate.Y:
		return '#'
	}
	return '.'
}

type game struct {
	grid   *overland.Grid
	finder *overland.Finder
	// units are those that are not out yet. Left[0] is a unit's charges, each of which blasts one wall.
	units    []*overland.Unit
	occupant map[image.Point]*overland.Unit
	toExit   overland.Query
	field    overland.Field
	watched  overland.Reach
	out      io.Writer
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
	for tick := 1; tick <= lastTick; tick++ {
		if err := g.update(ctx, tick); err != nil {
			return err
		}
		if len(g.units) == 0 {
			fmt.Fprintf(out, "tick %d: all %d units are out\n", tick, unitCount)
			return nil
		}
	}
	return fmt.Errorf("%d units are still inside", len(g.units))
}

func newGame(out io.Writer) (*game, error) {
	grid, err := overland.NewGridFunc(width, height, level)
	if err != nil {
		return nil, err
	}
	finder, err := overland.New(grid, overland.Breach(1))
	if err != nil {
		return nil, err
	}
	g := &game{grid: grid, finder: finder, occupant: map[image.Point]*overland.Unit{}, toExit: overland.Query{To: grid.Find('G')}, out: out}
	// Those in front come first, so that they make room for those behind.
	for i := unitCount - 1; i >= 0; i-- {
		u := &overland.Unit{At: image.Pt(i/height, i%height), Left: []int{0}}
		if i%sapperEvery == 0 {
			u.Left[0] = 1
		}
		g.units, g.occupant[u.At] = append(g.units, u), u
	}
	return g, nil
}

func (g *game) update(ctx context.Context, tick int) error {
	if tick >= gateShutsAt && g.grid.At(gate) == '.' && g.occupant[gate] == nil {
		fmt.Fprintf(g.out, "tick %d: the gate shuts\n", tick)
		if err := g.grid.Set(overland.Cell{At: gate, Symbol: '#'}); err != nil {
			return err
		}
	}
	if err := g.plan(ctx, tick); err != nil {
		return err
	}
	inside := g.units[:0]
	for _, u := range g.units {
		if err := g.move(tick, u); err != nil {
			return err
		}
		if g.grid.At(u.At) == 'G' {
			delete(g.occupant, u.At)
		} else {
			inside = append(inside, u)
		}
	}
	g.units = inside
	return nil
}

// plan finds the cells that a pacing guard watches, and then every unit's way around them.
func (g *game) plan(ctx context.Context, tick int) error {
	pace := tick / 4 % (2*height - 2)
	guard := overland.Query{From: image.Pt(guardX, min(pace, 2*height-2-pace)), MaxCost: new(guardRange)}
	if err := g.finder.ReachInto(ctx, guard, &g.watched); err != nil {
		return err
	}
	g.toExit.Avoid = g.toExit.Avoid[:0]
	for cell := range g.watched.Cells() {
		g.toExit.Avoid = append(g.toExit.Avoid, cell)
	}
	return g.finder.FieldInto(ctx, g.toExit, &g.field)
}

// move takes the unit's next step, unless another stands there. A sapper changes places with one
// that has no charge: their ways differ, so they could otherwise wait for each other for ever.
func (g *game) move(tick int, u *overland.Unit) error {
	_, after, ok := g.field.Next(*u)
	other := g.occupant[after.At]
	if !ok || other != nil && other.Left[0] >= u.Left[0] {
		return nil
	}
	delete(g.occupant, u.At)
	if other != nil {
		other.At, g.occupant[u.At] = u.At, other
	}
	*u, g.occupant[after.At] = after, u
	if g.grid.At(u.At) != '#' {
		return nil
	}
	// A search never changes the map. Making the hole last is the game's job.
	fmt.Fprintf(g.out, "tick %d: a sapper blasts the wall at %d,%d\n", tick, u.At.X, u.At.Y)
	return g.grid.Set(overland.Cell{At: u.At, Symbol: '.'})
}
