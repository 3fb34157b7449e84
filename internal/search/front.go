package search

import (
	"math"
	"math/bits"

	"github.com/overland/overland/internal/model"
)

// fronts keeps a Pareto front for each cell and set of stops made: a list of the labels there that none dominates, newest first.
// A label's state is the number of its entry, and a head that of the first in a list.
type fronts struct {
	heads []uint32
	// With stops, a hash table takes the place of heads.
	headOf     map[uint64]int32
	keyedHeads model.List[uint32]

	// The other lists have the rest of each entry's state, as far as the problem has any. Levels has 1<<shift numbers for each.
	entries model.List[entry]
	levels  model.List[int32]
	courses model.List[model.Course]
	used    model.List[model.Used]
	// detailed says that they play a part in dominance.
	detailed, coursed, usesCells, keyed bool
	resources, shift                    int
	usedBytes                           int64
	// compared counts the rivals looked at.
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

func (f *fronts) reset() {
	f.entries.Reset()
	f.levels.Reset()
	f.courses.Reset()
	f.used.Reset()
	f.keyedHeads.Reset()
	// Clearing a large table would slow every later query.
	if len(f.headOf) > 1<<10 {
		f.headOf = nil
	}
	clear(f.headOf)
	f.usedBytes = 0
}

func (f *fronts) fit(p *model.Problem, resources int) {
	features := p.Features()
	f.resources, f.shift = resources, bits.Len(uint(max(resources, 2)-2))
	f.keyed, f.usesCells = features&model.Stopping != 0, features&model.Once != 0
	f.coursed = features&(model.Turns|model.Steering|model.Stopping) != 0
	f.detailed = f.resources > 1 || features&(model.Turns|model.Steering|model.Once) != 0
	if !f.keyed {
		f.heads = model.Sized(f.heads, len(p.Cells))
	} else if f.headOf == nil {
		f.headOf = map[uint64]int32{}
	}
}

func (f *fronts) bytes() int64 {
	const keyBytes = 48
	return f.entries.Bytes() + f.levels.Bytes() + f.courses.Bytes() + f.used.Bytes() + f.usedBytes + int64(f.keyedHeads.Len())*keyBytes
}

func (f *fronts) head(cell int32, made model.Made) *uint32 {
	if !f.keyed {
		return &f.heads[cell]
	}
	return f.keyedHead(uint64(made)<<32 | uint64(cell))
}

func (f *fronts) keyedHead(key uint64) *uint32 {
	place, known := f.headOf[key]
	if !known {
		place = f.keyedHeads.Add(0)
		f.headOf[key] = place
	}
	return f.keyedHeads.At(place)
}

func (f *fronts) add(cost float64, next uint32, s *model.State) uint32 {
	if f.resources > 1 {
		copy(f.levels.Extend(1<<f.shift), s.Left[1:])
	}
	if f.coursed {
		f.courses.Add(s.Course)
	}
	if f.usesCells {
		f.used.Add(s.Used)
	}
	return uint32(f.entries.Add(entry{cost, next, s.Left[0]}))
}

func (f *fronts) entry(id uint32) *entry { return f.entries.At(int32(id)) }

// otherLevels returns those of an entry after the first.
func (f *fronts) otherLevels(id uint32) []int32 {
	if f.resources < 2 {
		return nil
	}
	return f.levels.Run(int32(id<<f.shift), f.resources-1)
}

func (f *fronts) read(id uint32, s *model.State) {
	s.Left[0] = f.entry(id).level
	for r, level := range f.otherLevels(id) {
		s.Left[r+1] = level
	}
	if f.coursed {
		s.Course = *f.courses.At(int32(id))
	}
	if f.usesCells {
		s.Used = *f.used.At(int32(id))
	}
}

// compete reports whether an arrival is beaten by none in a list, and strikes out those that it beats.
func (f *paretoStore) compete(link *uint32, s *model.State, cost float64) bool {
	allowed, level := cost, s.Left[0]
	if f.Metric.Grain < 1 {
		allowed *= 1 + 1e-14 // sums of the same fractions may differ by as much
	}
	for ; *link != 0; f.compared++ {
		switch rival := f.entry(*link); {
		case rival.level >= level && rival.cost <= allowed && (!f.detailed || f.beats(*link, s, allowed)):
			return false
		case rival.level <= level && cost <= rival.cost && (!f.detailed || f.isBeaten(*link, s, cost)):
			*link, rival.next = rival.next, dominated
		default:
			link = &rival.next
		}
	}
	return true
}

// beats reports whether an entry is no worse than a state in all but the first level, and costs no more even after turning.
func (f *paretoStore) beats(id uint32, s *model.State, cost float64) bool {
	return model.Covers(f.otherLevels(id), s.Left[1:]) &&
		(!f.coursed || model.Sum(f.entry(id).cost, f.handicap(f.courses.At(int32(id)), &s.Course)) <= cost) &&
		(!f.usesCells || f.p.NoWorse(*f.used.At(int32(id)), s.Used))
}

func (f *paretoStore) isBeaten(id uint32, s *model.State, cost float64) bool {
	levels := f.otherLevels(id)
	return model.Covers(s.Left[1:1+len(levels)], levels) &&
		(!f.coursed || model.Sum(cost, f.handicap(&s.Course, f.courses.At(int32(id)))) <= f.entry(id).cost) &&
		(!f.usesCells || f.p.NoWorse(s.Used, *f.used.At(int32(id))))
}

// handicap is the most that one course can cost beyond another on the same way: infinity, if it may be unable to follow.
func (f *paretoStore) handicap(mine, other *model.Course) float64 {
	switch rules := f.p.Rules; {
	case mine.Heading == other.Heading && (mine.Run == other.Run || rules.LeastRun <= mine.Run && mine.Run < other.Run):
		return 0
	case rules.Features&model.Steering != 0 || other.Heading == model.NoHeading:
		return math.Inf(1)
	default:
		return rules.Turn(mine.Heading, other.Heading)
	}
}

// retire keeps a list short. No arrival still to come at its cell is cheaper than
// the label in hand, so a cheaper one with no more left can beat nothing that this does not.
func (f *paretoStore) retire(l *label) {
	for link := f.head(l.cell, f.held.Made); *link != 0; {
		if older := f.entry(*link); older.cost < l.cost && older.level <= f.held.Left[0] && (!f.detailed || f.isBeaten(*link, &f.held, 0)) {
			*link = older.next
		} else {
			link = &older.next
		}
	}
}
