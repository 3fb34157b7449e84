package sweep

import (
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A kind is a way of getting past obstacles. Plain walking is breaching with nothing to spend.
type kind int

const (
	breaching  kind = iota // a step onto an obstacle spends
	patrolling             // the same, and open ground refills
	flying                 // a straight flight spends for each cell
)

// features are those that the sweep supports, in the forms that a style allows.
const features = model.Resources | model.Ranges

// directions are the four that the sweep knows.
var directions = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A Style is a set of rules, as far as the sweep is concerned.
type Style struct {
	kind kind
	// open terrains are free to step on. Passable ones are those and the obstacles that can be entered or flown over.
	open, passable model.TerrainSet
	// solid says that some terrain is not passable.
	solid bool
	// starts are the terrains that every move may start on.
	starts model.TerrainSet
	// price is the cost of any move, and unit what an obstacle or a cell of flight spends: 0 if nothing does.
	price float64
	unit  int64
	// steps gives the action for each direction and terrain, and flights that for each direction.
	steps         [4][model.MaxTerrains]int32
	flights       [4]int32
	longestFlight int
}

// Recognise returns the style of some rules, whatever their names, or nil if the sweep cannot answer for them.
func Recognise(rules *model.Rules) *Style {
	if !rules.Features.Within(features) || len(rules.Resources) > 1 || !rules.Uniform {
		return nil
	}
	s := &Style{flights: [4]int32{-1, -1, -1, -1}, longestFlight: model.MaxAmount}
	for t := range rules.Terrains {
		s.starts[t] = !slices.ContainsFunc(rules.Actions, func(a model.Action) bool { return !a.From[t] })
	}
	if !s.readSteps(rules) || !s.readFlights(rules) {
		return nil
	}
	for t := range rules.Terrains {
		s.solid = s.solid || !s.passable[t]
	}
	if s.kind == patrolling && s.solid {
		return nil
	}
	return s
}

// readSteps sorts the terrains by what a step onto them spends, which must be the same from every side.
func (s *Style) readSteps(rules *model.Rules) bool {
	refilling, plain := false, false
	for t := range rules.Terrains {
		terrain := &rules.Terrains[t]
		spends := [4]int64{-1, -1, -1, -1}
		for i := range rules.Actions {
			a := &rules.Actions[i]
			d := slices.Index(directions[:], a.Direction)
			if d < 0 {
				return false
			}
			if spend := a.Spending(terrain, 1, 0); a.MaxHops == 1 && a.Onto[t] && (spends[d] < 0 || spend < spends[d]) {
				spends[d], s.steps[d][t], s.price = spend, int32(i), a.Price(terrain, 1)
			}
		}
		spend, gain := spends[0], terrain.Gain[0]
		switch {
		case spends != [4]int64{spend, spend, spend, spend}:
			return false
		case spend < 0:
			continue
		case !s.starts[t] || terrain.Need[0] > 0:
			return false
		case spend > 0 && gain == 0 && (s.unit == 0 || s.unit == spend):
			s.unit = spend
		case spend == 0 && gain == 0:
			s.open[t], plain = true, true
		case spend == 0 && gain == model.MaxAmount:
			s.open[t], refilling, s.kind = true, true, patrolling
		default:
			return false
		}
		s.passable[t] = true
	}
	return plain != refilling
}

// readFlights accepts no longer moves at all, or one in each direction that is a walk in all but
// what it passes over and what it spends.
func (s *Style) readFlights(rules *model.Rules) bool {
	for i := range rules.Actions {
		a := &rules.Actions[i]
		if a.MaxHops == 1 {
			continue
		}
		if s.kind != flying {
			if s.kind != breaching || s.unit != 0 {
				return false
			}
			s.kind, s.unit, s.passable = flying, int64(a.SpendPerCell[0]), a.Over
		}
		d := slices.Index(directions[:], a.Direction)
		if s.flights[d] >= 0 || a.MinHops > 2 || a.Spend[0] != 0 || s.unit == 0 || int64(a.SpendPerCell[0]) != s.unit ||
			a.Onto != s.open || a.Over != s.passable {
			return false
		}
		s.flights[d], s.longestFlight = int32(i), min(s.longestFlight, a.MaxHops)
	}
	for t := range rules.Terrains {
		if s.open[t] && !s.passable[t] {
			return false
		}
	}
	return s.kind != flying || !slices.Contains(s.flights[:], -1)
}

// budget returns how many obstacles or cells of flight a problem can pay for, or false if it is not one for the sweep.
func (s *Style) budget(p *model.Problem) (int, bool) {
	spare := int64(p.Start.Left[0] - p.Keep[0])
	if spare < 0 || !s.starts[p.TerrainAt(p.Start.At)] ||
		s.kind == patrolling && spare != int64(p.Capacity[0]) {
		return 0, false
	}
	if s.unit == 0 {
		return 0, true
	}
	budget := int(spare / s.unit)
	return budget, s.kind != flying || s.longestFlight >= min(budget, max(p.Width, p.Height))
}
