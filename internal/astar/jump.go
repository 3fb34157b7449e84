package astar

import (
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/model"
)

// Jumps describe eight-way walking on even ground without cutting corners, for jump point search.
//
// Among the cheapest routes there is always one that takes its diagonal steps as early as it can. Such a route
// leaves a straight line only where a wall beside it has just ended. So a label need only be made at those
// cells, and they are found 64 at a time in a bitmap.
type Jumps struct {
	open model.TerrainSet
	// actions holds the action for each direction: see [compass].
	actions            [9]int32
	straight, diagonal float64
}

func compass(d image.Point) int { return 3*d.Y + d.X + 4 }

// RecogniseJumps returns the jumps of some rules, whatever their names, or nil if they have none.
func RecogniseJumps(rules *model.Rules) *Jumps {
	if len(rules.Resources) > 0 || rules.TurnCost > 0 || len(rules.Actions) != 8 {
		return nil
	}
	j := &Jumps{open: rules.Actions[0].Onto}
	var seen [9]bool
	for i := range rules.Actions {
		a := &rules.Actions[i]
		if !a.Direction.In(image.Rect(-1, -1, 2, 2)) || seen[compass(a.Direction)] || a.MaxHops > 1 || a.Onto != j.open {
			return nil
		}
		seen[compass(a.Direction)], j.actions[compass(a.Direction)] = true, int32(i)
		price := &j.straight
		if a.Direction.X*a.Direction.Y != 0 {
			if price = &j.diagonal; a.ClearSides < 2 || a.Over != j.open {
				return nil
			}
		}
		for t := range rules.Terrains {
			if !j.open[t] {
				continue
			}
			cost := a.Price(&rules.Terrains[t], 1)
			if !a.From[t] || cost == 0 || *price != 0 && *price != cost {
				return nil
			}
			*price = cost
		}
	}
	// The margins keep rounding from turning a dearer route into a tie, and the limit keeps products exact.
	if j.diagonal < 1.01*j.straight || j.diagonal > 1.99*j.straight || j.diagonal > 1<<26 {
		return nil
	}
	return j
}

// A jumper is the state of a jump point search.
type jumper struct {
	ground bitmap.Mask
	goal   image.Point
	// horizon is the longest jump. It grows with the search, so that a short query stays short on a vast plain.
	horizon int
}

// Jump answers a problem by jump point search, if it is one for that.
func (s *Searcher) Jump(p *model.Problem, tree *model.Tree, jumps *Jumps) (taken bool, err error) {
	if jumps == nil || len(p.Goals) != 1 || len(p.Avoid) > 0 || !jumps.open[p.TerrainAt(p.Start.At)] || !bitmap.Suits(p.Width, p.Height) {
		return false, nil
	}
	if err := s.ground.Sync(p, &jumps.open); err != nil {
		return true, err
	}
	s.Problem, s.tree, s.goal = p, tree, p.Point(int(p.Goals[0]))
	s.bound.aim(p, &s.top)
	return true, s.run(pass{wanted: 1, jumps: jumps})
}

// JumpLegs overwrites legs with single steps along the route that Jump found.
func (s *Searcher) JumpLegs(legs []model.Leg) []model.Leg {
	legs = legs[:0]
	for n := s.tree.At(s.tree.Ends[0]); n.Parent != model.None; n = s.tree.At(n.Parent) {
		jump, at := s.tree.Leg(n, s.Rules, s.Width), s.Point(int(n.Cell))
		for range jump.Hops {
			legs = append(legs, model.Leg{Action: jump.Action, Hops: 1, Terrain: s.TerrainAt(at)})
			at = at.Sub(s.Rules.Actions[jump.Action].Direction)
		}
	}
	slices.Reverse(legs)
	return legs
}

// jumpFrom offers the next jump points in the directions that a route may take from a label.
func (s *Searcher) jumpFrom(id int32, label *model.Node) {
	at, ground := s.Point(int(label.Cell)), &s.ground.East
	s.horizon = int(label.Cost/s.jumps.straight) + max(abs(at.X-s.goal.X), abs(at.Y-s.goal.Y)) + 1
	if label.Parent == model.None {
		for i := range s.Rules.Actions {
			if d := s.Rules.Actions[i].Direction; d.X*d.Y == 0 {
				s.jumpStraight(id, at, d)
			} else {
				s.jumpDiagonal(id, at, d)
			}
		}
		return
	}
	d := s.Rules.Actions[label.Action()].Direction
	if d.X*d.Y != 0 {
		s.jumpStraight(id, at, image.Pt(d.X, 0))
		s.jumpStraight(id, at, image.Pt(0, d.Y))
		s.jumpDiagonal(id, at, d)
		return
	}
	s.jumpStraight(id, at, d)
	for _, side := range [2]image.Point{{d.Y, d.X}, {-d.Y, -d.X}} {
		if beside := at.Add(side); ground.Has(beside.X, beside.Y) && !ground.Has(beside.X-d.X, beside.Y-d.Y) {
			s.jumpStraight(id, at, side)
			s.jumpDiagonal(id, at, d.Add(side))
		}
	}
}

func (s *Searcher) jumpStraight(id int32, at, d image.Point) {
	if hops := s.scan(at, d); hops > 0 {
		s.jumpTo(id, at.Add(d.Mul(hops)), d, float64(hops)*s.jumps.straight)
	}
}

// jumpDiagonal goes on to the first cell from which a straight jump finds something.
func (s *Searcher) jumpDiagonal(id int32, at, d image.Point) {
	ground := &s.ground.East
	for hops := 1; ground.Has(at.X+d.X, at.Y) && ground.Has(at.X, at.Y+d.Y) && ground.Has(at.X+d.X, at.Y+d.Y); hops++ {
		at = at.Add(d)
		if at == s.goal || hops == s.horizon || s.scan(at, image.Pt(d.X, 0)) > 0 || s.scan(at, image.Pt(0, d.Y)) > 0 {
			s.jumpTo(id, at, d, float64(hops)*s.jumps.diagonal)
			return
		}
	}
}

func (s *Searcher) jumpTo(parent int32, at, d image.Point, cost float64) {
	s.offer(parent, s.jumps.actions[compass(d)], at.X, at.Y, 0, s.tree.At(parent).Cost+cost, nil)
}

// scan returns the hops to the next jump point in a straight line, or 0 if a wall comes first.
func (s *Searcher) scan(at, d image.Point) int {
	s.tried++
	plane, along, line, toGoal, goalLine := &s.ground.East, at.X, at.Y, (s.goal.X-at.X)*d.X, s.goal.Y
	switch {
	case d.X < 0:
		plane, along = &s.ground.West, plane.Mirrored(at.X)
	case d.Y > 0:
		plane, along, line, toGoal, goalLine = &s.ground.South, at.Y, at.X, s.goal.Y-at.Y, s.goal.X
	case d.Y < 0:
		plane, along, line, toGoal, goalLine = &s.ground.North, s.ground.South.Mirrored(at.Y), at.X, at.Y-s.goal.Y, s.goal.X
	}
	most := s.horizon
	if line == goalLine && toGoal > 0 {
		most = toGoal
	}
	ahead := ^uint64(1) << (along & 63)
	var lastLeft, lastRight uint64
	for i, hops := plane.Index(along, line), -(along & 63); hops <= most; i, hops = i+plane.Stride, hops+64 {
		words := plane.Words[i-1 : i+2]
		left, walls, right := words[0], ^words[1], words[2]
		wallEnds := left&^(left<<1|lastLeft>>63) | right&^(right<<1|lastRight>>63)
		if stops := (walls | wallEnds) & ahead; stops != 0 {
			hops += bits.TrailingZeros64(stops)
			if hops <= most && stops&-stops&walls != 0 {
				return 0
			}
			return min(hops, most)
		}
		ahead, lastLeft, lastRight = ^uint64(0), left, right
	}
	return most
}

func abs(n int) int { return max(n, -n) }
