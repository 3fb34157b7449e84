package playground

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/overland/overland"
)

// All searches together may hold smallShares × smallShare + largeShare.
const (
	smallShares = 8
	smallShare  = 32 << 20
	largeShare  = 512 << 20
	idleTime    = 10 * time.Second
)

var errMemory = fmt.Errorf("the search needs more than the playground's %d MiB; the command has --max-memory", largeShare>>20)

// memory is one cap for all requests. Most searches fit a small share, and so never wait for a heavy one.
type memory struct {
	small, large chan struct{}
	idle         *time.Timer
}

// newMemory calls release when no search has run for a while, and then gives the system back all that is free.
func newMemory(release func()) *memory {
	idle := time.AfterFunc(idleTime, func() {
		release()
		debug.FreeOSMemory()
	})
	idle.Stop()
	return &memory{make(chan struct{}, smallShares), make(chan struct{}, 1), idle}
}

// lend runs a search within a small share and, if that is too little, again when the large one is free.
func (m *memory) lend(ctx context.Context, search func(bytes int64) (any, error)) (any, error) {
	defer m.idle.Reset(idleTime)
	reply, err := holding(ctx, m.small, func() (any, error) { return search(smallShare) })
	if !errors.Is(err, overland.ErrMemory) {
		return reply, err
	}
	reply, err = holding(ctx, m.large, func() (any, error) {
		defer debug.FreeOSMemory() // or the next search would grow beside this one's garbage
		return search(largeShare)
	})
	if errors.Is(err, overland.ErrMemory) {
		err = errMemory
	}
	return reply, err
}

func holding(ctx context.Context, shares chan struct{}, work func() (any, error)) (any, error) {
	select {
	case shares <- struct{}{}:
		defer func() { <-shares }()
		return work()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
