package overland

import (
	"fmt"
	"slices"
	"strings"
)

// obstruction says what is wrong with some cells, if it is with each: they are in blocked terrain, or avoided.
func (w *workspace) obstruction(cells ...int32) string {
	p := &w.problem
	var faults []string
	for _, cell := range cells {
		fault, terrain := "avoided", p.Cells[cell]
		switch body := w.rules.Body; {
		case body != nil && terrain == body.Outside:
			fault = "where the mover would stick out of the map"
		case !w.rules.Terrains[terrain].Blocked || w.rules.Landable[terrain]:
			if !p.Avoid.Has(int(cell)) {
				return ""
			}
		case body != nil:
			fault = fmt.Sprintf("where the mover would cover the blocked terrain %q", w.rules.Terrains[terrain].Name)
		default:
			fault = fmt.Sprintf("in the blocked terrain %q", w.rules.Terrains[terrain].Name)
		}
		if !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return strings.Join(faults, " or ")
}

// ends puts Start and Goal in words.
func (e Explanation) ends() string {
	var parts []string
	if e.Start != "" {
		parts = append(parts, "the start is "+e.Start)
	}
	if e.Goal != "" {
		parts = append(parts, "the goal is "+e.Goal)
	}
	return strings.Join(parts, ", and ")
}
