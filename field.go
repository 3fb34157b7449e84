package overland

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/overland/overland/internal/model"
)

// A Field holds the way to a goal from every cell, for a unit with any levels and heading. It is safe
// for concurrent reading, and stays as it is when the grid changes. The zero value holds no cell.
type Field struct {
	snapshot
	goals   []image.Point
	maxCost float64
	// flooded says that the nodes have no parents, so that a step follows from the costs.
	flooded bool
}

// A Unit is a mover on its way. With only At, it is as the field's query starts.
type Unit struct {
	At image.Point
	// Left is in the order of the rules' resources. Nil means the start levels.
	Left []int
	// Facing is as in a [Query], and Run the hops made since it last changed.
	Facing image.Point
	Run    int
}

// Field searches backwards from the goals, once for all units. The query's From and Facing play no part.
// It takes no stops and no rules with Once, under which units at one cell would differ in more than their levels.
func (f *Finder) Field(ctx context.Context, q Query) (*Field, error) {
	field := new(Field)
	if err := f.FieldInto(ctx, q, field); err != nil {
		return nil, err
	}
	return field, nil
}

// FieldInto is to [Finder.Field] as [Finder.ReachInto] is to Reach.
func (f *Finder) FieldInto(ctx context.Context, q Query, field *Field) error {
	field.index.made = sync.Once{}
	err := f.fillField(ctx, &q, field)
	if err != nil {
		field.tree.Reset(model.Shape{})
		field.goals = field.goals[:0]
	}
	return err
}

func (f *Finder) fillField(ctx context.Context, q *Query, field *Field) error {
	switch {
	case len(q.Via)+len(q.Visit) > 0:
		return badQuery("a field takes no stops: units at one cell would differ in which they have made")
	case f.rules.Features&model.Once != 0:
		return badQuery("a field takes no terrain that acts once: units at one cell would differ in what they have used")
	case len(q.To) == 0:
		return badQuery("the query has no goal")
	case q.Engine != Auto || q.Closest:
		return badQuery("a field has a search of its own, so its query takes no Engine or Closest")
	}
	w, err := f.openAnywhere(ctx, q)
	if err != nil {
		return err
	}
	defer w.release()
	p, tree := &w.problem, &field.tree
	field.keep(p)
	field.problem.Keep, field.goals, field.maxCost = p.Keep, append(field.goals[:0], q.To...), p.MaxCost
	p.Reverse()
	if err := w.explore(tree); err != nil {
		return err
	}
	field.flooded = w.solver.Flooded()
	if last := tree.Costs.Len() - 1; last >= 0 && *tree.Costs.At(last) > model.MaxCost {
		return ErrOverflow
	}
	return p.Charge(0, model.ByResult, indexBytes(len(p.Cells), tree.Nodes.Len())+4*int64(tree.Nodes.Len()))
}

// To returns the goals, as the query named them.
func (f *Field) To() []image.Point { return slices.Clone(f.goals) }

// Cost returns what a route would cost from a cell, with the start levels and no facing, and whether there is one.
// There is none from blocked terrain.
func (f *Field) Cost(p image.Point) (float64, bool) {
	first := f.firstNode(p)
	if first == model.None || f.problem.Rules.Terrains[f.tree.Nodes.At(first).Terrain()].Blocked {
		return 0, false
	}
	if f.tree.Levels.Len() == 0 && f.tree.Courses.Len() == 0 {
		return *f.tree.Costs.At(first), true
	}
	node, cost := f.best(first, &model.Course{Heading: model.NoHeading}, &f.problem.Start.Left)
	return cost, node != model.None
}

// Next returns a unit's first step on a cheapest route, and the unit after it. There is none if it has arrived, or has no route.
func (f *Field) Next(u Unit) (step Step, after Unit, ok bool) {
	state, node := f.find(&u)
	leg, _, ok := f.onwards(&state, node)
	if !ok {
		return Step{}, u, false
	}
	p := &f.problem
	a := &p.Rules.Actions[leg.Action]
	step.Cost, _ = p.Apply(&state, leg)
	step.Move, step.To = a.Name, state.At
	for _, level := range state.Left[:len(p.Rules.Resources)] {
		step.Left = append(step.Left, int(level))
	}
	after = Unit{state.At, step.Left, p.Rules.Layout.Add(state.At, a.Direction).Sub(state.At), int(state.Run)}
	if a.Stay {
		after.Facing = u.Facing
	}
	return step, after, true
}

// Route returns a unit's whole route, and whether it has one.
func (f *Field) Route(u Unit) (Route, bool) {
	state, node := f.find(&u)
	if node == model.None {
		return Route{}, false
	}
	p := f.problem
	p.Start = state
	var legs []model.Leg
	for leg, parent, ok := f.onwards(&state, node); ok; leg, parent, ok = f.onwards(&state, parent) {
		legs, state.At, state.Heading = append(legs, leg), p.Destination(state.At, leg), p.Rules.Actions[leg.Action].Heading
	}
	return f.route(&p, legs, f.firstNode), true
}

func (f *Field) firstNode(p image.Point) int32 {
	f.index.made.Do(f.fillIndex)
	return f.index.first(p)
}

func (f *Field) fillIndex() {
	f.index.fill(f.tree.Shape, f.tree.Nodes.Len(), !f.flooded, func(node int32) int32 { return f.tree.Nodes.At(node).Cell })
}

// find returns a unit's state, and the node of its cheapest route.
func (f *Field) find(u *Unit) (model.State, int32) {
	state, first := f.problem.Start, f.firstNode(u.At)
	if first == model.None {
		return state, first
	}
	rules := f.problem.Rules
	state.At, state.Heading = u.At, rules.Layout.Heading(rules.Layout.Way(u.At, u.At.Add(u.Facing)))
	if state.Heading != model.NoHeading && rules.Features&model.Steering != 0 {
		state.Run = int32(min(max(u.Run, 0), MaxCells))
	}
	for r, level := range u.Left[:min(len(u.Left), len(rules.Resources))] {
		state.Left[r] = int32(min(max(level, 0), int(f.problem.Capacity[r])))
	}
	if f.flooded {
		return state, first
	}
	node, _ := f.best(first, &state.Course, &state.Left)
	return state, node
}

// best returns the cheapest node at a cell that a unit can follow. Of equals it takes the earliest, so that free moves never lead in a circle.
func (f *Field) best(first int32, course *model.Course, left *model.Levels) (best int32, least float64) {
	p, count := &f.problem, int32(len(f.problem.Rules.Resources))
	best, least = model.None, math.Inf(1)
	for node := first; node != model.None && *f.tree.Costs.At(node) < least; node = f.index.next(node) {
		cost, fits := *f.tree.Costs.At(node), true
		for r := range count {
			fits = fits && left[r] >= p.Capacity[r]-*f.tree.Levels.At(node*count + r)
		}
		if f.tree.Courses.Len() > 0 {
			rest := f.tree.Courses.At(node)
			cost, fits = cost+p.Rules.Turn(course.Heading, rest.Heading), fits && p.Rules.Joins(course, rest)
		}
		if fits && cost < least && cost <= f.maxCost {
			best, least = node, cost
		}
	}
	if best == model.None {
		return best, 0
	}
	return best, least
}

// onwards returns the first leg of a node's route, and the node after it. After the flood it goes straight on where it can.
func (f *Field) onwards(s *model.State, node int32) (leg model.Leg, parent int32, ok bool) {
	if node == model.None {
		return leg, node, false
	}
	p, n := &f.problem, f.tree.Nodes.At(node)
	if n.Parent != model.None {
		return f.tree.LegOnwards(n, p.Rules), n.Parent, true
	}
	for action := 0; action < len(p.Rules.Actions) && f.flooded; action++ {
		a := &p.Rules.Actions[action]
		next := f.firstNode(s.At.Add(a.Direction))
		if next == model.None || p.Avoid.Has(p.Index(s.At.Add(a.Direction))) || ok && a.Heading != s.Heading {
			continue
		}
		if terrain := f.tree.Nodes.At(next).Terrain(); *f.tree.Costs.At(next)+a.Price(&p.Rules.Terrains[terrain], 1) == *f.tree.Costs.At(node) {
			leg, parent, ok = model.Leg{Action: int32(action), Hops: 1, Terrain: terrain}, next, true
		}
	}
	return leg, parent, ok
}
