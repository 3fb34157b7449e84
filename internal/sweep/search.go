package sweep

import (
	"image"

	"github.com/overland/overland/internal/model"
)

// Forget drops the last search. Until then, problems may differ only in their levels and their most cost.
func (s *Sweeper) Forget() { s.answered, s.paused = 0, false }

// HasAnswered reports whether the sweep has answered the problem posed with at least its budget, since it last forgot.
func (s *Sweeper) HasAnswered() bool { return s.planes <= s.answered }

// search sweeps layers until no later one can do better. It returns the fewest moves, or -1.
func (s *Sweeper) search(withLegs bool) (moves int, end arrival, err error) {
	if err := s.prepare(withLegs); err != nil {
		return -1, end, err
	}
	goal, fewest := s.tileAt(s.columns.last, s.rows.last), s.fewestMoves()
	for moves, end = s.bestArrival(); s.tiles.anyAwake() && max(fewest, s.fewestMovesInLayer()) < moves; s.sweeping++ {
		if err := s.sweepLayer(); err != nil {
			return -1, end, err
		}
		if s.noteArrivals(goal) {
			moves, end = s.bestArrival()
		}
	}
	if s.paused = s.kind != patrolling; s.paused {
		s.answered = max(s.answered, s.planes)
	}
	if moves > s.mostMoves {
		moves = -1
	}
	return moves, end, nil
}

// prepare goes on with the last search if it can. Unless something is regained, its
// first planes are just what a search with a smaller budget would have by that layer.
func (s *Sweeper) prepare(withLegs bool) error {
	resumes := s.paused && s.planes <= s.tiles.planes && withLegs == s.trail.wanted && 2*s.planes > len(s.arrivals)
	s.paused, s.trail.again = false, false
	if resumes {
		s.tiles.keepPlanes(s.planes)
		s.trail.limit = s.trailWords()
		return nil
	}
	s.trail.begin(withLegs, s.kind == flying, s.trailWords())
	s.history.reset()
	s.arrivals = append(s.arrivals[:0], make([]int32, s.planes)...)
	return s.begin()
}

// begin clears the last search and seeds the start.
func (s *Sweeper) begin() error {
	p := s.problem
	s.sweeping = 0
	goal, size := s.turn(s.goal), s.turn(image.Pt(p.Width, p.Height))
	s.columns, s.rows = newFold(goal.X, size.X), newFold(goal.Y, size.Y)
	s.tiles.reset(s.columns.slots(), s.rows.slots(), s.planes)
	s.openEnds = s.ground.East.Has(s.start.X, s.start.Y) && s.ground.East.Has(s.goal.X, s.goal.Y)
	s.seed(true)
	return s.charge(0)
}

// seed puts the mover in the row before the start, from where the first layer steps onto
// the start at no cost, and takes it away again.
func (s *Sweeper) seed(present bool) {
	slots, offsets := s.locate(s.start)
	t, x, y := s.tileAt(slots.X, slots.Y), offsets.X, offsets.Y
	planes := t.planes
	if s.kind == flying {
		planes = planes[:1]
	}
	for n := range planes {
		planes[n][y-1] ^= 1 << x
	}
	if !present {
		return
	}
	t.firstChange[y], t.lowest = 0, 0
	t.used |= 1 << (y - 1)
	s.tiles.wakeNext(t, 1<<y)
}

// charge stops a search that is cancelled or too large. A word costs about a quarter of what other engines call a move.
func (s *Sweeper) charge(words int) error {
	work := words/4 + 1
	if s.trail.again {
		work = 0 // how much is swept again depends on the memory limit, and the choice of engine must not
	} else if s.tiles.bytes() > s.limits.Bytes || s.limits.Work > 0 && s.isSlow() {
		return errTooLarge
	}
	return s.problem.Charge(work, model.BySweep, s.bytes())
}

func (s *Sweeper) bytes() int64 {
	return s.tiles.bytes() + 8*int64(s.trail.words+s.history.versions.words)
}

func (s *Sweeper) isSlow() bool {
	most := s.limits.WorkPerCell * tileCells * tileCells * int64(s.tiles.live)
	if s.kind == flying {
		most *= 3 // it skips most of the planes that it is charged for
	}
	return s.problem.Work-s.workBefore > max(most, s.limits.Work)
}
