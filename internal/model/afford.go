package model

import (
	"slices"
	"unsafe"
)

// Affords reports whether legs that the map allows can be paid for, with the reserve left at the end.
func (p *Problem) Affords(legs []Leg) bool {
	state := p.Start
	_, paid := p.Follow(&state, legs)
	return paid && Covers(state.Left[:], p.Keep[:])
}

// Follow is [Problem.Apply] for some legs. It stops at one that is illegal.
func (p *Problem) Follow(s *State, legs []Leg) (total float64, legal bool) {
	for len(legs) > 0 {
		cost, count, fault := p.ApplyAlike(s, legs)
		if fault != Legal {
			return total, false
		}
		total, legs = total+float64(cost*float64(count)), legs[count:]
	}
	return total, true
}

// LegsAreAlike reports whether like legs do the same anywhere.
func (p *Problem) LegsAreAlike() bool {
	return p.Rules.Features.Within(Resources|Ranges|Giving|Staying|Sliding) && p.All() == 0
}

// Alike reports whether two legs differ in no more than their directions.
func (p *Problem) Alike(a, b Leg) bool {
	return a.Terrain == b.Terrain && a.Hops == b.Hops && p.Rules.Actions[a.Action].Move == p.Rules.Actions[b.Action].Move
}

// ApplyAlike applies the first of some legs. If that leaves the levels as they were, like legs after
// it do so too, and it takes those with no working out. It returns the cost of each, and how many it took.
func (p *Problem) ApplyAlike(s *State, legs []Leg) (cost float64, count int, fault Fault) {
	leg, before, actions, resources := legs[0], s.Left, p.Rules.Actions, len(p.Rules.Resources)
	cost, fault = p.Apply(s, leg)
	if !slices.Equal(s.Left[:resources], before[:resources]) || !p.LegsAreAlike() {
		return cost, 1, fault
	}
	at := s.At
	for count = 1; count < len(legs) && p.Alike(leg, legs[count]); count++ {
		at = at.Add(actions[legs[count].Action].Direction.Mul(int(leg.Hops)))
	}
	s.At = at
	return cost, count, fault
}

// Retakes reports whether some legs land twice on a cell that only gives once.
func (p *Problem) Retakes(legs []Leg) bool {
	state := p.Start
	for _, leg := range legs {
		state.At = p.Destination(state.At, leg)
		if terrain := &p.Rules.Terrains[leg.Terrain]; terrain.Spent != nil && !terrain.Takes && !p.Rules.Actions[leg.Action].Stay {
			if state.Used.Has(p.Index(state.At)) {
				return true
			}
			state.Used = state.Used.With(p.Index(state.At))
		}
	}
	return false
}

// AffordsEnds is [Problem.Affords] for the route to each end of a tree.
func (p *Problem) AffordsEnds(t *Tree) bool {
	count, nodes := len(p.Rules.Resources), int(t.Nodes.Len())
	var used []Used
	if p.Rules.Features&Once != 0 {
		used = make([]Used, nodes)
	}
	held := p.Held[BySearch] + int64(nodes)*int64(count)*4 + int64(len(used))*int64(unsafe.Sizeof(Used("")))
	if p.Charge(0, BySearch, held) != nil {
		return false
	}
	// A node that cannot be paid for, and all that follow from it, are left with a level below 0.
	levels := make([]int32, nodes*count)
	leftAt := func(id int32) []int32 { return levels[int(id)*count:][:count] }
	copy(leftAt(Root), p.Start.Left[:])
	var from State
	for id := Root + 1; id < t.Nodes.Len() && (id%ChunkLen != 0 || p.Charge(0, BySearch, held) == nil); id++ {
		node, left := t.Nodes.At(id), leftAt(id)
		copy(left, leftAt(node.Parent))
		from.At = t.Point(int(t.Nodes.At(node.Parent).Cell))
		if len(used) > 0 {
			from.Used, used[id] = used[node.Parent], used[node.Parent]
		}
		landing := p.LandingOf(&from, t.Leg(node, p.Rules))
		if !landing.Pay(left, &p.Capacity) {
			left[0] = -1
		}
		if landing.Onto.Spent != nil {
			used[id] = from.Used.With(landing.Cell)
			held += int64(len(used[id]))
		}
	}
	for i := range t.Ends.Len() {
		if !Covers(leftAt(t.Ends.At(i).Node), p.Keep[:]) {
			return false
		}
	}
	return p.Err == nil
}
