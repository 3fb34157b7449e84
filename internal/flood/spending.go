package flood

import (
	"math"

	"github.com/overland/overland/internal/model"
)

// A leastSpending is a second flood, back from the goal, in order of the amount spent of a resource that is never regained.
// It raises the mark of each place to what the rest of a route must spend, so the first flood drops offers that are short of that at no extra cost.
type leastSpending struct {
	begun, done bool
	unseen      []uint8
	// spends is by code. A place waits under the least that it and the way on from it take, with the reserve.
	spends         [256]uint8
	ring           [256][]int32
	amount         uint32
	waiting, total int
	found          [4 * mostBatch]int32
}

// BoundSpending goes on with that flood for about some work, if the search is large enough to pay for a pass over the map.
func (f *Labelled) BoundSpending(work int) {
	s := &f.spending
	if s.done || !f.onlySpends() || !f.isLarge() {
		return
	}
	if !s.begun {
		s.begin(f)
	}
	before := s.total
	for s.total-before < work && s.waiting > 0 {
		batch := pop(&s.ring[uint8(s.amount)], mostBatch)
		if len(batch) == 0 {
			s.amount++
		}
		s.waiting -= len(batch)
		s.file(f, s.found[:offerAround(batch, s.unseen, &s.found, f.stride)])
	}
	// With plenty to spare at the start, the bound would drop little.
	hasPlenty := s.unseen[f.place(f.p.Start.At)] == 0 && s.amount < f.mover.start/2
	s.done = s.waiting == 0 || hasPlenty
	if s.waiting == 0 {
		for place, unseen := range s.unseen {
			f.marks[place] |= math.MaxUint32 * uint32(unseen)
		}
	}
	_ = f.p.Charge(s.total-before, model.ByTables, int64(len(s.unseen)+16*s.waiting)) // the search reads the error from the meter
}

func (s *leastSpending) begin(f *Labelled) {
	var isOpen [256]uint8
	for t := range f.p.Rules.Terrains {
		// A spending that is cut down to fit the ring still gives a lower bound.
		isOpen[t+1], s.spends[t+1] = min(f.weights[t], 1), uint8(min(-f.mover.effects[t+1].Change, math.MaxUint8))
	}
	s.unseen = model.Sized(s.unseen, len(f.codes))
	model.Translate(s.unseen, f.codes, isOpen[:])
	for amount := range s.ring {
		s.ring[amount] = s.ring[amount][:0]
	}
	s.begun, s.amount, s.waiting, s.unseen[f.goalPlace] = true, uint32(f.mover.keep), 0, 0
	s.file(f, []int32{f.goalPlace})
}

func (s *leastSpending) file(f *Labelled, found []int32) {
	s.total += len(found)
	for _, place := range found {
		least := s.amount + uint32(s.spends[f.codes[place]])
		f.marks[place] = max(f.marks[place], least)
		if least < f.mover.start {
			s.ring[uint8(least)], s.waiting = append(s.ring[uint8(least)], place), s.waiting+1
		}
	}
}
