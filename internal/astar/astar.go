// Package astar is the engine for any rules: A* over labels, with dominance.
//
// A label is an arrival at a cell with a cost, a heading and some levels left. More left is never
// worse, so a label is dropped when another at its cell has at least as much of everything and costs
// no more, even after turning to the same heading. Labels are expanded in order of cost plus a bound
// that never overestimates, so the first to be taken at a goal is a cheapest.
package astar

import (
	"errors"
	"math"

	"github.com/overland/overland/internal/model"
)

// A Searcher holds the memory of one search at a time. All its problems must share their rules.
type Searcher struct {
	// Patient skips the impatient pass, so that tests reach the later ones on small maps.
	Patient bool

	*model.Problem
	tree *model.Tree
	labels
	queue queue
	bound bound
	jumper
	// settled has a bit for each cell in tree.Ends, and none between searches.
	settled []uint64

	// top is the most that can ever be held.
	top model.Levels
	pass
	tried int
}

// errCrowded ends a pass whose cells collect many labels each.
var errCrowded = errors.New("too many labels a cell")

const (
	chargeEvery = 4096 // moves tried
	crowd       = 6    // labels a cell
)

// run makes one pass from the start.
func (s *Searcher) run(how pass) error {
	s.pass, s.tried = how, 0
	s.tree.Reset()
	s.queue.reset()
	s.resetLabels(len(s.Cells), len(s.Rules.Resources))
	defer s.unsettle()

	start := s.Start.Left
	s.roundUp(start[:s.resources], start[:s.resources])
	s.offer(model.None, 0, s.Start.At.X, s.Start.At.Y, 0, 0, start[:s.resources])
	for s.queue.size > 0 {
		id := s.queue.pop()
		label := s.tree.At(id)
		if label.Link == dominated {
			continue
		}
		if s.settle(id, label) && len(s.tree.Ends) == s.wanted {
			break
		}
		if s.jumps != nil {
			s.jumpFrom(id, label)
		} else {
			s.expand(id, label)
		}
		if int64(s.tried) >= min(chargeEvery, s.MaxWork-s.Work) {
			if err := s.charge(); err != nil {
				return err
			}
			if s.impatient && int(s.tree.Len()) > crowd*s.touched {
				return errCrowded
			}
		}
	}
	return s.charge()
}

func (s *Searcher) charge() error {
	if s.tree.Len() > math.MaxInt32/2 {
		return model.ErrMemory
	}
	tried := s.tried
	s.tried = 0
	return s.Charge(tried, s.tree.Bytes()+int64(s.tree.Len())*int64(s.resources)*4+int64(s.queue.size)*2*entryBytes)
}

// settle records a label if it is the first at its cell with which a route may end.
func (s *Searcher) settle(id int32, label *model.Node) bool {
	cell := int(label.Cell)
	if len(s.Goals) > 0 && !s.Goals.Has(cell) || !covers(s.left(id), s.Keep[:]) {
		return false
	}
	if len(s.Goals) == 0 {
		word, bit := &s.settled[cell/64], uint64(1)<<(cell%64)
		if *word&bit != 0 {
			return false
		}
		*word |= bit
	}
	s.tree.Ends = append(s.tree.Ends, id)
	return true
}

func (s *Searcher) unsettle() {
	if len(s.Goals) == 0 {
		for _, id := range s.tree.Ends {
			s.settled[s.tree.At(id).Cell/64] = 0
		}
	}
}

// expand offers every legal leg from a label. It is [model.Problem.Steps] without the copying.
func (s *Searcher) expand(id int32, label *model.Node) {
	rules, width, height := s.Rules, s.Width, s.Height
	at, here, held := s.Point(int(label.Cell)), s.Terrain(int(label.Cell)), s.left(id)
	var room model.Levels
	left := room[:len(held)]
	s.tried += len(rules.Actions)
	for i := range rules.Actions {
		a := &rules.Actions[i]
		if !a.From[here] {
			continue
		}
		turned, most := label.Cost, 1
		if rules.TurnCost > 0 {
			turned = model.Sum(turned, rules.Turn(s.heading(label), a.Heading))
		}
		if a.MaxHops > 1 {
			most = a.MostHops(held)
		}
		x, y, cell := at.X, at.Y, int(label.Cell)
		for hops := 1; hops <= most; hops++ {
			x, y = x+a.Direction.X, y+a.Direction.Y
			if uint(x) >= uint(width) || uint(y) >= uint(height) || a.ClearSides > 0 && !s.ClearsCorner(a, cell) {
				break
			}
			cell = y*width + x
			terrain := s.Terrain(cell)
			if a.Onto[terrain] && hops >= a.MinHops {
				onto := &rules.Terrains[terrain]
				for r, level := range held {
					left[r] = level
				}
				if a.Pay(onto, hops, left, &s.top) {
					if s.relaxed {
						s.roundUp(held, left)
					}
					s.offer(id, int32(i), x, y, terrain, model.Sum(turned, a.Price(onto, hops)), left)
				}
			}
			if hops == most || !a.Over[terrain] {
				break
			}
			s.tried++
			if most >= hops+a.MinHops && a.From[terrain] && s.takenOver(a, cell, hops, turned, held) {
				most = hops + a.MinHops - 1
			}
		}
	}
}

// offer queues an arrival, unless it is dominated or cannot end within the cost allowed.
func (s *Searcher) offer(parent, action int32, x, y int, terrain uint8, cost float64, left []int32) {
	cell := y*s.Width + x
	heading := s.Start.Heading
	if parent != model.None {
		heading = s.Rules.Actions[action].Heading
	}
	if parent != model.None && s.Avoid.Has(cell) {
		return
	}
	first, beaten := s.compete(cell, cost, heading, left)
	if beaten {
		return
	}
	total := cost
	if len(s.Goals) > 0 {
		rest := s.bound.estimate(x, y, left, &s.Keep)
		if s.Whole {
			rest = math.Ceil(rest * (1 - caution))
		}
		total = model.Sum(cost, rest)
	}
	if total > s.MaxCost {
		return
	}
	id, label := s.tree.Add(parent, cell, cost, action, terrain)
	s.enter(id, label, first, left)
	s.queue.push(s.key(total, left), id)
}

// key orders labels by their total. The bits of a float that is not negative sort as it does. The
// lowest are noise, or zero in a whole number of modest size, and make room to break ties.
func (s *Searcher) key(total float64, left []int32) uint64 {
	const tieMask = 1<<20 - 1
	key := math.Float64bits(total)
	if s.Whole && total >= 1<<32 {
		return key
	}
	var spent uint64
	if !s.impatient {
		for r, level := range left {
			spent += uint64(s.top[r] - level)
		}
	}
	return key&^tieMask | min(spent, tieMask)
}
