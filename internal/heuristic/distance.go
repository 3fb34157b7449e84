// Package heuristic has lower bounds on the cost of the rest of a route: one from the rules alone (distance.go), one
// that knows the map (lagrangian.go), and a test of whether a goal can be reached at all (reachability.go).
package heuristic

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// DistanceFeatures are what a [Distance] supports.
const DistanceFeatures = model.Resources | model.Turns | model.Ranges | model.NoGoal | model.ManyGoals | model.Avoiding

// A norm charges for each cell along the longer and the shorter axis. If no move weighs less than it is charged, no route does.
type norm struct{ long, short float64 }

func (n norm) of(dx, dy int) float64 {
	return float64(n.long*float64(max(dx, dy))) + float64(n.short*float64(min(dx, dy)))
}

// caution keeps rounding from raising a bound.
const caution = 1e-12

// steepestNorms returns the steepest norm along an axis, and the steepest along a diagonal, that suit the legs at some weights.
func steepestNorms(m *graph.Metric, weight func(graph.Leg) float64) (norms [2]norm) {
	long, short, both := math.Inf(1), math.Inf(1), math.Inf(1)
	for leg := range m.Legs() {
		dx, dy := span(leg)
		long, both = min(long, weight(leg)/float64(max(dx, dy))), min(both, weight(leg)/float64(dx+dy))
	}
	if math.IsInf(long, 1) {
		return norms
	}
	for leg := range m.Legs() {
		if dx, dy := span(leg); min(dx, dy) > 0 {
			short = min(short, (weight(leg)-norm{long, 0}.of(dx, dy))/float64(min(dx, dy)))
		}
	}
	return [2]norm{{long * (1 - caution), max(0, min(short, long)-long*caution)}, {both * (1 - caution), both * (1 - caution)}}
}

func span(leg graph.Leg) (dx, dy int) {
	d := leg.Direction.Mul(leg.Hops)
	return max(d.X, -d.X), max(d.Y, -d.Y)
}

// A Distance bounds the cost by how far off the targets are. It comes to the Manhattan distance for a walk, the octile
// distance with diagonals, and "distance less fuel" for a flight. It is 0 if there are no targets.
type Distance struct {
	// plain suits every move. free suits those that spend nothing for good, and the others once each unit spent is worth its Savings.
	plain, free   norm
	plains, frees [2]norm
	Savings       graph.Prices
	// perAxis is the least that a move weighs, if each changes only one coordinate.
	perAxis float64

	p *model.Problem
	// boxes cover the targets, with Max included.
	boxes []image.Rectangle
}

// fitEachHop is Fit for a table, where a ranged move waits in the queue between hops, so each must keep the norm by itself.
func (d *Distance) fitEachHop(m *graph.Metric) {
	d.plains = steepestNorms(m, func(leg graph.Leg) float64 {
		if leg.Hops > 1 {
			return leg.HopWeight
		}
		return leg.Weight
	})
}

// Fit works out the norms for a metric that has no prices.
func (d *Distance) Fit(rules *model.Rules, m *graph.Metric) {
	spending := func(leg graph.Leg, r int) int64 {
		if rules.Resources[r].MostGain > 0 {
			return 0
		}
		return leg.Spending(leg.Onto, leg.Hops, r)
	}
	d.plains, d.Savings, d.perAxis = steepestNorms(m, func(leg graph.Leg) float64 { return leg.Weight }), graph.Prices{}, m.Dearest
	d.frees = steepestNorms(m, func(leg graph.Leg) float64 {
		for r := range rules.Resources {
			if spending(leg, r) > 0 {
				return math.Inf(1)
			}
		}
		return leg.Weight
	})
	for leg := range m.Legs() {
		dx, dy := span(leg)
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
	d.p, d.boxes = p, d.boxes[:0]
	if len(targets) == 0 || !p.Features().Within(DistanceFeatures) {
		return
	}
	for some := range slices.Chunk(targets, (len(targets)+mostBoxes-1)/mostBoxes) {
		first := p.Point(int(some[0]))
		box := image.Rectangle{first, first}
		for _, target := range some[1:] {
			at := p.Point(int(target))
			box.Min.X, box.Max.X, box.Max.Y = min(box.Min.X, at.X), max(box.Max.X, at.X), at.Y
		}
		d.boxes = append(d.boxes, box)
	}
	dx, dy := gap(&d.boxes[0], from)
	higher := func(norms [2]norm) norm {
		if norms[1].of(dx, dy) > norms[0].of(dx, dy) {
			return norms[1]
		}
		return norms[0]
	}
	d.plain, d.free = higher(d.plains), higher(d.frees)
}

func gap(box *image.Rectangle, at image.Point) (dx, dy int) {
	return max(box.Min.X-at.X, at.X-box.Max.X, 0), max(box.Min.Y-at.Y, at.Y-box.Max.Y, 0)
}

// Estimate bounds the cost from a point with some levels left. With none, it takes them as endless.
func (d *Distance) Estimate(at image.Point, left []int32) (least float64) {
	credit := math.Inf(1)
	if left != nil {
		credit = worth(&d.Savings, left, &d.p.Keep)
	}
	for i := range d.boxes {
		dx, dy := gap(&d.boxes[i], at)
		bound := greater(greater(d.plain.of(dx, dy), d.free.of(dx, dy)-credit), d.perAxis*float64(min(dx, 1)+min(dy, 1)))
		if i == 0 || bound < least {
			least = bound
		}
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

// worth is what the levels above the reserve come to at some prices.
func worth(prices *graph.Prices, left []int32, keep *model.Levels) (sum float64) {
	for r, level := range left {
		sum += float64(prices[r] * float64(level-keep[r]))
	}
	return sum
}

// EstimateAll is Estimate for some cells.
func (d *Distance) EstimateAll(cells []int32, estimates []float64) {
	if len(d.boxes) != 1 || d.boxes[0].Min != d.boxes[0].Max || d.perAxis > 2*d.plain.long {
		for i, cell := range cells {
			estimates[i] = d.Estimate(d.p.Point(int(cell)), nil)
		}
		return
	}
	shape, target, plain := d.p.Shape, d.boxes[0].Min, d.plain
	for i := range estimates[:len(cells)] {
		way := shape.Point(int(cells[i])).Sub(target)
		estimates[i] = plain.of(max(way.X, -way.X), max(way.Y, -way.Y))
	}
}
