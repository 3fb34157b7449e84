package sweep

import (
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A ByAmount finds the cost of every cell for a breach or a flight with a large budget, by dynamic programming over the amount spent.
// Each amount has one breadth-first search, seeded by what the last one reached. An arrival matters only if it
// takes fewer moves than any that spent less, so a number for each cell is all that it keeps. It gives no routes.
type ByAmount struct {
	*Style
	p      *model.Problem
	budget int
	// Places number the map with a border. fewest has the rank of each, and flying the same for a flight over it in each direction.
	stride int
	fewest []rank
	flying [4][]rank
	// Each list is in order of rank. reached is for the amount in hand, and seeds for the next: by direction, if they are flights.
	reached, spare []visit
	seeds          [4][]visit
}

// A rank counts moves in twos from startRank. That leaves the lowest bit of fewest to mark an obstacle, and 0 for what nothing enters.
type rank uint32

const (
	obstacleBit rank = 1
	oneMove     rank = 2
	startRank   rank = 2
	unreached   rank = math.MaxUint32 - obstacleBit
)

func (r rank) moves() int { return int((r - startRank) / oneMove) }

type visit struct {
	place int32
	rank  rank
}

// bytesByAmount is the most for each cell, with the lists.
const bytesByAmount = 5*4 + 6*8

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
	moves := int(min(p.MaxCost/b.price+1, 1<<30))
	for float64(moves)*b.price > p.MaxCost {
		moves--
	}
	most := startRank + rank(moves)*oneMove
	for spent := 0; b.search(most) && spent < b.budget; spent++ {
		if b.kind == flying {
			for d := range directions {
				b.fly(d, most)
			}
		} else {
			b.seeds[0], b.spare = b.spare, b.seeds[0]
		}
		if soonest(&b.seeds) > most {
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
	var rankOf [model.MaxTerrains]rank
	for t := range rankOf {
		if b.open[t] {
			rankOf[t] = unreached
		} else if b.passable[t] {
			rankOf[t] = unreached | obstacleBit
		}
	}
	b.p, b.stride = p, p.Width+1
	b.fewest = model.Sized(b.fewest, b.stride*(p.Height+2))
	clear(b.fewest)
	for y := range p.Height {
		for x, terrain := range p.Cells[y*p.Width:][:p.Width] {
			b.fewest[(y+1)*b.stride+x] = rankOf[terrain]
		}
	}
	for d := range directions {
		b.seeds[d] = b.seeds[d][:0]
		if b.kind == flying {
			b.flying[d] = append(b.flying[d][:0], b.fewest...)
		}
	}
	start := int32((p.Start.At.Y+1)*b.stride + p.Start.At.X)
	b.fewest[start], b.seeds[0] = unreached, append(b.seeds[0], visit{start, startRank})
}

func (b *ByAmount) offsets() [4]int32 { return [4]int32{1, int32(b.stride), -1, -int32(b.stride)} }

// search lands the seeds and walks on over open ground, a rank at a time. It leaves in spare the steps
// onto obstacles, if they can be broken. It reports whether the meter let it finish.
func (b *ByAmount) search(most rank) bool {
	seeds := b.seeds
	b.reached, b.spare = b.reached[:0], b.spare[:0]
	for first, charged, now := 0, 0, rank(0); ; now += oneMove {
		if first == len(b.reached) {
			now = soonest(&seeds)
		}
		if now > most {
			return b.charge(len(b.reached) - charged)
		}
		for d := range seeds {
			seeds[d] = b.land(seeds[d], now)
		}
		end := len(b.reached)
		if now < most {
			b.walk(b.reached[first:], now+oneMove)
		}
		first = end
		if first > charged+1<<16 {
			if !b.charge(first - charged) {
				return false
			}
			charged = first
		}
	}
}

// land takes the seeds of a rank, and returns the rest. A flight cannot land on an obstacle.
func (b *ByAmount) land(seeds []visit, now rank) []visit {
	barred := rank(model.One(b.kind == flying))
	for ; len(seeds) > 0 && seeds[0].rank == now; seeds = seeds[1:] {
		if before := b.fewest[seeds[0].place]; now|obstacleBit < before && before&barred == 0 {
			b.fewest[seeds[0].place], b.reached = now|before&obstacleBit, append(b.reached, seeds[0])
		}
	}
	return seeds
}

// walk looks all its steps up before it sorts them, so that no load waits for the one before.
func (b *ByAmount) walk(from []visit, next rank) {
	walked, broken := len(b.reached), len(b.spare)
	reached, breaches := withRoom(b.reached, 4*len(from)), withRoom(b.spare, 4*len(from))
	fewest, steps, breaks := b.fewest, reached[walked:], model.One(b.kind != flying)
	for d, offset := range b.offsets() {
		for i, v := range from {
			before := fewest[v.place+offset]
			steps[d*len(from)+i], fewest[v.place+offset] = visit{v.place + offset, before}, min(before, next|-(before&obstacleBit))
		}
	}
	for _, step := range steps {
		isBetter, isObstacle := model.One(next|obstacleBit < step.rank), int(step.rank&obstacleBit)
		reached[walked], breaches[broken] = visit{step.place, next}, visit{step.place, next}
		walked, broken = walked+isBetter&^isObstacle, broken+isBetter&isObstacle&breaks
	}
	b.reached, b.spare = reached[:walked], breaches[:broken]
}

func withRoom(list []visit, room int) []visit { return slices.Grow(list, room)[:len(list)+room] }

func soonest(seeds *[4][]visit) rank {
	first := unreached
	for _, list := range seeds {
		if len(list) > 0 {
			first = min(first, list[0].rank)
		}
	}
	return first
}

func (b *ByAmount) charge(work int) bool {
	visits := len(b.reached) + len(b.spare) + len(b.seeds[0]) + len(b.seeds[1]) + len(b.seeds[2]) + len(b.seeds[3])
	return b.p.Charge(work+1, model.BySweep, int64(4*(len(b.fewest)+4*len(b.flying[0])))+16*int64(visits)) == nil
}

// fly takes the flights in one direction on by a cell, and starts one from each place just reached.
func (b *ByAmount) fly(d int, most rank) {
	onwards, under, takeOffs, offset, flying := b.spare[:0], b.seeds[d], b.reached, b.offsets()[d], b.flying[d]
	if len(under) > 0 && under[0].rank == startRank {
		under = nil // it is the start, and no flight
	}
	for len(under)+len(takeOffs) > 0 {
		var flight visit
		if len(takeOffs) == 0 || len(under) > 0 && under[0].rank <= takeOffs[0].rank {
			flight, under = under[0], under[1:]
		} else {
			flight, takeOffs = visit{takeOffs[0].place, takeOffs[0].rank + oneMove}, takeOffs[1:]
		}
		flight.place += offset
		if flight.rank <= min(b.fewest[flight.place], most) && flight.rank < flying[flight.place] {
			flying[flight.place], onwards = flight.rank, append(onwards, flight)
		}
	}
	b.seeds[d], b.spare = onwards, b.seeds[d]
}

// listEnds is a counting sort. It counts in the room that the list of a search had.
func (b *ByAmount) listEnds(tree *model.Tree) {
	tree.Reset(model.Shape{Width: b.stride, Height: b.p.Height})
	isReached := func(r rank) bool { return startRank <= r && r < unreached }
	counts := b.reached[:0]
	for _, r := range b.fewest {
		if isReached(r) {
			for r.moves() >= len(counts) {
				counts = append(counts, visit{})
			}
			counts[r.moves()].place++
			tree.Ends.Add(model.End{})
		}
	}
	first := int32(0)
	for i, count := range counts {
		counts[i].place, first = first, first+count.place
	}
	for place, r := range b.fewest {
		if isReached(r) {
			*tree.Ends.At(counts[r.moves()].place) = model.End{Cost: float64(r.moves()) * b.price, Cell: int32(place - b.stride)}
			counts[r.moves()].place++
		}
	}
	b.reached = counts
}
