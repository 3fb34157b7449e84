// Package bitmap keeps a bit for each cell of a map, 64 cells to a word, and follows edits to the map.
package bitmap

import "math/bits"

// A Plane is a rectangle of bits. It is stored in strips 64 cells wide, each from top to bottom, so that
// a word lies between the words above and below it. A strip and a row of zeros surround it.
type Plane struct {
	Words []uint64
	// Stride is the distance between strips.
	Stride int
	strips int
}

// Suits reports whether planes of a map take little memory, which those of a long thin one do not.
func Suits(width, height int) bool { return min(width, height) >= 16 || width*height <= 1<<18 }

func (p *Plane) reset(width, height int) {
	p.Stride, p.strips = height+2, (width+63)/64
	if size := p.Stride * (p.strips + 2); size > cap(p.Words) {
		p.Words = make([]uint64, size)
	} else {
		p.Words = p.Words[:size]
		clear(p.Words)
	}
}

// Index returns the place in Words of the word that holds a cell, in bit x&63.
func (p *Plane) Index(x, y int) int { return (x>>6+1)*p.Stride + y + 1 }

// Has reports whether a cell's bit is set. The cell may be just outside the map.
func (p *Plane) Has(x, y int) bool { return p.Words[p.Index(x, y)]>>(x&63)&1 != 0 }

func (p *Plane) set(x, y int, bit uint64) {
	word := &p.Words[p.Index(x, y)]
	*word = *word&^(1<<(x&63)) | bit<<(x&63)
}

// Window fills rows with the 64 cells from x rightwards, for each row from y down.
func (p *Plane) Window(rows []uint64, x, y int) {
	left, right := p.Words[p.Index(x, y):][:len(rows)], p.Words[p.Index(x+64, y):][:len(rows)]
	for i := range rows {
		rows[i] = left[i]>>(x&63) | right[i]<<1<<(^x&63)
	}
}

// Mirrored returns where column x of the plane lies in its mirror image.
func (p *Plane) Mirrored(x int) int { return p.strips*64 - 1 - x }

// mirror makes p the mirror image of from.
func (p *Plane) mirror(from *Plane) {
	p.reset(from.strips*64, from.Stride-2)
	for strip := 1; strip <= p.strips; strip++ {
		source := from.Words[(p.strips+1-strip)*p.Stride:][:p.Stride]
		for y, word := range source {
			p.Words[strip*p.Stride+y] = bits.Reverse64(word)
		}
	}
}

// transpose makes p the transpose of from.
func (p *Plane) transpose(from *Plane, width, height int) {
	p.reset(height, width)
	for x := 0; x < width; x += 64 {
		for y := 0; y < height; y += 64 {
			var block [64]uint64
			copy(block[:min(64, height-y)], from.Words[from.Index(x, y):])
			transposeBlock(&block)
			copy(p.Words[p.Index(y, x):], block[:min(64, width-x)])
		}
	}
}

// transposeBlock swaps the two off-diagonal quarters of the block, then those of each quarter, and so on.
func transposeBlock(block *[64]uint64) {
	for size, low := 32, uint64(1<<32-1); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < 64; y = (y + size + 1) &^ size {
			differ := (block[y]>>size ^ block[(y+size)&63]) & low
			block[y] ^= differ << size
			block[(y+size)&63] ^= differ
		}
	}
}
