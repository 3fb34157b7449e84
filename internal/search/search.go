// Package search is A* over labels, for any rules: the labelling method for the resource-constrained shortest path.
//
// A label is an arrival at a cell, with a cost, a heading and some levels left. More left is never worse, so a label
// is dominated by another at its cell that has at least as much of everything and costs no more. Labels are taken in order
// of cost plus a heuristic that never overestimates, so the first to be taken at a goal is a cheapest.
//
// The search works on a batch of labels at a time, in stages that are each one short loop. How labels are kept is up
// to a store: a cost for each cell where that is all a label has (costs.go), and otherwise a Pareto front (pareto.go).
package search

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A label is an arrival at a cell.
type label struct {
	// key is the cost plus the heuristic, on the search's scale.
	key  uint64
	cost float64
	cell int32
	// node is the parent's place in the tree, and the label's own once it is recorded.
	node int32
	arrival
}

type arrival struct {
	// action is below 0, as its complement, while a ranged move is under way.
	action int32
	// state stands for the heading and the levels, in a way that the store chooses.
	state uint32
}

// A Heuristic never overestimates the cost of the rest of a route, or of a ranged move and the route after it.
type Heuristic interface {
	Estimate(at image.Point, left []int32, made model.Made) float64
}

// A CellHeuristic can also estimate for many cells at once, and a mover with endless levels.
type CellHeuristic interface {
	Heuristic
	EstimateAll(cells []int32, estimates []float64)
}

// A store keeps enough of the labels at each cell to tell which are dominated.
type store interface {
	// begin queues the start.
	begin()
	// settle drops the labels of a batch that have been dominated while they waited.
	settle(batch []label) []label
	// expand queues the successors that are not dominated.
	expand(batch []label)
	// mayEnd reports whether a route may end with a label, wherever it is.
	mayEnd(l *label) bool
	// outdoes reports whether one label can do all by a link that another can, for no more.
	outdoes(earlier, later *label) bool
	// follow offers the successor of a label by one hop of an action to a cell.
	follow(from *label, action, cell int32)
}

// A Pass is one search from the start.
type Pass struct {
	Heuristic Heuristic
	Metric    *graph.Metric
	// Plenty relaxes the problem: a level that once reaches it is full for good. At 0 the resource plays no part.
	Plenty model.Levels
	// Memory, unless 0, relaxes it too: a cell that only gives once does so again if the mover has been farther than this from it.
	Memory int
	// Ends, unless 0, is how many there are to find.
	Ends int32
	// Expander, if set, takes the place of the graph. The rules must have nothing that a label need remember.
	Expander interface {
		// Expand calls [Search.Offer] for each successor of a cell that an action has led to.
		Expand(cell int, action int32, cost float64)
	}
	// Dive follows ties newest first, which is quickest while there is budget to spare. Otherwise they go in waves, which makes fewer labels.
	Dive bool
	// Ordered says that the heuristic depends on the cell alone, and that a label has no heading and uses no cell.
	Ordered bool
}

// Exact is a plenty that is never reached.
const Exact = math.MaxInt32

const (
	mostBatch = 128
	mostFound = mostBatch * graph.MostSteps
)

// A Search holds the memory of one pass at a time. All its problems must share their rules and their board.
type Search struct {
	Pass
	p     *model.Problem
	tree  *model.Tree
	graph *graph.Graph
	queue queue
	scale scale
	// limit is the greatest total that is still of interest, and endKey the first key past it.
	limit  float64
	endKey uint64
	// settled counts labels, and touched about how many cells they are at.
	settled, touched int
	// tally is that of the route from the start, after a backward search.
	tally float32
	// ended has the cells among the ends. It and the stores' tables are clear but for the cells written.
	ended   model.CellBits
	written model.Written

	hubs       map[hub][]label
	departures int64

	store  store
	costs  costStore
	pareto paretoStore
	batch  [mostBatch]label
	// found[:offered] have yet to be queued.
	found   [mostFound]label
	offered int
}

// Start begins a pass that fills a tree.
func (s *Search) Start(p *model.Problem, g *graph.Graph, tree *model.Tree, pass Pass) {
	s.reset(p, g, tree, pass)
	tree.Reset(p.Shape)
	s.store = &s.pareto
	if p.Features().Within(costFeatures) && len(p.Rules.Actions) <= graph.MostTabled && s.Metric.Dearest <= graph.MostGrains*s.Metric.Cheapest {
		s.store = &s.costs
	}
	s.ended = s.ended[:0]
	if p.Explores() {
		s.ended.Fit(len(p.Cells))
	}
	s.scale = newScale(s.Metric, s.store == &s.costs && len(p.Goals) > 0)
	s.setLimit(p.MaxCost)
	if model.Covers(s.Metric.Top[:], p.Keep[:]) && slices.Min(p.Start.Left[:]) >= 0 {
		s.store.begin()
	}
}

func (s *Search) reset(p *model.Problem, g *graph.Graph, tree *model.Tree, pass Pass) {
	s.clearTables()
	s.Pass, s.p, s.graph, s.tree, s.settled, s.touched = pass, p, g, tree, 0, 0
	s.costs.Search, s.pareto.Search = s, s
	s.pareto.fronts.reset()
	clear(s.hubs)
	s.departures = 0
	s.queue.reset()
	g.Sync(p)
}

func (s *Search) clearTables() {
	if s.store == &s.pareto && !s.pareto.keyed {
		model.Clear(s.pareto.heads, &s.written)
	} else if s.store == &s.costs && s.tree != nil {
		model.Clear(s.costs.merits, &s.written)
	}
	if s.written.Overflowed() {
		clear(s.ended)
	}
	for i := 0; i < len(s.written.Cells) && len(s.ended) > 0; i++ {
		s.ended.Remove(int(s.written.Cells[i]))
	}
	s.written.Reset()
}

func (s *Search) setLimit(limit float64) {
	s.limit, s.endKey = min(limit, math.MaxFloat64), 0
	if limit >= 0 {
		s.endKey = s.scale.key(s.limit) + 1
	}
}

// costFeatures are what the store of costs supports, unless it fills a table.
const costFeatures = graph.StepFeatures | model.Hexes | model.Links | model.Staying | model.NoGoal | model.ManyGoals | model.Avoiding | model.Blocking | model.Backward

// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
func (s *Search) Advance(work int64) model.Outcome {
	outcome := model.GaveUp
	for until := s.p.Work + work; s.p.Work < until && outcome == model.GaveUp; {
		batch := s.batch[:]
		if s.Dive {
			batch = batch[:s.diveWidth()]
		}
		batch = s.queue.take(batch, s.endKey, s.Dive)
		switch {
		case len(batch) > 0:
			batch = s.record(s.store.settle(batch))
			s.settled, s.p.Work = s.settled+len(batch), s.p.Work+int64(1+len(batch)*len(s.p.Rules.Actions))
			s.store.expand(batch)
		case s.tree == nil || s.graph.Backward || s.tree.Ends.Len() > 0:
			outcome = model.Solved
		default:
			outcome = model.NoRoute
		}
	}
	if s.p.Charge(0, model.BySearch, s.bytes()) != nil {
		return model.GaveUp
	}
	return outcome
}

// diveWidth grows as a dive fails, if batches are of any use to the store.
func (s *Search) diveWidth() int {
	if s.store == &s.pareto {
		return 1
	}
	return min(max(1, s.queue.rises)+s.settled/1024, mostBatch)
}

// Legs fills an empty slice with the route that the pass has found.
func (s *Search) Legs(legs []model.Leg) []model.Leg {
	return s.tree.Legs(legs, s.tree.Ends.At(0).Node, s.p.Rules)
}

// Labels is how many the pass has kept so far.
func (s *Search) Labels() float64 { return float64(max(s.settled, int(s.pareto.entries.Len()))) }

// Crowd is how many labels there are for each cell that has any.
func (s *Search) Crowd() float64 { return s.Labels() / float64(max(s.touched, 1)) }

func (s *Search) bytes() int64 {
	switch {
	case s.tree == nil:
		return s.queue.bytes() + s.pareto.fronts.bytes() + s.departures*departureBytes + int64(len(s.graph.Rays))*int64(len(s.p.Cells)/8)
	case max(s.tree.Nodes.Len(), s.tree.Levels.Len(), s.pareto.levels.Len(), s.pareto.entries.Len()) > math.MaxInt32-1<<24:
		return math.MaxInt64 / 2 // no more can be numbered
	}
	return s.queue.bytes() + s.tree.Bytes() + s.pareto.fronts.bytes() + s.departures*departureBytes
}
