package graph

import (
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/model/modeltest"
)

type edge struct{ from, to, action int }

// definedEdges are the moves that the definition allows, with their costs.
func definedEdges(p *model.Problem) map[edge]model.Step {
	edges := map[edge]model.Step{}
	for cell := range p.Cells {
		from := p.Start
		from.At = p.Point(cell)
		for step := range p.Steps(from) {
			edges[edge{cell, p.Index(step.To.At), int(step.Action)}] = step
		}
	}
	return edges
}

func compiledEdges(p *model.Problem, g *Graph) map[edge]bool {
	edges := map[edge]bool{}
	add := func(near, far int, action int32) {
		if g.Backward {
			near, far = far, near
		}
		edges[edge{near, far, int(action)}] = true
	}
	for cell := range p.Cells {
		for mask := g.Mask(int32(cell)); mask != 0; mask &= mask - 1 {
			step := g.Steps[bits.TrailingZeros16(mask)]
			add(cell, cell+int(step.Offset), step.Action)
		}
		for _, action := range g.Rays {
			a, at, allowed := &p.Rules.Actions[action], p.Point(cell), true
			for hops := 0; hops < a.MaxHops && allowed; hops++ {
				at, allowed = g.Hop(a, at, hops)
				if allowed && hops+1 >= a.MinHops && g.Ends(a, p.TerrainAt(at)) {
					add(cell, p.Index(at), action)
				}
			}
		}
	}
	return edges
}

func TestBothGraphsHaveTheEdgesOfTheDefinitionThroughEdits(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := modeltest.New(t, random, 3)
		s.Avoid = nil
		forward, backward := &Graph{}, &Graph{Backward: true}
		for _, edits := range []int{0, 1, 3, 200} {
			s.Edit(edits)
			s.Start.At = s.Point(random.IntN(len(s.Cells)))
			want := map[edge]bool{}
			for e := range definedEdges(s.Problem) {
				want[e] = true
			}
			forward.Sync(s.Problem)
			if !maps.Equal(compiledEdges(s.Problem, forward), want) {
				t.Fatalf("seed %d: the forward graph differs after %d edits", seed, edits)
			}
			// No mover is ever on the rest.
			maps.DeleteFunc(want, func(e edge, _ bool) bool {
				return !s.Rules.Landable[s.Cells[e.from]] && s.Cells[e.from] != s.TerrainAt(s.Start.At)
			})
			backward.Sync(s.Problem)
			if !maps.Equal(compiledEdges(s.Problem, backward), want) {
				t.Fatalf("seed %d: the backward graph differs after %d edits", seed, edits)
			}
		}
	}
}

func TestAMetricWeighsEachEdgeAsTheDefinitionDoes(t *testing.T) {
	for seed := range uint64(150) {
		s, price := modeltest.New(t, rand.New(rand.NewPCG(seed, 2)), 3), float64(seed%4)/2
		var m Metric
		m.Fit(s.Problem, &Terms{Top: s.Start.Left, Prices: Prices{price}, Tallied: Prices{1}})
		for e, step := range definedEdges(s.Problem) {
			first, hop, more := m.Arcs[e.action][step.Terrain], m.Hops[e.action], float64(step.Hops-1)
			spent, weight := float64(s.Start.Left[0]-step.To.Left[0]), first.Weight+more*hop.Weight
			if weight != step.Cost+price*spent || float64(first.Tally)+more*float64(hop.Tally) != spent || int(step.Hops) > hop.Most ||
				math.Mod(weight, m.Grain) != 0 || weight > m.Dearest || step.Hops == 1 && float64(-m.Effects(step.Action, step.Terrain)[0].Change) != spent {
				t.Fatalf("seed %d: %+v has %+v and %+v, with a grain of %v", seed, step, first, hop, m.Grain)
			}
		}
	}
}

func TestTheGrainOfSomeCosts(t *testing.T) {
	for _, c := range []struct {
		costs []float64
		want  float64
	}{
		{[]float64{10, 14}, 2}, {[]float64{0.5, 3, 0}, 0.5}, {[]float64{0.1, 0.7}, 0.1}, {[]float64{1, 1e15}, 1},
		{[]float64{1, math.Sqrt2}, 0}, {[]float64{0.1, math.Sqrt2, 3}, 0}, {[]float64{1e-20, 1}, 0},
	} {
		rules := &model.Rules{Moves: []model.Move{{MinHops: 1, MaxHops: 1, Cost: 1}}}
		rules.Actions = []model.Action{{Move: &rules.Moves[0], Direction: model.Shape{Width: 2}.Point(1)}}
		for i, cost := range c.costs {
			rules.Terrains, rules.Moves[0].Onto[i] = append(rules.Terrains, model.Terrain{Cost: cost}), true
		}
		var m Metric
		m.Fit(&model.Problem{Rules: rules, Board: model.Board{Shape: model.Shape{Width: 2}}}, &Terms{})
		if math.Abs(m.Grain-c.want) > 1e-15 {
			t.Errorf("%v: got %v, want %v", c.costs, m.Grain, c.want)
		}
	}
}
