package overland

import (
	"errors"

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
		answer, err = w.solveByTree(withLegs)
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

func (w *workspace) solveBySweep(withLegs bool) (model.Answer, error) {
	p := &w.problem
	if !w.noProbe {
		if answer := w.sweep.Probe(withLegs); answer.Found {
			return answer, nil
		}
	}
	if !w.noProbe && w.sweep.Planes() > fewPlanes {
		maxWork := p.MaxWork
		p.MaxWork = min(maxWork, p.Work+w.sweep.Effort()/astarShare)
		answer, err := w.solveByTree(withLegs)
		if p.MaxWork = maxWork; !errors.Is(err, model.ErrEffort) {
			return answer, err
		}
	}
	answer, err := w.sweep.Solve(withLegs)
	if errors.Is(err, sweep.ErrTooLarge) {
		return w.solveByTree(withLegs)
	}
	return answer, err
}

func (w *workspace) solveByTree(withLegs bool) (answer model.Answer, err error) {
	jumped := false
	if w.engine == Auto && !w.noJumps {
		jumped, err = w.astar.Jump(&w.problem, &w.tree, w.jumps)
	}
	if !jumped {
		err = w.grow()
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
func (w *workspace) grow() error {
	switch w.engine {
	case BFS:
		return textbook.BFS(&w.problem, &w.tree)
	case DFS:
		return textbook.DFS(&w.problem, &w.tree)
	case Dijkstra:
		return textbook.Dijkstra(&w.problem, &w.tree)
	default:
		return w.astar.Search(&w.problem, &w.tree)
	}
}

func (w *workspace) legsTo(node int32) []model.Leg {
	w.legs = w.tree.Legs(w.legs, node, w.rules, w.problem.Width)
	return w.legs
}
