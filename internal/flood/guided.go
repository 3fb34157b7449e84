package flood

import "github.com/overland/overland/internal/heuristic"

// With landmarks, a step raises the total by an amount of its own. All offers to a place still share its weight and
// its estimate, so they still come in order of the cost before them.

// Guide makes the next search take a bound, or none. It must count in the flood's grains.
func (f *Labelled) Guide(bound *heuristic.LandmarkBound) {
	f.bound = nil
	if bound != nil && bound.Unit == f.grain {
		f.bound = bound
	}
}

// estimate is in grains, for a cell some columns and rows from the goal.
func (f *Labelled) estimate(cell, dx, dy int) int {
	return max(f.least*(max(dx, -dx)+max(dy, -dy)), int(f.bound.Units(cell)))
}

// expandGuided queues those offers of each arrival that may be news.
func (f *Labelled) expandGuided(arrivals []arrival) {
	stride, joins := f.stride, f.mover.kind != oneLevel
	for i := range arrivals {
		a := &arrivals[i]
		row := int(uint32(a.place) / uint32(stride))
		cell, dx, dy := int(a.place)-stride-row+1, f.goal.X-(int(a.place)-row*stride), f.goal.Y+1-row
		base, turns := a.key-f.estimate(cell, dx, dy)*f.ticksPerGrain, &f.mover.turns[a.state%4]
		for d, way := range &directions {
			place, state := int(a.place)+way.X+way.Y*stride, a.state
			if f.turn > 0 {
				state = acrossAxis << (d & 1)
			}
			weight, mark := int(f.weights[f.codes[place]-1]), f.marks[place]
			if weight == 0 || mark|state == mark || !joins && mark >= state {
				continue
			}
			total := weight + f.estimate(cell+way.X+way.Y*(stride-1), dx-way.X, dy-way.Y)
			bucket := &f.ring[(base+total*f.ticksPerGrain+turns[d])&f.mask&(mostTicks-1)]
			*bucket = append(*bucket, offer{node{int32(place), a.parent}, state})
			f.waiting++
		}
	}
}
