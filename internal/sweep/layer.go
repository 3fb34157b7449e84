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
		s.trail.record(t, s.layer)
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

// shareRow copies an edge row into the rim of the tile beside it.
func (s *Sweeper) shareRow(t *tile, edge int) {
	slot, rim, onMap := s.rows.beside(t.y, edge)
	if !onMap {
		return
	}
	next, first := s.tileAt(t.x, slot), t.lowest
	if s.kind == flying {
		first = int(t.firstChange[edge])
	}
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
	list, first := s.rowList.of(rows), t.lowest
	if s.kind == flying {
		first = s.planes
		for _, y := range list {
			first = min(first, int(t.firstChange[y&63]))
			next.firstChange[y&63] = min(next.firstChange[y&63], t.firstChange[y&63])
		}
	}
	for n := first; n < s.planes; n++ {
		if s.kind == flying && n%planesPerParity == planesPerParity-1 {
			continue // a flight down stays in its column
		}
		if copyBit(&next.planes[n], &t.planes[n], list, rim, edge) {
			next.lowest = min(next.lowest, n)
		}
	}
	if s.kind == patrolling && rim == 0 {
		for _, y := range list {
			var steps uint64
			for n := range next.planes {
				steps += next.planes[n][y&63] & 1
			}
			next.inReach[y&63] = 2<<steps - 1
		}
	}
}

// copyBit sets one bit in some rows of to where another is set in from, and reports whether any was.
func copyBit(to, from *plane, rows []uint8, toBit, fromBit int) bool {
	wanted, turn := uint64(1)<<(fromBit&63), toBit-fromBit
	var all uint64
	for _, y := range rows {
		bit := from[y&63] & wanted
		all |= bit
		to[y&63] |= bits.RotateLeft64(bit, turn)
	}
	return all != 0
}

// A rowList spells out a set of rows, for loops that go over it once for each plane.
type rowList [tileSide]uint8

func (l *rowList) of(rows uint64) []uint8 {
	count := 0
	for ; rows != 0; rows &= rows - 1 {
		l[count&63] = uint8(bits.TrailingZeros64(rows))
		count++
	}
	return l[:count]
}
