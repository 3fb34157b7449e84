package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/overland/overland"
)

// Tradeoff returns a picture of what more budget buys. [Picture.WithQuery] adds the stops, and the cells avoided and blocked.
func Tradeoff(finder *overland.Finder, tradeoff overland.Tradeoff) Picture {
	return Picture{subject: &curve{newBoard(finder, overland.Query{}), tradeoff}}
}

// A curve is a trade-off on its board.
type curve struct {
	*board
	overland.Tradeoff
}

func (c curve) answering(query overland.Query) subject {
	c.board = c.withQuery(query)
	return &c
}

func (c *curve) headline() string {
	if len(c.Rows) == 0 {
		return fmt.Sprintf("No route with up to %d %s", c.Capacity, c.Resource)
	}
	first, last := c.Rows[0], c.Rows[len(c.Rows)-1]
	headline := fmt.Sprintf("Cost %s with %d %s", overland.FormatCost(first.Route.Cost), first.Budget, c.Resource)
	switch {
	case len(c.Rows) > 1:
		headline += fmt.Sprintf(", down to %s with %d", overland.FormatCost(last.Route.Cost), last.Budget)
	case first.Budget < c.Capacity:
		headline += fmt.Sprintf(", and no less with %d", c.Capacity)
	}
	return headline
}

// print writes a row for each range of budgets, with a bar as long as its cost.
func (c *curve) print(s *screen) {
	if len(c.Rows) == 0 {
		return
	}
	longest := float64(min(max(s.Width-50, 10), 40))
	rows := [][]string{{c.Resource, "cost", "moves", ""}}
	if least := c.Rows[0].Budget; least > 0 {
		rows = append(rows, []string{span(0, least-1), "none"})
	}
	rows = append(rows, abridge(len(c.Rows), func(i int) []string {
		route, bar := c.Rows[i].Route, ""
		if route.Cost > 0 {
			bar = strings.Repeat("█", int(math.Ceil(route.Cost/c.Rows[0].Route.Cost*longest)))
		}
		upTo := c.Capacity
		if i+1 < len(c.Rows) {
			upTo = c.Rows[i+1].Budget - 1
		}
		return []string{span(c.Rows[i].Budget, upTo), overland.FormatCost(route.Cost), strconv.Itoa(c.Rows[i].Moves), bar}
	}, func(skipped int) []string { return []string{"…", "", "", plural(skipped, "more row")} })...)
	s.line("")
	s.table(rows, 3)
}

func span(from, to int) string {
	if from >= to {
		return strconv.Itoa(from)
	}
	return fmt.Sprintf("%d-%d", from, to)
}
