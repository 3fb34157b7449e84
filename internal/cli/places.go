package cli

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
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

// parseCells returns all the cells that some values of a flag mean.
func parseCells(flag string, values []string, file *mapfile.Map) (cells []image.Point, err error) {
	for _, value := range values {
		found, err := cellsOf(value, file)
		if err != nil {
			return nil, flagError(flag, value, err)
		}
		cells = append(cells, found...)
	}
	return cells, nil
}

// cellsOf reads x,y in cells or in metres, a symbol, or a tile's name.
func cellsOf(value string, file *mapfile.Map) ([]image.Point, error) {
	bounds := file.Grid.Bounds()
	if p, ok := parsePair(value); ok {
		if !p.In(bounds) {
			return nil, fmt.Errorf("outside the map, which is %d x %d and counts x,y from 0", bounds.Dx(), bounds.Dy())
		}
		return []image.Point{p}, nil
	}
	if x, y, isPair := strings.Cut(strings.Trim(value, "()[] "), ","); isPair {
		if _, inMetres := mapfile.ParseMetres(y); inMetres {
			return cellInMetres(x, y, file)
		}
	}
	// A number is far more often half a point than a tile.
	isSymbol := utf8.RuneCountInString(strings.TrimSuffix(value, string(textfile.EmojiStyle))) == 1
	matches := mapfile.Selector(value).Matcher()
	switch found := file.Grid.FindFunc(func(t overland.Tile) bool { return matches(t) && (isSymbol || t.Name() == value) }); {
	case len(found) > 0:
		return found, nil
	case isSymbol:
		return nil, errors.New("the map has no cell with this symbol")
	case file.Frame != nil:
		return nil, errors.New("expected x,y in whole cells, or in metres as in 1.8m,1.5m")
	}
	return nil, errors.New("expected x,y, one map symbol, or the name of a tile on the map")
}

func cellInMetres(x, y string, file *mapfile.Map) ([]image.Point, error) {
	if file.Frame == nil {
		return nil, errNoMetres
	}
	p, ok := file.Frame.ParsePoint(x, y)
	if !ok {
		return nil, errors.New("expected both x and y in metres, as in 1.8m,1.5m")
	}
	if size := file.Grid.Bounds().Size(); !p.In(file.Grid.Bounds()) {
		right, top := file.Frame.World(image.Pt(size.X-1, 0))
		return nil, fmt.Errorf("outside the map, which has its corners at about %.2fm,%.2fm and %.2fm,%.2fm", file.Frame.X, file.Frame.Y, right, top)
	}
	return []image.Point{p}, nil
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
