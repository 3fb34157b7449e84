package astar

import (
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// fares are the rules as a chart reads them: backwards, and in tolls.
type fares struct {
	// table has a row for each terrain, with a fare for each action.
	table   []fare
	actions int
	// hops has an entry for each action, and into one for each terrain.
	hops []hop
	into []landings
	// lanes gives the action of each lane but 0.
	lanes []uint8
	// firstToll is what a chart starts with on each terrain: unseen, or 0 if nothing lands there.
	firstToll [model.MaxTerrains]uint64
	// These are the least cost of a leg that is not free, and the greatest.
	cheapest, dearest float64
	// For each resource: the most that a leg spends, and the highest price at which no gain is worth more than its landing costs.
	mostSpent, mostPrice [model.MaxResources]float64
}

// A fare says what an action can do on a terrain, and what landing there takes, before any hops.
type fare struct {
	toll                       uint64
	spend                      float32
	from, over, lands, corners bool
}

// A hop is one of an action, backwards.
type hop struct {
	dx, dy, most int
	toll         uint64
	spend        float32
	// lane, unless 0, numbers an endless action: one that only what it spends keeps from crossing the map.
	// On a chart it goes any distance, with at most so many hops between cells that it could start from.
	lane uint8
}

// landings are the actions that land on a terrain: those of one hop, and the rest.
type landings struct{ steps, ranged []step }

// A step is a landing and the hop before it. Its offset is how far it moves in a band of the layout.
type step struct {
	offset, dx, dy int
	toll           uint64
	spend          float32
	action         uint8
}

// from returns the place that a step leads back to, given the row in its band. Off the map that is some other place, or none.
func (s *step) from(place, row int, l layout) int {
	return place + s.offset + (row+s.dy)>>bandBits*((l.stride-1)*blockHeight)
}

// mostActions is as many as [betterSteps] has bits for.
const mostActions = 64

// list finds the landings that a mover with at most top can pay for.
func (fs *fares) list(p *model.Problem, top []int32) {
	rules, longest := p.Rules, max(p.Width, p.Height)
	fs.table, fs.actions, fs.hops, fs.lanes = fs.table[:0], len(rules.Actions), fs.hops[:0], append(fs.lanes[:0], 0)
	fs.into = slices.Grow(fs.into[:0], len(rules.Terrains))[:len(rules.Terrains)]
	fs.firstToll, fs.cheapest, fs.dearest = [model.MaxTerrains]uint64{}, model.MaxCost, 0
	for r := range fs.mostPrice {
		fs.mostSpent[r], fs.mostPrice[r] = 0, math.Inf(1)
	}
	for i, a := range rules.Actions {
		h := hop{dx: -a.Direction.X, dy: -a.Direction.Y, most: min(a.MostHops(top), longest)}
		if h.most > 1 && a.MaxHops >= longest && len(fs.lanes) < 1<<laneBits {
			h.lane, fs.lanes = uint8(len(fs.lanes)), append(fs.lanes, uint8(i))
		}
		fs.hops = append(fs.hops, h)
	}
	for t := range rules.Terrains {
		terrain := &rules.Terrains[t]
		for i, a := range rules.Actions {
			var left model.Levels
			copy(left[:], top)
			lands := a.Onto[t] && fs.hops[i].most >= a.MinHops && a.Pay(terrain, a.MinHops, left[:len(top)], &p.Capacity)
			fs.table = append(fs.table, fare{from: a.From[t], over: a.Over[t], lands: lands, corners: a.ClearSides > 0})
			if lands {
				fs.firstToll[t] = unseen
				fs.measure(a.Move, terrain, fs.hops[i].most, len(top))
			}
		}
	}
}

// measure takes a landing into the least and greatest costs and amounts.
func (fs *fares) measure(m *model.Move, onto *model.Terrain, mostHops, resources int) {
	fs.dearest = max(fs.dearest, m.Price(onto, mostHops))
	if cost := m.Price(onto, 1); cost > 0 {
		fs.cheapest = min(fs.cheapest, cost)
	}
	for r := range resources {
		fs.mostSpent[r] = max(fs.mostSpent[r], float64(m.Spending(onto, mostHops, r)))
		if won := -netSpending(m, onto, r); won > 0 {
			fs.mostPrice[r] = min(fs.mostPrice[r], m.Price(onto, 0)/float64(won*int64(resources)))
		}
	}
}

// netSpending is what a landing takes of a resource before any hops, less all that it could win.
func netSpending(m *model.Move, onto *model.Terrain, resource int) int64 {
	return m.Spending(onto, 0, resource) - int64(onto.Gain[resource])
}

// setTolls fits the fares to a chart's scale and prices, and the chart's pace to the fares. What they spend counts a basket.
func (fs *fares) setTolls(rules *model.Rules, c *chart, counted *basket) {
	c.pace = uint64(fs.dearest * c.scale)
	for t := range rules.Terrains {
		terrain, into := &rules.Terrains[t], &fs.into[t]
		into.steps, into.ranged = into.steps[:0], into.ranged[:0]
		for i, a := range rules.Actions {
			f, h := &fs.table[t*fs.actions+i], &fs.hops[i]
			if !f.lands {
				continue
			}
			f.toll, f.spend = uint64(a.Price(terrain, 0)*c.scale), 0
			h.toll, h.spend = uint64(a.CostPerCell*c.scale), 0
			for r := range rules.Resources {
				landing, perHop := netSpending(a.Move, terrain, r), int64(a.SpendPerCell[r])
				f.toll, f.spend = f.toll+uint64(c.prices[r]*landing), f.spend+float32(counted[r]*float64(landing))
				h.toll, h.spend = h.toll+uint64(c.prices[r]*perHop), h.spend+float32(counted[r]*float64(perHop))
			}
			if first := (step{h.dx*blockHeight + h.dy, h.dx, h.dy, f.toll + h.toll, f.spend + h.spend, uint8(i)}); h.most > 1 {
				into.ranged = append(into.ranged, first)
			} else {
				into.steps = append(into.steps, first)
			}
			// An endless move waits in the queue between hops, so each hop must keep the pace by itself.
			// With a little to spare they advance as one front, where ties would leave leads all over the map.
			perHop := h.toll - h.toll/512
			if h.lane == 0 {
				perHop = h.toll + f.toll/uint64(h.most)
			}
			c.pace = min(c.pace, perHop/uint64(abs(h.dx)+abs(h.dy)))
		}
	}
}
