// Package flood is the engine for four-way steps that cost what they land on: Dial's algorithm, with a byte for each cell.
//
// All steps onto a cell cost the same, and cells make their offers in order of cost, so the first offer to a cell is its cheapest.
// With a goal it is A*: a step away from the goal raises the total by two of the cheapest steps more than one towards it,
// so each cell makes those offers that much later, and the first offer is again the cheapest.
package flood

import (
	"encoding/binary"
	"image"

	"github.com/overland/overland/internal/model"
)

// A Flood holds the memory of one search at a time. All its problems must share their rules and their board.
type Flood struct {
	*Style
	p    *model.Problem
	tree *model.Tree
	// The tables have a wall after each row, and a row of walls above and below.
	stride int
	edits  uint64
	// weights holds those of the style. unseen is 1 for an open cell with no offer yet, and keys has the low byte of the total of one with.
	weights, unseen, keys []uint8
	// seen lists the cells with offers, until that is no quicker than resetting all of them.
	seen  []int32
	count int

	// A cell waits under its total, in grains, to make its offers towards the goal, and then to make the rest.
	towards, around [256][]int32
	key, lastKey    int64
	waiting         int
	// goal is 0 if there is none. slope is the least weight if there is one, and otherwise 0.
	goal, slope int
	found       [4*mostBatch + 1]int32
}

const mostBatch = 256

func (f *Flood) place(at image.Point) int { return (at.Y+1)*f.stride + at.X }

// Start begins a search. If it has no goal, it fills the ends of a tree, and makes no nodes. [Flood.Stop] must follow.
func (f *Flood) Start(p *model.Problem, tree *model.Tree) {
	f.p, f.tree = p, tree
	f.sync()
	tree.Reset(model.Shape{Width: f.stride, Height: p.Height})
	f.goal, f.slope, f.key, f.lastKey = 0, 0, 0, int64(min(p.MaxCost/f.grain, 1<<62))
	first := &f.around
	if len(p.Goals) > 0 {
		goal := p.Point(int(p.Goals[0]))
		f.goal, f.slope, first = f.place(goal), f.least, &f.towards
		f.key = int64(f.slope) * int64(manhattan(goal.Sub(p.Start.At)))
	}
	for _, cell := range p.Avoid {
		f.unseen[f.place(p.Point(int(cell)))] = 0
	}
	start := f.place(p.Start.At)
	first[uint8(f.key)] = append(first[uint8(f.key)], int32(start))
	f.unseen[start], f.keys[start], f.seen, f.count, f.waiting = 0, uint8(f.key), append(f.seen[:0], int32(start)), 1, 1
}

func manhattan(d image.Point) int { return max(d.X, -d.X) + max(d.Y, -d.Y) }

func (f *Flood) sync() {
	p := f.p
	if p.Remembers(f.edits) {
		for cell := range p.ChangedSince(f.edits) {
			place, weight := f.place(p.Point(cell)), f.weightOf[p.Cells[cell]]
			f.weights[place], f.unseen[place] = weight, weight&1
		}
	} else {
		f.stride = p.Width + 1
		size := (f.stride*(p.Height+2) + 7) &^ 7
		f.weights, f.unseen, f.keys = model.Sized(f.weights, size), model.Sized(f.unseen, size), model.Sized(f.keys, size)
		clear(f.weights)
		for y := range p.Height {
			model.Translate(f.weights[(y+1)*f.stride:], p.Cells[y*p.Width:][:p.Width], f.weightOf[:])
		}
		f.resetAll()
	}
	f.edits = p.Edits
}

func (f *Flood) resetAll() {
	for unseen, weights := f.unseen, f.weights; len(unseen) >= 8 && len(weights) >= 8; unseen, weights = unseen[8:], weights[8:] {
		binary.LittleEndian.PutUint64(unseen, binary.LittleEndian.Uint64(weights)&0x0101010101010101)
	}
}

// Stop clears the search, in time that follows its size and not the map's.
func (f *Flood) Stop() {
	for _, cell := range f.p.Avoid {
		place := f.place(f.p.Point(int(cell)))
		f.unseen[place] = f.weights[place] & 1
	}
	if f.count > len(f.seen) {
		f.resetAll()
	}
	for _, place := range f.seen {
		f.unseen[place] = f.weights[place] & 1
	}
	for key := uint8(f.key); f.waiting > 0; key++ {
		f.waiting -= len(f.towards[key]) + len(f.around[key])
		f.towards[key], f.around[key] = f.towards[key][:0], f.around[key][:0]
	}
	f.tree = nil
}

// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
func (f *Flood) Advance(work int64) model.Outcome {
	outcome, before := model.GaveUp, f.count
	for outcome == model.GaveUp && int64(f.count-before) < work {
		switch towards, around := &f.towards[uint8(f.key)], &f.around[uint8(f.key)]; {
		case f.goal > 0 && f.unseen[f.goal] == 0 || f.waiting == 0 || f.key > f.lastKey:
			outcome = f.finish()
		case len(*towards) > 0:
			// The newest go first, in batches that grow with the search, so that on open ground it heads straight for the goal.
			batch, later := pop(towards, min(1+f.count/128, mostBatch)), &f.around[uint8(f.key+int64(2*f.slope))]
			*later = append(*later, batch...)
			f.file(f.offerTowards(batch))
		case len(*around) > 0:
			batch := pop(around, mostBatch)
			if f.waiting -= len(batch); f.goal == 0 {
				f.record(batch)
			}
			f.file(offerAround(batch, f.unseen, f.stride, &f.found))
		default:
			f.key++
		}
	}
	if f.p.Charge(f.count-before, model.BySearch, f.tree.Bytes()+int64(3*4*(f.waiting+len(f.seen)))) != nil {
		return model.GaveUp
	}
	return outcome
}

func pop(bucket *[]int32, most int) (batch []int32) {
	rest := max(0, len(*bucket)-most)
	batch, *bucket = (*bucket)[rest:], (*bucket)[:rest]
	return batch
}

// offerAround writes every neighbour down, and moves on only past those that were unseen: a branch would be mispredicted.
func offerAround(batch []int32, unseen []uint8, stride int, found *[4*mostBatch + 1]int32) []int32 {
	count := 0
	offer := func(place int) {
		found[count] = int32(place)
		count += int(unseen[place])
		unseen[place] = 0
	}
	for _, place := range batch {
		offer(int(place) + 1)
		offer(int(place) - 1)
		offer(int(place) + stride)
		offer(int(place) - stride)
	}
	return found[:count]
}

// offerTowards is the same for the two neighbours nearer the goal. In its row or column, one is the cell itself.
func (f *Flood) offerTowards(batch []int32) []int32 {
	count, found, unseen, stride := 0, &f.found, f.unseen, uint32(f.stride)
	goalX, goalY := int32(uint32(f.goal)%stride), int32(uint32(f.goal)/stride)
	offer := func(place int32) {
		found[count] = place
		count += int(unseen[place])
		unseen[place] = 0
	}
	for _, place := range batch {
		dx, dy := goalX-int32(uint32(place)%stride), goalY-int32(uint32(place)/stride)
		offer(place + dx>>31 - -dx>>31)
		offer(place + (dy>>31- -dy>>31)*int32(stride))
	}
	return found[:count]
}

// file queues cells that have had their offers.
func (f *Flood) file(found []int32) {
	if f.count, f.waiting = f.count+len(found), f.waiting+len(found); f.count < len(f.unseen)/16 {
		f.seen = append(f.seen, found...)
	}
	buckets, weights, keys, base := &f.towards, f.weights, f.keys[:len(f.weights)], uint8(f.key-int64(f.slope))
	if f.goal == 0 {
		if buckets = &f.around; f.least == f.most {
			buckets[base+1] = append(buckets[base+1], found...)
			return
		}
	}
	for _, place := range found {
		key := base + weights[place]>>1
		keys[place], buckets[key] = key, append(buckets[key], place)
	}
}

func (f *Flood) record(batch []int32) {
	for cost, stride := float64(f.key)*f.grain, int32(f.stride); len(batch) > 0; {
		ends := f.tree.Ends.Extend(len(batch))
		for i, place := range batch[:len(ends)] {
			ends[i].Cost, ends[i].Cell = cost, place-stride
		}
		batch = batch[len(ends):]
	}
}

func (f *Flood) finish() model.Outcome {
	if f.goal == 0 {
		return model.Solved
	}
	total := f.key + int64(f.keys[f.goal]-uint8(f.key))
	if !f.hasOffer(f.p.Point(int(f.p.Goals[0]))) || total > f.lastKey {
		return model.NoRoute
	}
	f.tree.Ends.Add(model.End{Cost: float64(total) * f.grain})
	return model.Solved
}

func (f *Flood) hasOffer(at image.Point) bool {
	p := f.p
	return at == p.Start.At || p.Contains(at) && f.weights[f.place(at)] != 0 && f.unseen[f.place(at)] == 0 && !p.Avoid.Has(p.Index(at))
}

// Legs overwrites legs with the route that has just been found. It must come before Stop.
func (f *Flood) Legs(legs []model.Leg) []model.Leg {
	goal := f.p.Point(int(f.p.Goals[0]))
	costAt := func(at image.Point) uint8 { return f.keys[f.place(at)] - uint8(f.slope*manhattan(goal.Sub(at))) }
	return f.walkBack(legs, f.p.Start.At, goal, func(from, to image.Point) int {
		if weight := f.weights[f.place(to)] >> 1; f.hasOffer(from) && costAt(to)-costAt(from) == weight {
			return int(weight)
		}
		return 0
	})
}
