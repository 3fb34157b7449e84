package search

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/overland/overland/internal/graph"
)

const (
	chunkLabels = 64
	digitBits   = 6
	digits      = 64/digitBits + 1
)

// A chunk is a part of a bucket.
type chunk struct {
	next   *chunk
	size   int
	labels [chunkLabels]Label
}

// A queue is a multi-level bucket queue. A label waits at the level of the highest digit in which its key differs
// from the key in hand, in the bucket for that digit. At level 0, where most go, a bucket has a single key.
type queue struct {
	// A key is a total in these units, rounded up. If the unit is 0, it is the leading bits of the total.
	unit float64
	// coarse says that labels of one key may differ in their totals.
	coarse  bool
	current uint64
	buckets [digits << digitBits]*chunk
	filled  [digits]uint64
	// wave is what remains of a bucket that was taken whole.
	wave, spare *chunk
	chunks      int
}

// begin sets up an empty queue. If the weights have no grain, a search that can correct its labels has coarse keys, for larger batches.
func (q *queue) begin(m *graph.Metric, corrects bool) {
	if q.current, q.unit, q.coarse = 0, m.Grain, corrects && m.Grain == 0; q.coarse {
		q.unit = m.Cheapest / 2
	}
}

// drain empties the queue, and shows its labels to a function on the way.
func (q *queue) drain(visit func([]Label)) {
	for level := range q.filled {
		for ; q.filled[level] != 0; q.filled[level] &= q.filled[level] - 1 {
			q.release(&q.buckets[level<<digitBits+bits.TrailingZeros64(q.filled[level])], visit)
		}
	}
	q.release(&q.wave, visit)
}

func (q *queue) bytes() int64 { return int64(q.chunks) * int64(unsafe.Sizeof(chunk{})) }

// noise is how far past a whole number of units rounding may take a total. No simple fraction is near it.
const noise = 0.00139

func (q *queue) key(total float64) uint64 {
	if q.unit == 0 {
		return math.Float64bits(total) >> 20 // numbers that are not negative sort as their bits do
	}
	if units := total/q.unit - noise; units < 1<<62 {
		return uint64(int64(math.Ceil(units)))
	}
	return 1 << 62
}

// stillCheaper returns the most that a label in the queue may total if it is to beat one of some cost that has been taken.
func (q *queue) stillCheaper(cost float64) float64 {
	if q.coarse && cost > 0 {
		return cost * (1 - 1e-10)
	}
	return -1
}

// push treats a key below the one in hand as equal to it.
func (q *queue) push(labels []Label) {
	for i := range labels {
		key := max(q.key(labels[i].Total), q.current)
		bucket := int(key % (1 << digitBits))
		if differs := key ^ q.current; differs >= 1<<digitBits {
			level := (bits.Len64(differs) - 1) / digitBits
			bucket = level<<digitBits + int(key>>(level*digitBits)%(1<<digitBits))
		}
		c := q.buckets[bucket]
		if c == nil || c.size == chunkLabels {
			c = q.grow(bucket)
		}
		c.labels[c.size%chunkLabels] = labels[i]
		c.size++
	}
}

// take moves labels of the least key into a batch, unless that key is past a limit. Only a dive heeds the length of the batch.
func (q *queue) take(batch []Label, limit float64, dive bool) []Label {
	if limit < 0 || q.wave == nil && (!q.advance() || q.current > q.key(limit)) {
		return nil
	}
	bucket := int(q.current % (1 << digitBits))
	if q.wave == nil && !dive {
		q.wave = q.detach(bucket)
	}
	top := &q.buckets[bucket]
	if q.wave != nil {
		top, batch = &q.wave, batch[:cap(batch)]
	}
	c := *top
	batch = batch[:min(len(batch), c.size)]
	c.size -= len(batch)
	if copy(batch, c.labels[c.size:]); c.size == 0 {
		*top, c.next, q.spare, q.chunks = c.next, q.spare, c, q.chunks-1
		q.filled[0] &^= uint64(one(q.buckets[bucket] == nil)) << bucket
	}
	return batch
}

// advance moves on to the least key. If level 0 is empty, that spreads the first bucket above over the lower levels.
func (q *queue) advance() bool {
	for level := 0; level < digits; level++ {
		if q.filled[level] == 0 {
			continue
		}
		digit, shift := bits.TrailingZeros64(q.filled[level]), level*digitBits
		q.current = (q.current>>shift&^(1<<digitBits-1) | uint64(digit)) << shift
		if level == 0 {
			return true
		}
		chain := q.detach(level<<digitBits + digit)
		q.release(&chain, q.push)
		level = -1
	}
	return false
}

func (q *queue) grow(bucket int) *chunk {
	c := q.spare
	if c == nil {
		c = new(chunk)
	}
	q.spare, c.next, c.size, q.buckets[bucket] = c.next, q.buckets[bucket], 0, c
	q.filled[bucket>>digitBits] |= 1 << (bucket % (1 << digitBits))
	q.chunks++
	return c
}

func (q *queue) detach(bucket int) (chain *chunk) {
	chain, q.buckets[bucket] = q.buckets[bucket], nil
	q.filled[bucket>>digitBits] &^= 1 << (bucket % (1 << digitBits))
	return chain
}

func (q *queue) release(chain **chunk, visit func([]Label)) {
	for c := *chain; c != nil; c = *chain {
		visit(c.labels[:c.size])
		*chain, c.next, q.spare, q.chunks = c.next, q.spare, c, q.chunks-1
	}
}
