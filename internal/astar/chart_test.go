package astar

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/model"
)

// randomProblem has plenty of one resource, and no ranged move with a least length, so that a chart leaves nothing out.
func randomProblem(t *testing.T, random *rand.Rand) *model.Problem {
	t.Helper()
	rules := &model.Rules{Resources: make([]model.Resource, 1), Terrains: make([]model.Terrain, 4), Moves: make([]model.Move, 2)}
	for i := range rules.Terrains {
		rules.Terrains[i] = model.Terrain{Cost: float64(1 + random.IntN(3)), Spend: model.Levels{random.Int32N(2)}}
	}
	for i := range rules.Moves {
		m := &rules.Moves[i]
		*m = model.Move{MinHops: 1, MaxHops: []int{1, 3, model.MaxAmount}[i*random.IntN(3)], Cost: float64(random.IntN(3)), CostPerCell: float64(random.IntN(2))}
		m.Spend[0], m.SpendPerCell[0] = random.Int32N(2), random.Int32N(2)
		for terrain := range rules.Terrains {
			m.From[terrain], m.Over[terrain], m.Onto[terrain] = random.IntN(8) > 0, random.IntN(4) > 0, terrain < 3 && random.IntN(8) > 0
		}
		for _, d := range [][]image.Point{{{1, 0}, {0, 1}}, {{1, 1}, {1, -1}}, {{2, 1}, {-1, 18}}}[i*random.IntN(3)] {
			sides := 0
			if d.X*d.X*d.Y*d.Y == 1 {
				sides = random.IntN(3)
			}
			rules.Actions = append(rules.Actions, model.Action{Move: m, Direction: d, ClearSides: sides}, model.Action{Move: m, Direction: d.Mul(-1), ClearSides: sides})
		}
	}
	grid := &model.Grid{Width: 1 + random.IntN(40), Height: 1 + random.IntN(24)}
	for range grid.Width * grid.Height {
		grid.Cells = append(grid.Cells, uint16(max(0, random.IntN(7)-3)))
	}
	cell := func() int { return random.IntN(len(grid.Cells)) }
	plenty := model.Levels{1000}
	return &model.Problem{
		Rules: rules, Board: model.Board{Grid: grid, TerrainOf: []uint8{0, 1, 2, 3}}, Capacity: plenty,
		Start: model.State{At: grid.Point(cell()), Heading: model.NoHeading, Left: plenty},
		Goals: model.CellSet{int32(cell())}, Avoid: model.CellSet{int32(cell())}[:random.IntN(2)],
		Meter: model.Meter{Context: t.Context(), MaxMemory: math.MaxInt64, MaxWork: math.MaxInt64},
	}
}

// plainTolls lowers each cell's toll by the definition of a move, until none changes.
func plainTolls(p *model.Problem, price float64) []float64 {
	tolls := make([]float64, len(p.Cells))
	for cell := range tolls {
		if !p.Goals.Has(cell) {
			tolls[cell] = math.Inf(1)
		}
	}
	for changed := true; changed; {
		changed = false
		for cell := range tolls {
			from := p.Start
			from.At = p.Point(cell)
			for step := range p.Steps(from) {
				if toll := step.Cost + price*float64(from.Left[0]-step.To.Left[0]) + tolls[p.Index(step.To.At)]; toll < tolls[cell] {
					tolls[cell], changed = toll, true
				}
			}
		}
	}
	return tolls
}

func TestAChartHasTheLeastTolls(t *testing.T) {
	var v survey
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 3))
		p, price := randomProblem(t, random), []float64{0, 0.25, 1, 7}[random.IntN(4)]
		v.prepare(p, &p.Capacity)
		v.asking[0] = price
		_, possible, err := v.redraw(&basket{1}, false)
		want := plainTolls(p, price)
		if err != nil || possible == math.IsInf(want[p.Index(p.Start.At)], 1) {
			t.Fatalf("seed %d: possible is %v (%v), and the start's toll %v", seed, possible, err, want[p.Index(p.Start.At)])
		}
		for cell := 0; possible && cell < len(want); cell++ {
			at := p.Point(cell)
			if v.firstToll[p.Terrain(cell)] == 0 && at != p.Start.At {
				continue // no route is ever there
			}
			horizon := float64(int64(v.horizon-v.approach(at.X, at.Y))) / v.scale
			if got := v.chart.estimate(at.X, at.Y, nil, &p.Keep); got != min(want[cell], horizon) {
				t.Fatalf("seed %d: the toll at %v is %v, want %v up to %v", seed, at, got, want[cell], horizon)
			}
		}
	}
}
