package overland

import (
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/textbook"
)

// solve answers the problem posed, with the fastest engine that the query allows.
func (w *workspace) solve(withLegs bool) (model.Answer, error) {
	if err := w.grow(); err != nil || len(w.tree.Ends) == 0 {
		return model.Answer{}, err
	}
	end := w.tree.Ends[0]
	answer := model.Answer{Found: true, Cost: w.tree.At(end).Cost}
	if answer.Cost > model.MaxCost {
		return model.Answer{}, ErrOverflow
	}
	if withLegs {
		answer.Legs = w.legsTo(end)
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
