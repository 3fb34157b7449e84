package astar

import "math/bits"

type entry struct {
	key   uint64
	label int32
}

const entryBytes = 16

// A queue is a radix heap: entries wait in the bucket of the highest bit in which their key
// differs from the last one taken. Among equal keys the newest comes first.
type queue struct {
	last    uint64
	buckets [65][]entry
	// filled has bit b set when bucket b+1 holds entries.
	filled uint64
	size   int
}

func (q *queue) reset() {
	for ; q.filled != 0; q.filled &= q.filled - 1 {
		b := bits.TrailingZeros64(q.filled) + 1
		q.buckets[b] = q.buckets[b][:0]
	}
	q.buckets[0] = q.buckets[0][:0]
	q.last, q.size = 0, 0
}

// push treats a key below the last one taken as equal to it.
func (q *queue) push(key uint64, label int32) {
	q.size++
	q.place(entry{max(key, q.last), label})
}

func (q *queue) place(e entry) {
	b := bits.Len64(e.key ^ q.last)
	q.buckets[b] = append(q.buckets[b], e)
	q.filled |= 1 << uint(b-1)
}

func (q *queue) pop() int32 {
	if len(q.buckets[0]) == 0 {
		q.advance()
	}
	q.size--
	n := len(q.buckets[0]) - 1
	e := q.buckets[0][n]
	q.buckets[0] = q.buckets[0][:n]
	return e.label
}

// advance moves on to the least key, which spreads its bucket over the lower ones.
func (q *queue) advance() {
	b := bits.TrailingZeros64(q.filled) + 1
	q.filled &= q.filled - 1
	entries := q.buckets[b]
	least, most := entries[0].key, entries[0].key
	for _, e := range entries {
		least, most = min(least, e.key), max(most, e.key)
	}
	q.last = least
	if least == most {
		q.buckets[0], q.buckets[b] = entries, q.buckets[0]
		return
	}
	q.buckets[b] = entries[:0]
	for _, e := range entries {
		q.place(e)
	}
}
