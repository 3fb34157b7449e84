package overland

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

func (c *compiler) move(m Move) model.Move {
	c.checkKind(m)
	least, most := max(m.MinHops, 1), m.MaxHops
	if most == 0 {
		most = least
	}
	if m.MinHops < 0 || most < least {
		c.fail("range", "the least hops must be 1 or more, and the most no fewer")
	}
	compiled := model.Move{
		// No map is long enough for MaxCells hops, and sums of these cannot overflow.
		Name: m.Name, MinHops: min(least, MaxCells), MaxHops: min(most, MaxCells),
		Link: m.Link != "", Stay: m.Stay, Slide: m.Slide && most > 1,
		Cost: c.cost("cost", m.Cost), CostPerCell: c.cost("cost_per_cell", &m.CostPerCell),
		Spend: c.levels("spend", m.Spend), SpendPerCell: c.levels("spend_per_cell", m.SpendPerCell), Gain: c.gains(m.Gain, m.Refill),
		From: c.terrainSet("from", m.From, func(int) bool { return true }),
		Onto: c.terrainSet("onto", m.Onto, func(t int) bool { return !c.source.Terrains[t].Blocked }),
		Over: c.terrainSet("over", m.Over, func(t int) bool { return !c.source.Terrains[t].Blocked && !c.out.Terrains[t].Takes }),
	}
	if m.Stay {
		compiled.Onto = compiled.From
	}
	if m.Link != "" && m.Link != LinkSymbol {
		compiled.LinkLayer = c.layer("link", m.Link)
	}
	c.addClimb(m, &compiled)
	return compiled
}

// checkKind refuses the keys that mean nothing on a link, or on a move that stays.
func (c *compiler) checkKind(m Move) {
	for _, key := range []struct {
		name          string
		given, onLink bool
	}{
		{"directions", len(m.Directions) > 0 || m.Stay && m.Link != "", false}, {"range", m.MinHops != 0 || m.MaxHops != 0, false},
		{"over", m.Over != nil, false}, {"slide", m.Slide, false}, {"cut_corners", m.CutCorners != CutNever, false},
		{"onto", m.Onto != nil, true}, {"cost_per_cell", m.CostPerCell != 0, true}, {"spend_per_cell", len(m.SpendPerCell) > 0, true},
		{"climb", m.MinClimb != nil || m.MaxClimb != nil, true}, {"cost_per_climb", m.CostPerClimb != 0, true}, {"spend_per_climb", len(m.SpendPerClimb) > 0, true},
	} {
		if key.given && m.Link != "" && !key.onLink {
			c.fail(key.name, "a link is one hop that has no direction and passes over nothing, so it takes no %s", key.name)
		} else if key.given && m.Stay {
			c.fail(key.name, "a move that stays goes nowhere, so it takes no %s: only cost, from, spend, gain and refill", key.name)
		}
	}
	switch {
	case m.Link == LinkSymbol && m.From == nil:
		c.fail("link", "a link by symbol needs a from: without one, every cell of open ground would lead to every other")
	case m.Slide && max(m.MinHops, m.MaxHops) <= 1:
		c.fail("slide", "a move of one hop cannot slide: give it a range, such as [1, inf]")
	}
}

func (c *compiler) addClimb(m Move, compiled *model.Move) {
	compiled.LimitsClimb, compiled.LeastRise, compiled.MostRise = m.MinClimb != nil || m.MaxClimb != nil, math.Inf(-1), math.Inf(1)
	if m.MinClimb != nil {
		compiled.LeastRise = *m.MinClimb
	}
	if m.MaxClimb != nil {
		compiled.MostRise = *m.MaxClimb
	}
	if !(compiled.LeastRise <= compiled.MostRise) {
		c.fail("climb", "the least rise must be a number, and the most no less")
	}
	compiled.CostPerClimb, compiled.SpendPerClimb = c.cost("cost_per_climb", &m.CostPerClimb), c.levels("spend_per_climb", m.SpendPerClimb)
	if compiled.MindsClimb() {
		c.out.Height = c.layer("climb", HeightLayer)
	}
}

func (c *compiler) addActions(m Move, compiled *model.Move) {
	layout, directions := c.out.Layout, m.Directions
	switch {
	case compiled.Link || compiled.Stay:
		c.out.Actions = append(c.out.Actions, model.Action{Move: compiled, Heading: model.NoHeading})
		return
	case len(directions) == 0:
		c.fail("directions", "a move needs at least one direction")
	case len(c.out.Actions)+len(directions) > model.MaxActions:
		c.fail("directions", "the moves have more than %d directions in all", model.MaxActions)
		return
	case m.CutCorners < CutNever || m.CutCorners > CutAlways:
		c.fail("cut_corners", "must be CutNever, CutOne or CutAlways")
	case layout != model.Square && !slices.Equal(directions, Orthogonal()):
		c.fail("directions", `on hexes the directions must be "orthogonal", the six cells around: there are no diagonals`)
	case layout != model.Square:
		directions = layout.Sides()
	}
	for _, d := range directions {
		action := model.Action{Move: compiled, Direction: d, Heading: layout.Heading(d)}
		switch {
		case d == image.Point{}:
			c.fail("directions", `[0, 0] goes nowhere: for that, write directions = "stay"`)
		case !d.In(image.Rect(-MaxCells, -MaxCells, MaxCells, MaxCells)):
			c.fail("directions", "[%d, %d] is longer than any map", d.X, d.Y)
		case layout == model.Square && slices.Contains(Diagonal(), d):
			action.ClearSides = int(CutAlways - m.CutCorners)
		}
		c.out.Actions = append(c.out.Actions, action)
	}
}
