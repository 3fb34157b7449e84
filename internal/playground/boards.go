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
	"github.com/overland/overland/internal/scenefile"
)

// These are enough for a few tabs. A page whose board was dropped uploads it again.
const (
	maxBoards     = 8
	maxBoardCells = scenefile.MaxCells
)

var errNoBoard = errors.New("the playground no longer has this map")

// A board is a map under some rules, kept between requests.
type board struct {
	id     string
	finder *overland.Finder
	legend scenefile.Legend
}

// boards holds the boards that were used last.
type boards struct {
	memory *memory
	mu     sync.Mutex
	// recent has the latest first.
	recent []board
}

func newBoards() *boards {
	b := new(boards)
	b.memory = newMemory(b.dropWorkspaces)
	return b
}

// dropWorkspaces gives each board a new finder, since one keeps a workspace for each search that it has run at once.
func (b *boards) dropWorkspaces() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i, old := range b.recent {
		// This fails if a symbol that the rules lack has been painted since.
		if finder, err := overland.New(old.finder.Grid(), old.finder.Rules()); err == nil {
			b.recent[i].finder = finder
		}
	}
}

type upload struct {
	scenefile.Map
	Rules string `json:"rules"`
	// Replaces is a board that the page has finished with.
	Replaces string `json:"replaces"`
}

// add replies with the new board's id.
func (b *boards) add(_ context.Context, u upload) (any, error) {
	rules, err := parseRules(u.Rules)
	if err != nil {
		return nil, err
	}
	grid, err := u.Grid()
	if err != nil {
		return nil, err
	}
	finder, err := overland.New(grid, rules.Rules)
	if err != nil {
		return nil, err
	}
	legend, err := u.Legend()
	if err != nil {
		return nil, err
	}
	// Random, so that a page that outlives its server cannot name another page's board.
	added := board{rand.Text(), finder, legend}
	b.mu.Lock()
	defer b.mu.Unlock()
	others := slices.DeleteFunc(b.recent, func(old board) bool { return old.id == u.Replaces })
	b.recent = append([]board{added}, others...)
	cells := 0
	for i, kept := range b.recent {
		size := kept.finder.Grid().Bounds().Size()
		cells += size.X * size.Y
		if i == maxBoards || i > 1 && cells > maxBoardCells {
			b.recent = slices.Delete(b.recent, i, len(b.recent))
			break
		}
	}
	return added.id, nil
}

func (b *boards) find(id string) (board, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.recent, func(known board) bool { return known.id == id })
	if i < 0 {
		return board{}, errNoBoard
	}
	found := b.recent[i]
	copy(b.recent[1:], b.recent[:i])
	b.recent[0] = found
	return found, nil
}

type patch struct {
	Board string `json:"board"`
	// Rows holds the changed rows by their y, and Layers those of each layer.
	Rows   map[int]string               `json:"rows"`
	Layers map[string]map[int][]float64 `json:"layers"`
}

// paint sets only the cells that differ, so that the finder has little to repair.
func (b *boards) paint(_ context.Context, p patch) (any, error) {
	found, err := b.find(p.Board)
	if err != nil {
		return nil, err
	}
	grid := found.finder.Grid()
	var changes []overland.TileAt
	for y, row := range p.Rows {
		characters, old := []rune(row), grid.TileRow(y, nil)
		if len(old) != len(characters) {
			return nil, fmt.Errorf("row %d does not fit the map", y)
		}
		for x, character := range characters {
			if tile := found.legend.Tile(character); tile != old[x] {
				changes = append(changes, overland.TileAt{At: image.Pt(x, y), Tile: tile})
			}
		}
	}
	for name, rows := range p.Layers {
		var values []overland.Value
		for y, row := range rows {
			for x, value := range row {
				values = append(values, overland.Value{At: image.Pt(x, y), Value: value})
			}
		}
		if err := grid.SetValues(name, values...); err != nil {
			return nil, err
		}
	}
	return len(changes), grid.SetTiles(changes...)
}

// A request is a question as the page sends it.
type request struct {
	Board string `json:"board"`
	scenefile.Settings
	Resource string `json:"resource"`
}

// A question is a query about a board.
type question struct {
	finder *overland.Finder
	query  overland.Query
	// resource is the one to trade off.
	resource string
}

// asking finds a board and memory for the function that answers a question.
func (b *boards) asking(answer func(context.Context, question) (any, error)) func(context.Context, request) (any, error) {
	return func(ctx context.Context, r request) (any, error) {
		found, err := b.find(r.Board)
		if err != nil {
			return nil, err
		}
		return b.memory.lend(ctx, func(bytes int64) (any, error) {
			query := r.Query(found.finder.Rules())
			query.MaxMemory = bytes
			return answer(ctx, question{found.finder, query, r.Resource})
		})
	}
}
