package main

import (
	"math"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// plain times the presets without a resource against gruid. Both return their routes.
func plain(arenas []*arena) error {
	against := func(rules overland.Rules, search func(*gruidMap, gruid.Point, gruid.Point) []gruid.Point) func(*arena) (entrant, entrant) {
		return func(a *arena) (entrant, entrant) {
			queries := a.spaced(200)
			return timed(queries, func() (func(mapfile.Query) (float64, error), error) {
				m := &gruidMap{rows: a.rows, paths: paths.NewPathRange(gruid.NewRange(0, 0, len(a.rows[0]), len(a.rows)))}
				return func(q mapfile.Query) (float64, error) {
					return length(search(m, gruid.Point(q.From), gruid.Point(q.To))), nil
				}, nil
			}), ours(a.rows, rules, queries, routes)
		}
	}
	if err := duel("walk", "gruid JPS", arenas, 3, against(overland.Walk(), (*gruidMap).jumpPoints)); err != nil {
		return err
	}
	return duel("octile", "gruid A*", arenas, 3, against(overland.Octile(), (*gruidMap).octile))
}

// A gruidMap describes a map to gruid.
type gruidMap struct {
	rows       []string
	paths      *paths.PathRange
	path, near []gruid.Point
}

// gruid's costs are whole numbers. These are as 1 to √2, to one part in 10^10.
const straight, diagonal = 80782, 114243

func (m *gruidMap) jumpPoints(from, to gruid.Point) []gruid.Point {
	m.path = m.paths.JPSPath(m.path[:0], from, to, m.open, false)
	return m.path
}

func (m *gruidMap) octile(from, to gruid.Point) []gruid.Point { return m.paths.AstarPath(m, from, to) }

func (m *gruidMap) open(p gruid.Point) bool {
	return uint(p.Y) < uint(len(m.rows)) && uint(p.X) < uint(len(m.rows[p.Y])) && m.rows[p.Y][p.X] == '.'
}

func (m *gruidMap) Neighbors(p gruid.Point) []gruid.Point {
	m.near = m.near[:0]
	for _, d := range [8]gruid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		if m.open(p.Add(d)) && (d.X*d.Y == 0 || m.open(p.Shift(d.X, 0)) && m.open(p.Shift(0, d.Y))) {
			m.near = append(m.near, p.Add(d))
		}
	}
	return m.near
}

func (*gruidMap) Cost(p, q gruid.Point) int {
	if p.X == q.X || p.Y == q.Y {
		return straight
	}
	return diagonal
}

func (*gruidMap) Estimation(p, q gruid.Point) int {
	dx, dy := max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
	return straight*max(dx, dy) + (diagonal-straight)*min(dx, dy)
}

func length(path []gruid.Point) float64 {
	if len(path) == 0 {
		return noRoute
	}
	total := 0.0
	for i, p := range path[1:] {
		total++
		if p.X != path[i].X && p.Y != path[i].Y {
			total += math.Sqrt2 - 1
		}
	}
	return total
}
