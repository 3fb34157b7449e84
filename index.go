package overland

import (
	"image"
	"sync"

	"github.com/overland/overland/internal/model"
)

// A cellIndex finds the items of an answer by their cells. It is made at the first look-up:
// flat over the box around them or, if that would be mostly empty, as a map.
type cellIndex struct {
	made sync.Once
	box  image.Rectangle
	// These have a cell's first item plus one. later has the same for the next item at each one's cell, if there can be several.
	flat   []int32
	sparse map[image.Point]int32
	later  []int32
}

// mostBoxPerItem is how many cells a flat index may have for each item. A map takes less than that.
const mostBoxPerItem = 16

func indexBytes(cells int, items int32) int64 {
	return 4 * min(int64(cells), mostBoxPerItem*int64(items))
}

// fill indexes some items, which may share cells if they are chained.
func (x *cellIndex) fill(shape model.Shape, items int32, chained bool, cellOf func(item int32) int32) {
	box := shape.Bounds()
	if box.Dx()*box.Dy() > 4*int(items) {
		box = image.Rectangle{}
		for item := range items {
			p := shape.Point(int(cellOf(item)))
			box = box.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	x.box, x.flat, x.later = box, x.flat[:0], x.later[:0]
	if area := box.Dx() * box.Dy(); area/mostBoxPerItem <= int(items) {
		x.flat = model.Sized(x.flat, area)
	} else if x.sparse == nil {
		x.sparse = map[image.Point]int32{}
	}
	if chained {
		x.later = model.Sized(x.later, int(items))
	}
	clear(x.flat)
	clear(x.sparse)
	for item := items - 1; item >= 0; item-- {
		p := shape.Point(int(cellOf(item)))
		if chained {
			x.later[item] = x.first(p) + 1
		}
		if len(x.flat) > 0 {
			x.flat[x.inBox(p)] = item + 1
		} else {
			x.sparse[p] = item + 1
		}
	}
}

func (x *cellIndex) inBox(p image.Point) int { return (p.Y-x.box.Min.Y)*x.box.Dx() + p.X - x.box.Min.X }

// first returns the first item at a point, or none.
func (x *cellIndex) first(p image.Point) int32 {
	switch {
	case !p.In(x.box):
		return model.None
	case len(x.flat) > 0:
		return x.flat[x.inBox(p)] - 1
	}
	return x.sparse[p] - 1
}

func (x *cellIndex) next(item int32) int32 { return x.later[item] - 1 }
