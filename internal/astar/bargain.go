package astar

// A quote is a price for one resource, with the cost of the route that a chart then takes, and what that spends.
type quote struct{ price, cost, spent float64 }

// A bargain looks for the price of a resource at which a chart's route spends just what there is to spare.
// A chart gives a bound at any price, and at that one the highest.
type bargain struct {
	spare float64
	// A unit saves base on an empty map, opening is a first guess at what it saves on this one, and no saving is worth ceiling.
	base, opening, ceiling float64

	// These are the latest quotes that spend too much, and that do not.
	lavish, thrifty       quote
	anyLavish, anyThrifty bool
	// floor is the highest bound so far.
	floor float64
	// onChord says that the price just asked about makes those two routes tie.
	onChord bool
	quotes  int
}

// mostGuesses is how many prices may be guessed. Chords are slower, but sure to end.
const mostGuesses = 6

// isOver reports whether no price gives a higher bound than a quote's.
func (b *bargain) isOver(q quote) bool {
	return q.spent == b.spare || b.onChord && q.price == 0 || q.spent < b.spare && q.price == 0 || q.spent > b.spare && q.price >= b.ceiling
}

// ties reports whether a quote on the chord found no route that is better by more than slack. Its price is then the best.
func (b *bargain) ties(q quote, slack float64) bool {
	return b.onChord && q.cost-b.thrifty.cost+float64(q.price*(q.spent-b.thrifty.spent)) >= -slack
}

// counter takes in a quote, and returns the next price to ask about.
func (b *bargain) counter(q quote) float64 {
	side, seen := &b.thrifty, &b.anyThrifty
	if q.spent > b.spare {
		side, seen = &b.lavish, &b.anyLavish
	}
	stuck := *seen && side.spent == q.spent
	*side, *seen, b.quotes = q, true, b.quotes+1
	b.floor = max(b.floor, q.cost+float64(q.price*(q.spent-b.spare)))
	switch {
	case b.anyLavish && b.anyThrifty:
		return b.between(stuck)
	case b.anyThrifty && (stuck || b.quotes > 2 || q.price <= b.base):
		return 0
	case b.anyLavish && q.price <= b.base:
		return b.opening
	case b.anyLavish && (stuck || b.quotes > 4):
		return b.ceiling
	}
	// What a unit saves beyond base tends to fall with the square of the amount. Steps grow, in case it is slower.
	excess, least := (q.spent+0.5)/(b.spare+0.5), float64(int(1)<<b.quotes)
	factor := min(max(excess*excess, least), 1024)
	if b.anyThrifty {
		factor = max(min(excess*excess, 1/least), 1.0/64)
	}
	return b.base + float64((q.price-b.base)*factor)
}

// between picks a price between the two quotes. The chord is the mean saving of the units that one spends and the
// other does not. A guess fits the same square law to that mean, and is quicker while it brings new routes.
func (b *bargain) between(stuck bool) float64 {
	lavish, thrifty := b.lavish, b.thrifty
	chord := max(0, (thrifty.cost-lavish.cost)/(lavish.spent-thrifty.spent))
	// Each unit saves less than the one before, so the last that can be paid for saves no more than their mean.
	highest := min(thrifty.price, (thrifty.cost-b.floor)/(b.spare-thrifty.spent))
	if b.onChord = stuck || b.quotes > mostGuesses || lavish.price < b.base || chord <= lavish.price || chord >= highest; b.onChord {
		return chord
	}
	skew, part := (highest-chord)/(chord-lavish.price), (lavish.spent-b.spare)/(lavish.spent-thrifty.spent)
	rest := 1 - float64(part*(1-1/skew))
	return lavish.price + (chord-lavish.price)*part*(1+rest)/(skew*rest*rest)
}
