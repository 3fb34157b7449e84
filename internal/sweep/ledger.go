package sweep

// A ledger holds runs of words. It grows by chunks, so nothing moves and a large one is never held twice.
type ledger struct {
	// The runs fill chunks[:chunk], and chunks[chunk] up to used.
	chunks      [][]uint64
	chunk, used int
	words       int
}

// nowhere is no place. A place is a pair: a chunk, and an offset in it.
const nowhere = ^uint64(0)

const chunkWords = 1 << 13

func pair(a, b int) uint64 { return uint64(a)<<32 | uint64(b) }

func unpair(word uint64) (a, b int) { return int(word >> 32), int(uint32(word)) }

func (l *ledger) reset() { l.chunk, l.used, l.words = 0, 0, 0 }

func (l *ledger) allocate(count int) (place uint64, words []uint64) {
	if l.used > 0 && l.used+count > len(l.chunks[l.chunk]) {
		l.chunk, l.used = l.chunk+1, 0
	}
	if l.chunk == len(l.chunks) {
		l.chunks = append(l.chunks, nil)
	}
	if len(l.chunks[l.chunk]) < count {
		l.chunks[l.chunk] = make([]uint64, max(chunkWords, 4*count))
	}
	l.used, l.words = l.used+count, l.words+count
	return pair(l.chunk, l.used-count), l.chunks[l.chunk][l.used-count : l.used]
}

// from returns the words from a place on.
func (l *ledger) from(place uint64) []uint64 {
	chunk, offset := unpair(place)
	return l.chunks[chunk][offset:]
}
