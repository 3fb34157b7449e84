package model

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func covered(f *Footprint, l Layout, at image.Point) (cells []image.Point) {
	for _, span := range f.Spans[l.Shove(at)] {
		for x := span.Min.X; x < span.Max.X; x++ {
			cells = append(cells, at.Add(image.Pt(x, span.Min.Y)))
		}
	}
	return cells
}

func drawBody(random *rand.Rand, l Layout) *Body {
	body, size, square := &Body{Growing: []uint8{3, 1}, Outside: 4}, image.Pt(1+random.IntN(4), 1+random.IntN(4)), 12*random.Float64()
	body.Footprint, body.Covering = Block(image.Rectangle{Max: size}), Block(image.Rectangle{image.Pt(1, 1).Sub(size), image.Pt(1, 1)})
	if l != Square || random.IntN(2) == 0 {
		body.Footprint = Disc(l, image.Pt(5, 5), func(way image.Point) bool { return l.SquaredLength(way) <= square })
		body.Covering = body.Footprint
	}
	return body
}

func TestGrowthMatchesALookAtEachCellCoveredThroughEdits(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 5))
		rules := &Rules{Layout: Layout(random.IntN(5))}
		rules.Body = drawBody(random, rules.Layout)
		grid := &Grid{Shape: Shape{1 + random.IntN(50), 1 + random.IntN(30)}}
		grid.Cells = make([]uint16, grid.Width*grid.Height)
		var b Board
		for _, edits := range []int{20, 1, 2, 40} {
			for range edits {
				grid.Set(random.IntN(len(grid.Cells)), uint16(random.IntN(4)))
			}
			if err := errors.Join(b.Sync(t.Context(), grid, rules, []uint8{0, 1, 2, 3}), b.Derive(rules)); err != nil {
				t.Fatal(err)
			}
			for cell, got := range b.Cells {
				want, cells := uint8(grid.Cells[cell]), covered(rules.Body.Footprint, rules.Layout, grid.Point(cell))
				for _, terrain := range []uint8{3, 1, 4} {
					if slices.ContainsFunc(cells, func(p image.Point) bool {
						return !grid.Contains(p) && terrain == 4 || grid.Contains(p) && grid.Cells[grid.Index(p)] == uint16(terrain)
					}) {
						want = terrain
					}
				}
				if got != want {
					t.Fatalf("seed %d: %v counts as %d after %d edits, want %d", seed, grid.Point(cell), got, edits, want)
				}
			}
		}
	}
}

func TestDilatingGivesThePositionsThatCoverASet(t *testing.T) {
	var dilator Dilator
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 6))
		layout, shape := Layout(random.IntN(5)), Shape{1 + random.IntN(20), 1 + random.IntN(20)}
		body := drawBody(random, layout)
		var set, want CellSet
		for cell := range int32(shape.Width * shape.Height) {
			if random.IntN(30) == 0 {
				set = append(set, cell)
			}
		}
		for cell := range shape.Width * shape.Height {
			if slices.ContainsFunc(covered(body.Footprint, layout, shape.Point(cell)), func(p image.Point) bool { return shape.Contains(p) && set.Has(shape.Index(p)) }) {
				want = append(want, int32(cell))
			}
		}
		if got := dilator.Dilate(set, body.Covering, layout, shape); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
