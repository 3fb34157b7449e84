package sweep

import "math/bits"

// A border leads from an edge of a tile to the rim that copies it. It is looked up when first crossed.
type border struct {
	known bool
	// next is nil at the edge of the map.
	next *tile
	rim  int
}

// shareRow copies an edge row into the rim of the tile beside it.
func (s *Sweeper) shareRow(t *tile, b *border, edge int) {
	if !b.known {
		if slot, rim, onMap := s.rows.beside(t.y, edge); onMap {
			b.next, b.rim = s.tileAt(t.x, slot), rim
		}
		b.known = true
	}
	next, first := b.next, t.lowest
	if next == nil {
		return
	}
	if s.kind == flying {
		first, next.firstChange[b.rim] = int(t.firstChange[edge]), t.firstChange[edge]
	}
	for first < next.lowest && t.planes[first][edge]&inside == 0 {
		first++
	}
	next.lowest = min(next.lowest, first)
	from := t.planes[first:]
	for n, to := 0, next.planes[first:][:len(from)]; n < len(from); n++ {
		to[n][b.rim&63] = from[n][edge&63]
	}
	next.used |= 1 << (b.rim & 63)
	s.tiles.wake(next, t, 1<<(min(max(b.rim, 1), tileCells)&63))
}

// shareColumn copies some rows of an edge column into the rim of the tile beside it.
func (s *Sweeper) shareColumn(t *tile, b *border, edge int, rows uint64) {
	if !b.known {
		if slot, rim, onMap := s.columns.beside(t.x, edge); onMap {
			b.next, b.rim = s.tileAt(slot, t.y), rim
		}
		b.known = true
	}
	next, first := b.next, t.lowest
	if next == nil {
		return
	}
	s.tiles.wake(next, t, rows)
	list := s.rowList.of(rows)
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
		if copyBit(&next.planes[n], &t.planes[n], list, b.rim, edge) {
			next.lowest = min(next.lowest, n)
		}
	}
	if s.kind == patrolling && b.rim == 0 {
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
