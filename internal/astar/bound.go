package astar

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A tariff charges x for each column and y for each row still to cross, less a credit for each
// unit of one resource still to spend. If no move costs less than it takes off that charge, no route does.
type tariff struct {
	x, y     float64
	credit   float64
	resource int
}

// A bound never overestimates the cost from a state to a goal. It is the best of a few tariffs,
// worked out from the rules: they come to the Manhattan distance for a walk, the octile
// distance with diagonals, and "distance less fuel" for a flight.
type bound struct {
	tariffs []tariff
	// perAxis is the least that a move costs, if each changes only one coordinate.
	perAxis float64
	// boxes cover the goals, with Max included.
	boxes []image.Rectangle

	// The tariffs hold for these, and are kept until one changes.
	top     model.Levels
	longest int
}

const (
	mostBoxes   = 8
	mostTariffs = 8
	// caution keeps rounding from raising a bound.
	caution = 1e-12
)

// aim fits the bound to a problem in which no level exceeds top.
func (b *bound) aim(p *model.Problem, top *model.Levels) {
	if longest := max(p.Width, p.Height); b.top != *top || b.longest != longest {
		b.top, b.longest = *top, longest
		b.price(p.Rules)
	}
	b.boxes = b.boxes[:0]
	for goals := range slices.Chunk(p.Goals, max(1, (len(p.Goals)+mostBoxes-1)/mostBoxes)) {
		first := p.Point(int(goals[0]))
		box := image.Rectangle{first, first}
		for _, goal := range goals[1:] {
			at := p.Point(int(goal))
			box.Min.X, box.Max.X, box.Max.Y = min(box.Min.X, at.X), max(box.Max.X, at.X), at.Y
		}
		b.boxes = append(b.boxes, box)
	}
}

// estimate bounds the cost from a point with some levels left, of which keep must remain.
func (b *bound) estimate(x, y int, left []int32, keep *model.Levels) float64 {
	least := math.Inf(1)
	for i := range b.boxes {
		box := &b.boxes[i]
		dx, dy := max(box.Min.X-x, x-box.Max.X, 0), max(box.Min.Y-y, y-box.Max.Y, 0)
		most := b.perAxis * float64(min(dx, 1)+min(dy, 1))
		for j := range b.tariffs {
			t := &b.tariffs[j]
			charge := float64(t.x*float64(dx)) + float64(t.y*float64(dy))
			if t.credit > 0 {
				charge -= float64(t.credit * float64(left[t.resource]-keep[t.resource]))
			}
			if charge > most {
				most = charge
			}
		}
		if most < least {
			least = most
		}
	}
	return least
}

// credits reports whether the bound depends on the levels, and not on the cell alone.
func (b *bound) credits() bool {
	return slices.ContainsFunc(b.tariffs, func(t tariff) bool { return t.credit > 0 })
}

// A stride is a leg as a tariff sees it.
type stride struct {
	x, y, cost float64
	spend      [model.MaxResources]float64
}

// price works out the tariffs.
func (b *bound) price(rules *model.Rules) {
	straight, cheapest := true, float64(model.MaxCost)
	for s := range b.strides(rules) {
		straight, cheapest = straight && s.x*s.y == 0, min(cheapest, s.cost)
	}
	if b.perAxis = 0; straight {
		b.perAxis = cheapest
	}
	b.tariffs = b.appendSteepest(b.tariffs[:0], rules, func(s stride) float64 { return s.cost })
	for r := range rules.Resources {
		if !rules.Regains(r) {
			b.addCredited(rules, r)
		}
	}
}

// addCredited charges what the moves that spare a resource would cost, and credits
// each unit of it with the most that spending it can save on that.
func (b *bound) addCredited(rules *model.Rules, resource int) {
	plain := len(b.tariffs)
	b.tariffs = b.appendSteepest(b.tariffs, rules, func(s stride) float64 {
		if s.spend[resource] > 0 {
			return math.Inf(1)
		}
		return s.cost
	})
	kept := b.tariffs[:plain]
	for _, t := range b.tariffs[plain:] {
		for s := range b.strides(rules) {
			if spend := s.spend[resource]; spend > 0 {
				t.credit = max(t.credit, (t.x*s.x+t.y*s.y-s.cost)/spend)
			}
		}
		if t.credit > 0 {
			kept = append(kept, tariff{t.x * (1 - caution), t.y * (1 - caution), t.credit * (1 + caution), resource})
		}
	}
	b.tariffs = kept
}

// strides yields the shortest and longest leg of each action onto each terrain. Costs and
// charges are linear in the length, so a tariff that suits those two suits all between.
func (b *bound) strides(rules *model.Rules) func(func(stride) bool) {
	return func(yield func(stride) bool) {
		for i := range rules.Actions {
			a := &rules.Actions[i]
			x, y := math.Abs(float64(a.Direction.X)), math.Abs(float64(a.Direction.Y))
			most := min(a.MostHops(b.top[:len(rules.Resources)]), b.longest)
			for t := range rules.Terrains {
				if !a.Onto[t] || most < a.MinHops {
					continue
				}
				for _, hops := range [2]int{a.MinHops, most} {
					s := stride{x: x * float64(hops), y: y * float64(hops), cost: min(a.Price(&rules.Terrains[t], hops), model.MaxCost)}
					for r := range rules.Resources {
						s.spend[r] = float64(a.Spending(&rules.Terrains[t], hops, r))
					}
					if !yield(s) {
						return
					}
				}
			}
		}
	}
}

// appendSteepest appends the steepest tariffs that charge no stride more than its cost. All such
// tariffs form a convex polygon, one side for each stride; these are its outer corners.
func (b *bound) appendSteepest(tariffs []tariff, rules *model.Rules, costOf func(stride) float64) []tariff {
	corner := tariff{x: math.Inf(1), y: math.Inf(1)}
	for s := range b.strides(rules) {
		if s.x > 0 {
			corner.x = min(corner.x, costOf(s)/s.x)
		}
		if s.y > 0 {
			corner.y = min(corner.y, costOf(s)/s.y)
		}
	}
	for _, slope := range [2]*float64{&corner.x, &corner.y} {
		if math.IsInf(*slope, 1) {
			*slope = 0
		}
	}
	var room, spare [mostTariffs + 3]tariff
	outline := append(room[:0], tariff{x: corner.x}, corner, tariff{y: corner.y})
	for s := range b.strides(rules) {
		outline = append(room[:0], clip(spare[:0], outline, s, costOf(s))...)
		if len(outline) > mostTariffs+2 {
			outline = slices.Delete(outline, len(outline)/2, len(outline)/2+1)
		}
	}
	for i, t := range outline {
		steeper := func(u tariff) bool { return u.x >= t.x && u.y >= t.y }
		strictly := func(u tariff) bool { return steeper(u) && u != t }
		if t.x+t.y > 0 && !slices.ContainsFunc(outline[:i], steeper) && !slices.ContainsFunc(outline[i:], strictly) {
			tariffs = append(tariffs, t)
		}
	}
	return tariffs
}

// clip appends the part of an outline that charges a stride no more than cost.
func clip(clipped, outline []tariff, s stride, cost float64) []tariff {
	excess := func(t tariff) float64 {
		if over := float64(t.x*s.x) + float64(t.y*s.y) - cost; math.Abs(over) > cost*caution/1000 {
			return over
		}
		return 0
	}
	for i, t := range outline {
		if i > 0 {
			from := outline[i-1]
			if before, after := excess(from), excess(t); before < 0 && after > 0 || before > 0 && after < 0 {
				part := before / (before - after)
				clipped = append(clipped, tariff{x: from.x + float64(part*(t.x-from.x)), y: from.y + float64(part*(t.y-from.y))})
			}
		}
		if excess(t) <= 0 {
			clipped = append(clipped, t)
		}
	}
	return clipped
}
