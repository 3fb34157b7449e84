package astar

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQueueTakesKeysInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q queue[int32]
	for range 100 {
		q.reset()
		var keys, waiting []uint64
		var last uint64
		for range 300 {
			if len(waiting) == 0 || random.IntN(5) < 3 {
				key := last + random.Uint64()>>(10+random.IntN(55))
				q.push(key, int32(len(keys)))
				keys, waiting = append(keys, key), append(waiting, key)
				continue
			}
			if random.IntN(20) == 0 {
				matters := func(key uint64, _ int32) bool { return key%3 != 0 }
				q.sift(matters)
				if waiting = slices.DeleteFunc(waiting, func(key uint64) bool { return key != last && !matters(key, 0) }); len(waiting) == 0 {
					continue
				}
			}
			slices.Sort(waiting)
			if last, waiting = waiting[0], waiting[1:]; keys[q.pop()] != last || q.size != len(waiting) {
				t.Fatalf("the least key, %d, did not come first", last)
			}
		}
	}
}
