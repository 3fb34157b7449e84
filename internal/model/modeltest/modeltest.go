// Package modeltest draws problems for the tests of the engines' parts.
package modeltest

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/model"
)

// A Scene is a problem, with the grid that its board follows.
type Scene struct {
	*model.Problem
	grid   *model.Grid
	random *rand.Rand
	t      testing.TB
}

const terrains = 4

// New draws a scene with plenty of one resource, one goal and perhaps a cell to avoid. No move has a least length above leastHops.
func New(t testing.TB, random *rand.Rand, leastHops int) *Scene {
	grid := &model.Grid{Shape: model.Shape{Width: 1 + random.IntN(70), Height: 1 + random.IntN(16)}}
	for range grid.Width * grid.Height {
		grid.Cells = append(grid.Cells, uint16(max(0, random.IntN(7)-3)))
	}
	cell := func() int32 { return random.Int32N(int32(len(grid.Cells))) }
	plenty := model.Levels{1000}
	s := &Scene{grid: grid, random: random, t: t, Problem: &model.Problem{
		Rules: drawRules(random, leastHops), Capacity: plenty, MaxCost: math.Inf(1),
		Start: model.State{At: grid.Point(int(cell())), Course: model.Course{Heading: model.NoHeading}, Left: plenty},
		Goals: model.CellSet{cell()}, Avoid: model.CellSet{cell()}[:random.IntN(2)],
		Meter: model.Meter{Context: t.Context(), MaxMemory: math.MaxInt64, MaxWork: math.MaxInt64},
	}}
	s.Edit(0)
	return s
}

// Edit changes some cells, and brings the board up to date.
func (s *Scene) Edit(cells int) {
	for range cells {
		s.grid.Set(s.random.IntN(len(s.grid.Cells)), uint16(s.random.IntN(terrains)))
	}
	if err := errors.Join(s.Sync(s.Context, s.grid, s.Rules, []uint8{0, 1, 2, 3}), s.Derive(s.Rules)); err != nil {
		s.t.Fatal(err)
	}
}

func drawRules(random *rand.Rand, leastHops int) *model.Rules {
	rules := &model.Rules{Resources: make([]model.Resource, 1), Terrains: make([]model.Terrain, terrains), Moves: make([]model.Move, 1+random.IntN(5))}
	for i := range rules.Terrains {
		rules.Terrains[i] = model.Terrain{Cost: float64(1 + random.IntN(3)), Spend: model.Levels{random.Int32N(2)}}
	}
	for i := range rules.Moves {
		m := &rules.Moves[i]
		*m = model.Move{MaxHops: []int{1, 1, 3, model.MaxAmount}[min(i, 1)*random.IntN(4)], Cost: float64(random.IntN(3)), CostPerCell: float64(random.IntN(2))}
		m.MinHops, m.Spend[0], m.SpendPerCell[0] = min(m.MaxHops, 1+random.IntN(leastHops)), random.Int32N(2), random.Int32N(2)
		for t := range rules.Terrains {
			m.From[t], m.Over[t], m.Onto[t] = random.IntN(8) > 0, random.IntN(4) > 0, t < terrains-1 && random.IntN(8) > 0
		}
		for _, d := range [][]image.Point{{{1, 0}, {0, 1}}, {{1, 1}, {1, -1}}, {{2, 1}, {-1, 9}}}[min(i, 1)*random.IntN(3)] {
			sides := 0
			if d.X*d.X*d.Y*d.Y == 1 {
				sides = random.IntN(3)
			}
			rules.Actions = append(rules.Actions, model.Action{Move: m, Direction: d, ClearSides: sides}, model.Action{Move: m, Direction: d.Mul(-1), ClearSides: sides})
		}
	}
	rules.Summarise()
	return rules
}
