package heuristic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/model/modeltest"
	"github.com/overland/overland/internal/search"
)

// plainWeights lowers each cell's weight by the definition of a move, until none changes.
func plainWeights(p *model.Problem, price float64) []float64 {
	weights := make([]float64, len(p.Cells))
	for cell := range weights {
		if !p.Goals.Has(cell) {
			weights[cell] = math.Inf(1)
		}
	}
	for changed := true; changed; {
		changed = false
		for cell := range weights {
			from := p.Start
			from.At = p.Point(cell)
			for step := range p.Steps(from) {
				if weight := step.Cost + price*float64(from.Left[0]-step.To.Left[0]) + weights[p.Index(step.To.At)]; weight < weights[cell] {
					weights[cell], changed = weight, true
				}
			}
		}
	}
	return weights
}

func TestATableHasTheLeastWeightsUpToItsHorizon(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		p, price := modeltest.New(t, random, 1).Problem, []float64{0, 0.25, 1, 7}[random.IntN(4)]
		var (
			l        Lagrangian
			metric   graph.Metric
			distance Distance
		)
		metric.Fit(p, &graph.Terms{Top: p.Top()})
		distance.Fit(p.Rules, &metric)
		distance.Aim(p, p.Start.At, p.Goals)
		l.Begin(p, &metric, &distance)
		l.prices[0], l.doubt, l.longest = price, 0, math.Inf(1)
		if !l.Tighten(new(search.Search), &graph.Graph{Backward: true}) {
			t.Fatalf("seed %d: %v", seed, p.Err)
		}
		costs := plainWeights(p, 0)
		for cell, want := range plainWeights(p, price) {
			at := p.Point(cell)
			if !p.Rules.Landable[p.Cells[cell]] && at != p.Start.At {
				continue // no route is ever there
			}
			if beyond := l.newer.Horizon - l.newer.toStart.Estimate(at, nil, 0); beyond < math.MaxFloat64/2 {
				want = min(want, beyond)
			}
			if got := l.bound(&l.newer, at, nil); got != want {
				t.Fatalf("seed %d: the weight at %v is %v, want %v", seed, at, got, want)
			}
			if got := distance.Estimate(at, p.Start.Left[:1], 0); got > costs[cell] {
				t.Fatalf("seed %d: the distance from %v is %v, and a route costs %v", seed, at, got, costs[cell])
			}
		}
	}
}

func TestABracketEndsAtTheHighestBound(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 4))
		routes := []trial{{cost: 1e6}}
		for range random.IntN(40) {
			spent := float64(1 + random.IntN(1000))
			routes = append(routes, trial{cost: float64(1000 + int(1e6/(spent+1)) + random.IntN(500)), spent: spent})
		}
		b := bracket{spare: float64(random.IntN(1100)), base: float64(random.IntN(3)), ceiling: 2e6}
		b.opening = max(1, 1.25*b.base)
		bound := func(q trial) float64 { return q.cost + q.price*(q.spent-b.spare) }
		ask := func(price float64) trial {
			q := slices.MinFunc(routes, func(p, q trial) int { return int(1024 * (p.cost - q.cost + price*(p.spent-q.spent))) })
			return trial{price, q.cost, q.spent}
		}

		// The bound bends only where two routes tie.
		want := bound(ask(0))
		for _, p := range routes {
			for _, q := range routes {
				if p.spent > q.spent && p.cost < q.cost {
					want = max(want, bound(ask((q.cost-p.cost)/(p.spent-q.spent))))
				}
			}
		}
		q := ask(b.opening)
		for !b.isOver(q) && !b.ties(q, 0.01) && b.trials < 20 {
			q = ask(b.narrow(q))
		}
		if bound(q) < want-0.02 {
			t.Fatalf("seed %d: a bound of %v after %d trials, want %v", seed, bound(q), b.trials, want)
		}
	}
}
