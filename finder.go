package overland

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/plan"
)

// A Finder answers queries about one grid under one set of rules. It is safe for concurrent use,
// and follows changes to the grid. It keeps a workspace for each query that has run at the same time.
type Finder struct {
	grid *Grid
	*mover
	prepared atomic.Pointer[preparation]
}

// A mover is what the finders of the same rules share.
type mover struct {
	source        Rules
	rules         *model.Rules
	resourceNames []string
	styles        plan.Styles

	// idle is not a sync.Pool, which would drop the workspaces at any collection.
	mu   sync.Mutex
	idle []*workspace
}

// New returns a finder for a grid under some rules, which it copies.
// A mistake in the rules is a [RuleError], and a symbol that they lack a [SymbolError].
func New(grid *Grid, rules Rules) (*Finder, error) {
	compiled, err := compile(rules)
	if err != nil {
		return nil, err
	}
	m := &mover{source: rules.clone(), rules: compiled, styles: plan.Recognise(compiled)}
	for _, resource := range rules.Resources {
		m.resourceNames = append(m.resourceNames, resource.Name)
	}
	return (&Finder{mover: m}).On(grid)
}

// On returns a finder for another grid under the same rules. The two share their
// workspaces, which makes it the cheap way to solve many maps one after another. It is not prepared.
func (f *Finder) On(grid *Grid) (*Finder, error) {
	if grid == nil || grid.cells.Cells == nil {
		return nil, badGrid("a finder needs a grid from NewGrid or NewGridFunc")
	}
	other := &Finder{grid: grid, mover: f.mover}
	w := other.borrow()
	defer w.release()
	grid.mu.RLock()
	defer grid.mu.RUnlock()
	if err := w.readSymbols(); err != nil {
		return nil, err
	}
	return other, nil
}

// Grid returns the finder's grid.
func (f *Finder) Grid() *Grid { return f.grid }

// Rules returns a copy of the finder's rules.
func (f *Finder) Rules() Rules { return f.source.clone() }

// Route returns a cheapest route, and the same one each time. If there is none the error is
// [ErrNoRoute], and with [Query.Closest] the route then leads to the reachable cell nearest a goal.
func (f *Finder) Route(ctx context.Context, q Query) (Route, error) {
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return Route{}, err
	}
	defer w.release()
	answer, err := w.solve(true)
	switch {
	case err != nil:
		return Route{}, err
	case answer.Found():
		return w.straightRoute(answer)
	case q.Closest:
		return w.closest()
	}
	return Route{}, ErrNoRoute
}

// Cost returns the cost of a cheapest route, or [ErrNoRoute]. Once warm, it allocates nothing, unless there are links, stops or cells that act once.
func (f *Finder) Cost(ctx context.Context, q Query) (float64, error) {
	w, err := f.openWithGoals(ctx, &q)
	if err != nil {
		return 0, err
	}
	defer w.release()
	answer, err := w.solve(false)
	if err == nil && !answer.Found() {
		err = ErrNoRoute
	}
	return answer.Cost, err
}
