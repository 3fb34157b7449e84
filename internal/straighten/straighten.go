// Package straighten takes the needless turns out of a cheapest route.
//
// From each corner it looks for the farthest point of the route that two straight lines reach in as many
// steps, for the same cost and with no less left. It puts those in, and goes on from the corner between them.
package straighten

import (
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A Map says whether the map allows a step between two points, and what it lands on. It may refuse one that it is not sure of.
type Map interface {
	Allows(a *model.Action, from, to image.Point) (terrain uint8, allowed bool)
}

// A Straightener holds the memory for one route at a time.
type Straightener struct {
	p     *model.Problem
	board Map
	legs  []model.Leg
	// points has the place before each leg, and the last. The state is that before the leg first.
	points []image.Point
	first  int
	state  model.State
	// best takes the place of as many legs, and tried is the try in hand.
	best, tried []model.Leg
}

// mostActions bounds the pairs of directions that are tried.
const mostActions = 24

// Straighten rewrites the legs of a route from the start of a problem. If turns cost, they have been counted already.
func (s *Straightener) Straighten(p *model.Problem, board Map, legs []model.Leg) {
	if p.Rules.TurnCost > 0 || len(p.Rules.Actions) > mostActions {
		return
	}
	s.p, s.board, s.legs, s.state, s.points = p, board, legs, p.Start, append(s.points[:0], p.Start.At)
	for i, leg := range legs {
		s.points = append(s.points, p.Destination(s.points[i], leg))
	}
	s.first = 0
	for corner := 0; corner < len(legs); corner = s.lineEnd(corner) {
		s.pull(corner)
	}
	s.p, s.board, s.legs = nil, nil, nil
}

// lineEnd returns the first leg after one that is of another action.
func (s *Straightener) lineEnd(i int) int {
	end := i
	for end < len(s.legs) && s.legs[end].Action == s.legs[i].Action {
		end++
	}
	return end
}

// pull tries the third corner from one, gallops on from there, and then bisects for a while: the next corner gets the rest.
func (s *Straightener) pull(corner int) {
	second := s.lineEnd(s.lineEnd(corner))
	good, bad := s.lineEnd(second), len(s.legs)+1
	if second == len(s.legs) || !s.try(corner, good) {
		return
	}
	s.best, s.tried = s.tried, s.best
	for bad-good > 1 && (bad > len(s.legs) || 4*(bad-good) > good-corner) {
		end := (good + bad) / 2
		if bad > len(s.legs) {
			end = min(2*good-corner, len(s.legs))
		}
		if s.try(corner, end) {
			good, s.best, s.tried = end, s.tried, s.best
		} else {
			bad = end
		}
	}
	for i, leg := range s.best {
		s.legs[corner+i], s.points[corner+i+1] = leg, s.p.Destination(s.points[corner+i], leg)
	}
}

// try looks for two lines in place of some legs. It goes on in the direction that the route has there, if it can.
func (s *Straightener) try(first, end int) bool {
	actions, steps := s.p.Rules.Actions, end-first
	way, lead := s.p.Rules.Layout.Way(s.points[first], s.points[end]), int(s.legs[max(first-1, 0)].Action)
	for n := range actions {
		one := (lead + n) % len(actions)
		for other := range actions {
			// The second line is as long as it takes to make up what the first, by itself, would miss.
			missed := way.Sub(actions[one].Direction.Mul(steps))
			second := model.Hops(actions[other].Direction.Sub(actions[one].Direction), missed)
			isLine := one == other && missed == image.Point{}
			if (isLine || 0 < second && second < steps) && s.layBoth(first, one, steps-second, other, second) && s.isNoWorse(first, end) {
				return true
			}
		}
	}
	return false
}

// layBoth makes the legs of two lines, if the map allows them.
func (s *Straightener) layBoth(first, action, steps, nextAction, nextSteps int) bool {
	s.tried = s.tried[:0]
	corner, allowed := s.lay(s.points[first], action, steps)
	if allowed {
		_, allowed = s.lay(corner, nextAction, nextSteps)
	}
	return allowed
}

func (s *Straightener) lay(at image.Point, action, steps int) (end image.Point, allowed bool) {
	a, layout := &s.p.Rules.Actions[action], s.p.Rules.Layout
	if a.MaxHops > 1 || a.Link || a.Stay {
		return at, false
	}
	for range steps {
		next := layout.Add(at, a.Direction)
		terrain, allowed := s.board.Allows(a, at, next)
		if !allowed {
			return at, false
		}
		at, s.tried = next, append(s.tried, model.Leg{Action: int32(action), Hops: 1, Terrain: terrain})
	}
	return at, true
}

// isNoWorse reports whether the legs tried cost no more than those that are there, and leave the mover as well off.
func (s *Straightener) isNoWorse(first, end int) bool {
	if s.p.LegsAreAlike() && slices.EqualFunc(s.tried, s.legs[first:end], s.p.Alike) {
		return true
	}
	if s.terrainCost(s.tried) > s.terrainCost(s.legs[first:end])*(1+1e-9) {
		return false
	}
	s.p.Follow(&s.state, s.legs[s.first:first])
	s.first = first
	old, changed := s.state, s.state
	cost, legal := s.p.Follow(&changed, s.tried)
	if !legal {
		return false
	}
	oldCost, _ := s.p.Follow(&old, s.legs[first:end])
	if cost-oldCost > min(1e-11*oldCost, 1e-6) {
		return false
	}
	if end == len(s.legs) {
		return s.p.MayEnd(&changed.Course, changed.Left[:])
	}
	return changed.Course == old.Course && changed.Used == old.Used && model.Covers(changed.Left[:], old.Left[:])
}

// terrainCost is the part of the cost that is quick to add up. On rough ground it rules out most tries.
func (s *Straightener) terrainCost(legs []model.Leg) (cost float64) {
	for _, leg := range legs {
		cost += float64(s.p.Rules.Actions[leg.Action].Cost * s.p.Rules.Terrains[leg.Terrain].Cost)
	}
	return cost
}
