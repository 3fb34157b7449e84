package render

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// maxColors leaves one place in a palette for GIF's transparent colour.
const maxColors = 255

// pixel packs the first pixel of an [image.RGBA]'s bytes into a word.
func pixel(pix []uint8) uint32 { return binary.LittleEndian.Uint32(pix) }

func unpack(p uint32) color.RGBA { return color.RGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), 0xff} }

// A quantizer maps opaque colours to a palette. It does not dither: these pictures are flat colour.
type quantizer struct {
	palette color.Palette
	nearest map[uint32]uint8
	// Most pixels are the same as the one before.
	last      uint32
	lastIndex uint8
}

// newQuantizer takes the commonest colours of some images: all of them, if there is room.
func newQuantizer(images ...*image.RGBA) *quantizer {
	counts := map[uint32]int{}
	for _, img := range images {
		for pix := img.Pix; len(pix) > 0; {
			run := 4
			for run < len(pix) && pixel(pix[run:]) == pixel(pix) {
				run += 4
			}
			counts[pixel(pix)] += run
			pix = pix[run:]
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	q := &quantizer{nearest: map[uint32]uint8{}}
	// When colours must be left out, near twins go first, so that a small red mark is not lost to a hundred greys.
	const coarse = 0xf8f8f8
	taken := map[uint32]bool{}
	for _, p := range commonest {
		if len(q.palette) < maxColors && (len(commonest) <= maxColors || !taken[p&coarse]) {
			taken[p&coarse] = true
			q.palette = append(q.palette, unpack(p))
		}
	}
	return q
}

func (q *quantizer) index(p uint32) uint8 {
	if p != q.last {
		index, ok := q.nearest[p]
		if !ok {
			index = uint8(q.palette.Index(unpack(p)))
			q.nearest[p] = index
		}
		q.last, q.lastIndex = p, index
	}
	return q.lastIndex
}
