package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

const cellsAdvice = "say what is open with --open V, or what is not with --walls V"

// chooseCells puts --open and --walls into a preset.
func (f *queryFlags) chooseCells(q *question) (err error) {
	if _, isPreset := presetNamed(f.rules); !isPreset && len(f.open)+len(f.walls) > 0 {
		return errors.New("--open and --walls are for a preset; in a rules file, give a terrain symbols, tiles or rest = true")
	}
	q.rules, err = mapfile.Choose(q.rules, selectors(f.open), selectors(f.walls))
	if mistake, ok := errors.AsType[*overland.RuleError](err); ok {
		return fmt.Errorf("--open or --walls: %s", mistake.Problem)
	}
	return err
}

func selectors(values []string) (list []mapfile.Selector) {
	for _, value := range values {
		list = append(list, mapfile.Selector(value))
	}
	return list
}

// makeFinder joins the map and the rules. If a preset does not suit the map, the error offers the flags that make it.
func (f *queryFlags) makeFinder(cmd *cobra.Command, q *question) (err error) {
	q.finder, err = q.file.Finder(q.rules)
	if _, isPreset := presetNamed(f.rules); !isPreset {
		return err
	}
	if err != nil && strings.HasSuffix(err.Error(), "?") {
		return fmt.Errorf("%w Or %s", err, cellsAdvice)
	} else if err != nil {
		return fmt.Errorf("%w; or %s", err, cellsAdvice)
	}
	if err := checkChosen(cmd, q, "open", f.open); err != nil {
		return err
	}
	if err := checkChosen(cmd, q, "walls", f.walls); err != nil {
		return err
	}
	var row []int
	for y := range q.file.Grid.Bounds().Dy() {
		row = q.finder.TerrainRow(y, row[:0])
		if slices.ContainsFunc(row, func(terrain int) bool { return !q.rules.Terrains[terrain].Blocked }) {
			return nil
		}
	}
	return fmt.Errorf("%s: no cell is open; the map has %s; %s", inputName(q.path), q.file.Contents(), cellsAdvice)
}

// checkChosen looks for values that pick no cell. A name is likely a slip, which would leave out walls unseen.
func checkChosen(cmd *cobra.Command, q *question, flag string, values []string) error {
	for _, value := range values {
		if q.file.Grid.ContainsFunc(mapfile.Selector(value).Matcher()) {
			continue
		}
		err := flagError(flag, value, fmt.Errorf("no cell is that; the map has %s", q.file.Contents()))
		if utf8.RuneCountInString(value) > 1 && strings.Trim(value, "0123456789.-") != "" {
			return err
		}
		tell(cmd, "note: "+err.Error())
	}
	return nil
}
