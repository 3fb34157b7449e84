package overland

import (
	"context"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/plan"
	"github.com/overland/overland/internal/straighten"
	"github.com/overland/overland/internal/textbook"
)

// A workspace is the memory of one query at a time. It has its own copy of the map, so a search holds no lock.
type workspace struct {
	*mover
	grid    *Grid
	problem model.Problem
	engine  Engine
	// terrainOf gives the terrain of each of the grid's codes, and strange lists those whose symbols the rules lack.
	terrainOf []uint8
	strange   []uint16
	// looseChecked is the count of edits at which each number without a code had a terrain.
	looseChecked *uint64

	places
	straightener straighten.Straightener
	tree         model.Tree
	solver       *plan.Solver
}

func (f *Finder) borrow() *workspace {
	var w *workspace
	f.mu.Lock()
	if last := len(f.idle) - 1; last >= 0 {
		w, f.idle = f.idle[last], f.idle[:last]
	}
	f.mu.Unlock()
	if w == nil {
		w = &workspace{mover: f.mover, problem: model.Problem{Rules: f.rules}}
		w.solver = plan.NewSolver(&w.problem, f.styles)
	}
	if w.grid != f.grid {
		w.grid, w.terrainOf, w.strange = f.grid, w.terrainOf[:0], w.strange[:0]
	}
	return w
}

func (w *workspace) release() {
	w.problem.Context = nil
	w.mu.Lock()
	w.idle = append(w.idle, w)
	w.mu.Unlock()
}

// open borrows a workspace and poses a query in it. Unless it fails, the caller must release it.
func (f *Finder) open(ctx context.Context, q *Query) (*workspace, error) {
	w, err := f.openAnywhere(ctx, q)
	if err != nil {
		return nil, err
	}
	if err := w.poseStart(q); err != nil {
		w.release()
		return nil, err
	}
	return w, nil
}

// openAnywhere is open for a query that has no start.
func (f *Finder) openAnywhere(ctx context.Context, q *Query) (*workspace, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := f.borrow()
	w.solver.Forget()
	err := w.readGrid(ctx)
	if err == nil {
		err = w.problem.Derive(w.rules)
	}
	if err == nil {
		err = f.guide(ctx, w)
	}
	if err == nil {
		err = w.pose(ctx, q)
	}
	if err != nil {
		w.release()
		return nil, err
	}
	return w, nil
}

func (f *Finder) openWithGoals(ctx context.Context, q *Query) (*workspace, error) {
	if len(q.To)+len(q.Via)+len(q.Visit) == 0 {
		return nil, badQuery("the query has no goal")
	}
	return f.open(ctx, q)
}

// readGrid brings the workspace's map up to date.
func (w *workspace) readGrid(ctx context.Context) error {
	w.grid.mu.RLock()
	defer w.grid.mu.RUnlock()
	if err := w.readSymbols(); err != nil {
		return err
	}
	return w.problem.Sync(ctx, &w.grid.cells, w.rules, w.terrainOf)
}

var textbookSearches = [...]func(*model.Problem, *model.Tree) error{BFS: textbook.BFS, DFS: textbook.DFS, Dijkstra: textbook.Dijkstra}

// solve answers the problem posed, which has goals.
func (w *workspace) solve(withLegs bool) (model.Answer, error) {
	p, answer := &w.problem, model.Answer{Outcome: model.NoRoute}
	if w.engine == Auto {
		answer = w.solver.Solve(&w.tree, withLegs)
	} else if textbookSearches[w.engine](p, &w.tree) == nil && w.tree.Ends.Len() > 0 {
		end := w.tree.Ends.At(0)
		answer = model.Answer{Outcome: model.Solved, Cost: end.Cost, Legs: w.tree.Legs(nil, end.Node, w.rules)}
	}
	switch {
	case p.Err != nil:
		return model.Answer{}, p.Err
	case !answer.Found():
		return model.Answer{Outcome: model.NoRoute}, nil
	case answer.Cost > model.MaxCost:
		return model.Answer{}, ErrOverflow
	}
	return answer, nil
}

// explore fills a tree for the problem posed, which has no goals.
func (w *workspace) explore(tree *model.Tree) error {
	if w.engine != Auto {
		return textbookSearches[w.engine](&w.problem, tree)
	}
	w.solver.Solve(tree, false)
	return w.problem.Err
}
