package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/overland/overland"
)

// A run is some like moves in a row, after which the route has cost so much.
type run struct {
	first, count int
	cost         float64
}

// runs breaks the route wherever its move, its direction or its spending changes, and at each stop.
func (j *journey) runs(stops map[int]string) (runs []run) {
	var last motion
	cost := 0.0
	for i, step := range j.route.Steps {
		m := j.motion(i)
		if i == 0 || m != last || m.gait == linking || j.change(i) != j.change(i-1) || stops[i] != "" {
			runs = append(runs, run{first: i})
		}
		cost, last = cost+step.Cost, m
		r := &runs[len(runs)-1]
		r.count, r.cost = r.count+1, cost
	}
	return runs
}

// printItinerary lists the moves, a row for each run, with the cost so far and what is left.
// If the screen has no room for a column for each resource, one column has those that change.
func (j *journey) printItinerary(s *screen) {
	var names []string
	for _, resource := range j.route.Resources {
		names = append(names, resource.Name)
	}
	rows := j.itinerary(names, func(r run) (left []string) {
		for resource := range names {
			left = append(left, strconv.Itoa(j.left(r.first+r.count, resource)))
		}
		return left
	})
	if len(names) < 2 || tableWidth(rows) <= s.Width {
		s.table(rows, 0)
		return
	}
	bare := j.itinerary(nil, func(run) []string { return nil })
	room := s.Width - tableWidth(bare) - len(columnGap)
	s.table(j.itinerary([]string{"changes"}, func(r run) []string { return []string{j.changes(r, room)} }), 0, len(bare[0]))
}

// itinerary returns the table's rows, with some last columns for the levels.
func (j *journey) itinerary(levelNames []string, levels func(run) []string) [][]string {
	stops := j.stopNotes()
	row := func(what string, r run) []string {
		// The headline has the cost in full.
		if r.cost >= 1 && r.cost != math.Trunc(r.cost) {
			r.cost = math.Round(r.cost*1000) / 1000
		}
		cells := []string{what, coordinates(j.at(r.first + r.count)), overland.FormatCost(r.cost)}
		if len(stops) > 0 {
			cells = append(cells, stops[r.first+r.count])
		}
		return append(cells, levels(r)...)
	}
	heading := []string{"move", "to", "cost"}
	if len(stops) > 0 {
		heading = append(heading, "stop")
	}
	runs := j.runs(stops)
	body := abridge(len(runs), func(i int) []string {
		what := j.describe(j.motion(runs[i].first))
		if runs[i].count > 1 {
			what += fmt.Sprintf(" ×%d", runs[i].count)
		}
		return row(what, runs[i])
	}, func(skipped int) []string { return []string{"… " + plural(skipped, "more row")} })
	return append([][]string{append(heading, levelNames...), row("start", run{})}, body...)
}

// changes says what a run does to the levels, in at most some columns if the first change fits.
func (j *journey) changes(r run, room int) string {
	const more = ", …"
	var changes []string
	for i, resource := range j.route.Resources {
		if before, after := j.left(r.first, i), j.left(r.first+r.count, i); before != after {
			change := fmt.Sprintf("%s %d→%d", resource.Name, before, after)
			if len(changes) > 0 && uniseg.StringWidth(strings.Join(append(changes, change), ", ")+more) > room {
				return strings.Join(changes, ", ") + more
			}
			changes = append(changes, change)
		}
	}
	return strings.Join(changes, ", ")
}
