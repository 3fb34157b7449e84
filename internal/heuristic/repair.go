package heuristic

import (
	"container/heap"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A Guide keeps landmarks true for one board. A table stays a bound while no move lowers an entry by more than it weighs.
// A cell that gets dearer cannot break that. Around one that gets cheaper, entries are lowered until it holds again.
type Guide struct {
	LandmarkBound
	// tables are those of the base until a repair needs its own. They are true for these edits and layers, unless stale.
	base   *Landmarks
	tables [][]int32
	edits  uint64
	layers model.Layers
	stale  bool
	// Unguided is the work of the searches since they went stale, or since the last change that would have made them so.
	Unguided int64

	backward graph.Graph
	metric   graph.Metric
	changed  []int32
	queue    lowestFirst
	mayLower int
}

// repairFeatures are those under which a cell changes only the moves beside it.
const repairFeatures = graph.StepFeatures | model.Resources | model.Turns | model.Hexes | model.Once | model.Staying | model.Giving | model.Steering

// One query may not be held up for long. So a repair is for changes to this share of the map, and lowers so many entries for each cell of it.
const mostChanged, mostLowered, leastLowered = 1.0 / 64, 0.5, 1 << 14

// Sync follows some landmarks, which may be nil, and the changes to the board of a problem that has no cell to keep off.
func (g *Guide) Sync(p *model.Problem, base *Landmarks) {
	if base == nil || len(base.tables) == 0 {
		g.base, g.tables = nil, nil
		return
	}
	g.changed = g.changed[:0]
	if base == g.base && p.Remembers(g.edits) {
		for cell := range p.ChangedSince(g.edits) {
			g.changed = append(g.changed, int32(cell))
		}
	} else {
		g.base, g.tables, g.layers, g.stale = base, append(g.tables[:0], base.tables...), append(g.layers[:0], base.layers...), false
		g.unit = base.unit
		for cell, terrain := range base.cells {
			if terrain != p.Cells[cell] && g.hasRoom(p) {
				g.changed = append(g.changed, int32(cell))
			}
		}
	}
	g.compareLayers(p)
	g.edits = p.Edits
	if len(g.changed) == 0 {
		return
	}
	g.backward.Backward = true
	g.backward.Sync(p)
	if !g.hasRoom(p) || !p.Rules.Features.Within(repairFeatures) || len(g.backward.Rays) > 0 {
		g.stale, g.Unguided = true, 0
	}
	g.mayLower = int(mostLowered*float64(len(p.Cells))) + leastLowered
	for i := 0; i < len(g.tables) && !g.stale; i++ {
		g.repair(p, i)
	}
}

func (g *Guide) hasRoom(p *model.Problem) bool {
	return float64(len(g.changed)) <= mostChanged*float64(len(p.Cells))+16
}

// compareLayers adds the cells whose numbers may have made a move cheaper.
func (g *Guide) compareLayers(p *model.Problem) {
	for i, layer := range p.Layers {
		index := model.LayerIndex(i + 1)
		shapes := index == p.Rules.Height || p.Rules.ShapesGraph(index)
		prices := slices.ContainsFunc(p.Rules.Terrains, func(t model.Terrain) bool { return t.CostLayer == index })
		if shapes || prices {
			for cell := range layer.Differences(g.layers[i]) {
				if !g.hasRoom(p) {
					break
				}
				if cell < len(p.Cells) && (shapes || !(layer.At(cell) > g.layers[i].At(cell))) {
					g.changed = append(g.changed, int32(cell))
				}
			}
		}
		g.layers[i] = layer
	}
}

// repair is Dijkstra's algorithm backwards, from the landings of every step that the changes may have touched.
func (g *Guide) repair(p *model.Problem, table int) {
	g.metric.Fit(p, graph.Endless(g.unit))
	for _, cell := range g.changed {
		at := p.Point(int(cell))
		for _, near := range [5]image.Point{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			g.lowerAround(p, table, at.Add(near))
		}
		for _, step := range g.backward.Steps {
			g.lowerAround(p, table, p.Rules.Layout.Add(at, p.Rules.Actions[step.Action].Direction))
		}
	}
	for ; len(g.queue) > 0; g.mayLower-- {
		if g.mayLower < 0 {
			g.queue, g.stale, g.Unguided = g.queue[:0], true, 0
			return
		}
		if next := heap.Pop(&g.queue).(entry); next.units == g.tables[table][next.cell] {
			g.lowerAround(p, table, p.Point(int(next.cell)))
		}
	}
}

// lowerAround lowers the entries of the cells that have a step to a point.
func (g *Guide) lowerAround(p *model.Problem, table int, at image.Point) {
	if !p.Contains(at) || g.tables[table][p.Index(at)] == unreachable {
		return
	}
	to := p.Index(at)
	for mask := g.backward.Mask(int32(to)); mask != 0; mask &= mask - 1 {
		step := &g.backward.Steps[bits.TrailingZeros16(mask)]
		from := to + int(step.Offset)
		weight := g.metric.Exact(p, step.Action, from, to).Weight
		if weight == math.Inf(1) {
			continue
		}
		if units := int32(lesser(float64(g.tables[table][to])+weight/g.unit, MostUnits)); units < g.tables[table][from] {
			if &g.tables[table][0] == &g.base.tables[table][0] {
				g.tables[table] = slices.Clone(g.tables[table])
			}
			g.tables[table][from] = units
			heap.Push(&g.queue, entry{int32(from), units})
		}
	}
}

// IsWorthRenewing reports whether searches have gone without the landmarks for as much work as new ones take.
func (g *Guide) IsWorthRenewing() bool { return g.base != nil && g.stale && g.Unguided > g.base.Work }

// IsReady reports whether there are landmarks to aim.
func (g *Guide) IsReady() bool { return g.base != nil && !g.stale }

// Aim sets the bound up for a problem, at whose goals a distance is aimed. It reports whether the
// bound at the start is more than some times that, and whether it shows that there is no route.
func (g *Guide) Aim(p *model.Problem, distance *Distance, times float64) (helps, noRoute bool) {
	if len(p.Goals) == 0 || !p.Rules.Landable[p.TerrainAt(p.Start.At)] {
		return false, false
	}
	g.distance, noRoute = distance, g.aim(p, g.tables)
	return float64(g.Units(p.Index(p.Start.At)))*g.unit > times*distance.Estimate(p.Start.At, nil, 0), noRoute
}

type entry struct{ cell, units int32 }

type lowestFirst []entry

func (q lowestFirst) Len() int           { return len(q) }
func (q lowestFirst) Less(i, j int) bool { return q[i].units < q[j].units }
func (q lowestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *lowestFirst) Push(e any)        { *q = append(*q, e.(entry)) }

func (q *lowestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
