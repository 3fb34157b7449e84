package model

import "image"

// A Landing is a move with all that the map adds to it.
type Landing struct {
	*Move
	Onto *Terrain
	Hops int
	// Climb is the sum of the rises above 0.
	Climb float64
	// The terrain takes its numbers from the Layers at the Cell. Without them it has its own.
	Layers Layers
	Cell   int
}

// noGround is what a move that stays lands on.
var noGround = Terrain{Cost: 1}

// On returns a landing on a terrain, on level ground and with no layers.
func (m *Move) On(terrain *Terrain, hops int) Landing {
	if m.Stay {
		terrain = &noGround
	}
	return Landing{Move: m, Onto: terrain, Hops: hops}
}

// Land returns a landing on a cell of some terrain, after some cells have been used.
func (p *Problem) Land(m *Move, hops, cell int, terrain uint8, climb float64, used Used) Landing {
	l := m.On(&p.Rules.Terrains[terrain], hops)
	if l.Onto.Spent != nil && used.Has(cell) {
		l.Onto = l.Onto.Spent
	}
	l.Climb, l.Layers, l.Cell = climb, p.Layers, cell
	return l
}

// Rise is the height of one cell less that of another, if the rules have heights.
func (p *Problem) Rise(from, to int) float64 {
	if p.Rules.Height == 0 {
		return 0
	}
	return p.Layers.At(p.Rules.Height, to) - p.Layers.At(p.Rules.Height, from)
}

// Destination is where a leg lands.
func (p *Problem) Destination(from image.Point, leg Leg) image.Point {
	a := &p.Rules.Actions[leg.Action]
	if a.Link {
		return p.Point(int(leg.Link))
	}
	return p.Rules.Layout.Add(from, a.Direction.Mul(int(leg.Hops)))
}

// LandingOf returns that of a leg from a state.
func (p *Problem) LandingOf(from *State, leg Leg) Landing {
	climb, cell := 0.0, p.Index(from.At)
	for part := leg; p.Rules.Height > 0 && part.Hops > 0; part.Hops-- {
		before := cell
		cell = p.Index(p.Destination(from.At, Leg{Action: leg.Action, Hops: leg.Hops - part.Hops + 1, Link: leg.Link}))
		climb += max(0, p.Rise(before, cell))
	}
	return p.Land(p.Rules.Actions[leg.Action].Move, int(leg.Hops), p.Index(p.Destination(from.At, leg)), leg.Terrain, climb, from.Used)
}

// Price is the cost of the landing, before any turn.
func (l *Landing) Price() float64 {
	cost := l.Onto.Cost
	if l.Onto.CostLayer > 0 && l.Layers != nil {
		cost = l.Layers.At(l.Onto.CostLayer, l.Cell)
	}
	// The conversions forbid fused arithmetic, so that every machine picks the same route.
	if price := float64(l.Cost*cost) + float64(l.CostPerCell*float64(l.Hops)) + float64(l.CostPerClimb*l.Climb); price < mostPrice {
		return price
	}
	return mostPrice
}

// Spending is how much of a resource it takes.
func (l *Landing) Spending(r int) int64 {
	spend := int64(l.Spend[r]) + int64(l.SpendPerCell[r])*int64(l.Hops) + int64(l.Onto.Spend[r])
	if l.Layers == nil {
		return spend
	}
	if r < len(l.Onto.SpendLayers) && l.Onto.SpendLayers[r] > 0 {
		spend += int64(l.Layers.At(l.Onto.SpendLayers[r], l.Cell))
	}
	return spend + int64(l.SpendPerClimb[r])*int64(min(l.Climb, MaxAmount+1))
}

// Winning is how much of a resource it gives.
func (l *Landing) Winning(r int) int64 { return int64(min(l.Gain[r]+l.Onto.Gain[r], MaxAmount)) }

// An Effect is the least level that a landing takes, how it changes the level, and the most that it leaves.
type Effect struct{ Least, Change, Most int32 }

// Impossible is an effect that no level is enough for.
var Impossible = Effect{Least: MaxAmount + 1}

// Effect returns that on a resource of some capacity.
func (l *Landing) Effect(r int, capacity int32) Effect {
	spend := l.Spending(r)
	if max(spend, int64(l.Onto.Need[r])) > int64(capacity) {
		return Impossible
	}
	return Effect{max(int32(spend), l.Onto.Need[r]), int32(l.Winning(r) - spend), capacity}
}

// Reversed is the effect for a search backwards, whose levels are slack: the capacity less what the rest of the route requires.
func (e Effect) Reversed() Effect {
	if e == Impossible {
		return e
	}
	return Effect{max(0, -e.Change), e.Change, e.Most - e.Least}
}

// Apply returns the level after the effect, which counts only if there was enough.
func (e Effect) Apply(level int32) (after int32, enough bool) {
	return min(level+e.Change, e.Most), level >= e.Least
}

// Pay applies the landing to what is left, and reports whether that was enough.
func (l *Landing) Pay(left []int32, capacity *Levels) bool {
	for r, held := range left {
		after, enough := l.Effect(r, capacity[r]).Apply(held)
		if !enough {
			return false
		}
		left[r] = after
	}
	return true
}

// Price is that of some hops onto a terrain, on level ground and with no layers.
func (m *Move) Price(onto *Terrain, hops int) float64 {
	l := m.On(onto, hops)
	return l.Price()
}

// Spending is the same for a resource.
func (m *Move) Spending(onto *Terrain, hops, resource int) int64 {
	l := m.On(onto, hops)
	return l.Spending(resource)
}

// MostHops is the length of the longest leg that is in range and whose hops can be paid for.
func (m *Move) MostHops(held []int32) int {
	most := m.MaxHops
	for r, level := range held {
		if perHop := m.SpendPerCell[r]; perHop > 0 {
			most = min(most, int((level-m.Spend[r])/perHop))
		}
	}
	return most
}
