package render

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func cellsOf(r image.Rectangle) (cells []image.Point) {
	for i := range r.Dx() * r.Dy() {
		cells = append(cells, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
	return cells
}

func TestAPointIsInTheHexWithTheNearestCentre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for kind := overland.OddRows; kind <= overland.EvenColumns; kind++ {
		l := layoutOf(overland.Rules{Layout: kind})
		for range 300 {
			p := point{5 * random.Float64(), 5 * random.Float64()}
			got := l.hexAt(p)
			for _, cell := range cellsOf(image.Rect(-2, -2, 8, 8)) {
				if l.center(cell).sub(p).length() < l.center(got).sub(p).length()-1e-9 {
					t.Fatalf("layout %d: %v is put in %v, but %v is nearer", kind, p, got, cell)
				}
			}
		}
	}
}

func TestAreasAreThoseOfTheSearch(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", 17)}, 17)
	places := []image.Point{{7, 8}, {8, 7}}
	for kind := overland.Square; kind <= overland.EvenColumns; kind++ {
		for _, radius := range []float64{1, 1.5, 2, 3.7, 7, 1e300} {
			rules, q := overland.Walk(), overland.Query{To: places, Within: radius}
			rules.Layout = kind
			f := finderOf(rules, rows...)
			field, goals := must(f.Field(t.Context(), q)), newBoard(f, q).goalArea()
			rules.Radius = min(radius, 5)
			covered, want := newBoard(finderOf(rules, rows...), q).covered(places), slices.Concat(rules.Covers(places[0]), rules.Covers(places[1]))
			for _, cell := range cellsOf(f.Grid().Bounds()) {
				if cost, _ := field.Cost(cell); goals.has(cell) != (cost == 0) || covered.has(cell) != slices.Contains(want, cell) {
					t.Fatalf("layout %d, radius %v: %v costs %v, and is drawn as a goal %v and as covered %v", kind, radius, cell, cost, goals.has(cell), covered.has(cell))
				}
			}
		}
	}
}

func TestHexesHaveTheirTerrainsColourUpToTheirCorners(t *testing.T) {
	for kind := overland.OddRows; kind <= overland.EvenColumns; kind++ {
		rules := overland.Walk()
		rules.Layout = kind
		b := newBoard(finderOf(rules, ".#.", "#.#", "..#"), overland.Query{})
		p := mainPlane(b, b.grid.Bounds())
		s := p.sheet("")
		cells, _ := p.terrain()
		s.add(cells)
		drawn := newCanvas(s.finish(), 1)
		for _, cell := range cellsOf(b.grid.Bounds()) {
			for _, at := range b.layout.outline(p.center(cell), 0.9*p.cell) {
				if got := drawn.RGBAAt(int(at.x), int(at.y)); got != b.kinds[b.kindAt(cell)].Color {
					t.Fatalf("layout %d: a corner of %v is %v", kind, cell, got)
				}
			}
		}
	}
}
