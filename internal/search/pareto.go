package search

import (
	"image"
	"math"
	"math/bits"

	"github.com/overland/overland/internal/model"
)

// A paretoStore is for any rules and any heuristic. It keeps each cell's Pareto front: a list of the labels there that
// none dominates, newest first. A label's state is the number of its entry, and a cell's mark that of its first.
type paretoStore struct {
	*Search
	entries model.List[entry]
	// levels has 1<<shift for each entry.
	levels           model.List[int32]
	resources, shift int
	scratch, enough  model.Levels
}

type entry struct {
	cost float64
	// next is 0 at the end of a list.
	next uint32
	// action gives the heading, and is None at the start.
	action int32
}

// dominated, as an entry's next, says that it has left its list.
const dominated = math.MaxUint32

func (f *paretoStore) reset() {
	f.entries.Reset()
	f.levels.Reset()
}

func (f *paretoStore) begin() {
	f.marks, f.resources = model.Sized(f.marks, len(f.p.Cells)), len(f.p.Rules.Resources)
	f.shift = bits.Len(uint(max(f.resources, 1) - 1))
	f.scratch = f.p.Start.Left
	left := f.scratch[:f.resources]
	f.roundUp(left, left)
	f.add(entry{}, left) // no entry has the number 0
	f.offer(model.None, model.None, f.p.Start.At, 0, left)
}

func (f *paretoStore) add(e entry, left []int32) uint32 {
	copy(f.levels.Extend(1<<f.shift), left)
	return uint32(f.entries.Add(e))
}

func (f *paretoStore) entry(id uint32) *entry { return f.entries.At(int32(id)) }

func (f *paretoStore) left(id uint32) []int32 { return f.levels.Run(int32(id<<f.shift), f.resources) }

func (f *paretoStore) heading(action int32) model.Heading {
	if action == model.None {
		return f.p.Start.Heading
	}
	return f.p.Rules.Actions[action].Heading
}

func (f *paretoStore) turn(from, to int32) float64 {
	if f.p.Rules.TurnCost == 0 {
		return 0
	}
	return f.p.Rules.Turn(f.heading(from), f.heading(to))
}

func (f *paretoStore) keepsReserve(l *Label) bool { return model.Covers(f.left(l.state), f.p.Keep[:]) }

// roundUp fills the levels that were or have become plenty.
func (s *Search) roundUp(after, before []int32) {
	for r, level := range after {
		if max(level, before[r]) >= s.Plenty[r] {
			after[r] = s.Metric.Top[r]
		}
	}
}

func (f *paretoStore) settle(batch []Label) []Label {
	kept := batch[:0]
	for _, l := range batch {
		switch {
		case f.entry(l.state).next == dominated:
		case l.Action < 0:
			f.followRay(&l, ^l.Action)
		default:
			kept = append(kept, l)
		}
	}
	return kept
}

func (f *paretoStore) expand(batch []Label) {
	for i := range batch {
		from := &batch[i]
		at, held := f.p.Point(int(from.Cell)), f.left(from.state)
		for mask := f.graph.Masks[from.Cell]; mask != 0; mask &= mask - 1 {
			action := f.graph.Steps[bits.TrailingZeros16(mask)].Action
			f.land(from, held, action, at.Add(f.p.Rules.Actions[action].Direction), 1)
		}
		for _, action := range f.graph.Rays {
			f.followRay(from, action)
		}
	}
}

// land offers a move that the map allows, if it can be paid for.
func (f *paretoStore) land(from *Label, held []int32, action int32, at image.Point, hops int) {
	a, onto, left := &f.p.Rules.Actions[action], &f.p.Rules.Terrains[f.p.TerrainAt(at)], f.scratch[:len(held)]
	for r, level := range held {
		left[r] = level
	}
	if a.Pay(onto, hops, left, &f.Metric.Top) && !f.p.Avoid.Has(f.p.Index(at)) {
		f.roundUp(left, held)
		cost := model.Sum(a.Price(onto, hops), f.turn(f.entry(from.state).action, action))
		f.offer(from.node, action, at, model.Sum(from.Cost, cost), left)
	}
}

// offer queues an arrival, unless it is dominated or cannot end within the limit.
func (f *paretoStore) offer(parent, action int32, at image.Point, cost float64, left []int32) {
	cell := f.p.Index(at)
	first := &f.marks[cell]
	isNew := *first == 0
	if !f.compete(first, action, cost, left) {
		return
	}
	if total := model.Sum(cost, f.Heuristic.Estimate(at, left)); total <= f.limit {
		*first, f.touched = f.add(entry{cost, *first, action}, left), f.touched+one(isNew)
		l := &f.found[0]
		l.Cost, l.Total, l.Cell, l.Action, l.node, l.state = cost, total, int32(cell), max(action, 0), parent, *first
		f.queue.push(f.found[:1])
	}
}

// compete reports whether an arrival is beaten by none in a list, and strikes out those that it beats.
// One with another heading beats it if it still costs no more after turning.
func (f *paretoStore) compete(link *uint32, action int32, cost float64, left []int32) bool {
	allowed := cost
	if f.Metric.Grain < 1 {
		allowed *= 1 + 1e-14 // sums of the same fractions may differ by as much
	}
	for *link != 0 {
		rival, rivalLeft := f.entry(*link), f.left(*link)
		switch {
		case model.Covers(rivalLeft, left) && model.Sum(rival.cost, f.turn(rival.action, action)) <= allowed:
			return false
		case cost <= rival.cost && model.Covers(left, rivalLeft) && rival.action != model.None && model.Sum(cost, f.turn(action, rival.action)) <= rival.cost:
			*link, rival.next = rival.next, dominated
		default:
			link = &rival.next
		}
	}
	return true
}
