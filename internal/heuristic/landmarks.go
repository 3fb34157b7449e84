package heuristic

import (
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

// MostUnits caps an entry, which only lowers the differences, unless it is unreachable.
const MostUnits, unreachable = 1 << 30, math.MaxInt32

// LandmarkBytes is what one table takes for each cell. All of them share one more byte.
const LandmarkBytes = 4

// A TableFiller writes the entries of the cells that lead to a landmark.
type TableFiller interface {
	FillTable(p *model.Problem, landmark int, table []int32)
}

// NewLandmarks takes each landmark as far as it can from those before. A filler that counts in grains may take the place
// of the search. The problem must have no cell to keep off. It returns nil if the meter stops it.
func NewLandmarks(p *model.Problem, s *search.Search, filler TableFiller, count int) *Landmarks {
	l, before := &Landmarks{cells: slices.Clone(p.Cells), layers: slices.Clone(p.Layers)}, p.Work
	if len(p.Rules.Actions) > graph.MostTabled || !p.Rules.Features.Within(search.TableFeatures) {
		return l
	}
	general := &searchFiller{search: s, backward: graph.Graph{Backward: true}}
	l.unit = fitUnit(p, &general.metric)
	if filler == nil {
		filler = general
	}
	fill := func(cell int) []int32 {
		table := slices.Repeat([]int32{unreachable}, len(p.Cells))
		filler.FillTable(p, cell, table)
		return table
	}
	nearest := seedTable(p, fill)
	for len(l.tables) < count && nearest != nil && p.Err == nil {
		table := fill(farthest(nearest))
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

// A searchFiller is for any rules.
type searchFiller struct {
	search   *search.Search
	backward graph.Graph
	metric   graph.Metric
	weights  search.Table
}

func (f *searchFiller) FillTable(p *model.Problem, landmark int, table []int32) {
	if !f.search.Fill(&f.weights, p, &f.backward, &f.metric, model.CellSet{int32(landmark)}, model.None, Zero{}) {
		return
	}
	for cell, terrain := range p.Cells {
		if weight := f.weights.Weight(cell); weight < math.Inf(1) && p.Rules.Landable[terrain] {
			table[cell] = int32(lesser(weight/f.metric.Unit, MostUnits))
		}
	}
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

// seeds is how many cells may be tried for one that lies in the main part of the map.
const seeds = 8

// seedTable returns the table of a cell that much of the map leads to.
func seedTable(p *model.Problem, fill func(cell int) []int32) (best []int32) {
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
			table, reached := fill(cell), 0
			for _, units := range table {
				if units != unreachable {
					reached++
				}
			}
			if reached > most {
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
