package sweep

import "math/bits"

// A checkpoint is a layer at which the trail started afresh, with the front of the search as that layer found it.
//
// The front is enough to sweep on from there. With nothing behind it, it also spreads back over old ground, but all that
// it finds there can truly be reached by then. So each state of a cheapest route still turns up in its own layer.
type checkpoint struct {
	layer int
	// front is a range of the trail's fronts. It is empty if it was too large to keep, or the layer is the first.
	front, end int
}

// A front holds, for each tile that is awake, these words and then those of each row kept.
const (
	frontSlots = iota // a pair
	frontAwake
	frontPlanes // a pair: the lowest, and how many there are
	frontHeader
)

// frontShare is how many times longer than its front a part of the trail must be.
const frontShare = 8

// frontRows are the rows that a visit to those awake will read.
func frontRows(awake uint64) uint64 { return awake | awake<<1 | awake>>1 }

// saveFront keeps the rows that the next layer starts from, unless they would take more than some words.
func (s *Sweeper) saveFront(most int) checkpoint {
	words := s.trail.fronts
	c := checkpoint{s.sweeping, len(words), len(words)}
	for _, t := range s.tiles.pool[:s.tiles.live] {
		if t.awake == 0 {
			continue
		}
		words = append(words, pair(t.x, t.y), t.awake, pair(t.lowest, len(t.planes)))
		for rows := frontRows(t.awake); rows != 0; rows &= rows - 1 {
			y := bits.TrailingZeros64(rows)
			words = append(words, t.inReach[y], uint64(t.firstChange[y]))
			for n := t.lowest; n < len(t.planes); n++ {
				words = append(words, t.planes[n][y])
			}
		}
		if len(words)-c.front > most {
			s.trail.fronts = words[:c.front]
			return c
		}
	}
	s.trail.fronts, c.end = words, len(words)
	return c
}

// resume takes the search back to a checkpoint that has a front, or to its beginning.
func (s *Sweeper) resume(c checkpoint) error {
	if c.layer == 0 {
		return s.begin()
	}
	s.sweeping = c.layer
	s.tiles.reset(s.columns.slots(), s.rows.slots(), s.planes)
	for words := s.trail.fronts[c.front:c.end]; len(words) > 0; {
		t, awake := s.tileAt(unpair(words[frontSlots])), words[frontAwake]
		lowest, saved := unpair(words[frontPlanes])
		t.lowest, t.used, words = min(lowest, t.lowest), frontRows(awake), words[frontHeader:]
		s.tiles.wakeNext(t, awake)
		for rows := t.used; rows != 0; rows &= rows - 1 {
			y := bits.TrailingZeros64(rows)
			t.inReach[y], t.firstChange[y] = words[0], int32(words[1])
			for n := lowest; n < len(t.planes); n++ {
				t.planes[n][y] = words[2+n-lowest]
			}
			words = words[2+saved-lowest:]
		}
	}
	return s.charge(0)
}

// openLayer starts the trail afresh if it is full, and long enough that walking back will not need it all at once.
func (s *Sweeper) openLayer() {
	l := &s.trail
	if !l.again && l.words > l.limit && s.sweeping-l.first > 2*s.span() {
		l.checkpoints = append(l.checkpoints, s.saveFront(l.words/frontShare))
		l.restart(s.sweeping)
		for _, t := range s.tiles.pool[:s.tiles.live] {
			t.newest = noRecord
		}
	}
	l.on = l.wanted && s.sweeping >= l.first
}

// sweepAgain refills the trail with the layers from a checkpoint, at oldest or before, up to that of an arrival.
func (s *Sweeper) sweepAgain(oldest int, newest arrival) error {
	// The way to the arrival spends no more than it has, unless some comes back.
	switch s.kind {
	case breaching:
		s.planes = newest.plane + 1
	case flying:
		s.planes = (newest.plane/planesPerFuel + 1) * planesPerFuel
	case patrolling:
	}
	s.paused = false
	l := &s.trail
	i := len(l.checkpoints) - 1
	for l.checkpoints[i].layer > oldest {
		i--
	}
	l.checkpoints = l.checkpoints[:i+1]
	l.restart(l.checkpoints[i].layer)
	for i > 0 && l.checkpoints[i].front == l.checkpoints[i].end {
		i--
	}
	err := s.resume(l.checkpoints[i])
	for ; err == nil && s.sweeping <= newest.layer; s.sweeping++ {
		err = s.sweepLayer()
	}
	return err
}
