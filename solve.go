package overland

import (
	"errors"
	"runtime"

	"github.com/overland/overland/internal/astar"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/sweep"
	"github.com/overland/overland/internal/textbook"
)

// shortcuts are the engines that the automatic choice tries before plain A*. Tests turn them off, to force the rest.
type shortcuts struct{ noProbe, noSweep, noJumps bool }

// solve answers the problem posed. The choice of engine depends on nothing but
// the rules, the map and the query, so the same input always gives the same route.
func (w *workspace) solve(withLegs bool) (answer model.Answer, err error) {
	if w.engine == Auto && !w.noSweep && w.sweep.Pose(&w.problem) {
		answer, err = w.solveBySweep(withLegs)
	} else {
		answer, err = w.solveByTree(withLegs, astar.Full)
	}
	if err == nil && answer.Cost > model.MaxCost {
		return model.Answer{}, ErrOverflow
	}
	return answer, err
}

// With more planes than this a sweep is dear enough to give A* a try first, for a share of the sweep's work.
const (
	fewPlanes  = 32
	astarShare = 256
)

// solveBySweep lets the sweep and A* take turns, since each is far quicker than the other on some maps. The sweep's work
// grows with the budget. That of A* with a survey hardly does, but it cannot tell countless equal routes apart.
func (w *workspace) solveBySweep(withLegs bool) (answer model.Answer, err error) {
	if !w.noProbe {
		if answer := w.sweep.Probe(withLegs); answer.Found {
			return answer, nil
		}
	}
	if !w.sweep.Fits() {
		return w.solveByTree(withLegs, astar.Full)
	}
	untried := !w.sweep.HasAnswered()
	if untried && !w.noProbe && w.sweep.Planes() > fewPlanes {
		if answer, err = w.tryAStar(withLegs); !w.gaveUp(err) {
			return answer, err
		}
	}
	if untried && w.sweep.Spends() {
		if answer, err = w.sweep.Solve(withLegs, true); !w.gaveUp(err) {
			return answer, err
		}
		reclaim(w.sweep.Release())
		if answer, err = w.solveByTree(withLegs, astar.Bounded); !w.gaveUp(err) {
			return answer, err
		}
		reclaim(w.astar.Release())
	}
	if answer, err = w.sweep.Solve(withLegs, false); !w.gaveUp(err) {
		return answer, err
	}
	reclaim(w.sweep.Release())
	return w.solveByTree(withLegs, astar.Full)
}

// reclaim collects what an engine has released, if it is much, before the next one takes as much again.
func reclaim(bytes int64) {
	if bytes > 64<<20 {
		runtime.GC()
	}
}

func (w *workspace) tryAStar(withLegs bool) (model.Answer, error) {
	p := &w.problem
	maxWork := p.MaxWork
	p.MaxWork = min(maxWork, p.Work+w.sweep.Effort()/astarShare)
	answer, err := w.solveByTree(withLegs, astar.Brief)
	p.MaxWork = maxWork
	return answer, err
}

// gaveUp reports whether an engine has left the problem to the next, and there is work to spare for that.
func (w *workspace) gaveUp(err error) bool {
	return err != nil && (errors.Is(err, sweep.ErrTooLarge) || errors.Is(err, model.ErrEffort) && w.problem.Work <= w.problem.MaxWork)
}

func (w *workspace) solveByTree(withLegs bool, resolve astar.Resolve) (answer model.Answer, err error) {
	jumped := false
	if w.engine == Auto && !w.noJumps {
		jumped, err = w.astar.Jump(&w.problem, &w.tree, w.jumps)
	}
	if !jumped {
		err = w.grow(resolve)
	}
	if err != nil || len(w.tree.Ends) == 0 {
		return model.Answer{}, err
	}
	answer = model.Answer{Found: true, Cost: w.tree.At(w.tree.Ends[0]).Cost}
	if withLegs && jumped {
		w.legs = w.astar.JumpLegs(w.legs)
		answer.Legs = w.legs
	} else if withLegs {
		answer.Legs = w.legsTo(w.tree.Ends[0])
	}
	return answer, nil
}

// grow fills the workspace's tree.
func (w *workspace) grow(resolve astar.Resolve) error {
	switch w.engine {
	case BFS:
		return textbook.BFS(&w.problem, &w.tree)
	case DFS:
		return textbook.DFS(&w.problem, &w.tree)
	case Dijkstra:
		return textbook.Dijkstra(&w.problem, &w.tree)
	default:
		return w.astar.Search(&w.problem, &w.tree, resolve)
	}
}

func (w *workspace) legsTo(node int32) []model.Leg {
	w.legs = w.tree.Legs(w.legs, node, w.rules, w.problem.Width)
	return w.legs
}
