package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// A question is a map, its rules and a query, put together from a command line.
type question struct {
	file   *mapfile.Map
	rules  overland.Rules
	finder *overland.Finder
	query  overland.Query
}

// load reads the rules, the map in args[0] and the flags. It sets the start and the goals only if flags give them.
// What is quick to check comes first, so that a slip in a flag does not wait for a huge map.
func (f *queryFlags) load(cmd *cobra.Command, args []string) (*question, error) {
	if inputs := append([]string{f.rules}, args...); slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-") {
		return nil, errors.New(`only one file can be "-", standard input`)
	}
	if f.out != "" {
		if _, err := pictureFormat(f.out); err != nil {
			return nil, err
		}
	}
	rules, err := loadRules(cmd, f.rules, f.budget)
	if err != nil {
		return nil, err
	}
	q := &question{rules: rules, query: overland.Query{Closest: f.closest}}
	if err := f.parseLimits(cmd, q); err != nil {
		return nil, err
	}
	if q.file, err = loadMap(cmd, args[0], rules); err != nil {
		return nil, err
	}
	if q.finder, err = q.file.Finder(rules); err != nil {
		return nil, err
	}
	return q, f.parsePlaces(cmd, q)
}

// loadMap reads a map and passes on its notes.
func loadMap(cmd *cobra.Command, path string, rules overland.Rules) (*mapfile.Map, error) {
	file, err := readInput(cmd, path, func(name string, r io.Reader) (*mapfile.Map, error) { return mapfile.ReadFor(name, r, rules) })
	if err != nil {
		return nil, err
	}
	for _, note := range file.Notes {
		tell(cmd, "note: "+note)
	}
	return file, nil
}

func (f *queryFlags) parseLimits(cmd *cobra.Command, q *question) error {
	var haveErr, keepErr error
	q.query.Have, haveErr = parseAmounts("have", f.have, q.rules)
	q.query.Keep, keepErr = parseAmounts("keep", f.keep, q.rules)
	return cmp.Or(haveErr, keepErr,
		parseFlag(cmd, "facing", f.facing, parseFacing, &q.query.Facing),
		parseFlag(cmd, "max-cost", f.maxCost, parseMaxCost, &q.query.MaxCost),
		parseFlag(cmd, "max-memory", f.maxMemory, parseMemorySize, &q.query.MaxMemory),
		parseFlag(cmd, "engine", f.engine, parseEngine, &q.query.Engine),
	)
}

// parseFlag sets target if the flag was given.
func parseFlag[T any](cmd *cobra.Command, flag, value string, parse func(string) (T, error), target *T) (err error) {
	if cmd.Flags().Changed(flag) {
		if *target, err = parse(value); err != nil {
			return flagError(flag, value, err)
		}
	}
	return nil
}

func (f *queryFlags) parsePlaces(cmd *cobra.Command, q *question) (err error) {
	if cmd.Flags().Changed("from") {
		starts, err := parseCells("from", []string{f.from}, q.file.Grid)
		if err != nil {
			return err
		}
		if len(starts) > 1 {
			return flagError("from", f.from, fmt.Errorf("the map has %d cells with this symbol; give one as x,y", len(starts)))
		}
		q.query.From = starts[0]
	}
	if q.query.To, err = parseCells("to", f.to, q.file.Grid); err != nil {
		return err
	}
	q.query.Avoid, err = parseCells("avoid", f.avoid, q.file.Grid)
	return err
}

// defaultStart takes the map's start, unless --from gave one.
func (q *question) defaultStart(cmd *cobra.Command) (err error) {
	if !cmd.Flags().Changed("from") {
		if q.query.From, err = q.file.Start(q.rules); err != nil {
			return fmt.Errorf("%w; give the start with --from X,Y", err)
		}
	}
	return nil
}

// defaultGoal takes the map's goal, unless there is one already.
func (q *question) defaultGoal() error {
	if len(q.query.To) == 0 {
		goal, err := q.file.Goal(q.rules)
		if err != nil {
			return fmt.Errorf("%w; give the goal with --to X,Y or --to SYMBOL", err)
		}
		q.query.To = []image.Point{goal}
	}
	return nil
}

// loadWithEnds is load for a command that needs a start and a goal.
func (f *queryFlags) loadWithEnds(cmd *cobra.Command, args []string) (*question, error) {
	q, err := f.load(cmd, args)
	if err != nil {
		return nil, err
	}
	return q, cmp.Or(q.defaultStart(cmd), q.defaultGoal())
}
