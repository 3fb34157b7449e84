package shortcut

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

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

// addMarkMistakes adds three searches with one mark per cell. Which arrival takes a mark depends on
// the order in which moves are tried, so it also keeps searches in many orders, to recognise those too.
func (k *Catalogue) addMarkMistakes() {
	k.cellSearches = []cellSearch{k.mover.perCell(perCellBestTie), markedWhenQueued(k.solver), k.mover.perCell(perCellWorstTie)}
	for _, search := range k.cellSearches {
		k.add(OneMark, func(ctx context.Context, c judge.Case) (int, error) {
			_, moves, err := search(ctx, c)
			return moves, err
		})
	}
	const orders = 48
	rng := rand.New(rand.NewPCG(0, 0))
	for range orders {
		m := *k.mover
		m.moves = shuffled(rng, m.moves)
		for i := range m.moves {
			m.moves[i].directions = shuffled(rng, m.moves[i].directions)
		}
		k.cellSearches = append(k.cellSearches, m.perCell(perCellFirst))
	}
}

func shuffled[T any](rng *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// cellSearchesFor leaves out the orders on a map where trying them all would be slow.
func (k *Catalogue) cellSearchesFor(c judge.Case) []cellSearch {
	const mostCells = 1000
	if len(c.Cells) > mostCells {
		return k.cellSearches[:len(k.Marks())]
	}
	return k.cellSearches
}

// TrapsMarks reports whether some search with one mark per cell misses the right answer to c.
func (k *Catalogue) TrapsMarks(ctx context.Context, c judge.Case, right int) (bool, error) {
	for _, search := range k.cellSearchesFor(c) {
		if _, moves, err := search(ctx, c); err != nil || moves != right {
			return err == nil, err
		}
	}
	return false, nil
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
	for _, search := range k.cellSearchesFor(c) {
		kept, moves, err := search(ctx, c)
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

// movesFrom returns the fewest moves from a state to the goal that do not come back to its cell.
func (k *Catalogue) movesFrom(ctx context.Context, c judge.Case, s State) (int, error) {
	finder, query, err := k.solver.Ask(c)
	if err != nil {
		return judge.None, err
	}
	query.From, query.Have = s.At, overland.Amounts{k.solver.Resource(): s.Left}
	if s.At != c.Goal() {
		query.Avoid = []image.Point{s.At}
	}
	return judge.MovesOf(finder.Cost(ctx, query))
}
