package judge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/overland/overland"
)

// None stands for the number of moves when there is no route.
const None = -1

// A Solver answers cases under one set of rules, which it compiles once. It is not safe for concurrent use.
type Solver struct {
	// Engine and MaxMemory are as in [overland.Query].
	Engine    overland.Engine
	MaxMemory int64

	rules  overland.Rules
	finder *overland.Finder
	cells  string // the finder's map, which serves again for another budget
}

// NewSolver returns a solver for rules with one resource, whose capacity each case sets.
func NewSolver(rules overland.Rules) *Solver { return &Solver{rules: rules} }

// Resource returns the name of what the budget counts, such as "fuel".
func (s *Solver) Resource() string { return s.rules.Resources[0].Name }

// Ask returns the finder and the query that stand for c.
func (s *Solver) Ask(c Case) (*overland.Finder, overland.Query, error) {
	if s.finder == nil || s.finder.Grid().Bounds().Dx() != c.Cols || s.cells != string(c.Cells) {
		if err := s.load(c); err != nil {
			return nil, overland.Query{}, err
		}
	}
	return s.finder, overland.Query{
		To:     []image.Point{c.Goal()},
		Budget: overland.Amounts{s.Resource(): c.Budget},
		Engine: s.Engine, MaxMemory: s.MaxMemory,
	}, nil
}

func (s *Solver) load(c Case) error {
	s.cells = string(c.Cells)
	rows := make([]string, c.Rows)
	for y := range rows {
		rows[y] = s.cells[y*c.Cols : (y+1)*c.Cols]
	}
	grid, err := overland.NewGrid(rows...)
	switch {
	case err != nil:
		s.finder = nil
	case s.finder == nil:
		s.finder, err = overland.New(grid, s.rules)
	default:
		s.finder, err = s.finder.On(grid)
	}
	return err
}

// Moves returns the cost of c's best route, or None.
func (s *Solver) Moves(ctx context.Context, c Case) (int, error) {
	finder, query, err := s.Ask(c)
	if err != nil {
		return None, err
	}
	return MovesOf(finder.Cost(ctx, query))
}

// Route returns c's best route, which has no steps if there is none, and its cost or None.
func (s *Solver) Route(ctx context.Context, c Case) (overland.Route, int, error) {
	finder, query, err := s.Ask(c)
	if err != nil {
		return overland.Route{}, None, err
	}
	route, err := finder.Route(ctx, query)
	moves, err := MovesOf(route.Cost, err)
	return route, moves, err
}

// MovesOf turns the result of [overland.Finder.Cost] into a number of moves, or None.
func MovesOf(cost float64, err error) (int, error) {
	if errors.Is(err, overland.ErrNoRoute) {
		return None, nil
	}
	return int(cost), err
}

// Judge reads an input and writes the judge's output. The answers before a bad case are still written.
func (p *Problem) Judge(ctx context.Context, s *Solver, name string, in io.Reader, w io.Writer) (err error) {
	out := bufio.NewWriter(w)
	defer func() {
		if flushErr := out.Flush(); err == nil {
			err = flushErr
		}
	}()
	number := 0
	for c, err := range p.Cases(name, flushFirst{in, out}) {
		if err != nil {
			return err
		}
		number++
		moves, err := s.Moves(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: case %d: %w", name, number, err)
		}
		if _, err := out.WriteString(p.Answer(moves) + "\n"); err != nil {
			return err
		}
	}
	return nil
}

// flushFirst writes the answers so far before it waits for input, so that one who types a case sees its answer.
type flushFirst struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}
