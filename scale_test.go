package overland_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/overland/overland"
)

// forSizes runs a benchmark under each preset, on a small and a huge map that are alike around their middles.
// The query is ten steps long, around the end of a wall.
func forSizes(b *testing.B, run func(*testing.B, *overland.Finder, overland.Query)) {
	for _, preset := range overland.Presets() {
		for _, side := range []int{64, 4096} {
			b.Run(fmt.Sprint(preset.Name, "/", side), func(b *testing.B) {
				middle := image.Pt(side/2, side/2)
				wall := image.Rect(1, -1, 5, 2).Add(middle)
				f := must(overland.New(must(overland.NewGridFunc(side, side, func(x, y int) rune {
					if image.Pt(x, y).In(wall) {
						return '#'
					}
					return '.'
				})), preset.Rules(2)))
				q := overland.Query{From: middle, To: []image.Point{middle.Add(image.Pt(6, 0))}}
				must(f.Cost(b.Context(), q))
				b.ReportAllocs()
				run(b, f, q)
			})
		}
	}
}

func BenchmarkShortQuery(b *testing.B) {
	forSizes(b, func(b *testing.B, f *overland.Finder, q overland.Query) {
		for ctx := b.Context(); b.Loop(); {
			must(f.Cost(ctx, q))
		}
	})
}

func BenchmarkEditAndShortQuery(b *testing.B) {
	forSizes(b, func(b *testing.B, f *overland.Finder, q overland.Query) {
		for i, ctx := 0, b.Context(); b.Loop(); i++ {
			toggle(b, f.Grid(), q.From.Add(image.Pt(3, 2)), i)
			must(f.Cost(ctx, q))
		}
	})
}

func BenchmarkSmallReach(b *testing.B) {
	forSizes(b, func(b *testing.B, f *overland.Finder, q overland.Query) {
		q.To, q.MaxCost = nil, new(6.0)
		for ctx := b.Context(); b.Loop(); {
			must(f.Reach(ctx, q))
		}
	})
}

func BenchmarkEdit(b *testing.B) {
	for _, side := range []int{64, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for i, grid := 0, plain(side, side); b.Loop(); i++ {
				toggle(b, grid, image.Pt(side/2, side/2), i)
			}
		})
	}
}

func toggle(b *testing.B, grid *overland.Grid, at image.Point, turn int) {
	if err := grid.Set(overland.Cell{At: at, Symbol: rune("#."[turn%2])}); err != nil {
		b.Fatal(err)
	}
}
