package overland

import (
	"cmp"
	"context"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// DefaultMaxMemory is the memory limit of a query that sets none.
const DefaultMaxMemory int64 = 2 << 30

// WorkspacePerCell is the most bytes for each cell of the map that a finder keeps for each query that runs at one time.
const WorkspacePerCell = 16

// A Query asks for a route. Only From and To are needed, and nothing in it costs any set-up.
type Query struct {
	From image.Point
	// To holds the goals. The cheapest to reach wins. With stops and no goal, the route may end anywhere.
	To []image.Point
	// Within makes a goal of each cell whose centre is that near a goal's, whatever lies between.
	Within float64
	// Via holds stops to make in order, each at any one of its cells, and Visit stops to make in any order.
	// A stop is made by landing on it or starting on it.
	Via   [][]image.Point
	Visit []image.Point
	// Budget replaces capacities.
	Budget Amounts
	// Have is held at the start, up to the capacity.
	Have Amounts
	// Keep is the least to arrive with.
	Keep Amounts
	// Facing points at the cell that far from the start. If it is zero, the first move turns for free.
	Facing image.Point
	// No move may land on a cell of Avoid. Nor may it on one of Block, or pass over it, or find it clear at a corner.
	Avoid, Block []image.Point
	// MaxCost rules out routes that cost more: write MaxCost: new(12.0).
	MaxCost *float64
	// MaxMemory is the most bytes that this question may hold, its answer included, beyond
	// the finder's workspace of up to WorkspacePerCell. Zero means DefaultMaxMemory.
	MaxMemory int64
	// Closest makes [Finder.Route], when there is no route, give the way to the cell nearest a goal.
	Closest bool
	Engine  Engine
}

// An Engine is a way of searching. All give the same costs.
type Engine int

// Auto is the fastest search that the rules allow. The others are the plain searches of
// the textbooks, over full states. BFS refuses rules whose moves differ in cost.
const (
	Auto Engine = iota
	BFS
	DFS
	Dijkstra
)

// clearQuery leaves the problem with its map and nothing else.
func (w *workspace) clearQuery(ctx context.Context) {
	p := &w.problem
	p.Start.At, p.Start.Course, p.Keep, p.MaxCost = image.Point{}, model.Course{Heading: model.NoHeading}, model.Levels{}, math.Inf(1)
	p.Goals, p.Origins, p.Avoid, p.Block, p.Via, p.Visit = p.Goals[:0], p.Origins[:0], p.Avoid[:0], p.Block[:0], p.Via[:0], p.Visit[:0]
	p.Meter = model.Meter{Context: ctx, MaxMemory: math.MaxInt64, MaxWork: math.MaxInt64}
}

// pose checks a query and writes it into the workspace's problem, all but the start.
func (w *workspace) pose(ctx context.Context, q *Query) error {
	p := &w.problem
	w.clearQuery(ctx)
	p.MaxMemory, w.engine = cmp.Or(q.MaxMemory, DefaultMaxMemory), q.Engine
	switch {
	case q.MaxMemory < 0:
		return badQuery("the memory limit is negative")
	case q.Engine < Auto || q.Engine > Dijkstra:
		return badQuery("there is no engine %d", q.Engine)
	case q.Engine == BFS && !w.rules.Uniform:
		return badQuery("breadth-first search needs every move to cost the same, and these rules' moves differ: use dijkstra")
	case q.MaxCost != nil && !(*q.MaxCost >= 0):
		return badQuery("the most that a route may cost must be 0 or more, not %v", *q.MaxCost)
	case q.MaxCost != nil:
		p.MaxCost = model.Allowance(*q.MaxCost)
	}
	if err := w.posePlaces(q); err != nil {
		return err
	}
	return w.poseLevels(q)
}

func (w *workspace) poseLevels(q *Query) error {
	p := &w.problem
	for r, resource := range w.rules.Resources {
		p.Capacity[r], p.Start.Left[r] = resource.Capacity, resource.Start
	}
	if err := w.override(&p.Capacity, "budget", q.Budget); err != nil {
		return err
	}
	if err := w.override(&p.Start.Left, "have", q.Have); err != nil {
		return err
	}
	for r := range w.rules.Resources {
		p.Start.Left[r] = min(p.Start.Left[r], p.Capacity[r])
	}
	return w.override(&p.Keep, "keep", q.Keep)
}

func (w *workspace) override(levels *model.Levels, what string, amounts Amounts) error {
	if len(amounts) == 0 {
		return nil
	}
	used := 0
	for r, name := range w.resourceNames {
		if n, given := amounts[name]; given {
			if err := checkAmount(n); err != nil {
				return badQuery("%s of %q: %v", what, name, err)
			}
			levels[r] = int32(n)
			used++
		}
	}
	if used < len(amounts) {
		for _, name := range slices.Sorted(maps.Keys(amounts)) {
			if !slices.Contains(w.resourceNames, name) {
				return badQuery("%s: %v", what, unknown("resource", name, w.resourceNames))
			}
		}
	}
	return nil
}
