package sweep

import (
	"slices"

	"github.com/overland/overland/internal/model"
)

// A probe is a short depth-first walk that only steps towards the goal. If it gets there, no route
// is shorter. It settles easy queries in the time of one route, where a layer would fill their whole rectangle.
type probe struct {
	// path[n] is where the probe is with n steps to go.
	path []foothold
	// deadEnds remembers cells that it has backed out of. A clash only makes it try one again.
	deadEnds [256]deadEnd
	attempt  uint32
}

type foothold struct {
	cell, across int32
	// room is one more than the obstacles that it can still enter.
	room int32
}

type deadEnd struct {
	attempt    uint32
	cell, room int32
}

func (p *probe) deadEnd(cell int32) *deadEnd { return &p.deadEnds[uint32(cell)*0x9e3779b1>>24] }

// Probe tries for a route that never steps away from the goal of the problem posed. Finding none proves nothing.
func (s *Sweeper) Probe(withLegs bool) model.Answer {
	if s.kind == flying || s.distance > 1<<15 || !s.descend() {
		return model.Answer{}
	}
	answer := s.answer(s.distance)
	if withLegs && answer.Found {
		s.legs = slices.Grow(s.legs[:0], s.distance)[:s.distance]
		across, down := s.approach()
		for i := range s.legs {
			from, to := s.probe.path[s.distance-i], s.probe.path[s.distance-i-1]
			direction := down
			if to.across != from.across {
				direction = across
			}
			terrain := s.problem.Terrain(int(to.cell))
			s.legs[i] = model.Leg{Action: s.steps[direction][terrain], Hops: 1, Terrain: terrain}
		}
		answer.Legs = s.legs
	}
	return answer
}

// approach returns the two directions that lead from the start towards the goal.
func (s *Sweeper) approach() (across, down int) {
	across, down = 0, 1
	if s.goal.X < s.start.X {
		across = 2
	}
	if s.goal.Y < s.start.Y {
		down = 3
	}
	return across, down
}

func (s *Sweeper) descend() bool {
	board, p := &s.problem.Board, &s.probe
	if p.attempt++; p.attempt == 0 {
		p.attempt, p.deadEnds = 1, [len(p.deadEnds)]deadEnd{}
	}
	p.path = slices.Grow(p.path[:0], s.distance+1)[:s.distance+1]
	across, down := s.approach()
	sideways, onwards := int32(directions[across].X), int32(directions[down].Y*board.Width)
	var refill int32
	if s.kind == patrolling {
		refill = int32(s.budget + 1)
	}
	// roomAt is what a step onto a cell leaves: 0 if it is barred or known to fail.
	roomAt := func(cell, room int32) int32 {
		switch terrain := board.Terrain(int(cell)); {
		case s.open[terrain]:
			room = max(room, refill)
		case s.passable[terrain]:
			room--
		default:
			return 0
		}
		if dead := p.deadEnd(cell); dead.cell == cell && dead.attempt == p.attempt && dead.room >= room {
			return 0
		}
		return room
	}
	here := foothold{int32(board.Index(s.start)), int32(abs(s.goal.X - s.start.X)), int32(s.budget + 1)}
	for toGo, patience := s.distance, s.distance/4+16; ; {
		p.path[toGo] = here
		if toGo == 0 {
			return true
		}
		// The longer axis comes first, which keeps both ways open for longest.
		first, second := foothold{here.cell + sideways, here.across - 1, 0}, foothold{here.cell + onwards, here.across, 0}
		if 2*int(here.across) < toGo {
			first, second = second, first
		}
		first.room = roomAt(first.cell, here.room)
		if first.room < here.room && here.across > 0 && int(here.across) < toGo {
			if second.room = roomAt(second.cell, here.room); second.room > first.room {
				first = second
			}
		}
		if first.room > 0 {
			here, toGo = first, toGo-1
			continue
		}
		if patience--; toGo == s.distance || patience == 0 {
			return false
		}
		*p.deadEnd(here.cell) = deadEnd{p.attempt, here.cell, here.room}
		toGo++
		here = p.path[toGo]
	}
}
