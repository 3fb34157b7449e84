package astar

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestABargainEndsAtTheHighestBound(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 4))
		routes := []quote{{cost: 1e6}}
		for range random.IntN(40) {
			spent := float64(1 + random.IntN(1000))
			routes = append(routes, quote{cost: float64(1000 + int(1e6/(spent+1)) + random.IntN(500)), spent: spent})
		}
		b := bargain{spare: float64(random.IntN(1100)), base: float64(random.IntN(3)), ceiling: 2e6}
		b.opening = max(1, 1.25*b.base)
		bound := func(q quote) float64 { return q.cost + q.price*(q.spent-b.spare) }
		ask := func(price float64) quote {
			q := slices.MinFunc(routes, func(p, q quote) int { return int(1024 * (p.cost - q.cost + price*(p.spent-q.spent))) })
			return quote{price, q.cost, q.spent}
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
		for !b.isOver(q) && !b.ties(q, 0.01) && b.quotes < 20 {
			q = ask(b.counter(q))
		}
		if bound(q) < want-0.02 {
			t.Fatalf("seed %d: a bound of %v after %d quotes, want %v", seed, bound(q), b.quotes, want)
		}
	}
}
