package batch

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"runtime"
	"sync"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/mapfile"
)

// A sharedFinder divides one memory limit among workers without letting that change any answer:
// a query that fails on its share runs again alone, with the whole limit, on a fresh finder.
type sharedFinder struct {
	query  overland.Query // with the whole limit
	json   bool
	world  wire.World
	source *watchedSource

	// Workers hold mu for reading, and a seat, while they search. Running alone takes mu for writing.
	mu       sync.RWMutex
	finder   *overland.Finder
	prepared func() (*overland.Finder, error)
	seats    chan struct{}
	reruns   int
}

// rerunsPerHalving is how many queries may need more than their share before the seats are halved.
// On a map where every query does, that soon ends the reruns.
const rerunsPerHalving = 4

// renew replaces the finder, and frees the workspaces that the old one kept.
func (s *sharedFinder) renew(ctx context.Context) error {
	finder, err := overland.New(s.finder.Grid(), s.finder.Rules())
	if err == nil {
		s.finder, s.prepared = finder, preparing(ctx, finder, s.query.MaxMemory)
		runtime.GC()
	}
	return err
}

// A seat is one worker's use of a sharedFinder.
type seat struct {
	*sharedFinder
	own overland.Query // reused, so that a query allocates nothing
}

func (s *sharedFinder) newSolver() solver {
	own := s.query
	own.To = make([]image.Point, 1)
	return &seat{sharedFinder: s, own: own}
}

func (s *seat) enter() {
	s.mu.RLock()
	s.seats <- struct{}{}
	s.own.MaxMemory = max(1, s.query.MaxMemory/int64(cap(s.seats)))
}

func (s *seat) leave() {
	<-s.seats
	s.mu.RUnlock()
}

func (s *seat) appendAnswer(ctx context.Context, buf []byte, query mapfile.Query) ([]byte, error) {
	s.own.From, s.own.To[0], s.own.Have = query.From, query.To, s.query.Have
	if query.Have != nil {
		s.own.Have = overland.Amounts{}
		maps.Copy(s.own.Have, s.query.Have)
		maps.Copy(s.own.Have, *query.Have)
	}
	answer, err := s.ask(ctx, buf, query.Line)
	if !errors.Is(err, overland.ErrMemory) {
		return answer, err
	}
	s.leave()
	defer s.enter()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reruns++
	if s.reruns%rerunsPerHalving == 0 {
		s.seats = make(chan struct{}, max(1, cap(s.seats)/2))
	}
	if err := s.renew(ctx); err != nil {
		return buf, err
	}
	s.own.MaxMemory = s.query.MaxMemory
	answer, err = s.ask(ctx, buf, query.Line)
	return answer, cmp.Or(err, s.renew(ctx))
}

func (s *seat) ask(ctx context.Context, buf []byte, line int) ([]byte, error) {
	finder := s.finder
	if int64(line) > s.source.lastPlain.Load() {
		var err error
		finder, err = s.prepared()
		if err != nil {
			return buf, err
		}
	}
	if s.json {
		answer, err := wire.Ask(ctx, finder, s.own)
		if err == nil && s.own.MaxMemory < s.query.MaxMemory && answer.Why.OutOfMemory {
			err = overland.ErrMemory
		}
		if err != nil {
			return buf, err
		}
		answer.World = s.world
		return wire.AppendRoute(buf, answer), nil
	}
	switch cost, err := finder.Cost(ctx, s.own); {
	case err == nil:
		return append(wire.AppendCost(buf, cost), '\n'), nil
	case errors.Is(err, overland.ErrNoRoute):
		return append(buf, "none\n"...), nil
	default:
		return buf, err
	}
}
