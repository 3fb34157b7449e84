package sweep

import "math/bits"

// A trail logs the rows that each layer changed, as it left them. A state on a cheapest route is first
// reached in a known layer, so one look at that layer's record tells whether a neighbour comes before it.
//
// A full trail starts afresh, and the layers that it dropped are swept again when the walk back needs them (checkpoint.go).
type trail struct {
	wanted, on, flying bool
	// again says that the layers have been swept before.
	again bool
	ledger
	// It is full at limit words, and begins with the layer first.
	limit, first int
}

// A record holds the rows of one tile that one layer changed. It is these words, and then those of each row.
const (
	recordRows     = iota // a bit for each row
	recordPrevious        // the place of the tile's record before it
	recordLayer
	recordPlanes // a pair: the first plane logged, and the words in each row
	recordHeader
)

func (s *Sweeper) trailWords() int {
	words := max(1, min(s.limits.TrailWords, s.problem.MaxMemory/8/16))
	if s.HasAnswered() {
		words *= 4 // many routes are wanted, and one whole trail serves them all
	}
	return int(words)
}

func (l *trail) begin(wanted, flying bool, limit int) {
	l.wanted, l.flying, l.limit = wanted, flying, limit
	l.restart(0)
}

func (l *trail) restart(first int) {
	l.reset()
	l.first = first
}

// record logs the rows that a tile's last pass changed. Of a flight it logs the ground, which is all that the walk back reads.
func (l *trail) record(t *tile, layer int) {
	first, width := t.lowest, len(t.planes)-t.lowest
	if l.flying {
		first = len(t.planes)
		for rows := t.changed; rows != 0; rows &= rows - 1 {
			first = min(first, int(t.firstChange[bits.TrailingZeros64(rows)]))
		}
		width = (len(t.planes) - first) / planesPerParity
	}
	place, r := l.allocate(recordHeader + bits.OnesCount64(t.changed)*width)
	r[recordPlanes], r[recordLayer], r[recordPrevious], r[recordRows] = pair(first, width), uint64(layer), t.newest, t.changed
	t.newest = place
	if planes := t.planes[first : len(t.planes)+1]; l.flying {
		gather(r[recordHeader:], planes, t.changed, planesPerParity)
	} else {
		gather(r[recordHeader:], planes, t.changed, 1)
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

// word returns plane n of a tile's row as a layer left it, or 0 if that layer did not change it.
// Layers after now will not be asked about again.
func (l *trail) word(t *tile, now, layer, y, n int) uint64 {
	for place := t.unread; place != nowhere; {
		r := l.from(place)
		if logged := int(r[recordLayer]); logged > layer {
			if place = r[recordPrevious]; logged > now {
				t.unread = place
			}
			continue
		}
		first, width := unpair(r[recordPlanes])
		if n -= first; int(r[recordLayer]) < layer || r[recordRows]>>(y&63)&1 == 0 || n < 0 {
			return 0
		}
		if l.flying {
			n /= planesPerParity
		}
		return r[recordHeader+bits.OnesCount64(r[recordRows]&(1<<(y&63)-1))*width+n]
	}
	return 0
}
