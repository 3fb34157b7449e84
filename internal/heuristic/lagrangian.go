package heuristic

import (
	"image"
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// A Lagrangian is a bound that knows the map. A mover that could buy any amount of a resource at a fixed price, the
// multiplier, would have its cell as its whole state, so one search backwards gives a table of its least cost plus
// outlay. No real route costs less than that, less the price of what the mover has left. The bound is the higher of two tables.
type Lagrangian struct {
	// Tables counts those filled. They hold for any mover that has no more than Top.
	Tables int
	Top    model.Levels

	p            *model.Problem
	distance     *Distance
	newer, older table
	metric       graph.Metric
	start        [1]int32
	// longest is more than any route costs that enters no cell twice, and doubt is the share of a weight that may be rounding.
	longest, doubt float64
	multipliers
}

// A table is a distance table with the prices that it was filled at.
type table struct {
	search.Table
	prices  graph.Prices
	toStart Distance
	// Above most, a bound shows that there is no route.
	most float64
}

// For each cell: the memory of a table, and of the backward graph.
const tableBytes, maskBytes = 8, 2

// Supports reports whether a problem can have a Lagrangian bound.
func Supports(p *model.Problem) bool {
	return p.Features().Within(search.TableFeatures) && len(p.Rules.Resources) > 0 && len(p.Rules.Actions) <= graph.MostTabled
}

// Begin drops the tables, and gets ready to fill new ones. The bound is never less than a distance.
func (l *Lagrangian) Begin(p *model.Problem, m *graph.Metric, distance *Distance) {
	l.p, l.distance, l.Tables, l.Top, l.longest, l.doubt = p, distance, 0, m.Top, float64(len(p.Cells))*m.Dearest, 1e-13
	if m.Grain > 0 {
		l.doubt = 4e-9 // the queue rounds a total up to a whole grain, so the least excess would count
	}
	l.start[0] = int32(p.Index(p.Start.At))
	l.begin(p, m, &distance.Savings, 2*l.longest)
}

// Tighten fills a table at the next multipliers, in place of the weaker one. It reports whether there were any left to try, and it finished.
func (l *Lagrangian) Tighten(s *search.Search, backward *graph.Graph) bool {
	p := l.p
	if l.done || p.Charge(0, model.ByTables, int64(min(l.Tables+1, 2)*tableBytes+maskBytes)*int64(len(p.Cells))) != nil {
		return false
	}
	if l.Tables == 1 || l.Tables > 1 && (l.below || l.atStart(&l.newer) > l.atStart(&l.older)) {
		l.newer, l.older = l.older, l.newer
	}
	t := &l.newer
	t.prices, t.most = l.prices, l.longest
	for r, resource := range p.Rules.Resources {
		if resource.MostGain > 0 && t.prices[r] > 0 {
			t.most = math.Inf(1) // a route may go round and round for what it wins
		}
	}
	l.metric.Fit(p, &graph.Terms{Top: l.Top, Prices: t.prices, Tallied: l.basket})
	t.toStart.fitEachHop(p.Rules, &l.metric)
	t.toStart.Aim(p, p.Point(int(p.Goals[0])), l.start[:])
	if !s.Fill(&t.Table, p, backward, &l.metric, p.Goals, l.start[0], &t.toStart) {
		l.Tables = 0
		return false
	}
	l.Tables++
	l.next(t.Weight(p.Index(p.Start.At))-worth(&t.prices, l.startLevels(), &p.Keep), t.Tally)
	return true
}

// Improved reports whether the last table is about as good as the other.
func (l *Lagrangian) Improved() bool {
	return l.Tables == 1 || l.atStart(&l.newer) >= l.atStart(&l.older)-l.cheapest/2
}

func (l *Lagrangian) startLevels() []int32 { return l.p.Start.Left[:len(l.p.Rules.Resources)] }

func (l *Lagrangian) atStart(t *table) float64 { return l.bound(t, l.p.Start.At, l.startLevels()) }

func (l *Lagrangian) bound(t *table, at image.Point, left []int32) float64 {
	weight := t.Weight(l.p.Index(at))
	if beyond := t.Horizon - t.toStart.Estimate(at, nil, 0); beyond < weight {
		weight = beyond
	}
	if bound := float64(weight*(1-l.doubt)) - worth(&t.prices, left, &l.p.Keep); bound <= t.most && bound < math.MaxFloat64/2 {
		return bound
	}
	return math.Inf(1)
}

// Estimate bounds the cost from a point with some levels left.
func (l *Lagrangian) Estimate(at image.Point, left []int32, _ model.Made) float64 {
	estimate := greater(l.distance.Estimate(at, left, 0), l.bound(&l.newer, at, left))
	if l.Tables > 1 {
		return greater(estimate, l.bound(&l.older, at, left))
	}
	return estimate
}

// HasPrices reports whether the bound depends on the levels.
func (l *Lagrangian) HasPrices() bool {
	return l.Tables > 0 && l.newer.prices != graph.Prices{} || l.Tables > 1 && l.older.prices != graph.Prices{}
}

// IsPriced reports whether the bound counts what is left of a resource.
func (l *Lagrangian) IsPriced(resource int) bool { return l.Tables > 0 && l.newer.prices[resource] > 0 }
