package astar

import (
	"math/bits"
	"slices"
	"unsafe"
)

type entry[T any] struct {
	key  uint64
	item T
}

// A queue is a radix heap: entries wait in the bucket of the highest bit in which their key
// differs from the last one taken. Among equal keys the newest comes first.
type queue[T any] struct {
	last    uint64
	buckets [65][]entry[T]
	// filled has bit b set when bucket b+1 holds entries.
	filled uint64
	size   int
}

func (q *queue[T]) reset() {
	for ; q.filled != 0; q.filled &= q.filled - 1 {
		b := bits.TrailingZeros64(q.filled) + 1
		q.buckets[b] = q.buckets[b][:0]
	}
	q.buckets[0] = q.buckets[0][:0]
	q.last, q.size = 0, 0
}

// bytes allows for buckets that are half empty.
func (q *queue[T]) bytes() int64 { return int64(q.size) * 2 * int64(unsafe.Sizeof(entry[T]{})) }

// push treats a key below the last one taken as equal to it.
func (q *queue[T]) push(key uint64, item T) {
	q.size++
	q.place(entry[T]{max(key, q.last), item})
}

func (q *queue[T]) place(e entry[T]) {
	b := bits.Len64(e.key ^ q.last)
	q.buckets[b] = append(q.buckets[b], e)
	q.filled |= 1 << uint(b-1)
}

func (q *queue[T]) pop() T {
	if len(q.buckets[0]) == 0 {
		q.advance()
	}
	q.size--
	n := len(q.buckets[0]) - 1
	e := q.buckets[0][n]
	q.buckets[0] = q.buckets[0][:n]
	return e.item
}

// advance moves on to the least key, which spreads its bucket over the lower ones.
func (q *queue[T]) advance() {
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

// sift drops the entries that no longer matter, apart from those whose turn has come.
func (q *queue[T]) sift(matters func(key uint64, item T) bool) {
	for b := 1; b < len(q.buckets); b++ {
		kept := slices.DeleteFunc(q.buckets[b], func(e entry[T]) bool { return !matters(e.key, e.item) })
		q.size -= len(q.buckets[b]) - len(kept)
		if q.buckets[b] = kept; len(kept) == 0 {
			q.filled &^= 1 << (b - 1)
		}
	}
}
