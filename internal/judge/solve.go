package judge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/overland/overland"
)

// None stands for the cost when there is no route.
const None = -1

// A Solver answers the cases of one problem, whose rules it compiles once. It is not safe for concurrent use.
type Solver struct {
	// Engine and MaxMemory are as in [overland.Query].
	Engine    overland.Engine
	MaxMemory int64

	problem *Problem
	finder  *overland.Finder
	cells   string // the finder's map, which serves again for other numbers
}

// NewSolver returns a solver for p.
func NewSolver(p *Problem) *Solver { return &Solver{problem: p} }

// Ask returns the finder and the query that stand for c, or [overland.ErrNoRoute] if the mover cannot start.
func (s *Solver) Ask(c Case) (*overland.Finder, overland.Query, error) {
	p := s.problem
	q := overland.Query{Visit: c.Find(p.Visit), Keep: p.Keep, Budget: overland.Amounts{}, Engine: s.Engine, MaxMemory: s.MaxMemory}
	starts, goals := p.Ends(c)
	switch {
	case len(starts) != 1:
		return nil, q, fmt.Errorf("the map must have one start %q, and has %d", p.Start, len(starts))
	case len(goals) == 0 && p.Goal != Anywhere:
		return nil, q, fmt.Errorf("the map has no goal %q", p.Goal)
	case !c.Has(starts[0]) || p.Goal == Given && !c.Has(c.Goal):
		return nil, q, fmt.Errorf("the start and the goal must be within the %d rows and %d columns", c.Rows, c.Cols)
	case len(goals)+len(q.Visit) == 0:
		goals = starts
	}
	q.From, q.To = starts[0], goals
	for i, a := range p.Amounts {
		if a.Name == MaxCost {
			q.MaxCost = new(float64(c.Amounts[i]))
		} else {
			q.Budget[a.Name] = c.Amounts[i]
		}
	}
	if p.LandsOnStart && !p.land(&q, c.Cells[c.Index(q.From)]) {
		return nil, q, overland.ErrNoRoute
	}
	err := s.load(c)
	return s.finder, q, err
}

// land takes from q what a start on that symbol spends, and reports whether the mover may be there.
func (p *Problem) land(q *overland.Query, symbol byte) bool {
	terrain := p.Rules.Terrains[slices.IndexFunc(p.Rules.Terrains, func(t overland.Terrain) bool {
		return strings.IndexByte(t.Symbols, symbol) >= 0
	})]
	q.Have = overland.Amounts{}
	for _, r := range p.Rules.Resources {
		held, given := q.Budget[r.Name]
		if !given {
			held = r.Capacity
		}
		if r.Start != nil {
			held = min(held, *r.Start)
		}
		if held < terrain.Spend[r.Name] {
			return false
		}
		q.Have[r.Name] = held - terrain.Spend[r.Name]
	}
	return !terrain.Blocked
}

func (s *Solver) load(c Case) error {
	if s.finder != nil && s.finder.Grid().Bounds().Dx() == c.Cols && s.cells == string(c.Cells) {
		return nil
	}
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
		s.finder, err = overland.New(grid, s.problem.Rules)
	default:
		s.finder, err = s.finder.On(grid)
	}
	return err
}

// Cost returns the cost of c's best route, or None.
func (s *Solver) Cost(ctx context.Context, c Case) (int, error) {
	finder, query, err := s.Ask(c)
	if err != nil {
		return WholeCost(0, err)
	}
	return WholeCost(finder.Cost(ctx, query))
}

// Route returns c's best route, or [overland.ErrNoRoute].
func (s *Solver) Route(ctx context.Context, c Case) (overland.Route, error) {
	finder, query, err := s.Ask(c)
	if err != nil {
		return overland.Route{}, err
	}
	return finder.Route(ctx, query)
}

// WholeCost turns the result of [overland.Finder.Cost] into a whole number, or None.
func WholeCost(cost float64, err error) (int, error) {
	switch {
	case errors.Is(err, overland.ErrNoRoute):
		return None, nil
	case err == nil && cost != math.Trunc(cost):
		return None, fmt.Errorf("the best route costs %s, and a problem's costs must be whole", overland.FormatCost(cost))
	}
	return int(cost), err
}

// Judge reads an input and writes the judge's output. The answers before a bad case are still written.
func (s *Solver) Judge(ctx context.Context, name string, in io.Reader, w io.Writer) (err error) {
	out := bufio.NewWriter(w)
	defer func() {
		if flushErr := out.Flush(); err == nil {
			err = flushErr
		}
	}()
	number := 0
	for c, err := range s.problem.Cases(name, flushFirst{in, out}) {
		if err != nil {
			return err
		}
		number++
		cost, err := s.Cost(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: case %d: %w", name, number, err)
		}
		if _, err := out.WriteString(s.problem.Answer(cost) + "\n"); err != nil {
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
