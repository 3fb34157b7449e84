package heuristic

import (
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// multipliers looks for the prices at which the Lagrangian bound is highest. Any prices give a bound, so this need not be exact.
// Resources can stand in for one another, so the scarce ones first share one price, and then each gets its own.
//
// At the best price there are often routes that tie, of which some spend too much and some too little.
// Tables at a nudge above and below it tell them apart, which leads a search straight to one that fits.
type multipliers struct {
	// prices are the next to try, unless it is done. below says that they are the second of such a pair.
	prices      graph.Prices
	done, below bool
	// basket has the units of each resource that the price in hand is for, and baskets those still to come.
	basket  graph.Prices
	baskets []graph.Prices
	// For each resource: what there is to spare, what a unit saves on an empty map, and the highest price.
	spares, savings, ceilings graph.Prices
	// With less to spare than scarce, a resource is likely to run out.
	cheapest, grain, scarce float64
	bracket                 bracket
	price, asked, nudge     float64
}

func (u *multipliers) begin(p *model.Problem, m *graph.Metric, savings *graph.Prices, ceiling float64) {
	*u = multipliers{baskets: u.baskets[:0], savings: *savings, cheapest: m.Cheapest, grain: m.Grain, scarce: float64(p.Width + p.Height)}
	var together graph.Prices
	for r := range p.Rules.Resources {
		u.spares[r], u.ceilings[r] = float64(p.Start.Left[r]-p.Keep[r]), ceiling
		for leg := range m.Legs() {
			// No weight may fall below 0, so no gain may be worth more than the move that wins it.
			landing := leg.On(leg.Onto, 0)
			if won := landing.Winning(r) - landing.Spending(r); won > 0 {
				u.ceilings[r] = min(u.ceilings[r], landing.Price()/float64(won*int64(len(p.Rules.Resources)))*(1-1e-9))
			}
		}
		if u.ceilings[r]*float64(m.Top[r]) > 2*m.Cheapest {
			var one graph.Prices
			one[r], together[r] = 1, math.Floor(u.scarce/float64(p.Start.Left[r]+1))
			u.baskets = append(u.baskets, one)
		}
	}
	if len(u.baskets) != 1 {
		u.baskets = append(u.baskets, together)
	}
	u.nextBasket()
}

func (u *multipliers) nextBasket() {
	u.done, u.below = len(u.baskets) == 0, false
	if u.done {
		return
	}
	u.basket, u.baskets = u.baskets[len(u.baskets)-1], u.baskets[:len(u.baskets)-1]
	b, price, most := bracket{ceiling: math.MaxFloat64}, 0.0, 0.0
	for r, units := range u.basket {
		if units > 0 {
			b.spare, b.base = b.spare+float64(units*u.spares[r]), max(b.base, u.savings[r]/units)
			b.ceiling, price, most = min(b.ceiling, u.ceilings[r]/units), u.prices[r], max(most, units)
		}
	}
	b.opening = max(1.25*b.base, u.cheapest/max(most, 1))
	if price == 0 && b.spare < most*u.scarce {
		price = b.opening
	}
	// Rounding a total up to a whole grain gives back more than a nudge takes from the bound.
	_, exponent := math.Frexp(max(u.grain, u.cheapest/(1<<20)) / (8 * (math.Abs(b.spare) + 1)))
	u.bracket, u.nudge = b, math.Ldexp(1, exponent-1)
	u.ask(price)
}

// ask sets the price of the basket, to a whole number of nudges so that sums are exact.
func (u *multipliers) ask(price float64) {
	nudges := math.Ceil(price/u.nudge) + 1
	if u.below {
		nudges = max(0, nudges-3)
	} else if price == 0 && !u.bracket.anyOver {
		nudges = 0
	}
	u.price, u.asked = min(price, u.bracket.ceiling), min(nudges*u.nudge, u.bracket.ceiling)
	for r, units := range u.basket {
		if units > 0 {
			u.prices[r] = u.asked * units
		}
	}
}

// next takes in the bound at the start under the prices asked, and what the table's route spends of the basket.
func (u *multipliers) next(bound, spent float64) {
	b := &u.bracket
	switch t := (trial{u.price, bound - float64(u.asked*(spent-b.spare)), spent}); {
	case math.IsInf(bound, 1):
		u.done = true
	case !u.below && b.ties(t, u.cheapest/100) && t.price > 0:
		u.below = true
		u.ask(t.price)
	case u.below || b.isOver(t):
		u.nextBasket()
	default:
		u.ask(b.narrow(t))
	}
}

// A trial is a price, with the cost of the lightest route at that price and what the route spends.
type trial struct{ price, cost, spent float64 }

// A bracket closes in on the price at which the lightest route spends just what there is to spare, by the secant method.
type bracket struct {
	// A unit saves base on an empty map, opening is a first guess at what it saves on this one, and no price may pass ceiling.
	spare, base, opening, ceiling float64
	// These are the latest trials that spend too much, and that do not. Once there are both, the next price makes their routes tie.
	over, under       trial
	anyOver, anyUnder bool
	trials            int
}

// isOver reports whether no price gives a higher bound than a trial's.
func (b *bracket) isOver(t trial) bool {
	return t.spent == b.spare || t.price == 0 && (t.spent < b.spare || b.anyOver && b.anyUnder) || t.spent > b.spare && t.price >= b.ceiling
}

// ties reports whether a trial between the two has found no route that is lighter by more than slack. Its price is then the best.
func (b *bracket) ties(t trial, slack float64) bool {
	return b.anyOver && b.anyUnder && t.cost-b.under.cost+float64(t.price*(t.spent-b.under.spent)) >= -slack
}

// narrow takes in a trial, and returns the next price.
func (b *bracket) narrow(t trial) float64 {
	side, seen := &b.under, &b.anyUnder
	if t.spent > b.spare {
		side, seen = &b.over, &b.anyOver
	}
	stuck := *seen && side.spent == t.spent
	*side, *seen, b.trials = t, true, b.trials+1
	switch {
	case b.anyOver && b.anyUnder:
		return max(0, (b.under.cost-b.over.cost)/(b.over.spent-b.under.spent))
	case b.anyUnder && (stuck || b.trials > 2 || t.price <= b.base):
		return 0
	case b.anyOver && t.price <= b.base:
		return b.opening
	case b.anyOver && (stuck || b.trials > 6):
		return b.ceiling
	}
	// What a unit saves beyond base tends to fall with the square of the amount. Steps grow, in case it is slower.
	excess, least := (t.spent+0.5)/(b.spare+0.5), 1+float64(b.trials*b.trials)/16
	factor := min(max(excess*excess, least), 1024)
	if b.anyUnder {
		factor = max(min(excess*excess, 1/least), 1.0/64)
	}
	return b.base + float64((t.price-b.base)*factor)
}
