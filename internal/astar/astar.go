// Package astar is the engine for any rules: A* over labels, with dominance.
//
// A label is an arrival at a cell with a cost, a heading and some levels left. More left is never
// worse, so a label is dropped when another at its cell has at least as much of everything and costs
// no more, even after turning to the same heading. Labels are expanded in order of cost plus a bound
// that never overestimates, so the first to be taken at a goal is a cheapest.
//
// The bound follows from the rules alone (bound.go), until the search turns out to be a long job (search.go).
// Then a survey gives one that knows the map (survey.go), from charts that put a price on each resource (pricing.go).
package astar

import (
	"errors"
	"math"

	"github.com/overland/overland/internal/model"
)

// A Searcher holds the memory of one search at a time. All its problems must share their rules.
type Searcher struct {
	// These let tests on small maps reach what large ones do. Patient skips the first pass and grows the whole
	// enclosure at once. Eager takes a whole survey at once, NoSurvey none, and ManyLabels says how many call for one.
	Patient, Eager, NoSurvey bool
	ManyLabels               int

	*model.Problem
	tree *model.Tree
	labels
	ladders
	queue  queue[int32]
	bound  bound
	survey survey
	jumper
	enclosure enclosure
	// marks has a bit for each cell that is in tree.Ends or, if there are goals, in the enclosure. It is clear between searches.
	marks []uint64

	// top is the most of each resource that can ever be held, and mostNeeded the most that a terrain needs.
	top, mostNeeded model.Levels
	// springs marks the resources that can be won a little at a time.
	springs [model.MaxResources]bool
	pass
	tried   int
	scratch model.Levels
	// firstTotal is the bound at the start.
	firstTotal float64
}

// These end a pass whose cells collect many labels each, and one that should give way to a survey.
var (
	errCrowded  = errors.New("too many labels a cell")
	errOutgrown = errors.New("too many labels")
)

const chargeEvery = 4096 // moves tried

// run makes one pass from the start.
func (s *Searcher) run(how pass) error {
	s.pass, s.tried = how, 0
	s.tree.Reset()
	s.queue.reset()
	s.resetLabels(len(s.Cells), len(s.Rules.Resources))
	s.rungs, s.used = how.ladderRungs, 0
	if len(s.marks)*64 < len(s.Cells) {
		s.marks = make([]uint64, len(s.Cells)/64+1)
	}
	defer s.clearMarks()

	if s.Patient && len(s.Goals) > 0 && s.lockedOut(math.MaxInt32) {
		return nil
	}
	retiring := s.resources > 0 && s.rungs == 0 && s.Rules.TurnCost == 0 && (len(s.Goals) == 0 || !s.bound.credits() && !s.survey.anyPriced())
	start := s.Start.Left
	s.roundUp(start[:s.resources], start[:s.resources])
	s.offer(model.None, 0, s.Start.At.X, s.Start.At.Y, 0, 0, start[:s.resources])
	for s.queue.size > 0 {
		id := s.queue.pop()
		label := s.tree.At(id)
		if s.outranked(id, label) {
			continue
		}
		if s.settle(id, label) && len(s.tree.Ends) == s.wanted {
			break
		}
		if retiring {
			s.retire(id, label)
		}
		if s.jumps != nil {
			s.jumpFrom(id, label)
		} else {
			s.expand(id, label)
		}
		if tried := s.tried; int64(tried) >= min(chargeEvery, s.MaxWork-s.Work) {
			if err := s.charge(); err != nil || len(s.Goals) > 0 && s.lockedOut(tried) {
				return err
			}
			if s.outgrown() {
				return errOutgrown
			}
			if s.crowd > 0 && int(s.tree.Len()) > max(s.crowd*s.touched, s.leastCrowd) {
				return errCrowded
			}
		}
	}
	return s.charge()
}

func (s *Searcher) charge() error {
	if max(s.tree.Len(), s.used) > math.MaxInt32/2 {
		return model.ErrMemory
	}
	tried := s.tried
	s.tried = 0
	return s.Charge(tried, s.bytes())
}

func (s *Searcher) bytes() int64 {
	levels := int64(s.tree.Len()) * int64(s.resources) * 4
	return s.tree.Bytes() + s.ladderBytes() + levels + s.queue.bytes() + s.survey.bytes()
}

// settle records a label if it is the first at its cell with which a route may end.
func (s *Searcher) settle(id int32, label *model.Node) bool {
	cell := int(label.Cell)
	if len(s.Goals) > 0 && !s.Goals.Has(cell) || !model.Covers(s.left(id), s.Keep[:]) {
		return false
	}
	if len(s.Goals) == 0 && !s.mark(cell) {
		return false
	}
	s.tree.Ends = append(s.tree.Ends, id)
	return true
}

func (s *Searcher) isMarked(cell int) bool { return s.marks[cell>>6]>>(cell&63)&1 != 0 }

// mark reports whether the cell was unmarked before.
func (s *Searcher) mark(cell int) bool {
	was := s.isMarked(cell)
	s.marks[cell>>6] |= 1 << (cell & 63)
	return !was
}

func (s *Searcher) clearMarks() {
	for _, id := range s.tree.Ends {
		s.marks[s.tree.At(id).Cell>>6] = 0
	}
	for _, cell := range s.enclosure.cells {
		s.marks[cell>>6] = 0
	}
	s.enclosure = enclosure{cells: s.enclosure.cells[:0]}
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
		if s.survey.taken() {
			rest = max(rest, s.survey.estimate(x, y, left))
		}
		total = s.total(cost, rest)
	}
	if total > s.MaxCost {
		return
	}
	if parent == model.None {
		s.firstTotal = total
	}
	id, label := s.tree.Add(parent, cell, cost, action, terrain)
	s.store(id, left)
	if s.rungs > 0 {
		s.climb(cell, left[0], cost)
	} else {
		label.Link, s.heads[cell] = first, id
	}
	s.queue.push(s.key(total, left), id)
}

// total adds a bound on the rest of a route to its cost so far.
func (s *Searcher) total(cost, rest float64) float64 {
	if s.Whole {
		rest = wholeAbove(rest)
	}
	return model.Sum(cost, rest)
}

// wholeAbove rounds up a bound on a whole cost.
func wholeAbove(bound float64) float64 { return math.Ceil(bound * (1 - caution)) }

// key orders labels by their total. The bits of a float that is not negative sort as it does. The
// lowest are noise, or zero in a whole number of modest size, and make room to break ties.
func (s *Searcher) key(total float64, left []int32) uint64 {
	const tieMask = 1<<20 - 1
	key := math.Float64bits(total)
	if s.Whole && total >= 1<<32 {
		return key
	}
	var spent uint64
	if !s.diving {
		for r, level := range left {
			spent += uint64(s.top[r] - level)
		}
	}
	return key&^tieMask | min(spent, tieMask)
}
