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
	cell int32
	// across is the number of columns still to go.
	across int16
	// room is one more than the obstacles that it can still enter.
	room int16
}

// longestProbe lets a foothold's numbers fit.
const longestProbe = 1<<15 - 2

type deadEnd struct {
	attempt uint32
	foothold
}

func (p *probe) deadEnd(cell int32) *deadEnd { return &p.deadEnds[uint32(cell)*0x9e3779b1>>24] }

func (p *probe) hasFailed(f foothold) bool {
	dead := p.deadEnd(f.cell)
	return dead.cell == f.cell && dead.attempt == p.attempt && dead.room >= f.room
}

// Probe tries for a route that never steps away from the goal of the problem posed. It gives up if it finds none.
func (s *Sweeper) Probe(withLegs bool) model.Answer {
	if s.kind == flying || s.distance > longestProbe {
		return model.Answer{}
	}
	// ways has the direction down or up, then the one across.
	ways := [2]int{1, 0}
	if s.goal.Y < s.start.Y {
		ways[0] = 3
	}
	if s.goal.X < s.start.X {
		ways[1] = 2
	}
	if !s.descend(int32(directions[ways[1]].X), int32(directions[ways[0]].Y*s.problem.Width)) {
		return model.Answer{}
	}
	answer := s.answer(s.distance)
	if withLegs && answer.Found() {
		s.legs = slices.Grow(s.legs[:0], s.distance)[:s.distance]
		board, path := &s.problem.Board, s.probe.path
		for i := range s.legs {
			from, to := path[len(path)-1-i], path[len(path)-2-i]
			terrain := board.Terrain(int(to.cell))
			s.legs[i] = model.Leg{Action: s.steps[ways[(from.across-to.across)&1]][terrain], Hops: 1, Terrain: terrain}
		}
		answer.Legs = s.legs
	}
	return answer
}

// descend takes steps that change the cell by sideways or by onwards.
func (s *Sweeper) descend(sideways, onwards int32) bool {
	board, p := &s.problem.Board, &s.probe
	if p.attempt++; p.attempt == 0 {
		p.attempt, p.deadEnds = 1, [len(p.deadEnds)]deadEnd{}
	}
	p.path = slices.Grow(p.path[:0], s.distance+1)[:s.distance+1]
	here := foothold{int32(board.Index(s.start)), int16(abs(s.goal.X - s.start.X)), int16(min(s.budget, s.distance) + 1)}
	var refill int16
	if s.kind == patrolling {
		refill = here.room
	}
	path, cells, open := p.path, board.Cells, &s.open
	// No dead end has fewer steps to go than nearestFailure.
	for toGo, patience, nearestFailure := s.distance, s.distance/4+16, s.distance; ; {
		if path[toGo] = here; toGo == 0 {
			return true
		}
		// The longer axis comes first, which keeps both ways open for longest.
		first, second := foothold{here.cell + sideways, here.across - 1, here.room}, foothold{here.cell + onwards, here.across, here.room}
		if 2*int(here.across) < toGo {
			first, second = second, first
		}
		if open[cells[first.cell]] && toGo <= nearestFailure {
			here, toGo = foothold{first.cell, first.across, max(first.room, refill)}, toGo-1
			continue
		}
		if first = s.stepOnto(first, refill); first.room < here.room && here.across > 0 && int(here.across) < toGo {
			if second = s.stepOnto(second, refill); second.room > first.room {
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
		*p.deadEnd(here.cell), nearestFailure = deadEnd{p.attempt, here}, min(nearestFailure, toGo)
		toGo++
		here = path[toGo]
	}
}

// stepOnto pays for a step. It leaves no room if the cell is barred or known to fail.
func (s *Sweeper) stepOnto(f foothold, refill int16) foothold {
	terrain := s.problem.Terrain(int(f.cell))
	if f.room--; s.open[terrain] {
		f.room = max(f.room+1, refill)
	}
	if !s.passable[terrain] || s.probe.hasFailed(f) {
		f.room = 0
	}
	return f
}
