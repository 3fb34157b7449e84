package sweep

import "math/bits"

// sweepLayer visits the awake tiles, from the far corners to the goal.
func (s *Sweeper) sweepLayer() error {
	ts := &s.tiles
	ts.now, ts.next = ts.next, ts.now
	s.openLayer()
	words := 0
	for index := ts.now.takeLeast(); index >= 0; index = ts.now.takeLeast() {
		words += s.sweepTile(ts.byIndex[index]) * s.planes
		if words >= 1<<16 {
			if err := s.charge(words); err != nil {
				return err
			}
			words = 0
		}
	}
	if s.sweeping == 0 {
		s.seed(false)
	}
	return s.charge(words)
}

// sweepTile visits a tile's awake rows and passes on what changed. It returns how many rows did.
func (s *Sweeper) sweepTile(t *tile) int {
	t.changed, t.farEdge, t.nearEdge, t.inUse = 0, 0, 0, t.planes[t.lowest:len(t.planes)+1]
	switch s.kind {
	case breaching:
		t.breach()
	case patrolling:
		t.patrol()
	case flying:
		t.fly()
	}
	if t.changed == 0 {
		return 0
	}
	t.used |= t.changed
	// A step away from the goal leads into the same row or the one before.
	s.tiles.wakeNext(t, (t.changed|t.changed>>1)&inside)
	if s.trail.on {
		s.trail.record(t, s.sweeping)
	}
	if t.changed&(1<<1) != 0 {
		s.shareRow(t, &t.borders[0], 1)
	}
	if t.changed&(1<<tileCells) != 0 {
		s.shareRow(t, &t.borders[1], tileCells)
	}
	if t.farEdge != 0 {
		s.shareColumn(t, &t.borders[2], 1, t.farEdge)
	}
	if t.nearEdge != 0 {
		s.shareColumn(t, &t.borders[3], tileCells, t.nearEdge)
	}
	return bits.OnesCount64(t.changed)
}
