package model

import (
	"cmp"
	"image"
	"slices"
)

// A Footprint is the cells that a mover covers, as offsets from its position. On hexes they depend on the position's shove.
type Footprint struct {
	// Spans are each one row high. Bounds holds them all.
	Spans  [2][]image.Rectangle
	Bounds [2]image.Rectangle
}

// Block returns the footprint of a rectangle on squares.
func Block(r image.Rectangle) *Footprint {
	f := &Footprint{Bounds: [2]image.Rectangle{r}}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		f.Spans[0] = append(f.Spans[0], image.Rect(r.Min.X, y, r.Max.X, y+1))
	}
	return f
}

// Disc returns the footprint of the cells, up to some columns and rows away, whose way from the position passes a test.
func Disc(l Layout, reach image.Point, covers func(way image.Point) bool) *Footprint {
	f := new(Footprint)
	for shove := range 1 + min(int(l), 1) {
		centre, spans := l.Sample(shove), f.Spans[shove]
		for y := -reach.Y; y <= reach.Y; y++ {
			for x := -reach.X; x <= reach.X; x++ {
				switch last := len(spans) - 1; {
				case !covers(l.Way(centre, centre.Add(image.Pt(x, y)))):
				case last >= 0 && spans[last].Max == image.Pt(x, y+1):
					spans[last].Max.X++
				default:
					spans = append(spans, image.Rect(x, y, x+1, y+1))
				}
			}
		}
		for _, span := range spans {
			f.Bounds[shove] = f.Bounds[shove].Union(span)
		}
		f.Spans[shove] = spans
	}
	return f
}

// A Dilator holds the memory for growing sets of cells.
type Dilator struct{ runs [][2]int32 }

// Dilate overwrites a set with all the cells that a footprint covers at any cell of it.
func (d *Dilator) Dilate(set CellSet, f *Footprint, l Layout, shape Shape) CellSet {
	d.runs = d.runs[:0]
	for _, cell := range set {
		at := shape.Point(int(cell))
		for _, span := range f.Spans[l.Shove(at)] {
			if span := span.Add(at).Intersect(shape.Bounds()); !span.Empty() {
				first := int32(shape.Index(span.Min))
				d.add(first, first+int32(span.Dx()))
			}
		}
	}
	d.merge()
	set = set[:0]
	for _, run := range d.runs {
		for cell := run[0]; cell < run[1]; cell++ {
			set = append(set, cell)
		}
	}
	return set
}

// add merges before the list grows, so that its length follows the result and not the overlaps.
func (d *Dilator) add(first, end int32) {
	if len(d.runs) == cap(d.runs) {
		d.merge()
		d.runs = slices.Grow(d.runs, len(d.runs)+1)
	}
	d.runs = append(d.runs, [2]int32{first, end})
}

func (d *Dilator) merge() {
	slices.SortFunc(d.runs, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	merged := d.runs[:0]
	for _, run := range d.runs {
		if last := len(merged) - 1; last >= 0 && run[0] <= merged[last][1] {
			merged[last][1] = max(merged[last][1], run[1])
		} else {
			merged = append(merged, run)
		}
	}
	d.runs = merged
}
