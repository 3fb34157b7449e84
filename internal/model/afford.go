package model

// Affords reports whether legs that the map allows can be paid for, with the reserve left at the end.
func (p *Problem) Affords(legs []Leg) bool {
	left := p.Start.Left
	for _, leg := range legs {
		if !p.Rules.Actions[leg.Action].Pay(&p.Rules.Terrains[leg.Terrain], int(leg.Hops), left[:len(p.Rules.Resources)], &p.Capacity) {
			return false
		}
	}
	return Covers(left[:], p.Keep[:])
}

// AffordsEnds is [Problem.Affords] for the route to each end of a tree.
func (p *Problem) AffordsEnds(t *Tree) bool {
	count := len(p.Rules.Resources)
	if p.Charge(0, BySearch, p.Held[BySearch]+int64(t.Nodes.Len())*int64(count)*4) != nil {
		return false
	}
	// A node that cannot be paid for, and all that follow from it, are left with a level below 0.
	levels := make([]int32, int(t.Nodes.Len())*count)
	leftAt := func(id int32) []int32 { return levels[int(id)*count:][:count] }
	copy(leftAt(Root), p.Start.Left[:])
	for id := Root + 1; id < t.Nodes.Len() && (id%ChunkLen != 0 || p.Check() == nil); id++ {
		node, left := t.Nodes.At(id), leftAt(id)
		copy(left, leftAt(node.Parent))
		if leg := t.Leg(node, p.Rules); !p.Rules.Actions[leg.Action].Pay(&p.Rules.Terrains[leg.Terrain], int(leg.Hops), left, &p.Capacity) {
			left[0] = -1
		}
	}
	for i := range t.Ends.Len() {
		if !Covers(leftAt(t.Ends.At(i).Node), p.Keep[:]) {
			return false
		}
	}
	return p.Err == nil
}
