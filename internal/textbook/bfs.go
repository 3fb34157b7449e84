package textbook

import "github.com/overland/overland/internal/model"

// BFS is breadth-first search. Every move must cost the same: then states
// leave the queue cheapest first, and the first arrival in a state is the best.
func BFS(p *model.Problem, tree *model.Tree) error {
	seen := map[model.Key]bool{}
	return breadthFirst(p, tree, func(_ int32, s model.State) bool {
		key := p.Key(&s)
		known := seen[key]
		seen[key] = true
		return !known
	})
}

// breadthFirst leaves it to isNew to mark states, which is where solutions go wrong: see [Trace].
func breadthFirst(p *model.Problem, tree *model.Tree, isNew func(parent int32, s model.State) bool) error {
	s, start := begin(p, tree)
	defer s.finish()
	isNew(model.None, start.State)
	for queue := []arrival{start}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if s.arrive(here) {
			return nil
		}
		for step := range p.Steps(here.State) {
			if here.cost+step.Cost <= p.MaxCost && isNew(here.node, step.To) {
				queue = append(queue, s.take(here, step))
			}
			if err := s.charge(int(tree.Nodes.Len()), len(queue), &here); err != nil {
				return err
			}
		}
	}
	return nil
}
