// Package search is A* over labels, for any rules: the labelling method for the resource-constrained shortest path.
//
// A label is an arrival at a cell, with a cost, a heading and some levels left. More left is never worse, so a label
// is dominated by another at its cell that has at least as much of everything and costs no more. Labels are taken in order
// of cost plus a heuristic that never overestimates, so the first to be taken at a goal is a cheapest.
//
// The search works on a batch of labels at a time, in stages that are each one short loop. How labels are kept
// is up to a store, of which there are three quick ones (costs.go, levels.go, states.go) and one for anything (pareto.go).
package search

import (
	"image"
	"math"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A Label is an arrival at a cell.
type Label struct {
	// Total is Cost plus the heuristic.
	Cost, Total float64
	Cell        int32
	// Action led here. It is below 0, as its complement, while a ranged move is under way.
	Action int32
	// node is the parent's place in the tree, and the label's own once it is recorded.
	node int32
	// state stands for the heading and the levels, in a way that the store chooses.
	state uint32
}

// A Heuristic never overestimates the cost of the rest of a route, or of a ranged move and the route after it.
type Heuristic interface {
	Estimate(at image.Point, left []int32) float64
	// UsesLevels reports whether the estimate depends on more than the cell. If not it is consistent, and SetTotals may be called.
	UsesLevels() bool
	SetTotals(labels []Label)
}

// A store keeps enough of the labels at each cell to tell which are dominated.
type store interface {
	// begin queues the start.
	begin()
	// settle drops the labels of a batch that have been dominated while they waited.
	settle(batch []Label) []Label
	// expand queues the successors that are not dominated.
	expand(batch []Label)
	// keepsReserve reports whether a label has enough left to end with.
	keepsReserve(l *Label) bool
}

// A Pass is one search from the start.
type Pass struct {
	Heuristic Heuristic
	// Metric must have no prices.
	Metric *graph.Metric
	// Plenty relaxes the problem: a level that once reaches it is full for good. At 0 the resource plays no part.
	Plenty model.Levels
	// Ends, unless 0, is how many there are to find.
	Ends int32
	// Expander, if set, takes the place of the graph. The rules must have nothing that a label need remember.
	Expander interface{ Expand(from *Label) }
	// Dive follows ties newest first, which is quickest while there is budget to spare. Otherwise they go in waves, which makes fewer labels.
	Dive bool
	// Pareto rules out the quick stores.
	Pareto bool
}

// Exact, as plenty, is never reached.
const Exact = math.MaxInt32

// A Search holds the memory of one pass at a time. All its problems must share their rules and their board.
type Search struct {
	Pass
	// settled counts labels, and touched about how many cells they are at.
	settled, touched int

	p     *model.Problem
	tree  *model.Tree
	graph *graph.Graph
	queue queue
	// limit is the greatest total that is still of interest.
	limit float64
	batch [chunkLabels]Label
	// found[:offered] are successors that have yet to be queued.
	found   [chunkLabels*graph.MostSteps + 1]Label
	offered int

	store  store
	costs  costStore
	levels levelStore
	states stateStore
	pareto paretoStore
	// The stores share these tables, which have an entry for each cell and are clear between passes.
	merits []uint64
	marks  []uint32
	ended  model.CellBits
}

// Start begins a pass that fills a tree. [Search.Stop] must follow.
func (s *Search) Start(p *model.Problem, g *graph.Graph, tree *model.Tree, pass Pass) {
	s.reset(p, g, tree, pass)
	tree.Reset(p.Shape)
	if s.store = s.chooseStore(); len(p.Goals) == 0 {
		s.ended.Fit(len(p.Cells))
	}
	s.queue.begin(s.Metric, s.store == &s.costs && len(p.Goals) > 0)
	if s.limit = min(p.MaxCost, math.MaxFloat64); model.Covers(s.Metric.Top[:], p.Keep[:]) {
		s.store.begin()
	}
}

func (s *Search) reset(p *model.Problem, g *graph.Graph, tree *model.Tree, pass Pass) {
	s.Pass, s.p, s.graph, s.tree, s.settled, s.touched = pass, p, g, tree, 0, 0
	s.costs.Search, s.levels.Search, s.states.Search, s.pareto.Search = s, s, s, s
	s.pareto.reset()
	g.Sync(p)
}

// quickFeatures are what the quick stores support.
const quickFeatures = model.Resources | model.Turns | model.NoGoal | model.ManyGoals | model.Avoiding

// chooseStore takes the first that can tell apart all the states that the pass must.
func (s *Search) chooseStore() store {
	quick := !s.Pareto && s.p.Features().Within(quickFeatures) && len(s.graph.Rays) == 0 &&
		!s.Heuristic.UsesLevels() && s.Metric.Dearest <= graph.MostGrains*s.Metric.Cheapest
	tracked, last := 0, 0
	for r := range s.p.Rules.Resources {
		if s.tracks(r) {
			tracked, last, quick = tracked+1, r, quick && s.Plenty[r] == Exact
		}
	}
	turns := s.p.Rules.TurnCost > 0
	switch {
	case s.Expander != nil || quick && !turns && tracked == 0:
		return &s.costs
	case quick && !turns && tracked == 1:
		s.levels.resource = last
		return &s.levels
	case quick && s.states.fit():
		return &s.states
	}
	return &s.pareto
}

func (s *Search) tracks(resource int) bool {
	return s.Plenty[resource] > 0 && s.Metric.Top[resource] > 0
}

// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
func (s *Search) Advance(work int64) model.Outcome {
	outcome := model.GaveUp
	for until := s.p.Work + work; s.p.Work < until && outcome == model.GaveUp; {
		// Batches grow with the search, so that a dive is narrow while it may still be a short one.
		batch := s.queue.take(s.batch[:min(1+s.settled/128, chunkLabels)], s.limit, s.Dive)
		switch {
		case len(batch) > 0:
			s.p.Work += int64(len(batch) * len(s.p.Rules.Actions))
			s.store.expand(s.record(s.store.settle(batch)))
		case s.tree == nil || s.tree.Ends.Len() > 0:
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

// Labels is how many the pass has kept so far.
func (s *Search) Labels() float64 { return float64(max(s.settled, int(s.pareto.entries.Len()))) }

// Crowd is how many labels there are for each cell that has any.
func (s *Search) Crowd() float64 { return s.Labels() / float64(max(s.touched, 1)) }

func (s *Search) bytes() int64 {
	switch {
	case s.tree == nil:
		return s.queue.bytes()
	case max(s.tree.Nodes.Len(), s.pareto.levels.Len(), s.pareto.entries.Len()) > math.MaxInt32-1<<24:
		return math.MaxInt64 / 2 // no more can be numbered
	}
	return s.queue.bytes() + s.tree.Bytes() + s.pareto.entries.Bytes() + s.pareto.levels.Bytes()
}

// record puts settled labels in the tree, notes those that are ends, and returns the ones to expand.
func (s *Search) record(batch []Label) []Label {
	s.settled += len(batch)
	if s.tree != nil {
		for rest, terrain := batch, s.p.Cells; len(rest) > 0; {
			first := s.tree.Nodes.Len()
			nodes := s.tree.Nodes.Extend(len(rest))
			for i := range nodes {
				l := &rest[i]
				nodes[i], l.node = model.NewNode(l.node, l.Cell, l.Action, terrain[l.Cell]), first+int32(i)
			}
			rest = rest[len(nodes):]
		}
	}
	lowest, highest := s.endRange()
	kept, avoid := 0, s.p.Avoid
	for i := range batch {
		l := &batch[i]
		if lowest <= l.Cell && l.Cell <= highest {
			s.arrive(l)
		}
		if l.Total > s.limit || len(avoid) > 0 && s.isAvoided(l) {
			continue
		}
		if kept < i {
			batch[kept] = *l
		}
		kept++
	}
	for i := 0; i < kept && s.Expander == nil; i++ {
		s.graph.Prepare(batch[i].Cell)
	}
	return batch[:kept]
}

// endRange returns the least and the greatest cell that may be an end.
func (s *Search) endRange() (lowest, highest int32) {
	switch goals := s.p.Goals; {
	case s.tree == nil:
		start := int32(s.p.Index(s.p.Start.At))
		return start, start
	case len(goals) > 0:
		return goals[0], goals[len(goals)-1]
	}
	return 0, math.MaxInt32
}

func (s *Search) isAvoided(l *Label) bool {
	return s.p.Avoid.Has(int(l.Cell)) && (s.tree == nil || l.node != model.Root)
}

// arrive notes a label if it is an end, and lowers the limit if no more are wanted.
func (s *Search) arrive(l *Label) {
	if s.tree == nil {
		s.costs.reachStart(l)
		return
	}
	goals, ends := s.p.Goals, &s.tree.Ends
	if l.Cost > s.limit || len(goals) > 0 && !goals.Has(int(l.Cell)) || !s.store.keepsReserve(l) || s.isAvoided(l) {
		return
	}
	if len(goals) > 0 {
		ends.Reset()
		s.limit = s.queue.stillCheaper(l.Cost)
	} else if !s.ended.Add(int(l.Cell)) {
		return
	}
	if ends.Add(model.End{Cost: l.Cost, Cell: l.Cell, Node: l.node}); ends.Len() == s.Ends {
		s.limit = -1
	}
}

// root returns the label of the start.
func (s *Search) root(state uint32) Label {
	return Label{Cell: int32(s.p.Index(s.p.Start.At)), node: model.None, state: state}
}

// file queues labels, if the heuristic does not use levels.
func (s *Search) file(labels []Label) {
	s.Heuristic.SetTotals(labels)
	s.queue.push(labels)
}

// Stop clears the tables, in time that follows the pass and not the map. Each entry belongs to a label in the tree or the queue.
func (s *Search) Stop() {
	merits, marks := s.merits, s.marks
	if s.store == &s.costs {
		marks = nil
	} else if s.store != &s.states || !s.states.onlyHeadings {
		merits = nil
	}
	if s.settled > len(s.p.Cells)/32 {
		clear(merits)
		clear(marks)
		merits, marks = nil, nil
	}
	wipe := func(cell int32) {
		if merits != nil {
			merits[cell] = 0
		}
		if marks != nil {
			marks[cell] = 0
		}
	}
	for i := int32(0); len(merits)+len(marks) > 0 && i < s.tree.Nodes.Len(); i++ {
		wipe(s.tree.Nodes.At(i).Cell)
	}
	s.queue.drain(func(labels []Label) {
		for i := range labels {
			wipe(labels[i].Cell)
		}
	})
	for i := int32(0); len(s.p.Goals) == 0 && i < s.tree.Ends.Len(); i++ {
		s.ended.Remove(int(s.tree.Ends.At(i).Cell))
	}
	s.tree = nil
}

// one is 1 if a condition holds. The inner loops write every candidate and move on by this, since a branch would be mispredicted.
func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
