package textbook

import (
	"container/heap"

	"github.com/overland/overland/internal/model"
)

// Dijkstra always goes on from the cheapest state in its queue. No cost is
// negative, so nothing found later can lead to that state for less.
func Dijkstra(p *model.Problem, tree *model.Tree) error {
	s, start := begin(p, tree)
	defer s.finish()
	least := map[model.Key]float64{p.Key(&start.State): 0}
	for queue := (&cheapestFirst{&start}); queue.Len() > 0; {
		here := *heap.Pop(queue).(*arrival)
		if here.cost > least[p.Key(&here.State)] {
			continue
		}
		if here.cost > p.MaxCost || s.arrive(here) {
			return nil
		}
		for step := range p.Steps(here.State) {
			key, cost := p.Key(&step.To), model.Sum(here.cost, step.Cost)
			if old, seen := least[key]; !seen || cost < old {
				least[key] = cost
				heap.Push(queue, new(s.take(here, step)))
			}
			if err := s.charge(len(least), queue.Len(), &here); err != nil {
				return err
			}
		}
	}
	return nil
}

type cheapestFirst []*arrival

func (q cheapestFirst) Len() int           { return len(q) }
func (q cheapestFirst) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q cheapestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *cheapestFirst) Push(a any)        { *q = append(*q, a.(*arrival)) }

func (q *cheapestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
