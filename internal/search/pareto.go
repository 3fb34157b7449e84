package search

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A paretoStore is for any rules. It keeps each cell's Pareto front: a list of the labels there that none
// dominates, newest first. A label's state is the number of its entry, and a cell's head that of its first.
type paretoStore struct {
	*Search
	heads   []uint32
	entries model.List[entry]
	// If there is more to a state than one level, details has 1<<shift numbers for each entry: its action, and its other levels.
	details          model.List[int32]
	detailed         bool
	resources, shift int
	// held is what the label in hand has, and left what a successor does.
	held, left model.Levels
	relaxed    bool
	// compared counts the rivals looked at since the last flush.
	compared int64
}

type entry struct {
	cost float64
	// next is 0 at the end of a list.
	next  uint32
	level int32
}

// dominated, as an entry's next, says that it has left its list.
const dominated = math.MaxUint32

func (f *paretoStore) begin() {
	f.heads, f.resources = model.Sized(f.heads, len(f.p.Cells)), len(f.p.Rules.Resources)
	f.detailed, f.shift = f.resources > 1 || f.p.Rules.TurnCost > 0, bits.Len(uint(max(f.resources, 1)-1))
	f.relaxed = slices.ContainsFunc(f.Plenty[:f.resources], func(plenty int32) bool { return plenty != Exact })
	f.held, f.left = f.p.Start.Left, f.p.Start.Left
	f.add(entry{}, model.None) // no entry has the number 0
	f.offer(model.None, model.None, int32(f.p.Index(f.p.Start.At)), 0)
	f.flush()
}

func (f *paretoStore) add(e entry, action int32) uint32 {
	if f.detailed {
		details := f.details.Extend(1 << f.shift)
		copy(details, f.left[:])
		details[0] = action
	}
	return uint32(f.entries.Add(e))
}

func (f *paretoStore) entry(id uint32) *entry { return f.entries.At(int32(id)) }

// others returns an entry's action, and its levels after the first.
func (f *paretoStore) others(id uint32) (action int32, levels []int32) {
	if !f.detailed {
		return model.None, nil
	}
	details := f.details.Run(int32(id<<f.shift), max(f.resources, 1))
	return details[0], details[1:]
}

// hold takes a label in hand, and returns the action that gives its heading.
func (f *paretoStore) hold(l *label) int32 {
	action, levels := f.others(l.state)
	f.held[0] = f.entry(l.state).level
	for r, level := range levels {
		f.held[r+1] = level
	}
	return action
}

// turn is the cost of turning from one action to another. None is the start.
func (f *paretoStore) turn(from, to int32) float64 {
	switch rules := f.p.Rules; {
	case rules.TurnCost == 0:
		return 0
	case to == model.None:
		return math.Inf(1)
	case from == model.None:
		return rules.Turn(f.p.Start.Heading, rules.Actions[to].Heading)
	default:
		return rules.Turn(rules.Actions[from].Heading, rules.Actions[to].Heading)
	}
}

func (f *paretoStore) keepsReserve(l *label) bool {
	f.hold(l)
	return model.Covers(f.held[:f.resources], f.p.Keep[:])
}

// roundUp fills the levels that were or have become plenty.
func (f *paretoStore) roundUp() {
	for r := 0; f.relaxed && r < f.resources; r++ {
		if max(f.left[r], f.held[r]) >= f.Plenty[r] {
			f.left[r] = f.Metric.Top[r]
		}
	}
}

func (f *paretoStore) settle(batch []label) []label {
	kept := batch[:0]
	for _, l := range batch {
		switch {
		case f.entry(l.state).next == dominated:
		case l.action < 0:
			f.followRay(&l, f.hold(&l), ^l.action, int(l.cell-f.tree.Nodes.At(l.node).Cell)/f.p.Index(f.p.Rules.Actions[^l.action].Direction))
		default:
			kept = append(kept, l)
		}
	}
	return kept
}

func (f *paretoStore) expand(batch []label) {
	for i := range batch {
		from := &batch[i]
		heading := f.hold(from)
		if f.Ordered {
			f.retire(from)
		}
		for mask := f.graph.Mask(from.cell); mask != 0; mask &= mask - 1 {
			step := &f.graph.Steps[bits.TrailingZeros16(mask)]
			if terrain := f.p.Cells[from.cell+step.Offset]; f.pay(f.Metric.Effects(step.Action, terrain)) {
				cost := f.Metric.Arcs[step.Action][terrain].Weight
				if f.detailed {
					cost = model.Sum(cost, f.turn(heading, step.Action))
				}
				f.offer(from.node, step.Action, from.cell+step.Offset, model.Sum(from.cost, cost))
			}
		}
		for _, action := range f.graph.Rays {
			f.followRay(from, heading, action, 0)
		}
	}
	f.flush()
}

func (f *paretoStore) pay(effects []graph.Effect) bool {
	for r, e := range effects {
		if f.held[r] < e.Least {
			return false
		}
		f.left[r] = min(f.held[r]+e.Change, f.Metric.Top[r])
	}
	return true
}

// offer queues an arrival with what is left, unless it is dominated, avoided or cannot end within the limit.
func (f *paretoStore) offer(parent, action, cell int32, cost float64) {
	f.roundUp()
	first := &f.heads[cell]
	isNew := *first == 0
	if !f.compete(first, action, cost) || parent != model.None && f.p.Avoid.Has(int(cell)) {
		return
	}
	if total := model.Sum(cost, f.estimate(f.p.Point(int(cell)))); total <= f.limit {
		*first = f.add(entry{cost, *first, f.left[0]}, action)
		if isNew {
			f.touched++
			f.written.Add([]int32{cell}, len(f.heads))
		}
		f.push(total, label{cost: cost, cell: cell, node: parent, arrival: arrival{max(action, 0), *first}})
	}
}

func (f *paretoStore) estimate(at image.Point) float64 {
	return f.Heuristic.Estimate(at, f.left[:f.resources])
}

func (f *paretoStore) push(total float64, l label) {
	l.key = max(f.scale.key(total), f.queue.current)
	f.found[f.offered], f.offered = l, f.offered+1
	if f.offered == mostFound {
		f.flush()
	}
}

func (f *paretoStore) flush() {
	f.queue.push(f.found[:f.offered])
	f.offered, f.compared, f.p.Work = 0, 0, f.p.Work+f.compared/4
}

// compete reports whether an arrival is beaten by none in a list, and strikes out those that it beats.
func (f *paretoStore) compete(link *uint32, action int32, cost float64) bool {
	allowed, level := cost, f.left[0]
	if f.Metric.Grain < 1 {
		allowed *= 1 + 1e-14 // sums of the same fractions may differ by as much
	}
	for ; *link != 0; f.compared++ {
		switch rival := f.entry(*link); {
		case rival.level >= level && rival.cost <= allowed && (!f.detailed || f.beats(*link, action, allowed, &f.left)):
			return false
		case rival.level <= level && cost <= rival.cost && (!f.detailed || f.isBeaten(*link, action, cost, &f.left)):
			*link, rival.next = rival.next, dominated
		default:
			link = &rival.next
		}
	}
	return true
}

// beats reports whether an entry has at least the levels after the first, and costs no more even after turning to an action.
func (f *paretoStore) beats(id uint32, action int32, cost float64, left *model.Levels) bool {
	heading, levels := f.others(id)
	return model.Covers(levels, left[1:]) && model.Sum(f.entry(id).cost, f.turn(heading, action)) <= cost
}

func (f *paretoStore) isBeaten(id uint32, action int32, cost float64, left *model.Levels) bool {
	heading, levels := f.others(id)
	return model.Covers(left[1:1+len(levels)], levels) && model.Sum(cost, f.turn(action, heading)) <= f.entry(id).cost
}

// retire keeps a list short. No arrival still to come at its cell is cheaper than
// the label in hand, so a cheaper one with no more left can beat nothing that this does not.
func (f *paretoStore) retire(l *label) {
	for link := &f.heads[l.cell]; *link != 0; {
		if older := f.entry(*link); older.cost < l.cost && older.level <= f.held[0] && (!f.detailed || f.isBeaten(*link, model.None, 0, &f.held)) {
			*link = older.next
		} else {
			link = &older.next
		}
	}
}
