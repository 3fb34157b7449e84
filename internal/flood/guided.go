package flood

import (
	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
)

// FillsTables reports whether it can fill those of landmarks on a map.
func (f *Plain) FillsTables(p *model.Problem) bool {
	return f.Style != nil && bitmap.Suits(p.Width, p.Height)
}

// FillTable floods from a landmark: the way back costs the same, but for the weights of its two ends.
func (f *Plain) FillTable(p *model.Problem, landmark int, table []int32) {
	start := p.Start.At
	p.Start.At = p.Point(landmark)
	f.Start(p, &f.scratch)
	model.Finish(p, f)
	own, stride := int64(f.codes[f.place(p.Start.At)]>>1), uint32(f.stride)
	for first := int32(0); first < f.scratch.Ends.Len(); first += model.ChunkLen {
		for _, end := range f.scratch.Ends.From(first) {
			cell, grains := uint32(end.Cell)-uint32(end.Cell)/stride, int64(end.Cost/f.grain)
			table[cell] = int32(min(grains+own-int64(f.codes[uint32(end.Cell)+stride]>>1), heuristic.MostUnits))
		}
	}
	f.Stop()
	p.Start.At = start
}

// Guide makes the next search take a bound, which must count in the flood's grains, or none. A step then raises the total by an
// amount of its own. All offers to a place still share its weight and its estimate, so they still come in order of the cost before them.
func (f *Labelled) Guide(bound *heuristic.LandmarkBound) { f.bound = bound }

// expandGuided queues those offers of each arrival that may be news.
func (f *Labelled) expandGuided(arrivals []arrival) {
	stride := int32(f.stride)
	for i := range arrivals {
		a := &arrivals[i]
		cell := a.place - stride - int32(uint32(a.place)/uint32(stride)) + 1
		base, turns, across, down := a.key-int(f.bound.Units(int(cell)))*f.ticksPerGrain, &f.mover.turns[a.state%4], a.state, a.state
		if f.turn > 0 {
			across, down = acrossAxis, downAxis
		}
		if o := (offer{node{a.place + 1, a.parent}, across}); f.mayBeNews(o) {
			f.file(o, cell+1, base+turns[0])
		}
		if o := (offer{node{a.place + stride, a.parent}, down}); f.mayBeNews(o) {
			f.file(o, cell+stride-1, base+turns[1])
		}
		if o := (offer{node{a.place - 1, a.parent}, across}); f.mayBeNews(o) {
			f.file(o, cell-1, base+turns[2])
		}
		if o := (offer{node{a.place - stride, a.parent}, down}); f.mayBeNews(o) {
			f.file(o, cell-stride+1, base+turns[3])
		}
	}
}

// mayBeNews is exact for the states that are bits. A level's bits may pass the mark's though it is lower.
func (f *Labelled) mayBeNews(o offer) bool {
	return o.state&^f.marks[o.place] != 0 && f.weights[f.codes[o.place]-1] != 0
}

func (f *Labelled) file(o offer, cell int32, base int) {
	total := int(f.weights[f.codes[o.place]-1]) + int(f.bound.Units(int(cell)))
	bucket := &f.ring[(base+total*f.ticksPerGrain)&f.mask&(mostTicks-1)]
	*bucket = append(*bucket, o)
	f.waiting++
}
