package mistake

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

func (k *catalogue) addSearchMistakes() {
	hint := "An arrival that holds more, or has made more stops, is turned away from a marked cell: one mark per cell is too few"
	switch r := k.Rules; {
	case r.TurnCost > 0 || r.MaxTurn != nil || r.MinStraight+r.MaxStraight > 0 || slices.ContainsFunc(r.Terrains, func(t overland.Terrain) bool { return t.Once }):
		return // a query cannot start from such a state
	case !hasEvenCosts(k.Rules):
		hint = "The first arrival at a cell is final, as in a plain breadth-first search, but moves differ in cost and a later arrival may be cheaper"
	case k.Visit == "" && len(k.Rules.Resources) == 0:
		return
	case k.Visit == "" && len(k.Rules.Resources) == 1:
		hint = fmt.Sprintf("An arrival with more %s left is turned away from a marked cell: the search needs one mark per cell and amount left", k.Rules.Resources[0].Name)
	}
	k.add(hint, func(v *variant) { v.marksCells = true })
}

func hasEvenCosts(r overland.Rules) bool {
	isOdd := func(cost *float64) bool { return cost != nil && *cost != 1 }
	return r.TurnCost == 0 && !slices.ContainsFunc(r.Terrains, func(t overland.Terrain) bool { return isOdd(t.Cost) }) &&
		!slices.ContainsFunc(r.Moves, func(m overland.Move) bool { return isOdd(m.Cost) || m.CostPerCell > 0 })
}

func evenCosts(r *overland.Rules) {
	r.TurnCost = 0
	for i := range r.Terrains {
		r.Terrains[i].Cost = nil
	}
	for i := range r.Moves {
		r.Moves[i].Cost, r.Moves[i].CostPerCell = nil, 0
	}
}

// A search with one mark per cell has many forms, and may give the answer of any. Which arrival
// takes a mark depends on when cells are marked, and on the order in which moves are tried.
const (
	onQueueing  = iota
	onLeaving   // the queue
	onFirstMove // as it is queued, but only by the first move of the rules
	// Markings is the number of those ways. The first forms have one each.
	Markings

	// usualForms are those of a theory that has not been narrowed.
	usualForms = Markings * 48
)

// Forms numbers all the forms that are known.
var Forms = func() (forms []int) {
	for form := range Markings * 400 {
		forms = append(forms, form)
	}
	return forms
}()

// An Arrival is a mover at a cell.
type Arrival struct {
	At          image.Point
	Left        []int
	Moves       int
	cost, stops int
}

// A search is the outcome of one form.
type search struct {
	cost, width int
	// marked holds the arrival that took each cell's mark, and turnedAway those that came later with more of the one resource.
	marked     []*Arrival
	turnedAway []Arrival
}

func (s *search) index(at image.Point) int { return at.Y*s.width + at.X }

// searchCells runs one form of a breadth-first search with one mark per cell.
func (t *Theory) searchCells(ctx context.Context, c judge.Case, form int) (s search, err error) {
	g, err := t.graphOf(ctx, c)
	s.cost = judge.None
	if err != nil {
		return s, err
	}
	marking, draw := form%Markings, form/Markings
	// Where something must be kept to the end, a program may or may not drop the arrivals that have too little.
	dropsDoomed := draw/2%2 == 1
	s.width = g.finders[0].Grid().Bounds().Dx() // as it was read
	s.marked = make([]*Arrival, len(c.Cells))
	s.marked[s.index(g.start.At)] = &g.start
	queued := map[state]bool{}
	for queue := []Arrival{g.start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if g.isEnd(from) {
			s.cost = g.allowed(from.cost)
			break
		}
		if marking == onLeaving && s.marked[s.index(from.At)] == nil {
			s.marked[s.index(from.At)] = new(from)
		}
		edges, err := g.edgesFrom(ctx, from)
		if err != nil {
			return s, err
		}
		for _, e := range inOrder(edges, draw) {
			to := Arrival{e.to, e.left, from.Moves + 1, from.cost + e.cost, from.stops | g.stopAt(e.to)}
			if dropsDoomed && !g.holds(to, t.variant.Keep) {
				continue
			}
			switch mark := &s.marked[s.index(to.At)]; {
			case *mark != nil:
				if len(to.Left) == 1 && to.Left[0] > (*mark).Left[0] {
					s.turnedAway = append(s.turnedAway, to)
				}
			case marking == onQueueing || marking == onFirstMove && e.move == 0:
				*mark, queue = new(to), append(queue, to)
			case !queued[stateOf(to)]:
				queued[stateOf(to)], queue = true, append(queue, to)
			}
		}
	}
	return s, nil
}

// inOrder sorts edges as two nested loops might try them, over moves and directions that were shuffled by a draw.
func inOrder(edges []edge, draw int) []edge {
	rank := func(e edge) (first, second uint64) {
		var lot rand.PCG
		lot.Seed(uint64(draw), uint64(e.move))
		move := lot.Uint64()
		lot.Seed(uint64(draw), uint64(e.direction.X)<<32+uint64(e.direction.Y))
		if draw%2 == 0 {
			return move, lot.Uint64()
		}
		return lot.Uint64(), move
	}
	slices.SortStableFunc(edges, func(a, b edge) int {
		a1, a2 := rank(a)
		b1, b2 := rank(b)
		return cmp.Or(cmp.Compare(a1, b1), cmp.Compare(a2, b2))
	})
	return edges
}

// Revisit returns a cell at which a search with one mark per cell that gives that answer turns the right
// route away, with more left than the arrival that it kept. There is none under other mistakes, or several resources.
func (t *Theory) Revisit(ctx context.Context, c judge.Case, answer string, right overland.Route) (kept, dropped Arrival, ok bool) {
	if !t.variant.marksCells || len(t.Mistakes) > 1 || len(right.Resources) != 1 {
		return kept, dropped, false
	}
	for _, form := range t.forms {
		s, err := t.searchCells(ctx, c, form)
		if err != nil || t.variant.Answer(s.cost) != answer {
			continue
		}
		for i, step := range right.Steps {
			at := slices.IndexFunc(s.turnedAway, func(a Arrival) bool { return a.At == step.To && a.Moves == i+1 && a.Left[0] == step.Left[0] })
			if at >= 0 {
				return *s.marked[s.index(step.To)], s.turnedAway[at], true
			}
		}
	}
	return kept, dropped, false
}
