package cli

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
	"github.com/overland/overland/rulefile"
)

// loadScene takes a question's map and rules from a scene, and fills in the flags that were not given from its settings.
// So a flag overrides the scene, and a command ignores the settings for which it has no flag.
func (f *queryFlags) loadScene(cmd *cobra.Command, q *question) error {
	scene, err := readInput(cmd, q.path, scenefile.Read)
	if err != nil {
		return err
	}
	grid, err := scene.Grid()
	if err != nil {
		return err
	}
	q.file = &mapfile.Map{Grid: grid}
	if cmd.Flags().Changed("rules") {
		q.rules, err = loadRules(cmd, f.rules, f.budget)
	} else {
		f.rules = q.path // and so no preset
		q.rules, err = rulefile.Read(q.path+": rules", strings.NewReader(scene.Rules))
	}
	if err != nil {
		return err
	}

	// Amounts are overridden a resource at a time, by the later value.
	query := scene.Query(q.rules)
	f.have, f.keep = append(amountValues(query.Have), f.have...), append(amountValues(query.Keep), f.keep...)
	q.rules, err = withBudget(q.rules, append(amountValues(query.Budget), f.budget...))
	if err != nil {
		return err
	}
	for name, values := range flagValues(scene.Settings) {
		if flag := cmd.Flags().Lookup(name); flag == nil || flag.Changed {
			continue
		}
		for _, value := range values {
			if err := cmd.Flags().Set(name, value); err != nil {
				return err
			}
		}
	}
	if cmd.Flags().Lookup("keep") == nil {
		f.keep = nil
	}
	q.query.Closest = f.closest
	return nil
}

func amountValues(amounts overland.Amounts) (values []string) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		values = append(values, fmt.Sprintf("%s=%d", name, amounts[name]))
	}
	return values
}

// flagValues returns settings, but for their amounts, as they would be typed.
func flagValues(s scenefile.Settings) map[string][]string {
	pairs := func(cells ...scenefile.Cell) (values []string) {
		for _, cell := range cells {
			values = append(values, fmt.Sprintf("%d,%d", cell[0], cell[1]))
		}
		return values
	}
	values := map[string][]string{
		"from": pairs(s.From), "to": pairs(s.To), "via": pairs(s.Via...), "visit": pairs(s.Visit...), "block": pairs(s.Block...),
		"within": {fmt.Sprint(s.Within)}, "closest": {strconv.FormatBool(s.Closest)},
	}
	if s.Facing != (scenefile.Cell{}) {
		values["facing"] = pairs(s.Facing)
	}
	if s.MaxCost != nil {
		values["max-cost"] = []string{fmt.Sprint(*s.MaxCost)}
	}
	return values
}
