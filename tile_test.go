package overland_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func ExampleNewTileGrid() {
	level := []uint16{
		7, 120, 7,
		7, 121, 7,
		7, 300, 7,
	}
	grid, _ := overland.NewTileGrid(3, 3, level)
	finder, _ := overland.New(grid, overland.Rules{
		Terrains: []overland.Terrain{
			{Name: "wall", Tiles: overland.Tiles{Ranges: [][2]float64{{120, 135}}}, Blocked: true},
			{Name: "floor", Rest: true},
		},
		Moves: []overland.Move{{Name: "walk", Directions: overland.Orthogonal()}},
	})
	fmt.Println(finder.Cost(context.Background(), overland.Query{To: []image.Point{{2, 0}}}))
	// Output: 6 <nil>
}

func TestTheClosestMatchTakesATile(t *testing.T) {
	rules := overland.Walk()
	rules.Terrains = []overland.Terrain{
		{Name: "rest", Rest: true},
		{Name: "symbol", Symbols: "x159"},
		{Name: "wide", Tiles: overland.Tiles{Ranges: [][2]float64{{2, 100}}}},
		{Name: "narrow", Tiles: overland.Tiles{Ranges: [][2]float64{{4, 6}}}},
		{Name: "name", Tiles: overland.Tiles{Names: []string{"door"}}},
		{Name: "number", Tiles: overland.Tiles{Numbers: []float64{6, 0}}},
	}
	symbol, number := overland.SymbolTile, overland.NumberTile
	tiles := []overland.Tile{symbol('y'), number(1.5, ""), symbol('x'), number(1, "rock"), symbol('9'), symbol('5'), number(5, "door"), number(6, "door"), number(math.Copysign(0, -1), "")}
	grid := must(overland.NewTileGridFunc(len(tiles), 1, func(x, _ int) overland.Tile { return tiles[x] }))
	if got, want := must(overland.New(grid, rules)).TerrainRow(0, nil), []int{0, 0, 1, 1, 2, 3, 4, 5, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := grid.TileRow(0, nil); !slices.Equal(got, tiles) {
		t.Errorf("the grid holds %v", got)
	}
	if got := grid.Find('6'); !slices.Equal(got, []image.Point{{7, 0}}) {
		t.Errorf("a named 6 is at %v", got)
	}
}

// The larger map has more different numbers than a grid has codes.
func TestWeightedFollowsEditsToAnyNumbers(t *testing.T) {
	for _, width := range []int{100, 70_000} {
		numbers, sum := make([]float64, width), 0.0
		for x := range numbers {
			numbers[x] = float64(x) + 0.5
			sum += numbers[x]
		}
		grid := must(overland.NewTileGrid(width, 1, numbers))
		finder, query := must(overland.New(grid, overland.Weighted())), overland.Query{To: []image.Point{{width - 1, 0}}}
		at, others := image.Pt(width-2, 0), sum-numbers[0]-numbers[width-2]
		for _, c := range []struct {
			tile    overland.Tile
			cost    float64
			terrain int
		}{
			{overland.NumberTile(numbers[at.X], ""), others + numbers[at.X], 2},
			{overland.NumberTile(0.25, ""), others + 0.25, 2},
			{overland.NumberTile(-3.5, ""), 0, 1},
			{overland.SymbolTile('.'), others + 1, 0},
			{overland.SymbolTile('7'), others + 7, 2},
		} {
			if err := grid.SetTiles(overland.TileAt{At: at, Tile: c.tile}); err != nil {
				t.Fatal(err)
			}
			cost, err := finder.Cost(t.Context(), query)
			if terrain := finder.TerrainRow(0, nil)[at.X]; cost != c.cost || errors.Is(err, overland.ErrNoRoute) != (c.cost == 0) || terrain != c.terrain {
				t.Errorf("width %d, %v: cost %v, %v, terrain %d; want %+v", width, c.tile, cost, err, terrain, c)
			}
		}

		positive := overland.Weighted()
		positive.Terrains[1].Tiles = overland.Tiles{}
		finder = must(overland.New(grid, positive))
		_ = grid.SetTiles(overland.TileAt{At: at, Tile: overland.NumberTile(-1, "")})
		_, err := finder.Cost(t.Context(), query)
		if unknown, ok := errors.AsType[*overland.SymbolError](err); !ok || unknown.At != at || !strings.Contains(err.Error(), "number -1") {
			t.Errorf("width %d: a number with no terrain gave %v", width, err)
		}
	}
}

func TestBadTileGrids(t *testing.T) {
	for _, tiles := range [][]float64{{1, 2, 3}, {1, math.NaN()}, nil} {
		if _, err := overland.NewTileGrid(2, 1, tiles); !errors.Is(err, overland.ErrBadGrid) {
			t.Errorf("%v: got %v", tiles, err)
		}
	}
}

func TestNoRouteNamesAnObstructedEnd(t *testing.T) {
	for _, c := range []struct {
		rules overland.Rules
		query overland.Query
		want  string
	}{
		{overland.Walk(), overland.Query{To: []image.Point{{2, 0}}}, `the goal is in the blocked terrain "obstacle"`},
		{overland.Walk(), overland.Query{To: []image.Point{{1, 0}}, Avoid: []image.Point{{1, 0}}}, "the goal is avoided"},
		{overland.Walk(), overland.Query{From: image.Pt(3, 0), To: []image.Point{{0, 0}}}, `the start is in the blocked terrain "obstacle"`},
		{overland.Walk(), overland.Query{To: []image.Point{{2, 0}, {5, 0}}}, "the goal cannot be reached"},
		{overland.Breach(0), overland.Query{To: []image.Point{{2, 0}}}, "needs 1 breaks, has 0"},
	} {
		finder := must(overland.New(must(overland.NewGrid("..###.")), c.rules))
		if got := must(finder.Explain(t.Context(), c.query)).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
