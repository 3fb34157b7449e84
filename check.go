package overland

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A Verdict says whether a route is legal and whether it is a cheapest.
type Verdict struct {
	Legal, Cheapest bool
	// Step is the index of the first illegal step, or the number of steps
	// if the fault is in where or how the route ends. Problem puts it in words.
	Step    int
	Problem string
	// Route is the legal part, with its true costs and what is left.
	Route Route
	// Best is the least cost of any route, if this one is legal.
	Best float64
}

// pollEvery is how many items a loop outside the engines handles between looks at the context.
const pollEvery = 1024

// Check judges steps as an answer to a query. It reads only each step's Move and To.
func (f *Finder) Check(ctx context.Context, q Query, steps []Step) (Verdict, error) {
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return Verdict{}, err
	}
	defer w.release()
	var verdict Verdict
	readings := []*reading{{state: w.problem.Start}}
	for i, claimed := range steps {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return Verdict{}, ctx.Err()
		}
		readings, verdict.Problem = w.followAll(readings, claimed)
		if verdict.Problem != "" {
			break
		}
	}
	chosen := readings[max(0, slices.IndexFunc(readings, func(r *reading) bool { return w.faultAtEnd(&r.state, r.cost) == "" }))]
	cost, legs := chosen.cost, chosen.legs()
	if cost > model.MaxCost {
		return Verdict{}, ErrOverflow
	}
	verdict.Step = len(legs)
	verdict.Route, err = w.route(legs)
	if err != nil {
		return Verdict{}, err
	}
	if verdict.Problem == "" {
		verdict.Problem = w.faultAtEnd(&chosen.state, cost)
	}
	if verdict.Problem != "" {
		return verdict, nil
	}
	best, err := w.solve(false)
	if err != nil {
		return Verdict{}, err
	}
	verdict.Legal, verdict.Cheapest, verdict.Best = true, cost <= model.Allowance(best.Cost), best.Cost
	return verdict, nil
}

// A reading is one way to take the steps so far. A step names only its move and its
// end, and a move with the directions [1, 0] and [2, 0] may get there in several ways.
type reading struct {
	state model.State
	cost  float64
	last  *history
}

type history struct {
	leg    model.Leg
	before *history
}

func (r *reading) legs() (legs []model.Leg) {
	for h := r.last; h != nil; h = h.before {
		legs = append(legs, h.leg)
	}
	slices.Reverse(legs)
	return legs
}

// followAll takes each reading on by a step, and keeps those that no other beats, cheapest first. If there are none it says why.
func (w *workspace) followAll(readings []*reading, claimed Step) (kept []*reading, problem string) {
	var all []*reading
	for _, r := range readings {
		steps, why := w.follow(r.state, claimed)
		for _, step := range steps {
			all = append(all, &reading{step.To, model.Sum(r.cost, step.Cost), &history{step.Leg, r.last}})
		}
		problem = cmp.Or(problem, why)
	}
	if len(all) == 0 {
		return readings, problem
	}
	slices.SortStableFunc(all, func(a, b *reading) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), slices.Compare(b.state.Left[:], a.state.Left[:]))
	})
	for _, r := range all {
		if !slices.ContainsFunc(kept, func(k *reading) bool {
			return k.state.Course == r.state.Course && model.Covers(k.state.Left[:], r.state.Left[:])
		}) {
			kept = append(kept, r)
		}
	}
	return kept, ""
}

// follow returns the legal ways to take a claimed step, and why another is illegal.
func (w *workspace) follow(from model.State, claimed Step) (steps []model.Step, problem string) {
	if err := w.grid.checkInside("the cell", claimed.To); err != nil {
		return nil, err.Error()
	}
	p, named := &w.problem, false
	for action := range w.rules.Actions {
		a := &w.rules.Actions[action]
		if a.Name != claimed.Move {
			continue
		}
		named = true
		var step model.Step
		var fault model.Fault
		hops := model.Hops(a.Direction, w.rules.Layout.Way(from.At, claimed.To))
		switch {
		case a.Link:
			step, fault = p.Jump(from, action, claimed.To)
		case a.Stay && claimed.To == from.At, hops > 0:
			for s, f := range p.Attempts(from, action, max(hops, 1)) {
				step, fault = s, f
			}
		default:
			continue
		}
		if fault == model.Legal {
			steps = append(steps, step)
		} else {
			problem = w.describe(fault, &from, &step)
		}
	}
	if !named {
		var names []string
		for _, move := range w.source.Moves {
			names = append(names, move.Name)
		}
		return nil, unknown("move", claimed.Move, names).Error()
	}
	if problem == "" && len(steps) == 0 {
		problem = fmt.Sprintf("%q has no direction that leads from %s to %s", claimed.Move, xy(from.At), xy(claimed.To))
	}
	return steps, problem
}

func xy(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
