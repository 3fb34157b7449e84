package model

import "unsafe"

// ChunkLen is how many items of a list are allocated at once.
const ChunkLen = 1024

// A List grows by chunks, so its items never move and a large one is never held twice.
type List[T any] struct {
	chunks []*[ChunkLen]T
	size   int32
}

// Reset empties the list and keeps its memory.
func (l *List[T]) Reset() { l.size = 0 }

// Len is the number of items.
func (l *List[T]) Len() int32 { return l.size }

// Bytes is the memory in use.
func (l *List[T]) Bytes() int64 { return int64(l.size) * int64(unsafe.Sizeof(*new(T))) }

// At returns an item.
func (l *List[T]) At(i int32) *T { return &l.chunks[uint32(i)/ChunkLen][uint32(i)%ChunkLen] }

// From returns the items from one on, to the end of its chunk.
func (l *List[T]) From(i int32) []T {
	return l.chunks[uint32(i)/ChunkLen][uint32(i)%ChunkLen : min(ChunkLen, l.size-i&^(ChunkLen-1))]
}

// Run returns some items that lie in one chunk.
func (l *List[T]) Run(first int32, count int) []T {
	return l.chunks[uint32(first)/ChunkLen][uint32(first)%ChunkLen:][:count]
}

// Add appends an item, and returns its index.
func (l *List[T]) Add(item T) int32 {
	l.Extend(1)[0] = item
	return l.size - 1
}

// Extend appends as many items as fit in a chunk, up to the most, for the caller to fill in.
func (l *List[T]) Extend(most int) []T {
	chunk, used := int(uint32(l.size)/ChunkLen), int(uint32(l.size)%ChunkLen)
	if chunk == len(l.chunks) {
		l.chunks = append(l.chunks, new([ChunkLen]T))
	}
	items := l.chunks[chunk][used:min(used+most, ChunkLen)]
	l.size += int32(len(items))
	return items
}

// Sized returns a table of some length: the old one if that has room, and otherwise one of zeros.
func Sized[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	return old[:length]
}

// Written lists the cells of a table that are not zero, until it would be quicker to clear them all.
type Written struct {
	Cells      []int32
	overflowed bool
}

// Add notes some cells of a table of some size.
func (w *Written) Add(cells []int32, size int) {
	w.overflowed = w.overflowed || len(w.Cells) > size/32
	if !w.overflowed {
		w.Cells = append(w.Cells, cells...)
	}
}

// Overflowed reports whether the list lacks some cells.
func (w *Written) Overflowed() bool { return w.overflowed }

// Reset empties the list.
func (w *Written) Reset() { w.Cells, w.overflowed = w.Cells[:0], false }

// Clear sets the cells written in a table to zero.
func Clear[T any](table []T, w *Written) {
	if w.overflowed {
		clear(table)
		return
	}
	for _, cell := range w.Cells {
		table[cell] = *new(T)
	}
}

// One is 1 if a condition holds. The inner loops write every candidate and move on by this, since a branch would be mispredicted.
func One(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
