// Package jps is jump point search, for eight-way walking on even ground without cutting corners.
//
// Among the cheapest routes there is always one that takes its diagonal steps as early as it can. Such a route
// leaves a straight line only where a wall beside it has just ended. So a label need only be made at those
// cells, and they are found 64 at a time in a bitmap.
package jps

import (
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/search"
)

// It supports none.
const features model.Features = 0

// A Style is a set of rules, as far as jump point search is concerned.
type Style struct {
	open model.TerrainSet
	// actions holds the action for each direction: see [compass].
	actions                      [9]int32
	straightPrice, diagonalPrice float64
}

func compass(d image.Point) int { return 3*d.Y + d.X + 4 }

// Recognise returns the style of some rules, whatever their names, or nil if they have no jump points.
func Recognise(rules *model.Rules) *Style {
	if !rules.Features.Within(features) {
		return nil
	}
	j := &Style{open: rules.Actions[0].Onto}
	var seen [9]bool
	for i := range rules.Actions {
		a := &rules.Actions[i]
		if !j.startsOnOpen(a) {
			continue // a mover on open ground never comes to it, as with swimming
		}
		if !a.Direction.In(image.Rect(-1, -1, 2, 2)) || seen[compass(a.Direction)] || a.Onto != j.open {
			return nil
		}
		seen[compass(a.Direction)], j.actions[compass(a.Direction)] = true, int32(i)
		price := &j.straightPrice
		if a.Direction.X*a.Direction.Y != 0 {
			price = &j.diagonalPrice
			if a.ClearSides < 2 || a.Over != j.open {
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
	seen[compass(image.Point{})] = true
	// The margins keep rounding from turning a dearer route into a tie, and the limit keeps products exact.
	if slices.Contains(seen[:], false) || j.diagonalPrice < 1.01*j.straightPrice || j.diagonalPrice > 1.99*j.straightPrice || j.diagonalPrice > 1<<26 {
		return nil
	}
	return j
}

func (j *Style) startsOnOpen(a *model.Action) bool {
	for t, open := range j.open {
		if open && a.From[t] {
			return true
		}
	}
	return false
}

// Supports reports whether a problem under the style's rules, if it has any, is one for jump point search.
func (j *Style) Supports(p *model.Problem) bool {
	return j != nil && p.Features().Within(features) && j.open[p.TerrainAt(p.Start.At)] && bitmap.Suits(p.Width, p.Height)
}

// An Expander gives a search the next jump points in place of the next cells.
type Expander struct {
	*Style
	p *model.Problem
	*search.Search
	tree   *model.Tree
	ground bitmap.Mask
	goal   image.Point
	// horizon is the longest jump. It grows with the search, so that a short query stays short on a vast plain.
	horizon  int
	prepared bool
	known    known
}

// Begin gets ready for a search, and reports whether the meter let it.
func (s *Expander) Begin(p *model.Problem, on *search.Search, tree *model.Tree, prepared bool) bool {
	s.p, s.Search, s.tree, s.goal = p, on, tree, p.Point(int(p.Goals[0]))
	s.prepared = prepared
	if prepared {
		s.known.sync(p)
	}
	return s.ground.Sync(p, &s.open) == nil
}

// Legs fills an empty slice with single steps along the route that the search found.
func (s *Expander) Legs(legs []model.Leg) []model.Leg {
	tree := s.tree
	for n := tree.Nodes.At(tree.Ends.At(0).Node); n.Parent != model.None; n = tree.Nodes.At(n.Parent) {
		jump, cell := tree.Leg(n, s.p.Rules), int(n.Cell)
		for offset := s.p.Index(s.p.Rules.Actions[jump.Action].Direction); jump.Hops > 0; jump.Hops, cell = jump.Hops-1, cell-offset {
			legs = append(legs, model.Leg{Action: jump.Action, Hops: 1, Terrain: s.p.Terrain(cell)})
		}
	}
	slices.Reverse(legs)
	return legs
}

// Expand offers the next jump points in the directions that a route may take from a label.
func (s *Expander) Expand(cell int, action int32, cost float64) {
	at, ground := s.p.Point(cell), &s.ground.East
	way := s.goal.Sub(at)
	s.horizon = int(cost/s.straightPrice) + max(way.X, -way.X, way.Y, -way.Y) + 1
	if at == s.p.Start.At {
		for _, d := range [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			if d.X*d.Y == 0 {
				s.jumpStraight(cost, at, d)
			} else {
				s.jumpDiagonal(cost, at, d)
			}
		}
		return
	}
	d := s.p.Rules.Actions[action].Direction
	if d.X*d.Y != 0 {
		s.jumpStraight(cost, at, image.Pt(d.X, 0))
		s.jumpStraight(cost, at, image.Pt(0, d.Y))
		s.jumpDiagonal(cost, at, d)
		return
	}
	s.jumpStraight(cost, at, d)
	for _, side := range [2]image.Point{{d.Y, d.X}, {-d.Y, -d.X}} {
		if beside := at.Add(side); ground.Has(beside.X, beside.Y) && !ground.Has(beside.X-d.X, beside.Y-d.Y) {
			s.jumpStraight(cost, at, side)
			s.jumpDiagonal(cost, at, d.Add(side))
		}
	}
}

func (s *Expander) jumpStraight(cost float64, at, d image.Point) {
	if hops := s.scan(at, d); hops > 0 {
		s.Offer(s.p.Index(at.Add(d.Mul(hops))), s.actions[compass(d)], cost+float64(float64(hops)*s.straightPrice))
	}
}

func (s *Expander) jumpDiagonal(cost float64, at, d image.Point) {
	var hops int
	var stops bool
	if s.prepared {
		hops, stops = s.knownDiagonal(at, d)
	} else {
		hops, stops = s.diagonal(at, d, s.horizon)
	}
	if stops {
		s.Offer(s.p.Index(at.Add(d.Mul(hops))), s.actions[compass(d)], cost+float64(float64(hops)*s.diagonalPrice))
	}
}

// diagonal goes on to the first cell from which a straight jump finds something, or up to some hops. It reports whether it stops before a wall does.
func (s *Expander) diagonal(at, d image.Point, most int) (hops int, stops bool) {
	for ground := &s.ground.East; ground.Has(at.X+d.X, at.Y) && ground.Has(at.X, at.Y+d.Y) && ground.Has(at.X+d.X, at.Y+d.Y); {
		at, hops = at.Add(d), hops+1
		if hops == most || s.findsStraight(at, d) {
			return hops, true
		}
	}
	return hops, false
}

func (s *Expander) findsStraight(at, d image.Point) bool {
	return at == s.goal || s.scan(at, image.Pt(d.X, 0)) > 0 || s.scan(at, image.Pt(0, d.Y)) > 0
}

// scan returns the hops to the next jump point in a straight line, or 0 if a wall comes first.
func (s *Expander) scan(at, d image.Point) int {
	s.p.Work++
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
