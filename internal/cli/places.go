package cli

import (
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
)

// parsePlaces reads the flags that name cells.
func (f *queryFlags) parsePlaces(cmd *cobra.Command, q *question) error {
	var failure error
	cells := func(flag string, values ...string) []image.Point {
		found, err := parseCells(flag, values, q.file)
		if failure == nil {
			failure = err
		}
		return found
	}
	if cmd.Flags().Changed("from") {
		switch starts := cells("from", f.from); {
		case len(starts) > 1:
			return flagError("from", f.from, fmt.Errorf("the map has %d cells with this symbol; give one as x,y", len(starts)))
		case len(starts) == 1:
			q.query.From = starts[0]
		}
	}
	q.query.To, q.query.Visit = cells("to", f.to...), cells("visit", f.visit...)
	q.query.Avoid, q.query.Block = cells("avoid", f.avoid...), cells("block", f.block...)
	for _, stop := range f.via {
		q.query.Via = append(q.query.Via, cells("via", stop))
	}
	if failure != nil {
		return failure
	}
	if len(f.via) > overland.MaxVia {
		return fmt.Errorf("--via: there are %d stops in order, and the limit is %d", len(f.via), overland.MaxVia)
	}
	return parseFlag(cmd, "within", f.within, q.parseDistance, &q.query.Within)
}

// defaultStart takes the map's start, unless --from gave one.
func (q *question) defaultStart(cmd *cobra.Command) (err error) {
	if !cmd.Flags().Changed("from") {
		q.query.From, err = q.file.Start(q.rules)
	}
	if err != nil {
		return fmt.Errorf("%w; give the start with --from X,Y", err)
	}
	return nil
}

func (q *question) hasStops() bool { return len(q.query.Via)+len(q.query.Visit) > 0 }

// defaultGoal takes the map's goal, unless there is one already. With stops and no G, the route may end anywhere.
func (q *question) defaultGoal() error {
	if len(q.query.To) > 0 {
		return nil
	}
	if q.hasStops() && (q.file.MovingAI || len(q.file.Grid.Find('G')) == 0) {
		if q.query.Within > 0 {
			return errors.New("--within needs a goal, and the map has no G; give one with --to")
		}
		return nil
	}
	goal, err := q.file.Goal(q.rules)
	if err != nil {
		return fmt.Errorf("%w; give the goal with --to X,Y or --to SYMBOL", err)
	}
	q.query.To = []image.Point{goal}
	return nil
}

func (q *question) defaultEnds(cmd *cobra.Command) error {
	if err := q.defaultStart(cmd); err != nil {
		return err
	}
	return q.defaultGoal()
}
