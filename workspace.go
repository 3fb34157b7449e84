package overland

import (
	"context"
	"maps"
	"slices"

	"github.com/overland/overland/internal/astar"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/sweep"
)

// A workspace is the memory of one query at a time. While borrowed, it holds its grid's read lock.
type workspace struct {
	*mover
	grid    *Grid
	problem model.Problem
	engine  Engine
	shortcuts
	// strange lists the grid's codes whose symbols the rules lack.
	strange []uint16

	tree  model.Tree
	legs  []model.Leg
	astar astar.Searcher
	sweep sweep.Sweeper
}

func (f *Finder) borrow() *workspace {
	f.grid.mu.RLock()
	var w *workspace
	f.mu.Lock()
	if last := len(f.idle) - 1; last >= 0 {
		w, f.idle = f.idle[last], f.idle[:last]
	}
	f.mu.Unlock()
	if w == nil {
		w = &workspace{mover: f.mover, problem: model.Problem{Rules: f.rules}, sweep: sweep.Sweeper{Style: f.style}}
	}
	if w.grid != f.grid {
		w.grid, w.strange = f.grid, w.strange[:0]
		w.problem.Board = model.Board{Grid: &f.grid.cells, TerrainOf: w.problem.TerrainOf[:0]}
	}
	return w
}

func (w *workspace) release() {
	w.grid.mu.RUnlock()
	w.problem.Context = nil
	w.mu.Lock()
	w.idle = append(w.idle, w)
	w.mu.Unlock()
}

// open borrows a workspace and poses a query in it. Unless it fails, the caller must release it.
func (f *Finder) open(ctx context.Context, q *Query) (*workspace, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := f.borrow()
	w.problem.Context = ctx
	w.astar.Forget()
	w.sweep.Forget()
	err := w.readSymbols()
	if err == nil {
		err = w.pose(q)
	}
	if err != nil {
		w.release()
		return nil, err
	}
	return w, nil
}

func (f *Finder) openWithGoals(ctx context.Context, q *Query) (*workspace, error) {
	if len(q.To) == 0 {
		return nil, errNoGoal
	}
	return f.open(ctx, q)
}

// readSymbols learns the terrain of symbols new to the grid, and fails if a cell has none.
func (w *workspace) readSymbols() error {
	board := &w.problem.Board
	for code := len(board.TerrainOf); code < len(board.Symbols); code++ {
		terrain, known := w.rules.TerrainOf[board.Symbols[code]]
		board.TerrainOf = append(board.TerrainOf, terrain)
		if !known {
			w.strange = append(w.strange, uint16(code))
		}
	}
	for _, code := range w.strange {
		if !w.grid.uses(code) {
			continue
		}
		var known []string
		for _, symbol := range slices.Sorted(maps.Keys(w.rules.TerrainOf)) {
			known = append(known, string(symbol))
		}
		symbol := board.Symbols[code]
		return &SymbolError{board.Point(slices.Index(board.Cells, code)), symbol, suggest.Hint(string(symbol), known)}
	}
	return nil
}
