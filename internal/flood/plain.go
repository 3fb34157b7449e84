package flood

import (
	"encoding/binary"
	"image"

	"github.com/overland/overland/internal/model"
)

// A Plain holds the memory of one search at a time, for a mover whose state is its cell. All its problems must share their rules and their board.
type Plain struct {
	*Style
	p       *model.Problem
	tree    *model.Tree
	scratch model.Tree
	// A code is 1 plus twice the weight. unseen is 1 for an open cell with no offer yet, and keys has the low byte of the total of one with.
	layout
	unseen, keys []uint8
	seen         model.Written
	count        int

	// A cell waits under its total, in grains, to make its offers towards the goal, and then to make the rest.
	towards, around [256][]int32
	mask            uint8
	key, lastKey    int64
	waiting         int
	// goal is 0 if there is none. slope is the least weight if there is one, and otherwise 0.
	goal, slope int
	found       [4 * mostBatch]int32
}

// Supports reports whether it can answer a problem.
func (f *Plain) Supports(p *model.Problem) bool { return f.suits(p, plainFeatures) }

// Start begins a search. If that has no goal, it fills the ends of a tree, and makes no nodes. [Plain.Stop] must follow.
func (f *Plain) Start(p *model.Problem, tree *model.Tree) {
	var codeOf [model.MaxTerrains]uint8
	for t, weight := range f.weights[:len(p.Rules.Terrains)] {
		codeOf[t] = 2*weight + min(weight, 1)
	}
	if f.sync(p, &codeOf, f.unsee) {
		f.unseen, f.keys = model.Sized(f.unseen, len(f.codes)), model.Sized(f.keys, len(f.codes))
		f.unseeAll()
	}
	tree.Reset(model.Shape{Width: f.stride, Height: p.Height})
	f.p, f.tree, f.mask = p, tree, uint8(ringMask(max(f.most, 2*f.least)))
	f.goal, f.slope, f.key, f.lastKey = 0, 0, 0, int64(min(p.MaxCost/f.grain, 1<<62))
	if len(p.Origins) > 0 {
		f.startBackwards()
		return
	}
	first, start := &f.around, f.place(p.Start.At)
	if len(p.Goals) > 0 {
		goal := p.Point(int(p.Goals[0]))
		f.goal, f.slope, f.key, first = f.place(goal), f.least, int64(f.least)*int64(manhattan(goal.Sub(p.Start.At))), &f.towards
	}
	for _, cell := range p.Avoid {
		f.unseen[f.place(p.Point(int(cell)))] = 0
	}
	bucket := &first[uint8(f.key)&f.mask]
	*bucket, f.unseen[start], f.keys[start], f.count, f.waiting = append(*bucket, int32(start)), 0, uint8(f.key), 1, 1
	f.seen.Add(*bucket, len(f.codes))
}

func (f *Plain) unsee(place int) { f.unseen[place] = f.codes[place] & 1 }

func (f *Plain) unseeAll() {
	for unseen, codes := f.unseen, f.codes; len(unseen) >= 8 && len(codes) >= 8; unseen, codes = unseen[8:], codes[8:] {
		binary.LittleEndian.PutUint64(unseen, binary.LittleEndian.Uint64(codes)&0x0101010101010101)
	}
}

// Stop clears the search, in time that follows its size and not the map's.
func (f *Plain) Stop() {
	for _, cell := range f.p.Avoid {
		f.unsee(f.place(f.p.Point(int(cell))))
	}
	if f.seen.Overflowed() {
		f.unseeAll()
		f.seen.Reset()
	}
	for _, place := range f.seen.Cells {
		f.unsee(int(place))
	}
	for key := range int(f.mask) + 1 {
		f.towards[key], f.around[key] = f.towards[key][:0], f.around[key][:0]
	}
	f.seen.Reset()
	f.tree = nil
}

// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
func (f *Plain) Advance(work int64) model.Outcome {
	outcome, before := model.GaveUp, f.count
	for outcome == model.GaveUp && int64(f.count-before) < work {
		switch towards, around := &f.towards[uint8(f.key)&f.mask], &f.around[uint8(f.key)&f.mask]; {
		case f.goal > 0 && f.unseen[f.goal] == 0 || f.waiting == 0 || f.key > f.lastKey:
			outcome = f.finish()
		case len(*towards) > 0:
			batch, later := pop(towards, 1+f.count/64), &f.around[uint8(f.key+int64(2*f.slope))&f.mask]
			*later = append(*later, batch...)
			f.file(f.found[:offerTowards(batch, f.unseen, &f.found, uint32(f.stride), uint32(f.goal))])
		case len(*around) > 0:
			batch := pop(around, mostBatch)
			f.waiting -= len(batch)
			if len(f.p.Origins) > 0 {
				batch = f.recordBackwards(batch)
			} else if f.goal == 0 {
				f.record(batch)
			}
			f.file(f.found[:offerAround(batch, f.unseen, &f.found, f.stride)])
		default:
			f.key++
		}
	}
	if f.p.Charge(f.count-before, model.ByFlood, f.tree.Bytes()+int64(16*(f.waiting+len(f.seen.Cells)))) != nil {
		return model.GaveUp
	}
	return outcome
}

// offerAround writes every neighbour down, and moves on only past those that were unseen: a branch would be mispredicted.
func offerAround(batch []int32, unseen []uint8, found *[4 * mostBatch]int32, stride int) (count int) {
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
	return count
}

// offerTowards is the same for the two neighbours nearer the goal. In its row or column, one is the cell itself.
func offerTowards(batch []int32, unseen []uint8, found *[4 * mostBatch]int32, stride, goal uint32) (count int) {
	goalX, goalY := int(goal%stride), int(goal/stride)
	offer := func(place int) {
		found[count] = int32(place)
		count += int(unseen[place])
		unseen[place] = 0
	}
	for _, place := range batch {
		dx, dy := goalX-int(uint32(place)%stride), goalY-int(uint32(place)/stride)
		offer(int(place) + dx>>31 - -dx>>31)
		offer(int(place) + (dy>>31- -dy>>31)*int(stride))
	}
	return count
}

// file queues cells that have had their offers.
func (f *Plain) file(found []int32) {
	f.count, f.waiting = f.count+len(found), f.waiting+len(found)
	f.seen.Add(found, len(f.codes))
	buckets, codes, keys, base, mask := &f.towards, f.codes, f.keys[:len(f.codes)], uint8(f.key-int64(f.slope)), f.mask
	if f.goal == 0 {
		buckets = &f.around
		if f.most == 1 {
			buckets[(base+1)&mask] = append(buckets[(base+1)&mask], found...)
			return
		}
	}
	for _, place := range found {
		key := base + codes[place]>>1
		keys[place], buckets[key&mask] = key, append(buckets[key&mask], place)
	}
}

func (f *Plain) record(batch []int32) {
	for cost, stride := float64(f.key)*f.grain, int32(f.stride); len(batch) > 0; {
		ends := f.tree.Ends.Extend(len(batch))
		for i, place := range batch[:len(ends)] {
			ends[i].Cost, ends[i].Cell = cost, place-stride
		}
		batch = batch[len(ends):]
	}
}

func (f *Plain) finish() model.Outcome {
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

func (f *Plain) hasOffer(at image.Point) bool {
	place := f.place(at)
	return at == f.p.Start.At || f.codes[place]&^f.unseen[place]&1 != 0 && !f.p.Avoid.Has(f.p.Index(at))
}

// Legs fills an empty slice with the route that has just been found. It must come before Stop.
func (f *Plain) Legs(legs []model.Leg) []model.Leg {
	goal := f.p.Point(int(f.p.Goals[0]))
	return f.walkBack(legs, f.p.Start.At, goal, func(from, to image.Point) int {
		nearer := f.slope * (manhattan(goal.Sub(from)) - manhattan(goal.Sub(to)))
		if weight := f.codes[f.place(to)] >> 1; f.keys[f.place(to)]-f.keys[f.place(from)]+uint8(nearer) == weight && f.hasOffer(from) {
			return int(weight)
		}
		return 0
	})
}
