// Package sweep is the engine for four-way moves of equal cost and one resource: walking,
// breaching, patrolling and flying. It is A* that handles a row of cells in each machine word.
//
// Layers. A step towards the goal leaves "moves so far + Manhattan distance" as it is, and a step
// away adds 2. So layer n holds all that can be reached with n steps away from the goal, and the
// first layer to reach the goal gives the least cost. Within a layer, everything flows towards the goal.
//
// The fold. The map is folded along the goal's row and column (fold.go), so that "towards the goal"
// is always a later row or a higher bit. One pass over the rows in order then finishes a layer: a row
// reads the one above as this layer left it, which is a step towards the goal, and itself and the one
// below as the last layer left them, which are steps away. One addition spreads it along the row.
//
// Planes. A row has a word for each amount spent (kernels.go), so no arrival is lost that has more left.
//
// The map is cut into tiles (tile.go), which pass their edges to one another (rim.go). Only rows beside
// one that changed are visited (layer.go), and routes are read back from a log of those (trail.go).
package sweep

import (
	"errors"
	"image"
	"math"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/model"
)

// ErrTooLarge means that the planes would take too much memory, and another engine should answer.
// It does not depend on the problem's memory limit, so neither does the route.
var ErrTooLarge = errors.New("too many planes for the sweep")

// The most bytes that the tiles of one search may take, and the most planes in each.
const (
	mostMemory = 3 << 29
	mostPlanes = 1 << 13
)

// A Sweeper holds the memory of one search at a time.
type Sweeper struct {
	*Style
	// TrailWords overrides the size of the log, so that tests can overflow it.
	TrailWords int

	problem     *model.Problem
	start, goal image.Point
	// distance is the Manhattan distance between the two, and openEnds says that both are open.
	distance int
	openEnds bool
	// budget counts obstacles or cells of flight.
	budget, planes, mostMoves int

	ground, passage bitmap.Mask
	transposed      bool
	columns, rows   fold
	// sweeping is the number of the layer in hand.
	sweeping int
	tiles    tiles
	rowList  rowList
	trail    trail
	probe    probe
	legs     []model.Leg
}

// An arrival is a state, and when the sweep first reached it.
type arrival struct {
	at    image.Point
	layer int
	plane int
}

// Pose reports whether the sweep can answer a problem, and gets ready to.
func (s *Sweeper) Pose(p *model.Problem) bool {
	if s.Style == nil || !bitmap.Suits(p.Width, p.Height) {
		return false
	}
	var ok bool
	if s.budget, ok = s.Style.budget(p); !ok {
		return false
	}
	s.problem, s.start, s.goal = p, p.Start.At, p.Point(int(p.Goals[0]))
	s.distance = abs(s.start.X-s.goal.X) + abs(s.start.Y-s.goal.Y)
	s.transposed = abs(s.start.Y-s.goal.Y) > abs(s.start.X-s.goal.X)
	s.budget = min(s.budget, longestProbe) // more is of no use to the probe, and too much for the sweep
	if s.planes = s.budget + 1; s.kind == flying {
		s.planes *= planesPerFuel
	}
	s.mostMoves = math.MaxInt32
	if moves := p.MaxCost / s.price; moves < math.MaxInt32 {
		s.mostMoves = int(moves) + 1
	}
	return true
}

// Effort estimates how many words the sweep will visit at least, if the best route is not that of an empty map.
// With more fuel than distance, it must go on until a layer would have used the rest.
func (s *Sweeper) Effort() int64 {
	if s.kind == flying {
		return s.words() * int64(1+max(0, s.budget-s.distance)/2)
	}
	return s.words()
}

// words estimates how many words the first layer will visit.
func (s *Sweeper) words() int64 {
	d := s.turn(s.start.Sub(s.goal))
	return int64(abs(d.X)/tileCells+1) * int64(abs(d.Y)+tileSide) * int64(s.planes)
}

// Planes is the number of words in each row.
func (s *Sweeper) Planes() int { return s.planes }

// Solve answers the problem posed.
func (s *Sweeper) Solve(withLegs bool) (model.Answer, error) {
	p := s.problem
	landing := p.TerrainAt(s.goal)
	switch {
	case s.distance == 0:
		return model.Answer{Found: true}, nil
	case s.planes > mostPlanes || s.words() > mostMemory/8:
		return model.Answer{}, ErrTooLarge
	case !s.open[landing] && (s.kind == flying || !s.passable[landing] || s.budget == 0), s.fewestMoves() > s.mostMoves:
		return model.Answer{}, nil
	}
	if err := s.ground.Sync(p, &s.open); err != nil {
		return model.Answer{}, err
	}
	if s.solid && s.budget > 0 {
		if err := s.passage.Sync(p, &s.passable); err != nil {
			return model.Answer{}, err
		}
	}
	s.trail.begin(withLegs, s.kind == flying, s.trailWords())
	moves, end, err := s.search()
	if errors.Is(err, ErrTooLarge) {
		s.tiles, s.trail = tiles{}, trail{} // the next engine needs the memory
	}
	if err != nil || moves < 0 {
		return model.Answer{}, err
	}
	answer := s.answer(moves)
	if answer.Found && withLegs {
		answer.Legs, err = s.walkBack(end, moves)
	}
	return answer, err
}

func (s *Sweeper) answer(moves int) model.Answer {
	cost := float64(moves) * s.price
	if cost == model.MaxCost && math.FMA(float64(moves), s.price, -cost) > 0 {
		cost += 2 // it was rounded down to the limit
	}
	if cost > s.problem.MaxCost {
		return model.Answer{}
	}
	return model.Answer{Found: true, Cost: cost}
}

// search sweeps layers until no later one can do better. It returns the fewest moves, or -1.
func (s *Sweeper) search() (moves int, end arrival, err error) {
	moves = -1
	if err := s.begin(); err != nil {
		return moves, end, err
	}
	goal := s.tileAt(s.columns.last, s.rows.last)
	for beat, fewest := s.mostMoves, s.fewestMoves(); s.tiles.anyAwake() && max(fewest, s.fewestMovesInLayer()) <= beat; s.sweeping++ {
		if err := s.sweepLayer(); err != nil {
			return -1, end, err
		}
		if found, n := s.movesAtGoal(goal); n >= 0 && found <= beat {
			moves, end, beat = found, arrival{s.goal, s.sweeping, n}, found-1
		}
	}
	return moves, end, nil
}

// begin clears the last search and seeds the start.
func (s *Sweeper) begin() error {
	p := s.problem
	s.sweeping = 0
	goal, size := s.turn(s.goal), s.turn(image.Pt(p.Width, p.Height))
	s.columns, s.rows = newFold(goal.X, size.X), newFold(goal.Y, size.Y)
	s.tiles.reset(s.columns.slots(), s.rows.slots(), s.planes)
	s.openEnds = s.ground.East.Has(s.start.X, s.start.Y) && s.ground.East.Has(s.goal.X, s.goal.Y)
	s.seed(true)
	return s.charge(0)
}

// seed puts the mover in the row before the start, from where the first layer steps onto
// the start at no cost, and takes it away again.
func (s *Sweeper) seed(present bool) {
	slots, offsets := s.locate(s.start)
	t, x, y := s.tileAt(slots.X, slots.Y), offsets.X, offsets.Y
	planes := t.planes
	if s.kind == flying {
		planes = planes[:1]
	}
	for n := range planes {
		planes[n][y-1] ^= 1 << x
	}
	if !present {
		return
	}
	t.firstChange[y], t.lowest = 0, 0
	t.used |= 1 << (y - 1)
	s.tiles.wakeNext(t, 1<<y)
}

// charge stops a search that is cancelled or too large. A word costs about a quarter of what other engines call a move.
func (s *Sweeper) charge(words int) error {
	if s.tiles.bytes() > mostMemory {
		return ErrTooLarge
	}
	return s.problem.Charge(words/4+1, s.tiles.bytes()+s.trail.bytes())
}

func abs(n int) int { return max(n, -n) }
