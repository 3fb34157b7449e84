package flood

import (
	"math"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A kind is a way of writing all that a mover must remember as a number other than 0, such that the join of two covers what either does.
type kind int

const (
	// oneLevel is 1 plus the level of the only resource. The join is the greater.
	oneLevel kind = iota
	// fewLevels, such as keys, has a bit for each of the sets of levels that it covers. The join has the bits of both.
	fewLevels
	// turning has a bit for the axis that it goes along. Without resources, turning back is never of use after the start.
	turning
)

const (
	mostSets                       = 32
	acrossAxis, downAxis, bothAxes = 1, 2, 3
)

// An effect is a [model.Effect] in a size that is quicker to index.
type effect struct{ Least, Change int32 }

// A mover steps from state to state.
type mover struct {
	kind
	start uint32
	// turns has the grains of turning from each state of that kind to each direction.
	turns [4][4]int
	// effects is by code. top and keep are for oneLevel.
	effects   [256]effect
	top, keep int32
	// sets are in rising order, so a state's highest bit is its own. next is by code and set, and keeping has those that keep the reserve.
	sets    []model.Levels
	next    [][mostSets]uint32
	keeping uint32
	// The sets are for this start and top, and are kept until one changes.
	builtFor [2]model.Levels
}

// fit sets the mover up for a problem, and reports whether it is of some kind.
func (m *mover) fit(p *model.Problem, metric *graph.Metric) bool {
	resources := len(p.Rules.Resources)
	m.top, m.keep, m.effects[0].Least = metric.Top[0], p.Keep[0], math.MaxInt32
	for t := range p.Rules.Terrains {
		m.effects[t+1] = (effect{Least: math.MaxInt32 * int32(model.One(!p.Rules.Landable[t]))})
		if resources == 1 {
			e := metric.Effects(0, uint8(t))[0]
			m.effects[t+1] = effect{e.Least, e.Change}
		}
	}
	switch {
	case p.Rules.TurnCost > 0:
		m.kind, m.start, m.top = turning, bothAxes, bothAxes
		return resources == 0
	case resources <= 1:
		m.kind, m.start = oneLevel, uint32(p.Start.Left[0]+1)
		return true
	}
	if key := [2]model.Levels{p.Start.Left, metric.Top}; m.sets == nil || key != m.builtFor {
		m.builtFor = key
		m.number(p.Rules, key[0], key[1])
	}
	m.kind, m.start, m.keeping = fewLevels, m.covered(&p.Start.Left), 0
	for i := range m.sets {
		m.keeping |= uint32(model.One(model.Covers(m.sets[i][:resources], p.Keep[:]))) << i
	}
	return len(m.sets) <= mostSets
}

// number lists the sets of levels that can be reached on some map, unless they are too many, and the steps between them.
func (m *mover) number(rules *model.Rules, start, top model.Levels) {
	after := func(left model.Levels, terrain int) (model.Levels, bool) {
		landing := rules.Moves[0].On(&rules.Terrains[terrain], 1)
		legal := rules.Landable[terrain] && landing.Pay(left[:len(rules.Resources)], &top)
		return left, legal
	}
	m.sets, m.next = append(m.sets[:0], start), model.Sized(m.next, len(rules.Terrains)+1)
	for i := 0; i < len(m.sets); i++ {
		for t := range rules.Terrains {
			if left, legal := after(m.sets[i], t); legal && !slices.Contains(m.sets, left) {
				m.sets = append(m.sets, left)
				if len(m.sets) > mostSets {
					return
				}
			}
		}
	}
	slices.SortFunc(m.sets, func(a, b model.Levels) int { return slices.Compare(a[:], b[:]) })
	for i, before := range m.sets {
		for t := range rules.Terrains {
			left, legal := after(before, t)
			m.next[t+1][i] = m.covered(&left) * uint32(model.One(legal))
		}
	}
}

func (m *mover) covered(left *model.Levels) (state uint32) {
	for i := range m.sets {
		state |= uint32(model.One(model.Covers(left[:], m.sets[i][:]))) << i
	}
	return state
}

// listNews joins the state of each offer to the mark of its place, and lists those that change it. It takes no branch on which do.
func (m *mover) listNews(batch []offer, marks []uint32, news *[mostBatch]uint8) (count int) {
	if m.kind == oneLevel {
		for i := range batch {
			mark, state := &marks[batch[i].place], batch[i].state
			old := *mark
			*mark, news[uint8(count)] = max(old, state), uint8(i)
			count += model.One(state > old)
		}
		return count
	}
	for i := range batch {
		mark, state := &marks[batch[i].place], batch[i].state
		old := *mark
		*mark, news[uint8(count)] = old|state, uint8(i)
		count += model.One(state&^old != 0)
	}
	return count
}

// step returns the state after a step onto a code, or 0 if that is illegal.
func (m *mover) step(state uint32, code uint8) uint32 {
	if m.kind == fewLevels {
		return m.next[code][(bits.Len32(state)-1)&(mostSets-1)]
	}
	e := &m.effects[code]
	return uint32(min(int32(state)+e.Change, m.top+1) & ((e.Least - int32(state)) >> 31))
}

func (m *mover) keeps(state uint32) bool {
	return m.kind == fewLevels && state&m.keeping != 0 || m.kind != fewLevels && int32(state) > m.keep
}
