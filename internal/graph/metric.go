package graph

import (
	"image"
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
	// Reversed says that levels are slack.
	Reversed bool
	// SpendingOnly leaves costs and gains out, and a Unit other than 0 rounds each weight down to a multiple.
	SpendingOnly bool
	Unit         float64
}

// Endless returns the terms of a mover that can pay for any move.
func Endless(unit float64) *Terms {
	terms := &Terms{Unit: unit}
	for r := range terms.Top {
		terms.Top[r] = model.MaxAmount
	}
	return terms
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

// A Metric weighs the moves of a problem. Its tables are by terrain, so where layers, heights
// or cells that act once play a part they have the least that a move can weigh, and spend.
type Metric struct {
	Terms
	// For each of the first MostTabled actions, Arcs has a landing on each terrain after one hop.
	Arcs    [][model.MaxTerrains]Arc
	Hops    []Hop
	effects []model.Effect
	// These are the least weight that is not 0, and the greatest.
	Cheapest, Dearest float64
	// Free says that some move to another cell weighs nothing.
	Free bool
	// Grain divides every weight and turn. It is 0 if nothing does but a number so small as to be of no use.
	Grain float64

	rules    *model.Rules
	terrains []model.Terrain
	spreads  model.Spreads
	longest  int
	facing   model.Heading
}

// MostGrains is the most that a weight may be of the grain, unless sums are exact.
const MostGrains = 1 << 20

// Fit sets the metric up for a problem, and reports whether it has changed.
func (m *Metric) Fit(p *model.Problem, terms *Terms) bool {
	longest := max(p.Width, p.Height)
	if m.rules != nil && m.Terms == *terms && m.longest == longest && m.facing == p.Start.Heading && m.spreads == p.Spreads {
		return false
	}
	m.Terms, m.rules, m.longest, m.facing, m.spreads = *terms, p.Rules, longest, p.Start.Heading, p.Spreads
	m.findLeastTerrains()
	actions := m.rules.Actions[:min(len(m.rules.Actions), MostTabled)]
	m.Arcs, m.Hops, m.effects = model.Sized(m.Arcs, len(actions)), m.Hops[:0], m.effects[:0]
	for i, a := range actions {
		for t := range m.rules.Terrains {
			m.Arcs[i][t] = m.arc(a.Move, t, 1)
			landing := a.On(&m.terrains[t], 1)
			for r := range m.rules.Resources {
				m.effects = append(m.effects, model.Impossible)
				if a.Onto[t] {
					m.effects[len(m.effects)-1] = m.Effect(&landing, r)
				}
			}
		}
		m.Hops = append(m.Hops, Hop{m.hop(a.Move), m.MostHops(&a)})
	}
	m.measure()
	return true
}

func (m *Metric) findLeastTerrains() {
	m.terrains = append(m.terrains[:0], m.rules.Terrains...)
	for t := range m.terrains {
		least := &m.terrains[t]
		if least.Spent != nil {
			least.Need, least.Spend, least.SpendLayers = model.Levels{}, model.Levels{}, nil
		}
		if least.CostLayer > 0 && m.spreads.Costs.Least <= m.spreads.Costs.Most {
			least.Cost = m.spreads.Costs.Least
		}
	}
}

// Effect is that of a landing on a resource, in the search's direction.
func (m *Metric) Effect(l *model.Landing, r int) model.Effect {
	if m.Reversed {
		return l.Effect(r, m.Top[r]).Reversed()
	}
	return l.Effect(r, m.Top[r])
}

// Effects returns those of a step onto a terrain, for each resource.
func (m *Metric) Effects(action int32, terrain uint8) []model.Effect {
	count := len(m.rules.Resources)
	return m.effects[(int(action)*len(m.rules.Terrains)+int(terrain))*count:][:count]
}

// MostHops is the length of the longest move that can be paid for and fits on the map.
func (m *Metric) MostHops(a *model.Action) int {
	d := a.Direction
	if m.rules.Layout != model.Square {
		d = image.Point{}
	}
	return min(a.MostHops(m.Top[:len(m.rules.Resources)]), m.longest/max(d.X, -d.X, d.Y, -d.Y, 1)*(1+min(int(m.rules.Layout), 1)))
}

func (m *Metric) arc(move *model.Move, terrain, hops int) Arc {
	shortest, left := move.On(&m.terrains[terrain], move.MinHops), m.Top
	if !move.Onto[terrain] || !shortest.Pay(left[:len(m.rules.Resources)], &m.Top) {
		return Arc{Weight: math.Inf(1)}
	}
	shortest.Hops = hops
	return m.Weigh(&shortest)
}

// Weigh returns the arc of a landing, whether or not it can be paid for.
func (m *Metric) Weigh(l *model.Landing) Arc {
	if m.SpendingOnly {
		return m.priced(0, l.Spending)
	}
	return m.priced(l.Price(), func(r int) int64 { return l.Spending(r) - l.Winning(r) })
}

// StepFeatures are those under which a step does not weigh what its terrain's arc does.
const StepFeatures = model.CostLayers | model.SpendLayers | model.Heights

// Exact returns the arc of a hop between two cells, with all that the layers add. A cell that acts once is taken at its best.
func (m *Metric) Exact(p *model.Problem, action int32, from, to int) Arc {
	if action < MostTabled && m.Arcs[action][p.Cells[to]].Weight == math.Inf(1) {
		return Arc{Weight: math.Inf(1)}
	}
	l := model.Landing{Move: m.rules.Actions[action].Move, Onto: &m.terrains[p.Cells[to]], Hops: 1, Layers: p.Layers, Cell: to}
	if m.rules.Height > 0 {
		l.Climb = max(0, p.Rise(from, to))
	}
	if len(m.rules.Resources) == 0 && m.Unit == 0 {
		return Arc{Weight: l.Price()}
	}
	return m.Weigh(&l)
}

func (m *Metric) hop(move *model.Move) Arc {
	return m.priced(move.CostPerCell, func(r int) int64 { return int64(move.SpendPerCell[r]) })
}

func (m *Metric) priced(cost float64, spent func(resource int) int64) Arc {
	arc := Arc{Weight: cost}
	if m.SpendingOnly {
		arc.Weight = 0
	} else if m.Unit > 0 {
		arc.Weight = math.Floor(cost/m.Unit) * m.Unit
	}
	for r := range m.rules.Resources {
		amount := float64(spent(r))
		arc.Weight += float64(m.Prices[r] * amount)
		arc.Tally += float32(m.Tallied[r] * amount)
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
					if weight := m.arc(a.Move, t, hops).Weight; weight < math.Inf(1) && !yield(Leg{a, &m.terrains[t], hops, weight, m.hop(a.Move).Weight * float64(hops)}) {
						return
					}
				}
			}
		}
	}
}

func (m *Metric) measure() {
	m.Cheapest, m.Dearest, m.Grain, m.Free = math.MaxFloat64, 0, 0, false
	whole, first := true, model.NoHeading
	include := func(weight float64) {
		if weight > 0 {
			m.Cheapest, m.Dearest, m.Grain = min(m.Cheapest, weight), max(m.Dearest, weight), commonDivisor(m.Grain, weight)
			whole = whole && weight == math.Trunc(weight)
		}
	}
	include(m.rules.TurnCost)
	for leg := range m.Legs() {
		m.Free = m.Free || leg.Weight == 0 && !leg.Link && !leg.Stay
		include(leg.Weight)
		include(m.rules.Turn(m.facing, leg.Heading))
		if first == model.NoHeading {
			first = leg.Heading
		}
		include(m.rules.Turn(first, leg.Heading))
		if leg.Hops > 1 {
			include(m.hop(leg.Move).Weight)
		}
	}
	switch irregular := m.measureLayers(include); {
	case irregular:
		m.Cheapest, m.Grain = min(m.Cheapest, max(m.Dearest, 1)), 0
	case m.Dearest == 0:
		m.Cheapest, m.Dearest, m.Grain = 1, 1, 1
	case m.Dearest <= MostGrains*m.Grain, m.SumsExactly() && m.Dearest <= MostGrains*MostGrains*m.Grain:
	case whole:
		m.Grain = 1
	default:
		m.Grain = 0
	}
}

// measureLayers takes in what layers add to the weights, and reports whether that leaves them with no grain.
func (m *Metric) measureLayers(include func(weight float64)) (irregular bool) {
	if m.rules.Features&StepFeatures == 0 {
		return false
	}
	costs, heights, dearest := m.spreads.Costs, m.spreads.Heights, m.Dearest
	for leg := range m.Legs() {
		most := leg.Weight
		if leg.Onto.CostLayer > 0 && costs.Most > 0 && !leg.Stay {
			include(leg.Cost * min(1, costs.LeastAboveZero))
			most, irregular = most+leg.Cost*costs.Most, irregular || costs.Fractional
		}
		if leg.CostPerClimb > 0 {
			include(leg.CostPerClimb)
			most, irregular = most+leg.CostPerClimb*(heights.Most-heights.Least)*float64(leg.Hops), irregular || heights.Fractional
		}
		dearest = max(dearest, most)
	}
	m.Dearest = min(max(dearest, m.Dearest), 4*model.MaxCost)
	return irregular || m.Prices != Prices{} && m.rules.Features&(model.SpendLayers|model.Heights) != 0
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
