package shortcut

import (
	"context"
	"image"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// An Arrival is the one that a search keeps under a mark.
type Arrival struct {
	Reached     bool
	Moves, Left int
}

// A marking says which arrivals a breadth-first search takes for the same.
type marking int

const (
	perCellBestTie  marking = iota // the earliest arrivals only, as when a cell is marked on leaving the queue
	perCellWorstTie                // and of those the one with the least left: the unluckiest order of moves
	perState
)

// search returns what is kept under each mark, up to the round in which done is satisfied.
func (m *Mover) search(ctx context.Context, c judge.Case, how marking, done func(State) bool) (kept []Arrival, moves int, err error) {
	levels := 1
	if how == perState {
		levels = c.Budget + 1
	}
	kept = make([]Arrival, len(c.Cells)*levels)
	mark := func(s State) *Arrival { return &kept[c.Index(s.At)*levels+s.Left%levels] }
	round := []State{{Left: c.Budget}}
	*mark(round[0]) = Arrival{true, 0, c.Budget}

	for next := []State(nil); len(round) > 0 && ctx.Err() == nil; round, next = next, round[:0] {
		for _, from := range round {
			if from.Left = mark(from).Left; done(from) {
				return kept, moves, nil
			}
			for to := range m.Moves(c, from) {
				to, ok := m.Land(c, to, c.Cells[c.Index(to.At)])
				if !ok {
					continue
				}
				if first := mark(to); !first.Reached {
					*first = Arrival{true, moves + 1, to.Left}
					next = append(next, to)
				} else if first.Moves == moves+1 && (to.Left > first.Left) == (how == perCellBestTie) {
					first.Left = to.Left
				}
			}
		}
		moves++
	}
	return kept, judge.None, ctx.Err()
}

// A cellSearch is a search with one mark per cell. It returns the arrival kept at each, and its answer.
type cellSearch func(context.Context, judge.Case) ([]Arrival, int, error)

func (m *Mover) perCell(how marking) cellSearch {
	return func(ctx context.Context, c judge.Case) ([]Arrival, int, error) {
		return m.search(ctx, c, how, func(s State) bool { return s.At == c.Goal() })
	}
}

// markedWhenQueued is the library's own classic wrong search.
func markedWhenQueued(solver *judge.Solver) cellSearch {
	return func(ctx context.Context, c judge.Case) ([]Arrival, int, error) {
		finder, query, err := solver.Ask(c)
		if err != nil {
			return nil, judge.None, err
		}
		trace, err := finder.Trace(ctx, query, overland.PerCell)
		kept := make([]Arrival, len(c.Cells))
		for _, visit := range trace.Visits {
			if !visit.Dropped {
				kept[c.Index(visit.At)] = Arrival{true, visit.Moves, visit.Left[0]}
			}
		}
		if !trace.Found {
			return kept, judge.None, err
		}
		return kept, len(trace.Route.Steps), err
	}
}

// A Revisit is a cell at which a search with one mark per cell drops the best route.
type Revisit struct {
	At image.Point
	// Kept takes the mark, and cannot finish as soon as Needed, which is no earlier but has more left.
	Kept, Needed Arrival
}

// Revisit finds such a cell on c, for a marking that gives got if there is one, or else for any.
func (k *Catalogue) Revisit(ctx context.Context, c judge.Case, got int) (found Revisit, ok bool, err error) {
	route, best, err := k.solver.Route(ctx, c)
	if err != nil {
		return found, false, err
	}
	for _, s := range k.Marks() {
		kept, moves, err := s.search(ctx, c)
		if err != nil {
			return found, false, err
		}
		if ok && moves != got {
			continue
		}
		for i, step := range route.Steps {
			r := Revisit{step.To, kept[c.Index(step.To)], Arrival{true, i + 1, step.Left[0]}}
			if !r.Kept.Reached || r.Kept.Moves > r.Needed.Moves || r.Kept.Left >= r.Needed.Left {
				continue
			}
			rest, err := k.movesFrom(ctx, c, State{r.At, r.Kept.Left})
			if err != nil {
				return found, false, err
			}
			if rest == judge.None || r.Kept.Moves+rest > best {
				if found, ok = r, true; moves == got {
					return found, true, nil
				}
				break
			}
		}
	}
	return found, ok, nil
}

func (k *Catalogue) movesFrom(ctx context.Context, c judge.Case, s State) (int, error) {
	finder, query, err := k.solver.Ask(c)
	if err != nil {
		return judge.None, err
	}
	query.From, query.Have = s.At, overland.Amounts{k.solver.Resource(): s.Left}
	return judge.MovesOf(finder.Cost(ctx, query))
}
