package playground

import (
	"bytes"
	"context"
	"image"
	"io"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// A file is one that the user picked in the browser. Its name is only for messages.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	// Rules say which of a map's characters are symbols.
	Rules string `json:"rules"`
}

type openedMap struct {
	Scene Scene    `json:"scene"`
	Notes []string `json:"notes,omitempty"`
}

// openMap accepts symbols that the rules lack, and rules with a mistake: the user may open or mend the rules next.
func openMap(_ context.Context, f file) (any, error) {
	rules, err := parseRules(f.Rules)
	if err != nil {
		rules.Rules = overland.Walk()
	}
	opened, err := mapfile.ReadFor(f.Name, bytes.NewReader(f.Data), rules.Rules)
	if err != nil {
		return nil, err
	}
	scene, err := NewScene(opened, rules)
	return openedMap{scene, opened.Notes}, err
}

// openRules replies with the text even if it has a mistake, which the editor then shows in place.
func openRules(_ context.Context, f file) (any, error) {
	rules, err := ReadRules(f.Name, bytes.NewReader(f.Data))
	if rules.Text == "" {
		return nil, err
	}
	return rules.Text, nil
}

// answerMapFile replies with the map, its marks S and G moved to the start and the goal where the rules allow.
func answerMapFile(_ context.Context, finder *overland.Finder, q question) (any, error) {
	grid := finder.Grid()
	saved, err := overland.NewGridFunc(grid.Bounds().Dx(), grid.Bounds().Dy(), func(x, y int) rune { return grid.At(image.Pt(x, y)) })
	if err != nil {
		return nil, err
	}
	var cleared, marked []overland.Cell
	for _, mark := range []overland.Cell{{At: q.To.point(), Symbol: 'G'}, {At: q.From.point(), Symbol: 'S'}} {
		// Only a change of symbol within one terrain leaves the map's meaning alone.
		for _, terrain := range finder.Rules().Terrains {
			unmarked := []rune(strings.NewReplacer("S", "", "G", "").Replace(terrain.Symbols))
			if len(unmarked) == 0 || !strings.ContainsRune(terrain.Symbols, mark.Symbol) {
				continue
			}
			for _, at := range grid.Find(mark.Symbol) {
				cleared = append(cleared, overland.Cell{At: at, Symbol: unmarked[0]})
			}
			if strings.ContainsRune(terrain.Symbols, grid.At(mark.At)) {
				marked = append(marked, mark)
			}
		}
	}
	return stream(func(w io.Writer) error { return mapfile.Write(w, saved) }), saved.Set(append(cleared, marked...)...)
}
