package sweep

import "math/bits"

// A trail logs the rows that each layer changed, as it left them. A state on a cheapest route is first
// reached in a known layer, so one look at that layer's record tells whether a neighbour comes before it.
//
// A full trail starts afresh, and the layers that it dropped are swept again when the walk back needs them.
type trail struct {
	wanted, on bool
	// every is the step between the planes that it logs.
	every   int
	records []record
	// chunks[:filled] and the part of chunks[filled] before free hold the words of the records.
	chunks [][]uint64
	filled int
	free   []uint64
	words  int
	// limit is the most words to hold, or 0 for any number. The log begins with the layer first.
	limit, first int
	restarts     []int
}

// A record holds the rows of one tile that one layer changed.
type record struct {
	words           []uint64
	rows            uint64
	layer, previous int32
	// Each row has width words, from the plane first on.
	first, width int32
}

const (
	noRecord       = -1
	recordWords    = 6
	chunkWords     = 1 << 13
	mostTrailWords = 48 << 20
)

func (s *Sweeper) trailWords() int {
	if s.TrailWords > 0 {
		return s.TrailWords
	}
	return int(max(1, min(mostTrailWords, s.problem.MaxMemory/8/4)))
}

func (l *trail) begin(wanted bool, limit, every int) {
	l.every = every
	l.wanted, l.limit, l.restarts = wanted, limit, append(l.restarts[:0], 0)
	l.restart(0)
}

func (l *trail) restart(first int) {
	l.records, l.filled, l.free, l.words, l.first = l.records[:0], -1, nil, 0, first
}

func (l *trail) bytes() int64 { return int64(l.words) * 8 }

func (l *trail) openLayer(layer int, ts *tiles) {
	if l.limit > 0 && l.words > l.limit {
		l.restart(layer)
		l.restarts = append(l.restarts, layer)
		for _, t := range ts.pool[:ts.live] {
			t.newest = noRecord
		}
	}
	l.on = l.wanted && layer >= l.first
}

// record logs the rows that a tile's last pass changed.
func (l *trail) record(t *tile, layer int) {
	width := len(t.planes) - t.lowest
	if l.every > 1 {
		width /= planesPerParity
	}
	first := len(t.planes) - width*l.every
	words := l.allocate(bits.OnesCount64(t.changed) * width)
	l.records = append(l.records, record{words, t.changed, int32(layer), t.newest, int32(first), int32(width)})
	t.newest = int32(len(l.records) - 1)
	if l.every == 1 {
		gather(words, t.inUse, t.changed, 1)
	} else {
		gather(words, t.planes[first:len(t.planes)+1], t.changed, planesPerParity)
	}
}

// gather copies some rows of every so many planes. It is inlined for each spacing, and needs a spare plane as the kernels do.
func gather(words []uint64, planes []plane, rows uint64, every int) {
	for i := 0; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		for rest := planes; len(rest) > every; rest = rest[every:] {
			words[i] = rest[0][y]
			i++
		}
	}
}

func (l *trail) allocate(count int) []uint64 {
	if len(l.free) < count {
		if l.filled++; l.filled == len(l.chunks) {
			l.chunks = append(l.chunks, nil)
		}
		if len(l.chunks[l.filled]) < count {
			l.chunks[l.filled] = make([]uint64, max(chunkWords, 4*count))
		}
		l.free = l.chunks[l.filled]
	}
	words := l.free[:count]
	l.free, l.words = l.free[count:], l.words+count+recordWords
	return words
}

// word returns a plane of a tile's row as a layer left it, or 0 if that layer did not change the row.
// Layers after now will not be asked about again.
func (l *trail) word(t *tile, now, layer, y, n int) uint64 {
	for id := t.newest; id != noRecord; {
		r := &l.records[id]
		if int(r.layer) <= layer {
			if n -= int(r.first); int(r.layer) < layer || r.rows>>(y&63)&1 == 0 || n < 0 {
				return 0
			}
			if l.every > 1 {
				n /= planesPerParity
			}
			return r.words[bits.OnesCount64(r.rows&(1<<(y&63)-1))*int(r.width)+n]
		}
		if id = r.previous; int(r.layer) > now {
			t.newest = id
		}
	}
	return 0
}
