// Package flood is the engine for four-way steps that cost what they land on, in small whole numbers: Dial's algorithm.
//
// All steps onto a cell cost the same, so if the steps are tried in order of the cost before them, the first offer to a cell is its
// cheapest and needs no second look. With a goal it is A*: a step away from the goal raises the total by two of the cheapest steps
// more than one towards it, so it is tried that much later. So is a step that turns.
//
// If the mover carries nothing and turns for free, a byte for each cell is all the state (plain.go). Otherwise a step is kept if
// it has more left than all before it at its cell (labelled.go).
package flood

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/bitmap"
	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

const (
	plainFeatures    = model.NoGoal | model.Avoiding | model.Backward
	labelledFeatures = model.Resources | model.Turns | model.Giving | model.Avoiding
	mostWeight       = 127
	mostBatch        = 256
)

var directions = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A Style is a set of rules, as far as the flood is concerned.
type Style struct {
	// weights is the cost of a step onto each terrain in grains, or 0 if there is none.
	weights [model.MaxTerrains]uint8
	grain   float64
	// turn is the cost of a right angle, in grains.
	least, most, turn int
	// actions is by direction, and terrains has one of each weight.
	actions  [4]int32
	terrains [mostWeight + 1]uint8
	starts   model.TerrainSet
	// reversible says that a mover may stand just where it may land, as a field needs.
	reversible bool
	resources  int
}

// Recognise returns the style of some rules, whatever their names, or nil if the flood cannot answer for them.
func Recognise(rules *model.Rules) *Style {
	if !rules.Features.Within(labelledFeatures) || len(rules.Actions) != len(directions) || len(rules.Moves) > 1 || len(rules.Terrains) == model.MaxTerrains {
		return nil
	}
	var m graph.Metric
	m.Fit(&model.Problem{Rules: rules, Board: model.Board{Shape: model.Shape{Width: 1}}, Start: model.State{Course: model.Course{Heading: model.NoHeading}}}, graph.Endless(0))
	if !m.SumsExactly() || m.Dearest > min(mostWeight*m.Grain, 1<<24) {
		return nil
	}
	s := &Style{grain: m.Grain, least: mostWeight, turn: int(rules.TurnCost / m.Grain), starts: rules.Moves[0].From, reversible: true, resources: len(rules.Resources)}
	for d, direction := range directions {
		s.actions[d] = int32(slices.IndexFunc(rules.Actions, func(a model.Action) bool { return a.Direction == direction }))
		if s.actions[d] < 0 {
			return nil
		}
	}
	for t := range rules.Terrains {
		if weight := m.Arcs[0][t].Weight / s.grain; weight == 0 || !s.starts[t] && weight < math.Inf(1) {
			return nil
		} else if weight < math.Inf(1) {
			s.weights[t], s.terrains[int(weight)], s.least, s.most = uint8(weight), uint8(t), min(s.least, int(weight)), max(s.most, int(weight))
		}
		s.reversible = s.reversible && rules.Terrains[t].Blocked == (s.weights[t] == 0)
	}
	return s
}

// IsQuickerUnguided reports whether the flood does better without landmarks: one budget that binds makes the labels, and they only make each one dearer.
func (s *Style) IsQuickerUnguided() bool { return s != nil && s.resources == 1 }

func (s *Style) suits(p *model.Problem, features model.Features) bool {
	if s == nil || !p.Features().Within(features) || !bitmap.Suits(p.Width, p.Height) {
		return false
	}
	if len(p.Origins) > 0 {
		return s.reversible
	}
	return s.starts[p.TerrainAt(p.Start.At)]
}

// A layout is the map with a wall after each row, and a row of walls above and below. A cell's number in it is a place.
type layout struct {
	stride int
	// codes has a byte for each place, which is 0 for those walls.
	codes []uint8
	edits uint64
}

func (l *layout) place(at image.Point) int { return (at.Y+1)*l.stride + at.X }

// sync brings the codes up to date, given that of each terrain. It reports whether it has had to do them all.
func (l *layout) sync(p *model.Problem, codeOf *[model.MaxTerrains]uint8, changed func(place int)) (all bool) {
	all = !p.Remembers(l.edits)
	if all {
		l.stride = p.Width + 1
		l.codes = model.Sized(l.codes, (l.stride*(p.Height+2)+7)&^7)
		clear(l.codes)
		for y := range p.Height {
			model.Translate(l.codes[(y+1)*l.stride:], p.Cells[y*p.Width:][:p.Width], codeOf[:])
		}
	} else {
		for cell := range p.ChangedSince(l.edits) {
			place := l.place(p.Point(cell))
			l.codes[place] = codeOf[p.Cells[cell]]
			changed(place)
		}
	}
	l.edits = p.Edits
	return all
}

func manhattan(d image.Point) int { return max(d.X, -d.X) + max(d.Y, -d.Y) }

// ringMask returns one less than the length of a ring of buckets that has room for keys some span apart.
func ringMask(span int) int { return 1<<bits.Len(uint(span)) - 1 }

// pop takes the newest of a bucket, in batches that grow with the search, so that on open ground it heads straight for the goal.
func pop[T any](bucket *[]T, most int) (batch []T) {
	rest := max(0, len(*bucket)-min(most, mostBatch))
	batch, *bucket = (*bucket)[rest:], (*bucket)[:rest]
	return batch
}
