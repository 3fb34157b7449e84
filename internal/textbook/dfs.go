package textbook

import "github.com/overland/overland/internal/model"

// DFS is memoised depth-first search. The first arrival in a state need not be
// the best, so a state is searched again each time that it is reached for less.
// The stack is a slice because a route can be longer than recursion is deep.
func DFS(p *model.Problem, tree *model.Tree) error {
	s, start := begin(p, tree)
	defer s.finish()
	least := map[model.Key]float64{p.Key(&start.State): 0}
	limit := p.MaxCost
	for stack := []arrival{start}; len(stack) > 0; {
		here := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if here.cost > least[p.Key(&here.State)] || here.cost > limit {
			continue
		}
		if s.arrive(here) {
			limit = here.cost
			continue
		}
		for step := range p.Steps(here.State) {
			key, cost := p.Key(&step.To), model.Sum(here.cost, step.Cost)
			if old, seen := least[key]; !seen || cost < old {
				least[key] = cost
				stack = append(stack, s.take(here, step))
			}
			if err := s.charge(len(least), len(stack), &here); err != nil {
				return err
			}
		}
	}
	return nil
}
