package stress

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/textfile"
)

// drawRoute numbers the cells of a route, so that the last number is the answer wherever that counts moves or cells.
// A map's own digits would be taken for those numbers, so they are drawn as signs.
func drawRoute(p *judge.Problem, c judge.Case, route overland.Route) string {
	heading, first := ", counted as the judge does:\n", p.Add
	if p.Found != "" || slices.ContainsFunc(route.Steps, func(s overland.Step) bool { return s.Cost != 1 }) {
		heading, first = ", with its cells numbered in order:\n", 1
	}
	visits := make([][]string, len(c.Cells))
	for i, at := range route.Points() {
		visits[c.Index(at)] = append(visits[c.Index(at)], strconv.Itoa(first+i))
	}
	labels, width := make([]string, len(c.Cells)), 0
	var legend []string
	for i, symbol := range c.Cells {
		sign := signOf(p, symbol)
		if entry := fmt.Sprintf("%s is %c", sign, symbol); sign != string(symbol) && !slices.Contains(legend, entry) {
			legend = append(legend, entry)
		}
		if len(visits[i]) > 0 && symbol == p.Ground() {
			sign = ""
		}
		labels[i] = sign + strings.Join(visits[i], ",")
		width = max(width, len(labels[i]))
	}
	var page strings.Builder
	for row := range slices.Chunk(labels, c.Cols) {
		page.WriteString("  ")
		for _, label := range row {
			fmt.Fprintf(&page, "%*s", width+2, label)
		}
		page.WriteString("\n")
	}
	if len(legend) > 0 {
		page.WriteString(wrap("Here "+strings.Join(legend, ", and ")+".", indent))
	}
	if len(p.Rules.Moves) > 1 {
		page.WriteString(wrap("Moves: "+movesOf(route)+".", indent))
	}
	return heading + page.String()
}

func signOf(p *judge.Problem, symbol byte) string {
	switch {
	case symbol == p.Ground():
		return "."
	case symbol == p.Obstacle():
		return "#"
	case unicode.IsDigit(rune(symbol)):
		return string("@*$%&+=~!?"[symbol-'0'])
	}
	return string(symbol)
}

func movesOf(route overland.Route) string {
	var runs []string
	for i, length := 0, 1; i < len(route.Steps); i, length = i+1, length+1 {
		move := route.Steps[i].Move
		if i+1 < len(route.Steps) && route.Steps[i+1].Move == move {
			continue
		}
		if length > 1 {
			move += fmt.Sprintf(" %d times", length)
		}
		runs, length = append(runs, textfile.Printable(move)), 0
	}
	return strings.Join(runs, ", ")
}
