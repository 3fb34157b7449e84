package overland

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/plan"
	"github.com/overland/overland/internal/straighten"
)

// A router finds the routes of a reach that kept none, one at a time, on a copy of the map.
type router struct {
	mu      sync.Mutex
	problem model.Problem
	solver  *plan.Solver
	tree    model.Tree
}

// routerFor returns the old router if it is for the same rules, with a copy of the workspace's problem.
func (w *workspace) routerFor(old *router) *router {
	r, from := old, &w.problem
	if r == nil || r.problem.Rules != w.rules {
		r = &router{problem: model.Problem{Rules: w.rules}}
		r.solver = plan.NewSolver(&r.problem, w.styles)
	}
	p := &r.problem
	p.CopyCells(&from.Board)
	p.Start, p.Capacity, p.MaxCost = from.Start, from.Capacity, from.MaxCost
	return r
}

func (r *router) route(to image.Point) Route {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := &r.problem
	p.Goals, p.Meter = append(p.Goals[:0], int32(p.Index(to))), model.Meter{Context: context.Background(), MaxMemory: math.MaxInt64, MaxWork: math.MaxInt64}
	r.solver.Forget()
	legs := r.solver.Solve(&r.tree, true).Legs
	new(straighten.Straightener).Straighten(p, p, legs)
	return spellOut(p, legs)
}
