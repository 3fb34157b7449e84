package bitmap

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/model"
)

func TestEveryPlaneMatchesTheCellsAfterEdits(t *testing.T) {
	random, sides := rand.New(rand.NewPCG(1, 2)), []int{1, 3, 63, 64, 65, 130}
	var mask Mask
	p := &model.Problem{Meter: model.Meter{Context: t.Context()}}
	for range 60 {
		grid := &model.Grid{Shape: model.Shape{Width: sides[random.IntN(len(sides))], Height: sides[random.IntN(len(sides))]}}
		for range grid.Width * grid.Height {
			grid.Cells = append(grid.Cells, uint16(random.IntN(3)))
		}
		for _, edits := range []int{0, 1, 20, 1000} {
			for range edits {
				grid.Set(random.IntN(len(grid.Cells)), uint16(random.IntN(3)))
			}
			if err := errors.Join(p.Sync(t.Context(), grid, &model.Rules{}, []uint8{1, 0, 1}), mask.Sync(p, &model.TerrainSet{1: true})); err != nil {
				t.Fatal(err)
			}
			for cell, code := range grid.Cells {
				at, want := grid.Point(cell), code != 1
				var window [1]uint64
				mask.East.Window(window[:], at.X-40, at.Y)
				got := [5]bool{
					mask.East.Has(at.X, at.Y), mask.West.Has(mask.East.Mirrored(at.X), at.Y),
					mask.South.Has(at.Y, at.X), mask.North.Has(mask.South.Mirrored(at.Y), at.X), window[0]>>40&1 != 0,
				}
				if got != [5]bool{want, want, want, want, want} {
					t.Fatalf("%d × %d after %d edits: %v is %v, want %v", grid.Width, grid.Height, edits, at, got, want)
				}
			}
		}
	}
}
