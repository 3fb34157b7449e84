package sweep

import (
	"math"
	"math/bits"
)

// A plane has a word for each row of a tile. The two to spare keep planes from sharing cache sets.
type plane = [tileSide + 2]uint64

// A tile is a square of the folded map, made when the search first comes near it.
type tile struct {
	// inUse is planes from the lowest on, and a spare one.
	planes, inUse []plane
	// borders are for the first and last row, then the first and last column.
	borders [4]border
	// x and y are its slots. Tiles are swept in order of index.
	x, y, index int
	// lowest is the first plane that may not be empty. Far from the start, few planes are in use.
	lowest int
	// awake marks the rows to visit in the next pass over the tile, and used and saved those that may not be zero:
	// the ones that may have changed since the last checkpoint, and before.
	awake, used, saved uint64
	// In the last pass these rows changed: anywhere, in their first cell, and in their last.
	changed, farEdge, nearEdge uint64
	// newest is the place of its latest record in the trail, and unread that of the latest that the walk back may still need.
	newest, unread uint64
	terrain
	// firstChange is for flights: in each row, a plane before which nothing has changed that a neighbour has yet to see.
	firstChange [len(plane{})]int32
}

const (
	tileBytes = 3300
	unchanged = math.MaxInt32
)

func (t *tile) wipe() {
	if first, end := bits.TrailingZeros64(t.used|t.saved), bits.Len64(t.used|t.saved); end-first > tileSide/2 {
		clear(t.planes[t.lowest:])
	} else if first < end {
		for n := t.lowest; n < len(t.planes); n++ {
			clear(t.planes[n][first:end])
		}
	}
}

// tiles holds the tiles of a search, and which of them are to be swept in this layer and the next.
type tiles struct {
	byIndex []*tile
	across  int
	// pool[:live] are in use. Words of the rest are zero.
	pool      []*tile
	live      int
	planes    int
	now, next indexSet
}

func (ts *tiles) reset(across, down, planes int) {
	for _, t := range ts.pool[:ts.live] {
		ts.byIndex[t.index] = nil
		t.wipe()
	}
	if len(ts.byIndex) < across*down {
		ts.byIndex = make([]*tile, across*down)
	}
	ts.now.reset(across * down)
	ts.next.reset(across * down)
	ts.across, ts.live, ts.planes = across, 0, planes
}

// keepPlanes drops all but the first planes.
func (ts *tiles) keepPlanes(planes int) {
	for _, t := range ts.pool[:ts.live] {
		clear(t.planes[planes:])
		t.planes, t.lowest = t.planes[:planes], min(t.lowest, planes-1)
	}
	ts.planes = planes
}

func (ts *tiles) bytes() int64 { return int64(ts.live) * (tileBytes + int64(ts.planes*len(plane{}))*8) }

// add returns an empty tile, without its terrain.
func (ts *tiles) add(x, y int) *tile {
	if ts.live == len(ts.pool) {
		ts.pool = append(ts.pool, new(tile))
	}
	t := ts.pool[ts.live]
	ts.live++
	if cap(t.planes) <= ts.planes {
		t.planes = make([]plane, ts.planes+1)
	}
	t.planes = t.planes[:ts.planes]
	t.x, t.y, t.index = x, y, y*ts.across+x
	t.awake, t.used, t.saved, t.newest, t.lowest = 0, 0, 0, nowhere, ts.planes-1
	t.borders = [4]border{}
	ts.byIndex[t.index] = t
	return t
}

func (ts *tiles) anyAwake() bool { return ts.next.first < ts.next.end }

func (ts *tiles) wakeNext(t *tile, rows uint64) {
	t.awake |= rows
	ts.next.add(t.index)
}

// wake has rows of a tile visited at its next turn after the tile in hand: in this layer if it lies towards the goal.
func (ts *tiles) wake(t, inHand *tile, rows uint64) {
	t.used |= rows
	if t.index < inHand.index {
		ts.wakeNext(t, rows)
	} else {
		t.awake |= rows
		ts.now.add(t.index)
	}
}

// An indexSet is a set of bits that knows between which words they lie.
type indexSet struct {
	words      []uint64
	first, end int
}

func (s *indexSet) reset(size int) {
	if s.first < s.end {
		clear(s.words[s.first:s.end])
	}
	if len(s.words)*64 < size {
		s.words = make([]uint64, size/64+1)
	}
	s.first, s.end = math.MaxInt, 0
}

func (s *indexSet) add(index int) {
	word := index >> 6
	s.words[word] |= 1 << (index & 63)
	s.first, s.end = min(s.first, word), max(s.end, word+1)
}

// takeLeast removes and returns the least index, or -1.
func (s *indexSet) takeLeast() int {
	for ; s.first < s.end; s.first++ {
		if word := s.words[s.first]; word != 0 {
			s.words[s.first] = word & (word - 1)
			return s.first<<6 + bits.TrailingZeros64(word)
		}
	}
	s.first, s.end = math.MaxInt, 0
	return -1
}
