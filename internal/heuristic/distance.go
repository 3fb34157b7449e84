// Package heuristic has lower bounds on the cost of the rest of a route: one from the rules alone (distance.go), one
// that knows the map (lagrangian.go), and a test of whether a goal can be reached at all (reachability.go).
package heuristic

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// DistanceFeatures are what a [Distance] supports.
const DistanceFeatures = search.TableFeatures | model.NoGoal | model.Stopping

// Zero is the bound that knows nothing.
type Zero struct{}

// Estimate is 0.
func (Zero) Estimate(image.Point, []int32, model.Made) float64 { return 0 }

// EstimateAll is 0 for each cell.
func (Zero) EstimateAll(_ []int32, estimates []float64) { clear(estimates) }

// A norm charges for each cell along the longer and the shorter axis, or for each hex. If no move weighs less than it is charged, no route does.
type norm struct{ long, short float64 }

func (n norm) of(dx, dy int) float64 {
	return float64(n.long*float64(max(dx, dy))) + float64(n.short*float64(min(dx, dy)))
}

// caution keeps rounding from raising a bound.
const caution = 1e-12

// steepestNorms returns the steepest norm along an axis, and the steepest along a diagonal, that suit the legs at some weights.
func steepestNorms(m *graph.Metric, l model.Layout, weight func(graph.Leg) float64) (norms [2]norm) {
	long, short, both := math.Inf(1), math.Inf(1), math.Inf(1)
	for leg := range travelling(m) {
		dx, dy := span(l, leg)
		long, both = min(long, weight(leg)/float64(max(dx, dy))), min(both, weight(leg)/float64(dx+dy))
	}
	if math.IsInf(long, 1) {
		return norms
	}
	for leg := range travelling(m) {
		if dx, dy := span(l, leg); min(dx, dy) > 0 {
			short = min(short, (weight(leg)-norm{long, 0}.of(dx, dy))/float64(min(dx, dy)))
		}
	}
	return [2]norm{{long * (1 - caution), max(0, min(short, long)-long*caution)}, {both * (1 - caution), both * (1 - caution)}}
}

// travelling yields the legs that have a direction.
func travelling(m *graph.Metric) iter.Seq[graph.Leg] {
	return func(yield func(graph.Leg) bool) {
		for leg := range m.Legs() {
			if !leg.Link && !leg.Stay && !yield(leg) {
				return
			}
		}
	}
}

func span(l model.Layout, leg graph.Leg) (dx, dy int) {
	return gap(l, &image.Rectangle{}, leg.Direction.Mul(leg.Hops))
}

// A Distance bounds the cost by how far off the targets are. It comes to the Manhattan distance for a walk, the octile
// distance with diagonals, and "distance less fuel" for a flight. It is 0 if there are no targets.
type Distance struct {
	norms
	plain, free norm
	// byLink is the least that a route can cost which takes a link.
	byLink float64

	p *model.Problem
	// boxes cover the targets, in doubled coordinates and with Max included.
	boxes []image.Rectangle
}

// norms are what follows from a metric.
type norms struct {
	// A plain one suits every move. A free one suits those that spend nothing for good, and the others once each unit spent is worth its Savings.
	plains, frees [2]norm
	Savings       graph.Prices
	// perAxis is the least that a move weighs, if each changes only one coordinate, and link the least that a link does.
	perAxis, link float64
}

// fitEachHop is Fit for a table, where a ranged move waits in the queue between hops, so each must keep the norm by itself.
func (d *Distance) fitEachHop(rules *model.Rules, m *graph.Metric) {
	d.plains = steepestNorms(m, rules.Layout, func(leg graph.Leg) float64 {
		if leg.Hops > 1 {
			return leg.HopWeight
		}
		return leg.Weight
	})
}

// Fit works out the norms for a metric that has no prices.
func (d *Distance) Fit(rules *model.Rules, m *graph.Metric) {
	spending := func(leg graph.Leg, r int) int64 {
		if rules.Resources[r].MostGain > 0 || rules.Features&model.Links != 0 {
			return 0
		}
		return leg.Spending(leg.Onto, leg.Hops, r)
	}
	d.plains, d.Savings, d.perAxis = steepestNorms(m, rules.Layout, func(leg graph.Leg) float64 { return leg.Weight }), graph.Prices{}, m.Dearest
	d.frees = steepestNorms(m, rules.Layout, func(leg graph.Leg) float64 {
		for r := range rules.Resources {
			if spending(leg, r) > 0 {
				return math.Inf(1)
			}
		}
		return leg.Weight
	})
	d.link = math.Inf(1)
	for leg := range m.Legs() {
		if leg.Link {
			d.link = min(d.link, leg.Weight*(1-caution))
		}
	}
	for leg := range travelling(m) {
		dx, dy := span(rules.Layout, leg)
		d.perAxis = min(d.perAxis, leg.Weight)
		if min(dx, dy) > 0 {
			d.perAxis = 0
		}
		saved := max(d.frees[0].of(dx, dy), d.frees[1].of(dx, dy)) - leg.Weight
		for r := range rules.Resources {
			if spent := spending(leg, r); spent > 0 && saved > 0 {
				d.Savings[r] = max(d.Savings[r], saved/float64(spent)*(1+caution))
			}
		}
	}
}

// Aim sets the targets, and takes the norms that are highest for the way to them from a point.
func (d *Distance) Aim(p *model.Problem, from image.Point, targets model.CellSet) {
	const mostBoxes = 8
	d.p, d.boxes, d.byLink = p, d.boxes[:0], math.Inf(1)
	if len(targets) == 0 || !p.Features().Within(DistanceFeatures) {
		return
	}
	for some := range slices.Chunk(targets, (len(targets)+mostBoxes-1)/mostBoxes) {
		first := p.Rules.Layout.Doubled(p.Point(int(some[0])))
		box := image.Rectangle{first, first}
		for _, target := range some[1:] {
			at := p.Rules.Layout.Doubled(p.Point(int(target)))
			box.Min.X, box.Min.Y, box.Max.X, box.Max.Y = min(box.Min.X, at.X), min(box.Min.Y, at.Y), max(box.Max.X, at.X), max(box.Max.Y, at.Y)
		}
		d.boxes = append(d.boxes, box)
	}
	dx, dy := gap(p.Rules.Layout, &d.boxes[0], p.Rules.Layout.Doubled(from))
	higher := func(norms [2]norm) norm {
		if norms[1].of(dx, dy) > norms[0].of(dx, dy) {
			return norms[1]
		}
		return norms[0]
	}
	d.plain, d.free = higher(d.plains), higher(d.frees)
	if p.Rules.Features&model.Links != 0 {
		d.aimByLinks()
	}
}

func (d *Distance) aimByLinks() {
	least := math.Inf(1)
	for i := range d.p.Rules.Moves {
		if m := &d.p.Rules.Moves[i]; m.Link {
			for _, cells := range d.p.Groups(m) {
				for _, cell := range cells {
					least = lesser(least, d.Estimate(d.p.Point(int(cell)), nil, 0))
				}
			}
		}
	}
	d.byLink = d.link + least
}

// gap is the columns and rows between a point and a box, or the hexes and 0.
func gap(l model.Layout, box *image.Rectangle, at image.Point) (dx, dy int) {
	dx, dy = max(box.Min.X-at.X, at.X-box.Max.X, 0), max(box.Min.Y-at.Y, at.Y-box.Max.Y, 0)
	switch {
	case l == model.Square:
		return dx, dy
	case l.ShovesColumns():
		return max(dx, (dx+dy)/2), 0
	}
	return max(dy, (dx+dy)/2), 0
}

// Estimate bounds the cost from a point with some levels left. With none, it takes them as endless.
func (d *Distance) Estimate(at image.Point, left []int32, _ model.Made) float64 {
	if len(d.boxes) == 0 {
		return 0
	}
	layout, least, credit := d.p.Rules.Layout, d.byLink, math.Inf(1)
	at = layout.Doubled(at)
	if left != nil {
		credit = worth(&d.Savings, left, &d.p.Keep)
	}
	for i := range d.boxes {
		dx, dy := gap(layout, &d.boxes[i], at)
		bound := greater(greater(d.plain.of(dx, dy), d.free.of(dx, dy)-credit), d.perAxis*float64(min(dx, 1)+min(dy, 1)))
		least = lesser(least, bound)
	}
	return least
}

// greater is max without the care for NaN, which is slow.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// worth is what the levels above the reserve come to at some prices.
func worth(prices *graph.Prices, left []int32, keep *model.Levels) (sum float64) {
	for r, level := range left {
		sum += float64(prices[r] * float64(level-keep[r]))
	}
	return sum
}

// EstimateAll is Estimate for some cells.
func (d *Distance) EstimateAll(cells []int32, estimates []float64) {
	if len(d.boxes) != 1 || d.boxes[0].Min != d.boxes[0].Max || d.perAxis > 2*d.plain.long || d.p.Rules.Features&(model.Hexes|model.Links) != 0 {
		for i, cell := range cells {
			estimates[i] = d.Estimate(d.p.Point(int(cell)), nil, 0)
		}
		return
	}
	shape, target, plain := d.p.Shape, d.boxes[0].Min, d.plain
	for i := range estimates[:len(cells)] {
		way := shape.Point(int(cells[i])).Sub(target)
		estimates[i] = plain.of(max(way.X, -way.X), max(way.Y, -way.Y))
	}
}
