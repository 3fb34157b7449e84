package search

import (
	"math/bits"
	"unsafe"

	"github.com/overland/overland/internal/model"
)

const (
	chunkLabels = 64
	digitBits   = 6
	radix       = 1 << digitBits
	digits      = 64/digitBits + 1
)

// A chunk is a part of a bucket.
type chunk struct {
	next   *chunk
	size   uint
	labels [chunkLabels]label
}

// A queue is a multi-level bucket queue. A label waits at the level of the highest digit in which its key differs
// from the current one, in the bucket for that digit. At level 0, where most go, a bucket has a single key.
type queue struct {
	current uint64
	// rises counts the keys taken before it.
	rises   int
	buckets [digits * radix]*chunk
	filled  [digits]uint64
	// wave is what remains of a bucket that was taken whole.
	wave, spare *chunk
	chunks      int
}

func (q *queue) reset() {
	for level := range q.filled {
		for q.filled[level] != 0 {
			for c := q.detach(level*radix + bits.TrailingZeros64(q.filled[level])); c != nil; {
				c = q.release(c)
			}
		}
	}
	for q.current, q.rises = 0, 0; q.wave != nil; {
		q.wave = q.release(q.wave)
	}
}

func (q *queue) bytes() int64 { return int64(q.chunks) * int64(unsafe.Sizeof(chunk{})) }

// push takes labels whose keys are not below the current one.
func (q *queue) push(labels []label) {
	for labels = q.pushWhileRoom(labels); len(labels) > 0; labels = q.pushWhileRoom(labels) {
		c, bucket := q.spare, q.bucket(labels[0].key)
		if c == nil {
			c = new(chunk)
		}
		q.spare, c.next, c.size, q.buckets[bucket], q.chunks = c.next, q.buckets[bucket], 0, c, q.chunks+1
		q.filled[bucket/radix] |= 1 << (bucket % radix)
	}
}

// pushWhileRoom makes no calls, which keeps its variables in registers.
func (q *queue) pushWhileRoom(labels []label) (rest []label) {
	for i := range labels {
		c := q.buckets[q.bucket(labels[i].key)]
		if c == nil || c.size >= chunkLabels {
			return labels[i:]
		}
		c.labels[c.size] = labels[i]
		c.size++
	}
	return nil
}

func (q *queue) bucket(key uint64) uint {
	if key^q.current < radix {
		return uint(key % radix)
	}
	level := uint(bits.Len64(key^q.current)-1) / digitBits
	return level*radix + uint(key>>(level*digitBits%64)%radix)
}

// take moves labels of the least key into a batch, if that is below an end. A dive takes the
// newest. Otherwise the whole bucket is taken, as a wave, before any that joins it meanwhile.
func (q *queue) take(batch []label, end uint64, dive bool) []label {
	if q.wave == nil && !q.advance() || q.current >= end {
		return nil
	}
	bucket, taken := int(q.current%radix), 0
	if q.wave == nil {
		q.wave = q.detach(bucket)
	}
	for c := q.wave; c != nil && taken < len(batch); c = q.wave {
		count := min(uint(len(batch)-taken), c.size)
		c.size -= count
		taken += copy(batch[taken:], c.labels[c.size:][:count])
		if c.size == 0 {
			q.wave = q.release(c)
		}
	}
	if dive && q.wave != nil && q.buckets[bucket] == nil {
		q.buckets[bucket], q.wave, q.filled[0] = q.wave, nil, q.filled[0]|1<<bucket
	}
	return batch[:taken]
}

// advance moves on to the least key. If level 0 is empty, that spreads the first bucket above over the lower levels.
func (q *queue) advance() bool {
	before := q.current
	for q.filled[0] == 0 {
		level := 1
		for ; q.filled[level] == 0; level++ {
			if level == digits-1 {
				return false
			}
		}
		digit, shift := bits.TrailingZeros64(q.filled[level]), level*digitBits
		q.current = (q.current>>shift&^(radix-1) | uint64(digit)) << shift
		for c := q.detach(level*radix + digit); c != nil; c = q.release(c) {
			q.push(c.labels[:c.size])
		}
	}
	q.current = q.current&^(radix-1) | uint64(bits.TrailingZeros64(q.filled[0]))
	q.rises += model.One(q.current > before)
	return true
}

func (q *queue) detach(bucket int) (chain *chunk) {
	chain, q.buckets[bucket] = q.buckets[bucket], nil
	q.filled[bucket/radix] &^= 1 << (bucket % radix)
	return chain
}

// release makes a chunk spare, and returns the one after it.
func (q *queue) release(c *chunk) (next *chunk) {
	next, c.next, q.spare, q.chunks = c.next, q.spare, c, q.chunks-1
	return next
}
