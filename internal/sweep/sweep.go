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
// one that changed are visited (layer.go), until no later layer can do better (search.go).
// Routes are read back from a log of those rows (trail.go).
package sweep

import (
	"errors"
	"image"
	"math"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/model"
)

// errTooLarge ends a search at its limits.
var errTooLarge = errors.New("too large for the sweep")

// Limits say when a search gives up. They must not depend on the problem's memory limit, so that the route does not.
type Limits struct {
	// Bytes is for its tiles.
	Bytes int64
	// Unless Work is 0, it may take that or WorkPerCell for each cell of its tiles, whichever is more.
	Work, WorkPerCell int64
	// TrailWords is the size at which the log starts afresh, if the memory limit allows that much.
	TrailWords int64
}

// A Sweeper holds the memory of one search at a time.
type Sweeper struct {
	*Style
	limits Limits

	problem     *model.Problem
	start, goal image.Point
	// distance is the Manhattan distance between the two, and openEnds says that both are open.
	distance int
	openEnds bool
	// budget counts obstacles or cells of flight.
	budget, planes, mostMoves int
	workBefore                int64

	ground, passage bitmap.Mask
	transposed      bool
	columns, rows   fold
	// sweeping is the number of the layer in hand.
	sweeping int
	// arrivals has, for each plane, one more than the layer that first reached the goal in it.
	arrivals []int32
	// paused says that the tiles are as the last search left them. The most planes that any has answered with is answered.
	paused   bool
	answered int
	tiles    tiles
	rowList  rowList
	trail    trail
	history  history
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
	if s.Style == nil || !p.Features().Within(features) || !bitmap.Suits(p.Width, p.Height) {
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
	s.mostMoves = math.MaxInt32 - 1
	if moves := p.MaxCost / s.price; moves < math.MaxInt32-2 {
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

// Fits reports whether at least the first layer of the problem posed fits in some bytes.
func (s *Sweeper) Fits(bytes int64) bool { return s.words() <= bytes/8 }

// Release lets go of the memory of the last search.
func (s *Sweeper) Release() {
	s.tiles, s.trail, s.history, s.paused = tiles{}, trail{}, history{}, false
	s.problem.Held[model.BySweep] = 0
}

// Spends reports whether the mover has something to spend that it never regains.
func (s *Sweeper) Spends() bool { return s.kind != patrolling && s.budget > 0 }

// Solve answers the problem posed, or gives up at the limits.
func (s *Sweeper) Solve(withLegs bool, limits Limits) model.Answer {
	s.limits, s.workBefore = limits, s.problem.Work
	answer, err := s.solve(withLegs)
	if err == nil {
		return answer
	}
	if !errors.Is(err, errTooLarge) {
		s.problem.Err = err
	}
	return model.Answer{Outcome: model.GaveUp}
}

func (s *Sweeper) solve(withLegs bool) (model.Answer, error) {
	p, none := s.problem, model.Answer{Outcome: model.NoRoute}
	landing := p.TerrainAt(s.goal)
	switch {
	case s.distance == 0:
		return model.Answer{Outcome: model.Solved}, nil
	case !s.Fits(s.limits.Bytes):
		return none, errTooLarge
	case !s.open[landing] && (s.kind == flying || !s.passable[landing] || s.budget == 0), s.fewestMoves() > s.mostMoves:
		return none, nil
	}
	if err := s.ground.Sync(p, &s.open); err != nil {
		return none, err
	}
	if s.solid && s.budget > 0 {
		if err := s.passage.Sync(p, &s.passable); err != nil {
			return none, err
		}
	}
	moves, end, err := s.search(withLegs)
	if err != nil || moves < 0 {
		return none, err
	}
	answer := s.answer(moves)
	if answer.Found() && withLegs {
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
		return model.Answer{Outcome: model.NoRoute}
	}
	return model.Answer{Outcome: model.Solved, Cost: cost}
}

func abs(n int) int { return max(n, -n) }
