package sweep

import "math/bits"

// sweepLayer visits the awake tiles, from the far corners to the goal.
func (s *Sweeper) sweepLayer() error {
	ts := &s.tiles
	ts.now, ts.next = ts.next, ts.now
	s.trail.openLayer(s.layer, ts)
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
	if s.layer == 0 {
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
		s.trail.record(t, s.layer, t.changed)
	}
	if t.changed&(1<<1) != 0 {
		s.shareRow(t, 1)
	}
	if t.changed&(1<<tileCells) != 0 {
		s.shareRow(t, tileCells)
	}
	if t.farEdge != 0 {
		s.shareColumn(t, 1, t.farEdge)
	}
	if t.nearEdge != 0 {
		s.shareColumn(t, tileCells, t.nearEdge)
	}
	return bits.OnesCount64(t.changed)
}

// firstChanged is the first plane of a changed row that may have changed. Only flights have enough to keep track.
func (s *Sweeper) firstChanged(t *tile, y int) int {
	if s.kind == flying {
		return int(t.firstChange[y])
	}
	return t.lowest
}

// shareRow copies an edge row into the rim of the tile beside it.
func (s *Sweeper) shareRow(t *tile, edge int) {
	slot, rim, onMap := s.rows.beside(t.y, edge)
	if !onMap {
		return
	}
	next, first := s.tileAt(t.x, slot), s.firstChanged(t, edge)
	next.lower(t, edge, first, inside)
	to, from := next.planes[max(first, next.lowest):], t.planes[max(first, next.lowest):]
	for n := range from {
		to[n][rim&63] = from[n][edge&63]
	}
	next.firstChange[rim] = int32(first)
	next.used |= 1 << rim
	s.tiles.wake(next, t, 1<<min(max(rim, 1), tileCells))
}

// shareColumn copies some rows of an edge column into the rim of the tile beside it.
func (s *Sweeper) shareColumn(t *tile, edge int, rows uint64) {
	slot, rim, onMap := s.columns.beside(t.x, edge)
	if !onMap {
		return
	}
	next := s.tileAt(slot, t.y)
	s.tiles.wake(next, t, rows)
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows) & 63
		first := s.firstChanged(t, y)
		next.firstChange[y] = min(next.firstChange[y], int32(first))
		next.lower(t, y, first, 1<<edge)
		count := copyBit(next.planes[first:], t.planes[first:], y, rim, edge)
		if rim == 0 {
			next.inReach[y] = 2<<count - 1
		}
	}
}

// copyBit sets one bit of a row in each plane of to where another is set in from, and adds them up.
func copyBit(to, from []plane, y, toBit, fromBit int) (count uint64) {
	to = to[:len(from)]
	wanted, turn := uint64(1)<<(fromBit&63), toBit-fromBit
	for n := range from {
		bit := bits.RotateLeft64(from[n][y&63]&wanted, turn)
		to[n][y&63] |= bit
		count += bit
	}
	return count
}
