package flood

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/heuristic"
	"github.com/overland/overland/internal/model"
)

// A Labelled holds the memory of one search at a time, for a mover that carries something or pays to turn.
// All its problems must share their rules and their board.
type Labelled struct {
	*Style
	p *model.Problem
	// A code is 1 plus the terrain. A mark is the states of all offers to a place, joined.
	layout
	marks    []uint32
	mover    mover
	spending leastSpending
	// atStart is the estimate there, in grains.
	bound   *heuristic.LandmarkBound
	atStart int
	nodes   model.List[node]
	ends    *model.List[model.End]

	// An offer waits under the total before it, in ticks. rises has what a step onto each code adds to that.
	ring                     [mostTicks][]offer
	key, lastKey, mask, away int
	ticksPerGrain            int
	rises                    [256]int
	// A bucket keeps its memory, so room is the sum of their peaks.
	waiting, room int
	peaks         [mostTicks]int32
	goal          image.Point
	goalPlace     int32
	news          [mostBatch]uint8
	arrivals      [mostBatch]arrival
}

type node struct{ place, parent int32 }

// An offer is a step onto a place, from a node in a state.
type offer struct {
	node
	state uint32
}

// An arrival is an offer that has been taken: its parent is its own node, and its state that after the step.
type arrival struct {
	offer
	key int
}

const mostTicks = 1 << 11

// offerBytes allows for the spare capacity of a bucket, and for what it left behind when it grew.
const offerBytes = 24

// Supports reports whether it can answer a problem, whose metric has no prices.
func (f *Labelled) Supports(p *model.Problem, m *graph.Metric) bool {
	return f.suits(p, labelledFeatures) && p.Start.Heading == model.Heading(int(p.Start.Heading)) && f.mover.fit(p, m)
}

// Start begins a search, which gives a tree its end and no nodes. [Labelled.Stop] must follow.
func (f *Labelled) Start(p *model.Problem, tree *model.Tree) {
	var codeOf [model.MaxTerrains]uint8
	for t := range p.Rules.Terrains {
		codeOf[t] = uint8(t + 1)
	}
	f.sync(p, &codeOf, func(int) {})
	tree.Reset(p.Shape)
	f.goal = p.Point(int(p.Goals[0]))
	f.p, f.ends, f.marks, f.goalPlace, f.waiting, f.room = p, &tree.Ends, model.Sized(f.marks, len(f.codes)), int32(f.place(f.goal)), 0, 0
	for _, cell := range p.Avoid {
		f.marks[f.place(p.Point(int(cell)))] = math.MaxUint32
	}
	f.setTicks()
	clear(f.peaks[:f.mask+1])
	f.atStart = f.least * manhattan(f.goal.Sub(p.Start.At))
	if f.bound != nil {
		f.atStart = int(f.bound.Units(p.Index(p.Start.At)))
	}
	spare := min(p.MaxCost/f.grain-float64(f.atStart), math.MaxInt/4/mostTicks)
	f.key, f.lastKey = 0, (int(math.Floor(spare))+1)*f.ticksPerGrain-1
	root := arrival{offer: offer{node{int32(f.place(p.Start.At)), model.None}, f.mover.start}}
	f.record(append(f.arrivals[:0], root))
	if f.turn > 0 {
		f.marks[root.place] = bothAxes // or a step there and back would turn the mover round for nothing
	}
	for d := range directions {
		f.mover.turns[bothAxes][d] = int(p.Rules.Turn(p.Start.Heading, model.Heading(d)) / f.grain)
	}
	f.mover.turns[acrossAxis], f.mover.turns[downAxis] = [4]int{0, f.turn, 0, f.turn}, [4]int{f.turn, 0, f.turn, 0}
	f.expand(f.arrivals[:1])
}

// setTicks counts in grains. If the resource is never regained it counts finer, and a unit spent takes a
// tick, so that among offers of one cost those with more left come first and the rest are dropped.
func (f *Labelled) setTicks() {
	span, perUnit, m := f.most+f.least+3*f.turn, 0, &f.mover
	if f.bound != nil {
		span += f.most - f.least
	}
	f.ticksPerGrain = 1
	if f.onlySpends() && int(m.top) < mostTicks/(span+1)-1 {
		f.ticksPerGrain, perUnit = int(m.top)+1, 1
	}
	f.mask, f.away = ringMask((span+perUnit)*f.ticksPerGrain), 2*f.least*f.ticksPerGrain
	for t := range f.p.Rules.Terrains {
		f.rises[t+1] = -perUnit * int(m.effects[t+1].Change)
		if f.bound == nil {
			f.rises[t+1] += (int(f.weights[t]) - f.least) * f.ticksPerGrain
		}
	}
}

func (f *Labelled) onlySpends() bool {
	return len(f.p.Rules.Resources) == 1 && f.p.Rules.Resources[0].MostGain == 0
}

// isLarge reports whether a pass over the map costs little beside the search so far.
func (f *Labelled) isLarge() bool { return int(f.nodes.Len()) > len(f.marks)/32 }

// Stop clears the search, in time that follows its size and not the map's. It may release the memory of the labels too.
func (f *Labelled) Stop(release bool) {
	f.spending.begun, f.spending.done = false, false
	if f.isLarge() {
		clear(f.marks)
		f.nodes.Reset()
	}
	for i := range f.nodes.Len() {
		place := int(f.nodes.At(i).place)
		f.marks[place], f.marks[place-1], f.marks[place+1], f.marks[place-f.stride], f.marks[place+f.stride] = 0, 0, 0, 0, 0
	}
	for _, cell := range f.p.Avoid {
		f.marks[f.place(f.p.Point(int(cell)))] = 0
	}
	for ; f.waiting > 0; f.key++ {
		f.waiting, f.ring[f.key&f.mask] = f.waiting-len(f.ring[f.key&f.mask]), f.ring[f.key&f.mask][:0]
	}
	f.nodes.Reset()
	if release {
		f.nodes, f.p.Held[model.ByFlood] = model.List[node]{}, 0
		clear(f.ring[:])
	}
}

// Crowd is at most how many labels there are for each cell that has any, since none is farther from the start than the total allows.
func (f *Labelled) Crowd() float64 {
	farthest := float64((f.atStart+f.key/f.ticksPerGrain)/f.least + 2)
	return f.Labels() / min(farthest*farthest, float64(len(f.p.Cells)))
}

// Labels is how many the search has kept so far.
func (f *Labelled) Labels() float64 { return float64(f.nodes.Len()) }

// Advance goes on for about some work. It gives up if that is not enough, and may then be called again.
func (f *Labelled) Advance(work int64) model.Outcome {
	before := f.nodes.Len()
	for int64(f.nodes.Len()-before) < work && f.ends.Len() == 0 && f.waiting > 0 && f.key <= f.lastKey {
		if bucket := &f.ring[f.key&f.mask]; len(*bucket) == 0 {
			f.key++
		} else {
			peak := &f.peaks[f.key&f.mask]
			f.room, *peak = f.room+max(0, len(*bucket)-int(*peak)), max(*peak, int32(len(*bucket)))
			batch := pop(bucket, 2+int(f.nodes.Len())/32)
			f.waiting -= len(batch)
			arrivals := f.take(batch, f.news[:f.mover.listNews(batch, f.marks, &f.news)])
			f.record(arrivals)
			f.expand(arrivals)
		}
	}
	switch {
	case f.p.Charge(int(f.nodes.Len()-before), model.ByFlood, f.nodes.Bytes()+offerBytes*int64(f.room+f.waiting)) != nil:
	case f.ends.Len() > 0 && f.ends.At(0).Cost <= f.p.MaxCost:
		return model.Solved
	case f.ends.Len() > 0 || f.waiting == 0 || f.key > f.lastKey:
		return model.NoRoute
	}
	return model.GaveUp
}

// take returns the arrivals of the offers that are news and legal.
func (f *Labelled) take(batch []offer, news []uint8) []arrival {
	count := 0
	for _, i := range news {
		o, a := &batch[i], &f.arrivals[uint8(count)]
		code := f.codes[o.place]
		state := f.mover.step(o.state, code)
		a.node, a.state, a.key = o.node, state, f.key+f.rises[code]
		count += model.One(state != 0)
	}
	return f.arrivals[:count]
}

func (f *Labelled) record(arrivals []arrival) {
	for rest := arrivals; len(rest) > 0; {
		first := f.nodes.Len()
		nodes := f.nodes.Extend(len(rest))
		for i := range rest[:len(nodes)] {
			nodes[i], rest[i].parent = rest[i].node, first+int32(i)
		}
		rest = rest[len(nodes):]
	}
	for i := 0; i < len(arrivals) && (f.marks[f.goalPlace] != 0 || f.nodes.Len() == 1); i++ {
		if a := &arrivals[i]; a.place == f.goalPlace && f.ends.Len() == 0 && f.mover.keeps(a.state) {
			grains := a.key/f.ticksPerGrain + f.atStart
			f.ends.Add(model.End{Cost: float64(grains) * f.grain, Node: a.parent})
		}
	}
}

// expand queues the four offers of each arrival. Mostly two lead towards the goal and two away, and none turns.
func (f *Labelled) expand(arrivals []arrival) {
	if f.bound != nil {
		f.expandGuided(arrivals)
		return
	}
	stride := int32(f.stride)
	f.waiting += 4 * len(arrivals)
	for i := range arrivals {
		a := &arrivals[i]
		dx, dy := int32(f.goal.X)-int32(uint32(a.place)%uint32(stride)), int32(f.goal.Y+1)-int32(uint32(a.place)/uint32(stride))
		if dx == 0 || dy == 0 || f.turn > 0 {
			f.expandEach(a, dx, dy)
			continue
		}
		across, down := dx>>31|1, (dy>>31|1)*stride
		bucket := &f.ring[a.key&f.mask&(mostTicks-1)]
		*bucket = append(*bucket, offer{node{a.place + across, a.parent}, a.state}, offer{node{a.place + down, a.parent}, a.state})
		bucket = &f.ring[(a.key+f.away)&f.mask&(mostTicks-1)]
		*bucket = append(*bucket, offer{node{a.place - across, a.parent}, a.state}, offer{node{a.place - down, a.parent}, a.state})
	}
}

func (f *Labelled) expandEach(a *arrival, dx, dy int32) {
	turns, across, down := &f.mover.turns[a.state%4], a.state, a.state
	if f.turn > 0 {
		across, down = acrossAxis, downAxis
	}
	push := func(turn int, nearer, offset int32, state uint32) {
		bucket := &f.ring[(a.key+turn+int((nearer-1)>>31)&f.away)&f.mask&(mostTicks-1)]
		*bucket = append(*bucket, offer{node{a.place + offset, a.parent}, state})
	}
	push(turns[0], dx, 1, across)
	push(turns[1], dy, int32(f.stride), down)
	push(turns[2], -dx, -1, across)
	push(turns[3], -dy, -int32(f.stride), down)
}

// Legs fills an empty slice with the route that has just been found. It must come before Stop.
func (f *Labelled) Legs(legs []model.Leg) []model.Leg {
	for n := f.nodes.At(f.ends.At(0).Node); n.parent != model.None; n = f.nodes.At(n.parent) {
		offset := int(n.place - f.nodes.At(n.parent).place)
		d := slices.Index(directions[:], image.Pt(offset%f.stride, offset/f.stride))
		legs = append(legs, model.Leg{Action: f.actions[d], Hops: 1, Terrain: f.codes[n.place] - 1})
	}
	slices.Reverse(legs)
	return legs
}
