package heuristic

import (
	"image"
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// Chargers is a bound for one resource that a few cells refill. A route must next come to one of them, or to a
// goal, on what it has left. So it costs at least the way to the cheapest that is in range, plus the bound from there when full.
type Chargers struct {
	// Filled says that it has the tables, which hold for any levels.
	Filled bool

	p *model.Problem
	// sites has the chargers, and last the goals.
	sites  []site
	cells  []int32
	metric graph.Metric
}

type site struct {
	cells model.CellSet
	// These have the least cost and the least spending from each cell.
	cost, spending search.Table
	// reserve must be left on arrival, and onwards is the bound from there.
	reserve, onwards float64
}

// Find lists the chargers of a problem, and reports whether they suit the bound, within some number and some bytes.
func (c *Chargers) Find(p *model.Problem, most int, bytes int64) bool {
	if !Supports(p) || len(p.Rules.Resources) > 1 || p.Rules.Features&(model.Giving|model.Once) != 0 || p.Rules.Resources[0].MostGain == 0 {
		return false
	}
	c.p, c.cells = p, c.cells[:0]
	for cell, terrain := range p.Cells {
		if gain := p.Rules.Terrains[terrain].Gain[0]; gain > 0 {
			if gain < model.MaxAmount || len(c.cells) == most {
				return false
			}
			c.cells = append(c.cells, int32(cell))
		}
	}
	return c.bytes() <= bytes
}

func (c *Chargers) bytes() int64 {
	return int64(2*(len(c.cells)+1)*tableBytes+maskBytes) * int64(len(c.p.Cells))
}

// Fill makes the tables of the chargers found, unless the meter stops it.
func (c *Chargers) Fill(s *search.Search, backward *graph.Graph) {
	p, terms := c.p, graph.Endless(0)
	c.sites, c.Filled = model.Sized(c.sites, len(c.cells)+1), p.Charge(0, model.ByTables, p.Held[model.ByTables]+c.bytes()) == nil
	for i := range c.cells {
		c.sites[i].cells = c.cells[i:][:1]
	}
	c.sites[len(c.cells)].cells = p.Goals
	c.metric.Fit(p, terms)
	for i := range c.sites {
		c.Filled = c.Filled && s.Fill(&c.sites[i].cost, p, backward, &c.metric, c.sites[i].cells, model.None, Zero{})
	}
	terms.SpendingOnly, terms.Prices[0] = true, 1
	c.metric.Fit(p, terms)
	for i := range c.sites {
		c.Filled = c.Filled && s.Fill(&c.sites[i].spending, p, backward, &c.metric, c.sites[i].cells, model.None, Zero{})
	}
}

// Aim works out the bound from each charger for the problem's capacity, by the Bellman–Ford method.
func (c *Chargers) Aim() {
	for i := range c.cells {
		c.sites[i].reserve, c.sites[i].onwards = 0, math.Inf(1)
	}
	goals := &c.sites[len(c.cells)]
	goals.reserve, goals.onwards = float64(c.p.Keep[0]), 0
	for range c.cells {
		for i, cell := range c.cells {
			c.sites[i].onwards = c.bound(int(cell), c.p.Capacity[0])
		}
	}
}

func (c *Chargers) bound(cell int, left int32) float64 {
	least := math.Inf(1)
	for i := range c.sites {
		if to := &c.sites[i]; to.spending.Weight(cell)+to.reserve <= float64(left) {
			least = lesser(least, to.cost.Weight(cell)+to.onwards)
		}
	}
	return least
}

// Estimate bounds the cost from a point with some level left.
func (c *Chargers) Estimate(at image.Point, left []int32, _ model.Made) float64 {
	return c.bound(c.p.Index(at), left[0]) * (1 - caution)
}
