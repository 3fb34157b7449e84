package shortcut

import (
	"context"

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
	perCellFirst                   // or the one that comes first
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
				} else if first.Moves == moves+1 && (how == perCellBestTie && to.Left > first.Left || how == perCellWorstTie && to.Left < first.Left) {
					first.Left = to.Left
				}
			}
		}
		moves++
	}
	return kept, judge.None, ctx.Err()
}

// movesTo returns a right search for the first arrival at the goal that is accepted.
func (m *Mover) movesTo(accept func(goal State) bool) func(context.Context, judge.Case) (int, error) {
	return func(ctx context.Context, c judge.Case) (int, error) {
		_, moves, err := m.search(ctx, c, perState, func(s State) bool { return s.At == c.Goal() && accept(s) })
		return moves, err
	}
}
