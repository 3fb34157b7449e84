package astar

import (
	"math"

	"github.com/overland/overland/internal/model"
)

// ladders stand in for the lists of labels when those grow long, and there is one modest resource and no
// turn cost. A cell's ladder has a rung for each level: the least cost of a label there with at least that much.
// So one look says whether an arrival is dominated.
type ladders struct {
	// rungs is 0 while the lists are in use.
	rungs int
	// The heads give the place of each cell's ladder in these chunks. Before its rungs comes its cell, to vouch for the head.
	chunks []*[ladderChunk]float64
	used   int32
}

const (
	// Ladders of fewRungs are small enough to use as soon as there is a crowd.
	fewRungs    = 32
	mostRungs   = 1024
	ladderChunk = 1 << 12
)

func (l *ladders) ladderBytes() int64 { return int64(l.used) * 8 }

// rung returns the least cost of a label at a cell with at least some level.
func (s *Searcher) rung(cell int, level int32) float64 {
	if place := uint32(s.heads[cell]); place < uint32(s.used) {
		// A cell is stored as -1 - cell, which no cost can be mistaken for.
		if chunk := s.chunks[place/ladderChunk]; chunk[place%ladderChunk] == float64(^cell) {
			return chunk[(place+1+uint32(level))%ladderChunk]
		}
	}
	return noLabel
}

// noLabel is not a number, so that no cost, not even an infinite one, is beaten by it.
var noLabel = math.NaN()

// climb records a label that no other dominates.
func (s *Searcher) climb(cell int, level int32, cost float64) {
	if math.IsNaN(s.rung(cell, 0)) {
		s.touched++
		s.addLadder(cell)
	}
	place := uint32(s.heads[cell])
	ladder := s.chunks[place/ladderChunk][place%ladderChunk+1:][:level+1]
	for ; level >= 0 && !(ladder[level] <= cost); level-- {
		ladder[level] = cost
	}
}

func (s *Searcher) addLadder(cell int) {
	if room := ladderChunk - int(s.used)%ladderChunk; room <= s.rungs {
		clear(s.chunks[s.used/ladderChunk][ladderChunk-room:])
		s.used += int32(room)
	}
	if int(s.used/ladderChunk) == len(s.chunks) {
		s.chunks = append(s.chunks, new([ladderChunk]float64))
	}
	ladder := s.chunks[s.used/ladderChunk][s.used%ladderChunk:][:1+s.rungs]
	for i := range ladder {
		ladder[i] = noLabel
	}
	ladder[0], s.heads[cell] = float64(^cell), s.used
	s.used += int32(len(ladder))
}

// outranked reports whether a label has been dominated since it was queued.
func (s *Searcher) outranked(id int32, label *model.Node) bool {
	if s.rungs == 0 {
		return label.Link == dominated
	}
	cell, level := int(label.Cell), s.left(id)[0]
	return s.rung(cell, level) < label.Cost || int(level)+1 < s.rungs && s.rung(cell, level+1) <= label.Cost
}
