package overland

import (
	"fmt"
	"image"

	"github.com/overland/overland/internal/model"
)

// describe words the fault of an attempt, which ends at the hop where it went wrong.
func (w *workspace) describe(fault model.Fault, from *model.State, attempt *model.Step) string {
	p, a, to := &w.problem, &w.rules.Actions[attempt.Action], attempt.To.At
	before := w.rules.Layout.Add(to, a.Direction.Mul(-1))
	if a.Link {
		before = from.At
	}
	switch fault {
	case model.CannotStart:
		return fmt.Sprintf("%q cannot start on %s", a.Name, w.place(before))
	case model.CannotPass:
		if p.Block.Has(p.Index(before)) {
			return fmt.Sprintf("%q passes over %s, which is blocked", a.Name, xy(before))
		}
		return fmt.Sprintf("%q cannot pass over %s", a.Name, w.place(before))
	case model.CutsCorner:
		return fmt.Sprintf("%q cuts a corner between %s and %s", a.Name, xy(before), xy(to))
	case model.TooSteep:
		return fmt.Sprintf("%q cannot take the rise of %s from %s to %s", a.Name, FormatCost(p.Rise(p.Index(before), p.Index(to))), xy(before), xy(to))
	case model.NotLinked:
		return fmt.Sprintf("%q does not link %s with %s", a.Name, xy(before), xy(to))
	case model.OutOfRange:
		if int(attempt.Hops) < a.MinHops {
			return fmt.Sprintf("the range of %q is at least %d, not %d", a.Name, a.MinHops, attempt.Hops)
		}
		return fmt.Sprintf("the range of %q is at most %d, not %d", a.Name, a.MaxHops, attempt.Hops)
	case model.Avoided:
		return fmt.Sprintf("%q lands on %s, which is to be avoided", a.Name, xy(to))
	case model.SlidesOn:
		return fmt.Sprintf("%q cannot stop at %s: it slides on", a.Name, xy(to))
	case model.TooSharp:
		return fmt.Sprintf("%q turns by %.4g degrees at %s, and the most is %.4g", a.Name, 90*model.Angle(from.Heading, a.Heading), xy(from.At), 90*w.rules.MostTurn)
	case model.RunTooShort:
		return fmt.Sprintf("%q ends a straight run of %d at %s, and the least is %d", a.Name, from.Run, xy(from.At), w.rules.LeastRun)
	case model.RunTooLong:
		return fmt.Sprintf("%q to %s makes a straight run of more than %d", a.Name, xy(to), w.rules.MostRun)
	case model.Lacks:
		landing := p.LandingOf(from, attempt.Leg)
		for r, name := range w.resourceNames {
			if needs := max(landing.Spending(r), int64(landing.Onto.Need[r])); needs > int64(from.Left[r]) {
				return fmt.Sprintf("%q onto %s needs %d %s, has %d", a.Name, w.place(to), needs, name, from.Left[r])
			}
		}
	}
	if body := w.rules.Body; body != nil && p.TerrainAt(to) == body.Outside {
		return fmt.Sprintf("at %s the mover would stick out of the map", xy(to))
	}
	return fmt.Sprintf("%q cannot land on %s", a.Name, w.place(to))
}

func (w *workspace) place(p image.Point) string {
	return fmt.Sprintf("%q at %s", w.rules.Terrains[w.problem.TerrainAt(p)].Name, xy(p))
}

func (w *workspace) faultAtEnd(end *model.State, cost float64) string {
	p := &w.problem
	if !p.Anywhere && !p.Goals.Has(p.Index(end.At)) {
		return fmt.Sprintf("the route ends at %s, which is not a goal", xy(end.At))
	}
	if next := end.Vias(); next < len(p.Via) {
		return fmt.Sprintf("the route ends before stop %d of those in order, such as at %s", next+1, xy(p.Point(int(p.Via[next][0]))))
	}
	for i, cell := range p.Visit {
		if end.Visits()>>i&1 == 0 {
			return fmt.Sprintf("the route never stops at %s", xy(p.Point(int(cell))))
		}
	}
	if !w.rules.MayEndRun(end.Run) {
		return fmt.Sprintf("the route ends after a straight run of %d, and the least is %d", end.Run, w.rules.LeastRun)
	}
	for r, name := range w.resourceNames {
		if end.Left[r] < p.Keep[r] {
			return fmt.Sprintf("the route ends with %d %s, and must keep %d", end.Left[r], name, p.Keep[r])
		}
	}
	if cost > p.MaxCost {
		return fmt.Sprintf("the route costs %s, which is more than the most allowed", FormatCost(cost))
	}
	return ""
}
