package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
)

// A question is a map, its rules and a query, put together from a command line.
type question struct {
	path   string
	layers []layerFile
	file   *mapfile.Map
	rules  overland.Rules
	finder *overland.Finder
	query  overland.Query
}

// asking makes a command's RunE from what it does with its question.
func (f *queryFlags) asking(ask func(*cobra.Command, []string, *question) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		q := &question{path: args[0], query: overland.Query{Closest: f.closest}}
		// What is quick to check comes first, so that a slip in a flag does not wait for a huge map.
		if err := f.loadFlags(cmd, args, q); err != nil {
			return err
		}
		if err := f.loadWorld(cmd, q); err != nil {
			return err
		}
		return q.nameFile(ask(cmd, args, q))
	}
}

// loadFlags reads the rules, and the flags that do not depend on the map.
func (f *queryFlags) loadFlags(cmd *cobra.Command, args []string, q *question) (err error) {
	q.layers, err = parseLayers(f.layers)
	if err != nil {
		return err
	}
	inputs := append([]string{f.rules}, args...)
	for _, layer := range q.layers {
		inputs = append(inputs, layer.path)
	}
	if slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-") {
		return errors.New(`only one file can be "-", standard input`)
	}
	if f.out != "" {
		if _, err := pictureFormat(f.out); err != nil {
			return err
		}
	}
	if scenefile.Named(q.path) {
		err = f.loadScene(cmd, q)
	} else {
		q.rules, err = loadRules(cmd, f.rules, f.budget)
	}
	if err != nil {
		return err
	}
	if err := f.chooseCells(q); err != nil {
		return err
	}
	return f.parseLimits(cmd, q)
}

// loadWorld reads the map and all that depends on it. It sets the start and the goals only if flags give them.
func (f *queryFlags) loadWorld(cmd *cobra.Command, q *question) (err error) {
	if !scenefile.Named(q.path) {
		q.file, err = readMap(cmd, q.path, mapfile.Options{Rules: q.rules, Tiles: f.tiles, Level: f.level})
	}
	if err != nil {
		return err
	}
	if err := f.shapeMover(cmd, q); err != nil {
		return err
	}
	if err := q.loadLayers(cmd, f.level); err != nil {
		return err
	}
	if err := f.makeFinder(cmd, q); err != nil {
		return err
	}
	return f.parsePlaces(cmd, q)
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
		*target, err = parse(value)
	}
	if err != nil {
		return flagError(flag, value, err)
	}
	return nil
}
