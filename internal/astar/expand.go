package astar

import (
	"math"

	"github.com/overland/overland/internal/model"
)

// An origin is the label being expanded.
type origin struct {
	id, action int32
	x, y, cell int
	// cost includes the turn for the action in hand.
	cost float64
	held []int32
	// later, unless 0, is the key at which to expand it again, for the longer legs that were left out.
	later uint64
}

// expand offers every legal leg from a label. It is [model.Problem.Steps] without the copying.
func (s *Searcher) expand(id int32, label *model.Node) {
	at, actions := s.Point(int(label.Cell)), s.Rules.Actions
	var from origin // a literal would be built and then copied, which stalls this hot path
	from.id, from.x, from.y, from.cell, from.cost, from.held = id, at.X, at.Y, int(label.Cell), label.Cost, s.left(id)
	board, width, height := s.Board, s.Width, s.Height
	here := board.Terrain(from.cell)
	s.tried += len(actions)
	for i := range actions {
		a := &actions[i]
		x, y := from.x+a.Direction.X, from.y+a.Direction.Y
		if uint(x) >= uint(width) || uint(y) >= uint(height) || !a.From[here] {
			continue
		}
		cell := y*width + x
		terrain := board.Terrain(cell)
		if a.MaxHops == 1 && (!a.Onto[terrain] || s.hopeless(&from, a, cell, terrain)) || a.ClearSides > 0 && !s.ClearsCorner(a, from.cell) {
			continue
		}
		if from.action = int32(i); s.Rules.TurnCost > 0 {
			from.cost = model.Sum(label.Cost, s.Rules.Turn(s.heading(label), a.Heading))
		}
		if a.MaxHops == 1 {
			s.land(&from, a, x, y, 1, terrain)
		} else {
			s.travel(&from, a)
		}
	}
	if from.later > 0 {
		s.queue.push(from.later, id)
	}
}

// travel offers the legs of a move with a range, whose first hop is known to be clear.
func (s *Searcher) travel(from *origin, a *model.Action) {
	x, y := from.x, from.y
	for hops, most := 1, a.MostHops(from.held); hops <= most; hops++ {
		x, y = x+a.Direction.X, y+a.Direction.Y
		cell := y*s.Width + x
		terrain := s.Terrain(cell)
		if a.Onto[terrain] && hops >= a.MinHops {
			s.land(from, a, x, y, hops, terrain)
		}
		if s.tried++; hops%(16*chargeEvery) == 0 && s.charge() != nil {
			s.tried = chargeEvery // on a map this long one move can pass a limit: the caller will charge again and stop
			return
		}
		if !a.Over[terrain] || uint(x+a.Direction.X) >= uint(s.Width) || uint(y+a.Direction.Y) >= uint(s.Height) ||
			a.ClearSides > 0 && !s.ClearsCorner(a, cell) {
			return
		}
		if most >= hops+a.MinHops && a.From[terrain] && s.takenOver(from, a, cell, hops) {
			most = hops + a.MinHops - 1
		}
		if s.survey.taken() && a.From[terrain] && s.canWait(from, a, x, y, hops) {
			return
		}
	}
}

// land offers a leg if it can be paid for.
func (s *Searcher) land(from *origin, a *model.Action, x, y, hops int, terrain uint8) {
	onto, left := &s.Rules.Terrains[terrain], s.scratch[:len(from.held)]
	for r := range left {
		left[r] = from.held[r]
	}
	if !a.Pay(onto, hops, left, &s.top) {
		return
	}
	if s.relaxed {
		s.roundUp(from.held, left)
	}
	s.offer(from.id, from.action, x, y, terrain, model.Sum(from.cost, a.Price(onto, hops)), left)
}

// hopeless is a quick way to see that a single hop is dominated, as most are. It does not catch them all.
func (s *Searcher) hopeless(from *origin, a *model.Action, cell int, terrain uint8) bool {
	onto := &s.Rules.Terrains[terrain]
	switch {
	case s.rungs > 0:
		level := int64(from.held[0]) - a.Spending(onto, 1, 0)
		return level < 0 || s.rung(cell, min(int32(level)+onto.Gain[0], s.top[0])) <= from.cost+a.Price(onto, 1)
	case s.resources <= 1 && s.Rules.TurnCost == 0 && !s.relaxed:
		rival := s.first(cell)
		return rival != model.None && s.tree.At(rival).Cost <= from.cost+a.Price(onto, 1) &&
			(s.resources == 0 || int64(s.left(rival)[0]) >= int64(from.held[0])-a.Spending(onto, 1, 0)+int64(onto.Gain[0]))
	}
	return false
}

// takenOver reports whether a label at a cell that a move passes over, after some hops,
// could make the rest of the move itself, as cheaply and with as much left.
func (s *Searcher) takenOver(from *origin, a *model.Action, cell, hops int) bool {
	enough := s.scratch[:len(from.held)]
	for r, level := range from.held {
		// Needs are checked against what was held before the move, and plenty stays plenty.
		enough[r] = max(level-a.SpendPerCell[r]*int32(hops), min(level, s.mostNeeded[r]))
		if level >= s.plenty[r] {
			enough[r] = level
		}
	}
	allowed := from.cost + float64(a.CostPerCell*float64(hops))
	if s.rungs > 0 {
		return s.rung(cell, enough[0]) <= allowed
	}
	for id := s.first(cell); id != model.None; {
		rival := s.tree.At(id)
		if rival.Cost+s.Rules.Turn(s.heading(rival), a.Heading) <= allowed && model.Covers(s.left(id), enough) {
			return true
		}
		id = rival.Link
	}
	return false
}

// canWait reports whether all legs longer than some hops are too dear to be taken soon. A chart
// counts the rest of a move as one more from the point passed, so its bound there holds for them all.
func (s *Searcher) canWait(from *origin, a *model.Action, x, y, hops int) bool {
	left := s.scratch[:len(from.held)]
	for r, level := range from.held {
		left[r] = level - a.SpendPerCell[r]*int32(hops)
	}
	if s.relaxed {
		s.roundUp(from.held, left)
	}
	total := s.total(from.cost+float64(a.CostPerCell*float64(hops)), s.survey.estimate(x, y, left))
	// Looking ahead by as much as the search has risen keeps the times that a label comes back few.
	key := s.key(total, from.held)
	if now := math.Float64frombits(s.queue.last); key <= s.queue.last || total <= now+(now-s.firstTotal)/2 {
		return false
	}
	if total <= s.MaxCost && (from.later == 0 || key < from.later) {
		from.later = key
	}
	return true
}
