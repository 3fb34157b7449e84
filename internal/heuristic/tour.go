package heuristic

import (
	"image"
	"math"
	"math/bits"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// A Tour bounds the cost of a route with stops: to the next in order and on through the rest, or round those in any order, whichever is more.
// At first a way between two places is bounded by their distance. Then it can fill a table for each, and solve the travelling
// salesman's problem on those for every set of stops, by the Held–Karp method.
type Tour struct {
	p *model.Problem
	// targets has the stops in order, then those in any order, and last the goals.
	targets []target
	// rounds has, for each set of stops made and the last of them, the least cost to the end.
	rounds []float32
	// Filled says that it has the tables.
	Filled bool
}

type target struct {
	cells    model.CellSet
	distance Distance
	table    search.Table
	// onwards is the least cost from here to the end, through the later stops in order.
	onwards float64
}

// tourFeatures are what the tables of a tour support.
const tourFeatures = search.TableFeatures | model.Stopping | model.NoGoal

// Begin aims at the stops of a problem, with the norms of a distance.
func (t *Tour) Begin(p *model.Problem, fitted *Distance) {
	t.p, t.Filled, t.targets = p, false, model.Sized(t.targets, len(p.Via)+len(p.Visit)+1)
	for i := range t.targets {
		target, visit := &t.targets[i], i-len(p.Via)
		switch {
		case visit < 0:
			target.cells = p.Via[i]
		case visit < len(p.Visit):
			target.cells = p.Visit[visit:][:1]
		default:
			target.cells = p.Goals
		}
		target.distance.norms = fitted.norms
		target.distance.Aim(p, p.Start.At, target.cells)
	}
	t.joinUp()
}

// FitsTour reports whether a problem can have the tables of a tour, within some bytes.
func FitsTour(p *model.Problem, bytes int64) bool {
	return p.Features().Within(tourFeatures) && len(p.Rules.Actions) <= graph.MostTabled && tourBytes(p) <= bytes
}

func tourBytes(p *model.Problem) int64 {
	return int64((len(p.Via)+len(p.Visit)+1)*tableBytes+maskBytes)*int64(len(p.Cells)) + int64(4*len(p.Visit))<<len(p.Visit)
}

// Effort is about how many labels take as long as filling the tables.
func (t *Tour) Effort() float64 {
	visits := len(t.p.Visit)
	return float64(len(t.targets))*float64(len(t.p.Cells))/16 + float64(int64(visits*visits)<<visits)/512
}

// Fill makes the tables, unless the meter stops it.
func (t *Tour) Fill(s *search.Search, backward *graph.Graph, m *graph.Metric) {
	if t.p.Charge(0, model.ByTables, tourBytes(t.p)) != nil {
		return
	}
	for i := range t.targets {
		if target := &t.targets[i]; len(target.cells) > 0 && !s.Fill(&target.table, t.p, backward, m, target.cells, model.None, Zero{}) {
			return
		}
	}
	t.Filled = true
	t.joinUp()
	t.solveRounds()
}

func (t *Tour) way(from image.Point, to *target) float64 {
	if t.Filled && len(to.cells) > 0 {
		return to.table.Weight(t.p.Index(from)) * (1 - caution)
	}
	return to.distance.Estimate(from, nil, 0)
}

func (t *Tour) joinUp() {
	vias, goal := len(t.p.Via), len(t.targets)-1
	t.targets[goal].onwards = 0
	for i := goal - 1; i >= 0; i-- {
		from, next := &t.targets[i], &t.targets[goal]
		if i+1 < vias {
			next = &t.targets[i+1]
		}
		from.onwards = math.Inf(1)
		for _, cell := range from.cells {
			from.onwards = min(from.onwards, t.way(t.p.Point(int(cell)), next)+next.onwards)
		}
	}
}

func (t *Tour) solveRounds() {
	count, visits := len(t.p.Visit), t.targets[len(t.p.Via):]
	all := 1<<count - 1
	t.rounds = model.Sized(t.rounds, count<<count)
	var ways [model.MaxVisit][model.MaxVisit]float64
	for from, cell := range t.p.Visit {
		for to := range count {
			ways[to][from] = t.way(t.p.Point(int(cell)), &visits[to])
		}
		t.rounds[all*count+from] = roundDown(visits[from].onwards)
	}
	for made := all - 1; made > 0 && (made%1024 != 0 || t.p.Check() == nil); made-- {
		var least [model.MaxVisit]float64
		for last := range count {
			least[last] = math.Inf(1)
		}
		for rest := all &^ made; rest != 0; rest &= rest - 1 {
			next := bits.TrailingZeros(uint(rest))
			onwards := float64(t.rounds[(made|1<<next)*count+next])
			for last, way := range ways[next][:count] {
				least[last] = lesser(least[last], way+onwards)
			}
		}
		for last, cost := range least[:count] {
			t.rounds[made*count+last] = roundDown(cost)
		}
	}
}

func roundDown(cost float64) float32 {
	rounded := float32(cost)
	if float64(rounded) > cost {
		return math.Nextafter32(rounded, 0)
	}
	return rounded
}

// Estimate bounds the cost from a point after some stops.
func (t *Tour) Estimate(at image.Point, _ []int32, made model.Made) float64 {
	count, visits := len(t.p.Visit), t.targets[len(t.p.Via):]
	next := &visits[count]
	if made.Vias() < len(t.p.Via) {
		next = &t.targets[made.Vias()]
	}
	estimate, round := t.way(at, next)+next.onwards, math.Inf(1)
	rest := (1<<count - 1) &^ made.Visits()
	if rest == 0 {
		return estimate
	}
	for ; rest != 0; rest &= rest - 1 {
		stop := bits.TrailingZeros(uint(rest))
		way := t.way(at, &visits[stop])
		estimate = greater(estimate, way+visits[stop].onwards)
		if t.Filled {
			round = lesser(round, way+float64(t.rounds[(made.Visits()|1<<stop)*count+stop]))
		}
	}
	if t.Filled {
		return greater(estimate, round)
	}
	return estimate
}
