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
	return Picture{subject: newJourney(newBoard(finder), query, route, found)}
}

// A journey is a route on its board.
type journey struct {
	*board
	route        overland.Route
	found        bool
	goals, avoid []image.Point
	moveIndex    map[string]int
}

func newJourney(b *board, query overland.Query, route overland.Route, found bool) *journey {
	if len(route.Steps) == 0 {
		route.From, route.To = query.From, query.From
	}
	j := &journey{board: b, route: route, found: found, goals: query.To, avoid: query.Avoid, moveIndex: map[string]int{}}
	for i, move := range b.rules.Moves {
		j.moveIndex[move.Name] = i
	}
	return j
}

func (j *journey) headline() string {
	if j.found {
		return fmt.Sprintf("Cost %s in %s, from %s to %s", overland.FormatCost(j.route.Cost),
			plural(len(j.route.Steps), "move"), coordinates(j.route.From), coordinates(j.route.To))
	}
	goal := "any of " + plural(len(j.goals), "goal")
	if len(j.goals) == 1 {
		goal = coordinates(j.goals[0])
	}
	return fmt.Sprintf("No route from %s to %s", coordinates(j.route.From), goal)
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

// delta returns the displacement of step i.
func (j *journey) delta(i int) image.Point { return j.at(i + 1).Sub(j.at(i)) }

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

// focus is the part of the map that must be shown.
func (j *journey) focus() image.Rectangle {
	focus := cellRect(j.route.From)
	for _, step := range j.route.Steps {
		focus = focus.Union(cellRect(step.To))
	}
	if !j.found {
		for _, goal := range j.goals {
			focus = focus.Union(cellRect(goal))
		}
	}
	return focus
}

// hop returns the single hop that step i repeats.
func (j *journey) hop(i int) image.Point {
	delta := j.delta(i)
	move := j.rules.Moves[j.moveIndex[j.route.Steps[i].Move]]
	repeats := func(hop image.Point) bool {
		n := length(delta) / length(hop)
		return hop.Mul(n) == delta && n >= move.MinHops && n <= max(move.MaxHops, move.MinHops, 1)
	}
	if found := slices.IndexFunc(move.Directions, repeats); found >= 0 {
		return move.Directions[found]
	}
	return delta
}
