package sweep

import (
	"math"

	"github.com/overland/overland/internal/model"
)

// A ByAmount finds the cost of every cell for a breach or a flight with a large budget, by dynamic programming over the amount spent.
// Each amount has one breadth-first search, seeded by what the last one reached. An arrival matters only if it
// takes fewer moves than any that spent less, so a number for each cell is all that it keeps. It gives no routes.
type ByAmount struct {
	*Style
	p      *model.Problem
	budget int
	// Places number the map with a border. fewest has the moves to each, and flying the same for a flight over it in each direction.
	stride int
	ground []uint8
	fewest []int32
	flying [4][]int32
	// Each list is in order of moves. reached is for the amount in hand, and seeds for the next: by direction, if they are flights.
	reached, spare []visit
	seeds          [4][]visit
}

type visit struct{ place, moves int32 }

const (
	solid = iota
	open
	obstacle
)

// bytesByAmount is the most for each cell, with the lists.
const bytesByAmount = 1 + 5*4 + 6*8

// Supports reports whether it can answer a problem within some bytes, in time that follows the area in reach.
func (b *ByAmount) Supports(p *model.Problem, bytes int64) bool {
	if b.Style == nil || b.kind == patrolling || !p.Explores() || !p.Features().Within(features|model.NoGoal) || int64(p.Width+1)*int64(p.Height+2)*bytesByAmount > bytes {
		return false
	}
	var ok bool
	b.budget, ok = b.Style.budget(p)
	return ok && b.price > 0 && b.price <= 1<<20 && p.MaxCost/b.price >= float64(max(p.Width, p.Height)/8)
}

// Solve fills the ends of a tree, unless the meter stops it.
func (b *ByAmount) Solve(p *model.Problem, tree *model.Tree) model.Outcome {
	b.begin(p)
	most := int32(min(p.MaxCost/b.price+1, math.MaxInt32-2))
	for float64(most)*b.price > p.MaxCost {
		most--
	}
	for spent := 0; b.search(most) && spent < b.budget; spent++ {
		seeded := 0
		for d := range directions {
			if b.kind == flying {
				b.fly(d, most)
			} else if d == 0 {
				b.breach(most)
			}
			seeded += len(b.seeds[d])
		}
		if seeded == 0 {
			break
		}
	}
	if p.Err == nil {
		b.listEnds(tree)
	}
	if p.Charge(0, model.BySearch, tree.Bytes()) != nil {
		return model.GaveUp
	}
	return model.Solved
}

func (b *ByAmount) begin(p *model.Problem) {
	var groundOf [model.MaxTerrains]uint8
	for t := range groundOf {
		if b.open[t] {
			groundOf[t] = open
		} else if b.passable[t] {
			groundOf[t] = obstacle
		}
	}
	b.p, b.stride = p, p.Width+1
	b.ground = model.Sized(b.ground, b.stride*(p.Height+2))
	clear(b.ground)
	for y := range p.Height {
		model.Translate(b.ground[(y+1)*b.stride:], p.Cells[y*p.Width:][:p.Width], groundOf[:])
	}
	never := func(table []int32) []int32 {
		table = model.Sized(table, len(b.ground))
		for i := range table {
			table[i] = math.MaxInt32
		}
		return table
	}
	b.fewest = never(b.fewest)
	for d := range directions {
		b.seeds[d] = b.seeds[d][:0]
		if b.kind == flying {
			b.flying[d] = never(b.flying[d])
		}
	}
	b.seeds[0] = append(b.seeds[0], visit{int32((p.Start.At.Y+1)*b.stride + p.Start.At.X), 0})
}

func (b *ByAmount) offsets() [4]int32 { return [4]int32{1, int32(b.stride), -1, -int32(b.stride)} }

// search lands the seeds and walks on over open ground, all that take the same moves together. It reports whether the meter let it finish.
func (b *ByAmount) search(most int32) bool {
	reached, seeds, fewest, ground, offsets := b.reached[:0], b.seeds, b.fewest, b.ground, b.offsets()
	for first, charged, moves := 0, 0, int32(0); ; moves++ {
		if first == len(reached) {
			moves = soonest(&seeds)
		}
		if moves > most {
			b.reached = reached
			return b.charge(len(reached) - charged)
		}
		for d := range seeds {
			for ; len(seeds[d]) > 0 && seeds[d][0].moves == moves; seeds[d] = seeds[d][1:] {
				if place := seeds[d][0].place; moves < fewest[place] && (b.kind != flying || ground[place] == open || moves == 0) {
					fewest[place], reached = moves, append(reached, seeds[d][0])
				}
			}
		}
		for end := len(reached); first < end; first++ {
			for _, offset := range &offsets {
				if next := reached[first].place + offset; moves+1 < fewest[next] && ground[next] == open && moves < most {
					fewest[next], reached = moves+1, append(reached, visit{next, moves + 1})
				}
			}
		}
		if first > charged+1<<16 {
			if !b.charge(first - charged) {
				return false
			}
			charged = first
		}
	}
}

func soonest(seeds *[4][]visit) int32 {
	moves := int32(math.MaxInt32)
	for _, list := range seeds {
		if len(list) > 0 {
			moves = min(moves, list[0].moves)
		}
	}
	return moves
}

func (b *ByAmount) charge(work int) bool {
	visits := len(b.reached) + len(b.spare) + len(b.seeds[0]) + len(b.seeds[1]) + len(b.seeds[2]) + len(b.seeds[3])
	return b.p.Charge(work+1, model.BySweep, int64(len(b.ground)+4*(len(b.fewest)+4*len(b.flying[0])))+16*int64(visits)) == nil
}

func (b *ByAmount) breach(most int32) {
	seeds, offsets := b.seeds[0][:0], b.offsets()
	for _, from := range b.reached {
		for _, offset := range &offsets {
			if next := from.place + offset; from.moves+1 < b.fewest[next] && b.ground[next] == obstacle && from.moves < most {
				seeds = append(seeds, visit{next, from.moves + 1})
			}
		}
	}
	b.seeds[0] = seeds
}

// fly takes the flights in one direction on by a cell, and starts one from each place just reached.
func (b *ByAmount) fly(d int, most int32) {
	onwards, under, takeOffs, offset, flying := b.spare[:0], b.seeds[d], b.reached, b.offsets()[d], b.flying[d]
	if len(under) > 0 && under[0].moves == 0 {
		under = nil // it is the start, and no flight
	}
	for len(under)+len(takeOffs) > 0 {
		var flight visit
		if len(takeOffs) == 0 || len(under) > 0 && under[0].moves <= takeOffs[0].moves {
			flight, under = under[0], under[1:]
		} else {
			flight, takeOffs = visit{takeOffs[0].place, takeOffs[0].moves + 1}, takeOffs[1:]
		}
		flight.place += offset
		if flight.moves < flying[flight.place] && flight.moves <= min(b.fewest[flight.place], most) && b.ground[flight.place] != solid {
			flying[flight.place], onwards = flight.moves, append(onwards, flight)
		}
	}
	b.seeds[d], b.spare = onwards, b.seeds[d]
}

// listEnds is a counting sort. It counts in the room that the list of a search had.
func (b *ByAmount) listEnds(tree *model.Tree) {
	tree.Reset(model.Shape{Width: b.stride, Height: b.p.Height})
	counts := b.reached[:0]
	for _, moves := range b.fewest {
		if moves < math.MaxInt32 {
			for int(moves) >= len(counts) {
				counts = append(counts, visit{})
			}
			counts[moves].place++
			tree.Ends.Add(model.End{})
		}
	}
	first := int32(0)
	for i, count := range counts {
		counts[i].place, first = first, first+count.place
	}
	for place, moves := range b.fewest {
		if moves < math.MaxInt32 {
			*tree.Ends.At(counts[moves].place) = model.End{Cost: float64(moves) * b.price, Cell: int32(place - b.stride)}
			counts[moves].place++
		}
	}
	b.reached = counts
}
