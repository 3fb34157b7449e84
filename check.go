package overland

import (
	"context"
	"fmt"
	"image"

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
	p := &w.problem
	var verdict Verdict
	state, cost, legs := p.Start, 0.0, make([]model.Leg, 0, len(steps))
	for i, claimed := range steps {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return Verdict{}, ctx.Err()
		}
		var step model.Step
		step, verdict.Problem = w.follow(state, claimed)
		if verdict.Problem != "" {
			break
		}
		state, cost, legs = step.To, model.Sum(cost, step.Cost), append(legs, step.Leg)
	}
	if cost > model.MaxCost {
		return Verdict{}, ErrOverflow
	}
	verdict.Step = len(legs)
	verdict.Route, err = w.route(legs)
	if err != nil {
		return Verdict{}, err
	}
	if verdict.Problem == "" {
		verdict.Problem = w.faultAtEnd(state, cost)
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

// follow takes a claimed step, or says why it is illegal. If the move can get there along several
// of its directions, the legal way with the fewest hops costs and spends least.
func (w *workspace) follow(from model.State, claimed Step) (best model.Step, problem string) {
	if err := w.grid.checkInside("the cell", claimed.To); err != nil {
		return best, err.Error()
	}
	named, legal := false, false
	for action := range w.rules.Actions {
		a := &w.rules.Actions[action]
		if a.Name != claimed.Move {
			continue
		}
		named = true
		hops := hopsAlong(a.Direction, claimed.To.Sub(from.At))
		if hops == 0 {
			continue
		}
		var step model.Step
		var fault model.Fault
		for s, f := range w.problem.Attempts(from, action, hops) {
			step, fault = s, f
		}
		if fault != model.Legal {
			problem = w.describe(fault, from, step)
		} else if !legal || step.Hops < best.Hops {
			best, legal = step, true
		}
	}
	switch {
	case legal:
		return best, ""
	case !named:
		var names []string
		for _, move := range w.source.Moves {
			names = append(names, move.Name)
		}
		return best, unknown("move", claimed.Move, names).Error()
	case problem == "":
		return best, fmt.Sprintf("%q has no direction that leads from %s to %s", claimed.Move, xy(from.At), xy(claimed.To))
	}
	return best, problem
}

// hopsAlong returns how many hops in a direction make up an offset, or 0 if none do.
func hopsAlong(direction, offset image.Point) int {
	var hops int
	if direction.X != 0 {
		hops = offset.X / direction.X
	} else {
		hops = offset.Y / direction.Y
	}
	// The division catches a product that wraps around on 32 bits.
	if hops < 0 || direction.Mul(hops) != offset || hops > 0 && offset.Div(hops) != direction {
		return 0
	}
	return hops
}

// describe words the fault of an attempt, which ends at the hop where it went wrong.
func (w *workspace) describe(fault model.Fault, from model.State, attempt model.Step) string {
	a, to := &w.rules.Actions[attempt.Action], attempt.To.At
	before := to.Sub(a.Direction)
	place := func(p image.Point) string {
		return fmt.Sprintf("%q at %s", w.rules.Terrains[w.problem.TerrainAt(p)].Name, xy(p))
	}
	switch fault {
	case model.CannotStart:
		return fmt.Sprintf("%q cannot start on %s", a.Name, place(before))
	case model.CannotPass:
		return fmt.Sprintf("%q cannot pass over %s", a.Name, place(before))
	case model.CutsCorner:
		return fmt.Sprintf("%q cuts a corner between %s and %s", a.Name, xy(before), xy(to))
	case model.OutOfRange:
		if int(attempt.Hops) < a.MinHops {
			return fmt.Sprintf("the range of %q is at least %d, not %d", a.Name, a.MinHops, attempt.Hops)
		}
		return fmt.Sprintf("the range of %q is at most %d, not %d", a.Name, a.MaxHops, attempt.Hops)
	case model.Avoided:
		return fmt.Sprintf("%q lands on %s, which is to be avoided", a.Name, xy(to))
	case model.Lacks:
		onto := &w.rules.Terrains[w.problem.TerrainAt(to)]
		for r, name := range w.resourceNames {
			if needs := max(a.Spending(onto, int(attempt.Hops), r), int64(onto.Need[r])); needs > int64(from.Left[r]) {
				return fmt.Sprintf("%q onto %s needs %d %s, has %d", a.Name, place(to), needs, name, from.Left[r])
			}
		}
	}
	return fmt.Sprintf("%q cannot land on %s", a.Name, place(to))
}

func (w *workspace) faultAtEnd(end model.State, cost float64) string {
	p := &w.problem
	if !p.Goals.Has(p.Index(end.At)) {
		return fmt.Sprintf("the route ends at %s, which is not a goal", xy(end.At))
	}
	for r, name := range w.resourceNames {
		if end.Left[r] < p.Keep[r] {
			return fmt.Sprintf("the route ends with %d %s, and must keep %d", end.Left[r], name, p.Keep[r])
		}
	}
	if cost > p.MaxCost {
		return fmt.Sprintf("the route costs %s, which is more than the most allowed", FormatCost(cost))
	}
	return ""
}

func xy(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
