package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func finderOf(rules overland.Rules, rows ...string) *overland.Finder {
	return must(overland.New(must(overland.NewGrid(rows...)), rules))
}

// corners asks for the way from S to G, or else from corner to corner.
func corners(f *overland.Finder) overland.Query {
	from, to := f.Grid().Find('S'), f.Grid().Find('G')
	if len(from) == 0 {
		from, to = []image.Point{{}}, []image.Point{f.Grid().Bounds().Max.Sub(image.Pt(1, 1))}
	}
	return overland.Query{From: from[0], To: to}
}

func routePicture(t testing.TB, f *overland.Finder, q overland.Query) Picture {
	t.Helper()
	route, err := f.Route(t.Context(), q)
	if errors.Is(err, overland.ErrNoRoute) {
		return Route(f, q, route, false).WithReason(must(f.Explain(t.Context(), q)).String())
	}
	return Route(f, q, must(route, err), true)
}

// scatter is a square map of round obstacles, with its corners open.
func scatter(side, radius int, rules overland.Rules) *overland.Finder {
	random := rand.New(rand.NewPCG(1, 2))
	cells := bytes.Repeat([]byte("."), side*side)
	for range side * side / (3*radius*radius + 3) * 3 / 4 {
		cx, cy, r := random.IntN(side), random.IntN(side), random.IntN(radius+1)
		for y := max(cy-r, 0); y <= min(cy+r, side-1); y++ {
			for x := max(cx-r, 0); x <= min(cx+r, side-1); x++ {
				if (x-cx)*(x-cx)+(y-cy)*(y-cy) <= r*r && x+y > 2*radius && x+y < 2*(side-radius-1) {
					cells[y*side+x] = '#'
				}
			}
		}
	}
	return must(overland.New(must(overland.NewGridFunc(side, side, func(x, y int) rune { return rune(cells[y*side+x]) })), rules))
}

// serpent is a square map of one corridor that winds through every other row.
func serpent(side int, rules overland.Rules) *overland.Finder {
	return must(overland.New(must(overland.NewGridFunc(side, side, func(x, y int) rune {
		if y%4 == 1 && x < side-1 || y%4 == 3 && x > 0 {
			return '#'
		}
		return '.'
	})), rules))
}

var lake = []string{
	"S..##.....###...",
	"...###....###...",
	"..#####..#####..",
	"..######.######.",
	"...#####..######",
	".#..###....###..",
	".##.....#..###.G",
}

func keysAndDoors(keys int) *overland.Finder {
	rules := overland.Walk()
	rules.Resources = []overland.Resource{{Name: "battery", Capacity: 9}}
	rules.Moves[0].Spend = overland.Amounts{"battery": 1}
	rules.Terrains = append(rules.Terrains, overland.Terrain{Name: "charger", Symbols: "+", Refill: []string{"battery"}})
	for i := range keys {
		name := fmt.Sprint("key ", i+1)
		rules.Resources = append(rules.Resources, overland.Resource{Name: name, Capacity: 1, Start: new(0)})
		rules.Terrains = append(rules.Terrains,
			overland.Terrain{Name: name, Symbols: string(rune('a' + i)), Refill: []string{name}},
			overland.Terrain{Name: fmt.Sprint("door ", i+1), Symbols: string(rune('H' + i)), Need: overland.Amounts{name: 1}})
	}
	rules.Terrains[1].Symbols = "#"
	if keys == 1 {
		return finderOf(rules, "S..#....", ".#+H.#+.", ".#.#.#..", "a#.#.#.G")
	}
	return finderOf(rules, "S.a+H.b+I.c+J", "############.", "M+f.L+e.K+d.+", ".############", "g+N.....+...G")
}

func chinese() *overland.Finder {
	return finderOf(overland.Rules{
		Resources: []overland.Resource{{Name: "燃料", Capacity: 3}},
		Terrains: []overland.Terrain{
			{Name: "平原", Symbols: "原."}, {Name: "山", Symbols: "山", Blocked: true},
			{Name: "湖泊", Symbols: "湖", Blocked: true}, {Name: "森林", Symbols: "林", Cost: new(2.5)},
		},
		Moves: []overland.Move{
			{Name: "步行", Directions: overland.Orthogonal()},
			{Name: "飞行", Directions: overland.Orthogonal(), MinHops: 2, MaxHops: 4, Over: []string{"湖泊"}, SpendPerCell: overland.Amounts{"燃料": 1}},
		},
	}, "原原湖湖原林", "林山湖湖林.", "原原山原原原")
}

// gallery has a picture of every kind, by name.
func gallery(t testing.TB) map[string]Picture {
	route := func(f *overland.Finder) Picture { return routePicture(t, f, corners(f)) }
	reach := func(f *overland.Finder, q overland.Query) Picture { return Reach(f, must(f.Reach(t.Context(), q))) }
	tradeoff := func(f *overland.Finder) Picture { return Tradeoff(f, must(f.Tradeoff(t.Context(), corners(f), ""))) }
	short := finderOf(overland.Fly(1), lake...)
	closest := corners(short)
	closest.Closest, closest.Avoid = true, []image.Point{{2, 0}}
	return map[string]Picture{
		"route-fly":        route(finderOf(overland.Fly(8), lake...)),
		"route-breach":     route(finderOf(overland.Breach(4), lake...)),
		"route-knight":     route(scatter(30, 2, overland.Knight(5))),
		"route-one-cell":   route(finderOf(overland.Patrol(1), ".")),
		"route-keys":       route(keysAndDoors(1)),
		"route-many":       route(keysAndDoors(7)),
		"route-chinese":    route(chinese()),
		"route-none":       route(short),
		"route-closest":    routePicture(t, short, closest),
		"route-long":       route(serpent(201, overland.Patrol(0))),
		"route-large":      route(scatter(300, 12, overland.Fly(60))),
		"route-tolls":      route(scatter(150, 2, overland.Breach(3))),
		"route-cropped":    routePicture(t, scatter(700, 3, overland.Octile()), overland.Query{From: image.Pt(300, 200), To: []image.Point{{330, 221}, {310, 230}}}),
		"reach-small":      reach(short, overland.Query{}),
		"reach-chinese":    reach(chinese(), overland.Query{MaxCost: new(5.0)}),
		"reach-one-cell":   reach(finderOf(overland.Walk(), ".#"), overland.Query{}),
		"reach-large":      reach(scatter(300, 12, overland.Breach(2)), overland.Query{MaxCost: new(400.0)}),
		"tradeoff-small":   tradeoff(finderOf(overland.Fly(1e9), lake...)),
		"tradeoff-long":    tradeoff(serpent(101, overland.Breach(45))),
		"tradeoff-one-row": tradeoff(finderOf(overland.Breach(3), "S.G")),
		"tradeoff-none":    tradeoff(short),
	}
}

var formats = map[string]func(Picture, io.Writer) error{
	"png": Picture.PNG, "svg": Picture.SVG, "gif": Picture.GIF,
	"txt": func(p Picture, w io.Writer) error { return p.Text(w, Terminal{Width: 80, Height: 24}) },
}

func written(t testing.TB, p Picture, format string) string {
	t.Helper()
	var out strings.Builder
	if err := formats[format](p, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// TestSaveGallery writes every picture in every format, to be looked at after a change to the layout.
func TestSaveGallery(t *testing.T) {
	dir := os.Getenv("OVERLAND_GALLERY")
	if dir == "" {
		t.Skip("set OVERLAND_GALLERY to a folder to save the pictures in")
	}
	for name, picture := range gallery(t) {
		for format := range formats {
			if err := os.WriteFile(filepath.Join(dir, name+"."+format), []byte(written(t, picture, format)), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func BenchmarkRender1024(b *testing.B) {
	f := scatter(1024, 10, overland.Breach(3))
	for kind, picture := range map[string]Picture{
		"route":    routePicture(b, f, corners(f)),
		"reach":    Reach(f, must(f.Reach(b.Context(), overland.Query{}))),
		"tradeoff": Tradeoff(f, must(f.Tradeoff(b.Context(), corners(f), ""))),
	} {
		for format := range formats {
			b.Run(kind+"/"+format, func(b *testing.B) {
				size := 0
				for b.Loop() {
					size = len(written(b, picture, format))
				}
				b.ReportMetric(float64(size)/1024, "KiB")
			})
		}
	}
}
