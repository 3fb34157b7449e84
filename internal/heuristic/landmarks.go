package heuristic

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// Landmarks have the least cost from every cell to each of a few, for a mover that never runs out. By the triangle
// inequality no route costs less than the difference of its two ends in any table. They never change, so workspaces share them.
type Landmarks struct {
	// The tables count in units, to which each move's weight is rounded down.
	tables [][]int32
	unit   float64
	// These are the map that they were made for.
	cells  []uint8
	layers model.Layers
	// Work is what making them took.
	Work int64
}

// An entry is at most mostUnits, which only lowers the differences, or it is unreachable.
const mostUnits, unreachable = 1 << 30, math.MaxInt32

// LandmarkBytes is what one table takes for each cell. All of them share one more byte.
const LandmarkBytes = 4

// seeds is how many cells may be tried for one that lies in the main part of the map.
const seeds = 8

// NewLandmarks makes some tables, each for the cell that is farthest from those before. The
// problem must have no cell to keep off. It returns nil if the meter stops it.
func NewLandmarks(p *model.Problem, s *search.Search, count int) *Landmarks {
	l, before := &Landmarks{cells: slices.Clone(p.Cells), layers: slices.Clone(p.Layers)}, p.Work
	if len(p.Rules.Actions) > graph.MostTabled || !p.Rules.Features.Within(search.TableFeatures) {
		return l
	}
	var m graph.Metric
	l.unit = fitUnit(p, &m)
	var weights search.Table
	backward := &graph.Graph{Backward: true}
	fill := func(cell int) (table []int32, reached int) {
		if !s.Fill(&weights, p, backward, &m, model.CellSet{int32(cell)}, model.None, Zero{}) {
			return nil, 0
		}
		table = make([]int32, len(p.Cells))
		for cell := range table {
			table[cell] = unreachable
			if weight := weights.Weight(cell); weight < math.Inf(1) && p.Rules.Landable[p.Cells[cell]] {
				table[cell], reached = int32(lesser(weight/l.unit, mostUnits)), reached+1
			}
		}
		return table, reached
	}
	nearest := seedTable(p, fill)
	for len(l.tables) < count && nearest != nil && p.Err == nil {
		table, _ := fill(farthest(nearest))
		if len(l.tables) == 0 {
			copy(nearest, table)
		}
		for cell, units := range table {
			nearest[cell] = min(nearest[cell], units)
		}
		l.tables = append(l.tables, table)
	}
	if p.Err != nil {
		return nil
	}
	l.Work = p.Work - before
	return l
}

// fitUnit sets a metric up for the tables, and returns their unit: a power of two, unless the weights have a grain.
func fitUnit(p *model.Problem, m *graph.Metric) (unit float64) {
	m.Fit(p, graph.Endless(0))
	unit = m.Grain
	if !m.SumsExactly() || m.Dearest > 1<<12*unit {
		_, exponent := math.Frexp(max(m.Cheapest, m.Dearest/(1<<8)))
		unit = math.Ldexp(1, max(exponent-11, -1000))
	}
	m.Fit(p, graph.Endless(unit))
	return unit
}

// seedTable returns the table of a cell that much of the map leads to.
func seedTable(p *model.Problem, fill func(cell int) ([]int32, int)) (best []int32) {
	landable, most := 0, 0
	for _, terrain := range p.Cells {
		if p.Rules.Landable[terrain] {
			landable++
		}
	}
	for try := 0; try < seeds && most < (landable+2)/3; try++ {
		first := int(int64(len(p.Cells)) * int64((seeds/2+3*try)%seeds) / seeds)
		for i := range p.Cells {
			cell := (first + p.Width/2 + i) % len(p.Cells)
			if !p.Rules.Landable[p.Cells[cell]] || best != nil && best[cell] != unreachable {
				continue
			}
			if table, reached := fill(cell); reached > most {
				best, most = table, reached
			}
			break
		}
	}
	return best
}

func farthest(table []int32) (cell int) {
	most := int32(-1)
	for i, units := range table {
		if units > most && units != unreachable {
			cell, most = i, units
		}
	}
	return cell
}

// Active is how many landmarks a search looks at: those that say most about its start.
const Active = 4

// A LandmarkBound is the heuristic of one search. It is never less than a distance.
type LandmarkBound struct {
	// AtGoals has the greatest entry of a goal in each of the Tables.
	Tables  [Active][]int32
	AtGoals [Active]int32
	Unit    float64

	distance *Distance
}

// aim picks the tables for a problem with goals, and reports whether they show that there is no route.
func (b *LandmarkBound) aim(p *model.Problem, tables [][]int32, unit float64, distance *Distance) (noRoute bool) {
	b.Unit, b.distance = unit, distance
	start, bounds := p.Index(p.Start.At), [Active]int32{}
	for n, table := range tables {
		atGoals := int32(0)
		for _, goal := range p.Goals {
			atGoals = max(atGoals, table[goal])
		}
		noRoute = noRoute || table[start] == unreachable && atGoals != unreachable
		weakest := slices.Index(bounds[:], slices.Min(bounds[:]))
		for i := range Active {
			if bound := table[start] - atGoals; n == 0 || n < Active && i == n || n >= Active && i == weakest && bound > bounds[i] {
				b.Tables[i], b.AtGoals[i], bounds[i] = table, atGoals, bound
			}
		}
	}
	return noRoute
}

// Units is the bound from the tables alone.
func (b *LandmarkBound) Units(cell int) int32 {
	return max(b.Tables[0][cell]-b.AtGoals[0], b.Tables[1][cell]-b.AtGoals[1], b.Tables[2][cell]-b.AtGoals[2], b.Tables[3][cell]-b.AtGoals[3])
}

// Estimate bounds the cost from a point with some levels left.
func (b *LandmarkBound) Estimate(at image.Point, left []int32, _ model.Made) float64 {
	return greater(b.distance.Estimate(at, left, 0), float64(b.Units(b.distance.p.Index(at)))*b.Unit)
}

// EstimateAll is Estimate for some cells.
func (b *LandmarkBound) EstimateAll(cells []int32, estimates []float64) {
	b.distance.EstimateAll(cells, estimates)
	for i, cell := range cells {
		estimates[i] = max(estimates[i], float64(b.Units(int(cell)))*b.Unit)
	}
}
