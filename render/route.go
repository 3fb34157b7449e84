package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/overland/overland"
)

// Route returns a picture of the answer to a query. If found is false, the route is
// what [overland.Finder.Route] gave beside [overland.ErrNoRoute]: empty, or the way to the closest cell.
func Route(finder *overland.Finder, query overland.Query, route overland.Route, found bool) Picture {
	return Picture{subject: newJourney(newBoard(finder, query), route, found)}
}

// A journey is a route on its board.
type journey struct {
	*board
	route overland.Route
	found bool
}

func newJourney(b *board, route overland.Route, found bool) *journey {
	if len(route.Steps) == 0 {
		route.From, route.To = b.query.From, b.query.From
	}
	return &journey{b, route, found}
}

func (j journey) answering(query overland.Query) subject {
	j.board = j.withQuery(query)
	return &j
}

func (j *journey) headline() string {
	if j.found {
		return fmt.Sprintf("Cost %s in %s, from %s to %s", overland.FormatCost(j.route.Cost),
			plural(len(j.route.Steps), "move"), coordinates(j.route.From), coordinates(j.route.To))
	}
	headline := "No route from " + coordinates(j.route.From)
	switch goals := j.query.To; len(goals) {
	case 0:
		return headline + " through " + plural(len(j.query.Via)+len(j.query.Visit), "stop")
	case 1:
		return headline + " to " + coordinates(goals[0])
	default:
		return headline + " to any of " + plural(len(goals), "goal")
	}
}

// endsOffGoal reports whether the route ends near a goal, or anywhere, and not on a goal that was named.
func (j *journey) endsOffGoal() bool {
	q := &j.query
	return j.found && (q.Within >= 1 || len(q.Via)+len(q.Visit) > 0) && !slices.Contains(q.To, j.route.To)
}

// goals returns the cells to mark as goals, with the one reached first.
func (j *journey) goals() []image.Point {
	if j.found && !j.endsOffGoal() {
		return append([]image.Point{j.route.To}, j.query.To...)
	}
	return j.query.To
}

// shortfall describes a route that only gets close, and is "" for any other.
func (j *journey) shortfall() string {
	if j.found || len(j.route.Steps) == 0 {
		return ""
	}
	return fmt.Sprintf("The closest cell is %s, at cost %s in %s.", coordinates(j.route.To),
		overland.FormatCost(j.route.Cost), plural(len(j.route.Steps), "move"))
}

// at returns where the mover is after n moves.
func (j *journey) at(n int) image.Point {
	if n == 0 {
		return j.route.From
	}
	return j.route.Steps[n-1].To
}

func (j *journey) motion(i int) motion { return j.motionOf(j.at(i), j.route.Steps[i]) }

// left returns how much of a resource is held after n moves.
func (j *journey) left(n, resource int) int {
	if n == 0 {
		return j.route.Resources[resource].Start
	}
	return j.route.Steps[n-1].Left[resource]
}

// change returns what step i does to each resource.
func (j *journey) change(i int) (change [overland.MaxResources]int) {
	for r := range j.route.Resources {
		change[r] = j.left(i+1, r) - j.left(i, r)
	}
	return change
}

// gauged returns the resources that are worth a chart: all of a few, and of many those that the route changes.
func (j *journey) gauged() (resources []int) {
	const few = 3
	for r, resource := range j.route.Resources {
		if len(j.route.Resources) <= few || slices.ContainsFunc(j.route.Steps, func(step overland.Step) bool { return step.Left[r] != resource.Start }) {
			resources = append(resources, r)
		}
	}
	return resources
}

// swept returns the cells that a mover with a body covers on its way along the ground.
func (j *journey) swept() area {
	if !j.hasBody() {
		return area{}
	}
	positions := j.route.Points()
	for i := range j.route.Steps {
		if m := j.motion(i); m.gait == sliding {
			positions = append(positions, j.passed(j.at(i), m)...)
		}
	}
	return j.covered(positions)
}

// focus is the part of the map that must be shown.
func (j *journey) focus() image.Rectangle {
	focus := cellRect(j.route.From)
	for _, step := range j.route.Steps {
		focus = focus.Union(cellRect(step.To))
	}
	if !j.found {
		focus = focus.Union(named(j.query.To, j.query.Visit)).Union(named(j.query.Via...))
	} else if j.endsOffGoal() {
		focus = focus.Union(named(j.query.To))
	}
	return j.withBody(focus)
}
