package mistake

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// A graph holds the moves of one case, as the library gives them, for the many forms of a wrong search to share.
type graph struct {
	rules overland.Rules
	input string
	query overland.Query
	start Arrival
	// finders has one for each move, which knows no other and makes it at a cost of 1.
	finders []*overland.Finder
	edges   map[state][]edge
}

type state struct {
	at    image.Point
	stops int
	left  string
}

func stateOf(a Arrival) state {
	left := make([]byte, 0, 32)
	for _, n := range a.Left {
		left = binary.AppendUvarint(left, uint64(n))
	}
	return state{a.At, a.stops, string(left)}
}

type edge struct {
	to, direction image.Point
	left          []int
	move, cost    int
}

// graphOf returns the graph of c under the theory's rules. It keeps the last one.
func (t *Theory) graphOf(ctx context.Context, c judge.Case) (*graph, error) {
	const mostCells, mostMoves = 1000, 8
	if len(c.Cells) > mostCells || len(t.variant.Rules.Moves) > mostMoves {
		return nil, errors.New("there is too much to search in every form")
	}
	g := &graph{rules: t.variant.Rules, input: string(t.problem.Input(c))}
	if t.graph != nil && t.graph.input == g.input {
		return t.graph, nil
	}
	for i := len(t.moveSolvers); i < len(g.rules.Moves); i++ {
		single := t.variant.Problem
		single.Rules = cloneRules(g.rules)
		single.Rules.Moves = single.Rules.Moves[i : i+1]
		evenCosts(&single.Rules)
		t.moveSolvers = append(t.moveSolvers, judge.NewSolver(&single))
	}
	for _, solver := range t.moveSolvers {
		finder, q, err := t.ask(solver, c)
		if err != nil {
			return nil, err
		}
		g.finders, g.query = append(g.finders, finder), q
	}
	if len(g.finders) == 0 || len(g.query.Via) > 0 {
		return nil, errors.New("the search takes a move, and no stops in order")
	}
	q := g.query
	q.MaxCost = new(0.0)
	trace, err := g.finders[0].Trace(ctx, q, overland.PerState)
	if err != nil {
		return nil, err
	}
	g.start, g.edges = Arrival{At: q.From, Left: trace.Visits[0].Left, stops: g.stopAt(q.From)}, map[state][]edge{}
	t.graph = g
	return g, nil
}

// edgesFrom traces the first round of the library's search from an arrival.
func (g *graph) edgesFrom(ctx context.Context, from Arrival) ([]edge, error) {
	key := stateOf(from)
	if edges, known := g.edges[key]; known {
		return edges, nil
	}
	// No one move makes these stops, so the search does not end before it has tried them all.
	first, last := []image.Point{{}}, []image.Point{g.finders[0].Grid().Bounds().Max.Sub(image.Pt(1, 1))}
	q := overland.Query{From: from.At, Via: [][]image.Point{first, last, first}, Budget: g.query.Budget, Have: overland.Amounts{}, MaxCost: new(1.0)}
	for i, r := range g.rules.Resources {
		q.Have[r.Name] = from.Left[i]
	}
	var edges []edge
	for move, finder := range g.finders {
		trace, err := finder.Trace(ctx, q, overland.PerState)
		if err != nil {
			return nil, err
		}
		for _, v := range trace.Visits[1:] {
			edges = append(edges, g.edge(move, from.At, v))
		}
	}
	g.edges[key] = edges
	return edges, nil
}

func (g *graph) edge(move int, from image.Point, to overland.Visit) edge {
	m, way, hops := g.rules.Moves[move], to.At.Sub(from), 1
	if m.MaxHops > 1 {
		hops = max(1, way.X, -way.X, way.Y, -way.Y)
	}
	cost := *cmp.Or(m.Cost, new(1.0))
	for _, t := range g.rules.Terrains {
		if t.Cost != nil && !m.Stay && strings.ContainsRune(t.Symbols, g.finders[0].Grid().At(to.At)) {
			cost *= *t.Cost
		}
	}
	return edge{to.At, way.Div(hops), to.Left, move, int(cost + m.CostPerCell*float64(hops))}
}

// stopAt returns the bit of the stop at a cell, or 0.
func (g *graph) stopAt(at image.Point) int { return 1 << (slices.Index(g.query.Visit, at) + 1) >> 1 }

func (g *graph) holds(a Arrival, amounts overland.Amounts) bool {
	for i, r := range g.rules.Resources {
		if a.Left[i] < amounts[r.Name] {
			return false
		}
	}
	return true
}

func (g *graph) isEnd(a Arrival) bool {
	return a.stops == 1<<len(g.query.Visit)-1 && (len(g.query.To) == 0 || slices.Contains(g.query.To, a.At)) && g.holds(a, g.query.Keep)
}

// allowed returns a route's cost, or [judge.None] if that is over the limit.
func (g *graph) allowed(cost int) int {
	if g.query.MaxCost != nil && float64(cost) > *g.query.MaxCost {
		return judge.None
	}
	return cost
}
