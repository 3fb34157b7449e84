package search

import (
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A stateStore is for a mover that can be in few states, such as sets of keys or headings. Labels are settled
// in order of cost, as in a [levelStore], and a cell's mark has a bit for each state that one of them covers.
type stateStore struct {
	*Search
	all []model.State
	// covers has, for each state, those with its heading and no more of anything. turns has the cost of turning to each.
	covers [mostStates]uint32
	turns  [mostStates][mostStates]float64
	// transitions has a table for each state, laid out as the metric's arcs.
	transitions []transition
	// onlyHeadings says that no resource counts. A cell's merit then holds the cost and the state of its first label.
	onlyHeadings bool
	// The tables are for this start, top and plenty, and are kept until one changes.
	builtFor [3]model.State
}

const mostStates = 32

// A transition is a step from a state. If it is illegal, it has no bit.
type transition struct {
	cost       float64
	state, bit uint32
}

// fit numbers the states that can be reached from the start, on any map, and reports whether they are few enough.
func (m *stateStore) fit() bool {
	start := model.State{Heading: m.p.Start.Heading, Left: m.p.Start.Left}
	m.roundUp(start.Left[:len(m.p.Rules.Resources)], start.Left[:])
	if key := [3]model.State{start, {Left: m.Metric.Top}, {Left: m.Plenty}}; m.all == nil || key != m.builtFor {
		m.builtFor, m.all, m.transitions = key, append(m.all[:0], start), m.transitions[:0]
		for i := 0; i < len(m.all) && len(m.all) <= mostStates; i++ {
			m.addTransitions(m.all[i])
		}
		m.covers, m.onlyHeadings = [mostStates]uint32{}, true
		for i := 0; i < len(m.all) && len(m.all) <= mostStates; i++ {
			m.onlyHeadings = m.onlyHeadings && m.all[i].Left == start.Left
			for j, other := range m.all {
				m.covers[i] |= uint32(one(m.all[i].Heading == other.Heading && model.Covers(m.all[i].Left[:], other.Left[:]))) << j
				m.turns[i][j] = m.p.Rules.Turn(m.all[i].Heading, other.Heading)
			}
		}
	}
	return len(m.all) <= mostStates
}

func (m *stateStore) addTransitions(from model.State) {
	rules := m.p.Rules
	for t := range rules.Terrains {
		for _, a := range rules.Actions {
			onto, to := &rules.Terrains[t], model.State{Heading: rules.Remembered(a.Heading), Left: from.Left}
			var step transition
			if left := to.Left[:len(rules.Resources)]; a.Onto[t] && len(m.all) <= mostStates && a.Pay(onto, 1, left, &m.Metric.Top) {
				if m.roundUp(left, from.Left[:]); !slices.Contains(m.all, to) {
					m.all = append(m.all, to)
				}
				step.cost, step.state = a.Price(onto, 1)+rules.Turn(from.Heading, a.Heading), uint32(slices.Index(m.all, to))
				step.bit = 1 << step.state
			}
			m.transitions = append(m.transitions, step)
		}
	}
}

func (m *stateStore) begin() {
	if m.marks = model.Sized(m.marks, len(m.p.Cells)); m.onlyHeadings {
		m.merits = model.Sized(m.merits, len(m.p.Cells))
	}
	m.found[0] = m.root(0)
	m.file(m.found[:1])
}

func (m *stateStore) keepsReserve(l *Label) bool {
	return model.Covers(m.all[l.state].Left[:], m.p.Keep[:])
}

func (m *stateStore) settle(batch []Label) []Label {
	if m.onlyHeadings {
		batch = m.dropOutturned(batch)
	}
	kept, cells, marks := 0, 0, m.marks
	for i := range batch {
		l := &batch[i]
		state, mark := l.state%mostStates, marks[l.Cell]
		marks[l.Cell], cells = mark|m.covers[state], cells+one(mark == 0)
		batch[kept] = *l
		kept += int(^mark >> state & 1)
	}
	m.touched += cells
	return batch[:kept]
}

// dropOutturned drops a label if the first at its cell could turn to its heading for no more.
func (m *stateStore) dropOutturned(batch []Label) []Label {
	kept, merits := 0, m.merits
	for i := range batch {
		l := &batch[i]
		first := merits[l.Cell]
		merits[l.Cell] = max(first, meritOf(l.Cost)&^(mostStates-1)|uint64(l.state))
		news := l.Cost < costOf(first&^(mostStates-1))+m.turns[first%mostStates][l.state%mostStates]
		batch[kept] = *l
		kept += one(news)
	}
	return batch[:kept]
}

func (m *stateStore) expand(batch []Label) {
	found, marks, terrain := 0, m.marks, m.p.Cells[:len(m.marks)]
	actions, perState := int32(len(m.p.Rules.Actions)), len(m.Metric.Arcs)
	for i := range batch {
		from := &batch[i]
		transitions := m.transitions[int(from.state)*perState:]
		for mask := m.graph.Masks[from.Cell]; mask != 0; mask &= mask - 1 {
			step := &m.graph.Steps[bits.TrailingZeros16(mask)%graph.MostSteps]
			to := from.Cell + step.Offset
			t := &transitions[int32(terrain[to])*actions+step.Action]
			l := &m.found[found]
			l.Cost, l.Cell, l.Action, l.node, l.state = from.Cost+t.cost, to, step.Action, from.node, t.state
			found += one(t.bit&^marks[to] != 0)
		}
	}
	m.file(m.found[:found])
}
