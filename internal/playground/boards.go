package playground

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/overland/overland"
)

// maxBoards is enough for a few tabs. A page whose board was dropped uploads it again.
const maxBoards = 8

var errNoBoard = errors.New("the playground no longer has this map")

// A board is a map under some rules, kept between requests.
type board struct {
	id     string
	finder *overland.Finder
}

// boards holds the boards that were used last.
type boards struct {
	mu sync.Mutex
	// recent has the latest first.
	recent []board
}

type upload struct {
	Rows  []string `json:"rows"`
	Rules string   `json:"rules"`
	// Replaces is a board that the page has finished with.
	Replaces string `json:"replaces"`
}

// add replies with the new board's id.
func (b *boards) add(_ context.Context, u upload) (any, error) {
	rules, err := parseRules(u.Rules)
	if err != nil {
		return nil, err
	}
	grid, err := gridOf(u.Rows)
	if err != nil {
		return nil, err
	}
	finder, err := overland.New(grid, rules.Rules)
	if err != nil {
		return nil, err
	}
	// Random, so that a page that outlives its server cannot name another page's board.
	added := board{rand.Text(), finder}
	b.mu.Lock()
	defer b.mu.Unlock()
	others := slices.DeleteFunc(b.recent, func(old board) bool { return old.id == u.Replaces })
	b.recent = append([]board{added}, others[:min(len(others), maxBoards-1)]...)
	return added.id, nil
}

func (b *boards) finder(id string) (*overland.Finder, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.recent, func(known board) bool { return known.id == id })
	if i < 0 {
		return nil, errNoBoard
	}
	found := b.recent[i]
	copy(b.recent[1:], b.recent[:i])
	b.recent[0] = found
	return found.finder, nil
}

type patch struct {
	Board string `json:"board"`
	// Rows holds the changed rows by their y.
	Rows map[int]string `json:"rows"`
}

// paint sets only the cells that differ, so that the finder has little to repair.
func (b *boards) paint(_ context.Context, p patch) (any, error) {
	finder, err := b.finder(p.Board)
	if err != nil {
		return nil, err
	}
	var changes []overland.Cell
	var old []rune
	for y, row := range p.Rows {
		symbols := []rune(row)
		if old = finder.Grid().Row(y, old[:0]); len(old) != len(symbols) {
			return nil, fmt.Errorf("row %d does not fit the map", y)
		}
		for x, symbol := range symbols {
			if symbol != old[x] {
				changes = append(changes, overland.Cell{At: image.Pt(x, y), Symbol: symbol})
			}
		}
	}
	return len(changes), finder.Grid().Set(changes...)
}

// A question is a query about a board.
type question struct {
	Board string `json:"board"`
	Settings
	// Resource is the one to trade off.
	Resource string `json:"resource"`
}

// asking looks up a question's board for the function that answers it.
func (b *boards) asking(answer func(context.Context, *overland.Finder, question) (any, error)) func(context.Context, question) (any, error) {
	return func(ctx context.Context, q question) (any, error) {
		finder, err := b.finder(q.Board)
		if err != nil {
			return nil, err
		}
		return answer(ctx, finder, q)
	}
}
