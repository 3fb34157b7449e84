package search

import (
	"image"
	"math/bits"
	"slices"

	"github.com/overland/overland/internal/graph"
	"github.com/overland/overland/internal/model"
)

// A paretoStore is for any rules.
type paretoStore struct {
	*Search
	fronts
	// held is the state of the label in hand, and next that of a successor. Neither has its point.
	held, next, scratch model.State
	// tabled says that the metric's tables have all that a step does, and splits that ranged moves may be expanded in parts.
	relaxed, tabled, splits bool
}

// untabledFeatures are those under which a step does more than its terrain and a turn say.
const untabledFeatures = graph.StepFeatures | model.Once | model.Steering | model.Stopping

func (f *paretoStore) begin() {
	f.fit(f.p, len(f.p.Rules.Resources))
	f.relaxed = slices.ContainsFunc(f.Plenty[:f.resources], func(plenty int32) bool { return plenty != Exact })
	f.tabled, f.splits = f.p.Features()&untabledFeatures == 0, f.p.Features().Within(splitFeatures)
	f.held = f.p.Start
	if f.graph.Backward {
		f.beginAt(f.p.Origins)
	} else {
		f.beginAt(model.CellSet{int32(f.p.Index(f.p.Start.At))})
	}
}

func (f *paretoStore) beginAt(cells model.CellSet) {
	f.next = f.held
	f.add(0, 0, &f.next) // no entry has the number 0
	for _, cell := range cells {
		f.offer(model.None, 0, cell, 0)
	}
	f.flush()
}

// hold takes a label in hand.
func (f *paretoStore) hold(l *label) { f.read(l.state, &f.held) }

func (f *paretoStore) mayEnd(l *label) bool {
	f.hold(l)
	return f.p.MayEnd(&f.held.Course, f.held.Left[:f.resources])
}

// outdoes is asked only about the label in hand. A link forgets the heading.
func (f *paretoStore) outdoes(earlier, later *label) bool {
	id := earlier.state
	return earlier.cost <= later.cost && f.entry(id).level >= f.held.Left[0] && model.Covers(f.otherLevels(id), f.held.Left[1:]) &&
		(!f.usesCells || f.p.NoWorse(*f.used.At(int32(id)), f.held.Used))
}

// roundUp fills the levels that were or have become plenty.
func (f *paretoStore) roundUp() {
	for r := 0; f.relaxed && r < f.resources; r++ {
		if max(f.next.Left[r], f.held.Left[r]) >= f.Plenty[r] {
			f.next.Left[r] = f.Metric.Top[r]
		}
	}
}

func (f *paretoStore) settle(batch []label) []label {
	kept := batch[:0]
	for i := range batch {
		switch l := &batch[i]; {
		case f.entry(l.state).next == dominated:
		case l.action < 0:
			f.resumeRay(l)
		default:
			kept = append(kept, *l)
		}
	}
	return kept
}

func (f *paretoStore) expand(batch []label) {
	for i := range batch {
		from := &batch[i]
		f.hold(from)
		if f.Ordered {
			f.retire(from)
		}
		for _, action := range f.graph.Stays {
			if f.p.Rules.Actions[action].From[f.p.Cells[from.cell]] {
				f.take(from, action, 1, from.cell, from.cell, 0)
			}
		}
		if f.graph.Backward && f.p.Avoid.Has(int(from.cell)) {
			continue
		}
		f.followSteps(from)
		for _, action := range f.graph.Rays {
			f.followRay(from, action, from.cell, 0)
		}
		if len(f.graph.Links) > 0 && f.p.Rules.MayEndRun(f.held.Run) {
			f.followLinks(from, f.held.Made)
		}
	}
	f.flush()
}

func (f *paretoStore) followSteps(from *label) {
	for mask := f.graph.Mask(from.cell); mask != 0; mask &= mask - 1 {
		step := &f.graph.Steps[bits.TrailingZeros16(mask)]
		cell := from.cell + step.Offset
		if !f.tabled {
			f.follow(from, step.Action, cell)
			continue
		}
		terrain := f.p.Cells[from.cell+step.Landing]
		if !f.pay(f.Metric.Effects(step.Action, terrain)[:f.resources]) || f.avoids(cell) {
			continue
		}
		cost := f.Metric.Arcs[step.Action][terrain].Weight
		if f.coursed {
			f.next.Heading = f.p.Rules.Actions[step.Action].Heading
			cost = model.Sum(cost, f.p.Rules.Turn(f.held.Heading, f.next.Heading))
		}
		f.offer(from.node, step.Action, cell, model.Sum(from.cost, cost))
	}
}

func (f *paretoStore) avoids(cell int32) bool { return f.p.Avoid.Has(int(cell)) && !f.graph.Backward }

func (f *paretoStore) pay(effects []model.Effect) bool {
	for r, e := range effects {
		level, enough := e.Apply(f.held.Left[r])
		if !enough {
			return false
		}
		f.next.Left[r] = level
	}
	return true
}

func (f *paretoStore) follow(from *label, action, cell int32) {
	f.take(from, action, 1, from.cell, cell, f.graph.Climb(int(from.cell), int(cell)))
}

// take offers the successor of the label in hand by any move that the graph allows between two cells. It reports whether that could be paid for.
func (f *paretoStore) take(from *label, action int32, hops int, near, far int32, climb float64) bool {
	p, a := f.p, &f.p.Rules.Actions[action]
	_, cell := f.graph.Forwards(int(near), int(far))
	landing := p.Land(a.Move, hops, cell, p.Cells[cell], climb, f.held.Used)
	for r := range f.resources {
		level, enough := f.Metric.Effect(&landing, r).Apply(f.held.Left[r])
		if !enough {
			return false
		}
		f.next.Left[r] = level
	}
	f.next.Course, f.next.Used = f.held.Course, f.held.Used
	if p.Rules.Steer(&f.next.Course, a, hops) != model.Legal || !a.Stay && f.avoids(far) {
		return true
	}
	if f.keyed {
		f.next.Made = p.Make(f.next.Made, cell)
	}
	if f.usesCells {
		f.remember(cell, landing.Onto.Spent != nil)
	}
	f.offer(from.node, action, far, model.Sum(from.cost, model.Sum(landing.Price(), p.Rules.Turn(f.held.Heading, a.Heading))))
	return true
}

// remember brings the cells that a successor has used up to date.
func (f *paretoStore) remember(cell int, uses bool) {
	p, used := f.p, f.next.Used
	for i := used.Len() - 1; i >= 0 && f.Memory > 0; i-- {
		way := p.Point(used.At(i)).Sub(p.Point(cell))
		if max(way.X, -way.X, way.Y, -way.Y) > f.Memory && !p.Rules.Terrains[p.Cells[used.At(i)]].Takes {
			used = used.Without(i)
		}
	}
	if uses {
		used = used.With(cell)
	}
	f.next.Used = used
}

// offer queues an arrival in the next state, unless it is dominated or cannot end within the limit.
func (f *paretoStore) offer(parent, action, cell int32, cost float64) {
	f.roundUp()
	first := f.head(cell, f.next.Made)
	isNew := *first == 0
	if !f.compete(first, &f.next, cost) {
		return
	}
	total := model.Sum(cost, f.estimate(f.p.Point(int(cell))))
	if total > f.limit {
		return
	}
	*first = f.add(cost, *first, &f.next)
	if isNew {
		f.touched++
		f.written.Add([]int32{cell}, len(f.p.Cells))
	}
	if f.usesCells && f.next.Used != f.held.Used {
		f.usedBytes += int64(len(f.next.Used)) + 8
	}
	f.push(total, label{cost: cost, cell: cell, node: parent, arrival: arrival{action, *first}})
}

func (f *paretoStore) estimate(at image.Point) float64 {
	return f.Heuristic.Estimate(at, f.next.Left[:f.resources], f.next.Made)
}

func (f *paretoStore) push(total float64, l label) {
	l.key = max(f.scale.key(total), f.queue.current)
	f.found[f.offered], f.offered = l, f.offered+1
	if f.offered == mostFound {
		f.flush()
	}
}

func (f *paretoStore) flush() {
	f.queue.push(f.found[:f.offered])
	f.offered, f.compared, f.p.Work = 0, 0, f.p.Work+f.compared/4
}
