package main

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// A sketch is a map being drawn.
type sketch struct {
	*rand.Rand
	cells  [][]byte
	bounds image.Rectangle
}

func (s sketch) fill(r image.Rectangle, symbol byte) {
	r = r.Intersect(s.bounds)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.cells[y][x] = symbol
		}
	}
}

func (s sketch) point() image.Point { return image.Pt(s.IntN(s.bounds.Dx()), s.IntN(s.bounds.Dy())) }

func square(corner image.Point, side int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

type plan struct {
	name          string
	width, height int
	draw          func(sketch)
}

var plans = []plan{
	{"small dungeon", 100, 80, dungeon}, {"dungeon", 700, 500, dungeon}, {"caves", 600, 600, caves}, {"town", 1024, 1024, town},
	{"scatter", 400, 400, scatter}, {"maze", 384, 384, maze(2, 1)}, {"winding", 1024, 768, maze(16, 8)},
}

func generateArenas() (arenas []*arena, err error) {
	arenas = make([]*arena, len(plans))
	for i := 0; i < len(plans) && err == nil; i++ {
		arenas[i], err = plans[i].generate((*mapSeed-1)<<8 + uint64(i))
	}
	return arenas, err
}

func (p plan) sketch(seed uint64) sketch {
	s := sketch{Rand: rand.New(rand.NewPCG(seed, 1600)), bounds: image.Rect(0, 0, p.width, p.height)}
	for range p.height {
		s.cells = append(s.cells, bytes.Repeat([]byte{'.'}, p.width))
	}
	p.draw(s)
	return s
}

func (s sketch) rows() (rows []string) {
	for _, row := range s.cells {
		rows = append(rows, string(row))
	}
	return rows
}

func (p plan) generate(seed uint64) (*arena, error) {
	s := p.sketch(seed)
	a := &arena{name: p.name, rows: s.rows()}
	return a, s.addQueries(a)
}

// addQueries picks connected cells, with lengths spread evenly from the shortest to the longest.
func (s sketch) addQueries(a *arena) error {
	finder, err := newFinder(a.rows, overland.Walk())
	if err != nil {
		return err
	}
	lengths := map[mapfile.Query]float64{}
	for len(a.queries) < 1000 {
		from := s.point()
		if a.rows[from.Y][from.X] != '.' {
			continue
		}
		reach, err := finder.Reach(context.Background(), overland.Query{From: from})
		if err != nil {
			return err
		}
		var rings [][]image.Point
		for cell, cost := range reach.Cells() {
			if int(cost) == len(rings) {
				rings = append(rings, nil)
			}
			rings[int(cost)] = append(rings[int(cost)], cell)
		}
		for i := 0; i < 25 && len(rings) > 50; i++ {
			length := s.IntN(len(rings))
			q := mapfile.Query{From: from, To: rings[length][s.IntN(len(rings[length]))]}
			a.queries, lengths[q] = append(a.queries, q), float64(length)
		}
	}
	slices.SortStableFunc(a.queries, func(p, q mapfile.Query) int { return cmp.Compare(lengths[p], lengths[q]) })
	return nil
}

func scatter(s sketch) {
	for range s.bounds.Dx() * s.bounds.Dy() * 3 / 10 {
		s.fill(square(s.point(), 1), '#')
	}
}

func town(s sketch) {
	for range s.bounds.Dx() * s.bounds.Dy() / 1300 {
		corner := s.point()
		s.fill(image.Rectangle{corner, corner.Add(image.Pt(6+s.IntN(40), 6+s.IntN(40)))}, '#')
	}
}

// dungeon joins each room to the nearest one before it.
func dungeon(s sketch) {
	s.fill(s.bounds, '#')
	var rooms []image.Point
	for range s.bounds.Dx()*s.bounds.Dy()/3000 + 8 {
		room := s.point()
		s.fill(square(room, 1).Inset(-4-s.IntN(12)), '.')
		if len(rooms) > 0 {
			squared := func(p image.Point) int { return (p.X-room.X)*(p.X-room.X) + (p.Y-room.Y)*(p.Y-room.Y) }
			near := slices.MinFunc(rooms, func(p, q image.Point) int { return squared(p) - squared(q) })
			bend := square(image.Pt(room.X, near.Y), 3)
			s.fill(square(room, 3).Union(bend), '.')
			s.fill(square(near, 3).Union(bend), '.')
		}
		rooms = append(rooms, room)
	}
}

// caves are dug by a wanderer.
func caves(s sketch) {
	s.fill(s.bounds, '#')
	at := s.bounds.Max.Div(2)
	for range s.bounds.Dx() * s.bounds.Dy() / 25 {
		s.fill(square(at, 3+s.IntN(4)), '.')
		if next := at.Add(image.Pt(s.IntN(9)-4, s.IntN(9)-4)); next.In(s.bounds) {
			at = next
		}
	}
}

func maze(passage, wall int) func(sketch) {
	return func(s sketch) {
		s.fill(s.bounds, '#')
		for path := []image.Point{{}}; len(path) > 0; {
			here, ways := path[len(path)-1], overland.Orthogonal()
			ways = slices.DeleteFunc(ways, func(d image.Point) bool {
				next := here.Add(d.Mul(passage + wall))
				return !next.In(s.bounds) || s.cells[next.Y][next.X] == '.'
			})
			if len(ways) == 0 {
				path = path[:len(path)-1]
				continue
			}
			next := here.Add(ways[s.IntN(len(ways))].Mul(passage + wall))
			s.fill(square(here, passage).Union(square(next, passage)), '.')
			path = append(path, next)
		}
	}
}
