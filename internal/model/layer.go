package model

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
)

const pageCells = 512

type page [pageCells]float64

// A Layer has a number for each cell. It never changes: an edit makes another that shares
// the rest of its pages. So a search or an answer can keep one at no cost, and needs no lock.
type Layer []*page

// NewLayer copies some numbers.
func NewLayer(values []float64) (l Layer) {
	for some := range slices.Chunk(values, pageCells) {
		l = append(l, new(page))
		copy(l[len(l)-1][:], some)
	}
	return l
}

// At returns the number of a cell.
func (l Layer) At(cell int) float64 { return l[uint(cell)/pageCells][uint(cell)%pageCells] }

// Differences yields the cells at which another layer of the map has another number, and perhaps some past its end.
func (l Layer) Differences(other Layer) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := 0; n < len(l) && &l[0] != &other[0]; n++ {
			for i := 0; i < pageCells && l[n] != other[n]; i++ {
				if math.Float64bits(l[n][i]) != math.Float64bits(other[n][i]) && !yield(n*pageCells+i) {
					return
				}
			}
		}
	}
}

// Set changes a cell in a clone of another layer, or with no original in a layer that nothing shares yet.
func (l Layer) Set(original Layer, cell int, value float64) {
	i := cell / pageCells
	if original != nil && l[i] == original[i] {
		l[i] = new(*l[i])
	}
	l[i][cell%pageCells] = value
}

// A LayerIndex is 1 plus a place in [Rules.Layers], or 0 for none.
type LayerIndex int

// Layers are those that some rules name, in their order.
type Layers []Layer

// At returns the number of a cell in one of them.
func (l Layers) At(layer LayerIndex, cell int) float64 { return l[layer-1].At(cell) }

// A Spread sums up some numbers.
type Spread struct {
	Least, LeastAboveZero, Most float64
	Fractional                  bool
}

var noSpread = Spread{Least: math.MaxFloat64, LeastAboveZero: math.MaxFloat64, Most: -math.MaxFloat64}

func (s *Spread) add(value float64) {
	if value < s.Least {
		s.Least = value
	}
	if value > 0 && value < s.LeastAboveZero {
		s.LeastAboveZero = value
	}
	if value > s.Most {
		s.Most = value
	}
	s.Fractional = s.Fractional || value != float64(int64(value))
}

func (s Spread) join(other Spread) Spread {
	return Spread{min(s.Least, other.Least), min(s.LeastAboveZero, other.LeastAboveZero), max(s.Most, other.Most), s.Fractional || other.Fractional}
}

// Spreads are those of the costs that terrains take from layers, and of the heights.
type Spreads struct{ Costs, Heights Spread }

// A LayerError is a layer that is missing, or a number in one that the rules cannot use.
type LayerError struct {
	Layer string
	// At is nil if the fault is in no one cell.
	At      *image.Point
	Problem string
}

func (e *LayerError) Error() string {
	if e.At == nil {
		return fmt.Sprintf("layer %q: %s", e.Layer, e.Problem)
	}
	return fmt.Sprintf("layer %q at %d,%d: %s", e.Layer, e.At.X, e.At.Y, e.Problem)
}

// mostHeight keeps the rises between whole heights exact.
const mostHeight = 1e15

// A pageCheck is what is known of one page of every layer.
type pageCheck struct {
	Spreads
	done bool
}

// adoptLayers takes the grid's layers, and notes which pages have changed.
func (b *Board) adoptLayers(g *Grid, rules *Rules) error {
	b.Layers = Sized(b.Layers, len(rules.Layers))
	for i, name := range rules.Layers {
		layer, old := g.Layer(name), b.Layers[i]
		if layer == nil {
			return &LayerError{Layer: name, Problem: "the rules need it, and the map does not have it"}
		}
		if len(old) > 0 && &old[0] == &layer[0] {
			continue
		}
		for n := range layer {
			b.pages[n].done = b.pages[n].done && n < len(old) && old[n] == layer[n]
		}
		b.Layers[i], b.derived = layer, false
		if rules.ShapesGraph(LayerIndex(i + 1)) {
			b.restart()
		}
	}
	return nil
}

// checkLayers goes through the pages that have changed, and sums up them all.
func (b *Board) checkLayers(rules *Rules) error {
	b.Spreads = Spreads{noSpread, noSpread}
	for n := range b.pages {
		check := &b.pages[n]
		if !check.done {
			check.Spreads = Spreads{noSpread, noSpread}
			for cell := n * pageCells; cell < min((n+1)*pageCells, len(b.Cells)); cell++ {
				if layer, problem := b.checkCell(rules, cell, &check.Spreads); layer > 0 {
					return &LayerError{rules.Layers[layer-1], new(b.Point(cell)), fmt.Sprintf("%s, not %v", problem, b.Layers.At(layer, cell))}
				}
			}
			check.done = true
		}
		b.Spreads = Spreads{b.Costs.join(check.Costs), b.Heights.join(check.Heights)}
	}
	return nil
}

func (b *Board) checkCell(rules *Rules, cell int, spreads *Spreads) (faulty LayerIndex, problem string) {
	terrain := &rules.Terrains[b.Cells[cell]]
	if terrain.CostLayer > 0 {
		cost := b.Layers.At(terrain.CostLayer, cell)
		if !(cost >= 0 && cost <= math.MaxFloat64) {
			return terrain.CostLayer, "a cost must be a finite number, 0 or more"
		}
		spreads.Costs.add(cost)
	}
	for _, layer := range terrain.SpendLayers {
		if layer == 0 {
			continue
		}
		if amount := b.Layers.At(layer, cell); amount != math.Trunc(amount) || amount < 0 || amount > MaxAmount {
			return layer, "an amount must be a whole number from 0 to 1000000000"
		}
	}
	if rules.Height > 0 {
		height := b.Layers.At(rules.Height, cell)
		spreads.Heights.add(height)
		if !(math.Abs(height) <= mostHeight) {
			return rules.Height, "a height must be a number within 1e15 of 0"
		}
		if rules.WholeHeights && spreads.Heights.Fractional {
			return rules.Height, "spend_per_climb needs whole heights"
		}
	}
	return 0, ""
}
