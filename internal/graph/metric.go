package graph

import (
	"iter"
	"math"

	"github.com/overland/overland/internal/model"
)

// Prices has a number for each resource.
type Prices [model.MaxResources]float64

// Terms say how moves are weighed: by their cost, plus a price for each unit that they spend and do not win back.
type Terms struct {
	// Top is the most that the mover ever holds. A move that takes more weighs infinitely much.
	Top    model.Levels
	Prices Prices
	// Tallied says what a unit of each resource adds to an arc's Tally.
	Tallied Prices
}

// An Arc is what a move weighs, and what it tallies.
type Arc struct {
	Weight float64
	Tally  float32
}

// A Hop is what each hop of an action after the first adds, and how many it can make.
type Hop struct {
	Arc
	Most int
}

// MostTabled is how many actions a metric has tables for.
const MostTabled = 64

// A Metric weighs the moves of a problem.
type Metric struct {
	Terms
	// For each of the first MostTabled actions, Arcs has a landing on each terrain after one hop.
	Arcs    [][model.MaxTerrains]Arc
	Hops    []Hop
	effects []Effect
	// These are the least weight that is not 0, and the greatest.
	Cheapest, Dearest float64
	// Grain divides every weight and turn. It is 0 if nothing does but a number so small as to be of no use.
	Grain float64

	rules   *model.Rules
	longest int
	facing  model.Heading
}

// MostGrains is the most that a weight may be of the grain, unless sums are exact.
const MostGrains = 1 << 20

// Fit sets the metric up for a problem, and reports whether it has changed.
func (m *Metric) Fit(p *model.Problem, terms *Terms) bool {
	longest := max(p.Width, p.Height)
	if m.rules != nil && m.Terms == *terms && m.longest == longest && m.facing == p.Start.Heading {
		return false
	}
	m.Terms, m.rules, m.longest, m.facing = *terms, p.Rules, longest, p.Start.Heading
	actions := m.rules.Actions[:min(len(m.rules.Actions), MostTabled)]
	m.Arcs, m.Hops, m.effects = model.Sized(m.Arcs, len(actions)), m.Hops[:0], m.effects[:0]
	for i, a := range actions {
		for t := range m.rules.Terrains {
			m.Arcs[i][t] = m.arc(a.Move, t, 1)
			m.addEffects(a.Move, &m.rules.Terrains[t], m.Arcs[i][t].Weight < math.Inf(1))
		}
		m.Hops = append(m.Hops, Hop{m.hop(a.Move), m.MostHops(&a)})
	}
	m.measure()
	return true
}

// An Effect is the least level of a resource that a step can be taken with, and how the step changes it, up to the top.
type Effect struct{ Least, Change int32 }

func (m *Metric) addEffects(move *model.Move, onto *model.Terrain, possible bool) {
	for r := range m.rules.Resources {
		effect := Effect{Least: math.MaxInt32}
		if spend := int32(move.Spending(onto, 1, r)); possible {
			effect = Effect{max(spend, onto.Need[r]), onto.Gain[r] - spend}
		}
		m.effects = append(m.effects, effect)
	}
}

// Effects returns those of a step onto a terrain, for each resource.
func (m *Metric) Effects(action int32, terrain uint8) []Effect {
	count := len(m.rules.Resources)
	return m.effects[(int(action)*len(m.rules.Terrains)+int(terrain))*count:][:count]
}

// MostHops is the length of the longest move that can be paid for and fits on the map.
func (m *Metric) MostHops(a *model.Action) int {
	d := a.Direction
	return min(a.MostHops(m.Top[:len(m.rules.Resources)]), m.longest/max(d.X, -d.X, d.Y, -d.Y))
}

func (m *Metric) arc(move *model.Move, terrain, hops int) Arc {
	onto, left := &m.rules.Terrains[terrain], m.Top
	if !move.Onto[terrain] || !move.Pay(onto, move.MinHops, left[:len(m.rules.Resources)], &m.Top) {
		return Arc{Weight: math.Inf(1)}
	}
	return m.priced(move.Price(onto, hops), func(r int) int64 { return move.Spending(onto, hops, r) - int64(onto.Gain[r]) })
}

func (m *Metric) hop(move *model.Move) Arc {
	return m.priced(move.CostPerCell, func(r int) int64 { return int64(move.SpendPerCell[r]) })
}

func (m *Metric) priced(cost float64, spent func(resource int) int64) Arc {
	arc := Arc{Weight: cost}
	for r := range m.rules.Resources {
		arc.Weight += float64(m.Prices[r] * float64(spent(r)))
		arc.Tally += float32(m.Tallied[r] * float64(spent(r)))
	}
	return arc
}

// A Leg is a move that can be paid for, whatever the map.
type Leg struct {
	*model.Action
	Onto *model.Terrain
	Hops int
	// HopWeight is the part of the Weight that grows with the hops.
	Weight, HopWeight float64
}

// Legs yields a leg of one hop and the longest, for each action and terrain. Weights are linear in
// the length, so what holds for those two holds for every move, and for the rest of one that is under way.
func (m *Metric) Legs() iter.Seq[Leg] {
	return func(yield func(Leg) bool) {
		for i := range m.rules.Actions {
			a := &m.rules.Actions[i]
			most := m.MostHops(a)
			for t := range m.rules.Terrains {
				for hops := 1; hops <= most; hops = max(hops+1, most) {
					if weight := m.arc(a.Move, t, hops).Weight; weight < math.Inf(1) && !yield(Leg{a, &m.rules.Terrains[t], hops, weight, m.hop(a.Move).Weight * float64(hops)}) {
						return
					}
				}
			}
		}
	}
}

func (m *Metric) measure() {
	m.Cheapest, m.Dearest, m.Grain = math.MaxFloat64, 0, 0
	whole := true
	include := func(weight float64) {
		if weight > 0 {
			m.Cheapest, m.Dearest, m.Grain = min(m.Cheapest, weight), max(m.Dearest, weight), commonDivisor(m.Grain, weight)
			whole = whole && weight == math.Trunc(weight)
		}
	}
	include(m.rules.TurnCost)
	for leg := range m.Legs() {
		include(leg.Weight)
		include(m.rules.Turn(m.facing, leg.Heading))
		include(m.rules.Turn(m.rules.Actions[0].Heading, leg.Heading))
		if leg.Hops > 1 {
			include(m.hop(leg.Move).Weight)
		}
	}
	switch {
	case m.Dearest == 0:
		m.Cheapest, m.Dearest, m.Grain = 1, 1, 1
	case m.Dearest <= MostGrains*m.Grain, m.SumsExactly() && m.Dearest <= MostGrains*MostGrains*m.Grain:
	case whole:
		m.Grain = 1
	default:
		m.Grain = 0
	}
}

// commonDivisor is Euclid's algorithm, with room for the rounding in such numbers as 0.1. It is never more than either number, unless that is 0.
func commonDivisor(a, b float64) float64 {
	if a == 0 {
		return b
	}
	a, b = max(a, b), min(a, b)
	for noise := 1e-13 * a; ; {
		rest := math.Abs(math.Remainder(a, b))
		if rest <= noise {
			return b
		}
		a, b = b, rest
	}
}

// SumsExactly reports whether weights add up with no rounding, as whole numbers and halves do and tenths do not.
func (m *Metric) SumsExactly() bool { return m.Grain > 0 && math.Mod(m.Grain, 1.0/(1<<16)) == 0 }
