package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQueueTakesKeysInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q queue
	for range 200 {
		q.reset()
		if q.chunks != 0 {
			t.Fatalf("%d chunks after a reset", q.chunks)
		}
		var waiting []uint64
		for range 200 {
			if len(waiting) == 0 || random.IntN(2) == 0 {
				key := q.current + random.Uint64()>>(10+random.IntN(55))
				for range []int{1, 1, 3, 150}[random.IntN(4)] {
					q.push([]label{{key: key}})
					waiting = append(waiting, key)
				}
				continue
			}
			slices.Sort(waiting)
			batch := q.take(make([]label, 1+random.IntN(100)), math.MaxUint64, random.IntN(2) == 0)
			if len(batch) == 0 || slices.ContainsFunc(batch, func(l label) bool { return l.key != waiting[0] }) || waiting[len(batch)-1] != waiting[0] {
				t.Fatalf("took %v, and the least key is %d", batch, waiting[0])
			}
			waiting = waiting[len(batch):]
		}
	}
}
