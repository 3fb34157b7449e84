package playground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
)

// A file is one that the user picked in the browser.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// A choice is the files that the user picked together.
type choice struct {
	Files []file `json:"files"`
	// AsRules says that the file is rules, whatever its name.
	AsRules bool `json:"asRules"`
	// Rules are those on the page. If they are the user's Own, they stay even if they do not fit the map.
	Rules string `json:"rules"`
	Own   bool   `json:"own"`
	// Tiles and Level are the answers to an [ask].
	Tiles string `json:"tiles"`
	Level string `json:"level"`
}

// opened has a whole new scene, or new rules, or a question to answer first.
type opened struct {
	Scene *Scene   `json:"scene,omitempty"`
	Rules string   `json:"rules,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// Fitted says that the scene's rules were made for its map.
	Fitted bool `json:"fitted,omitempty"`
	Ask    *ask `json:"ask,omitempty"`
}

// An ask has the choices for one key of a [choice].
type ask struct {
	Key     string   `json:"key"`
	Text    string   `json:"text"`
	Choices []string `json:"choices"`
}

func (f file) is(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(f.Name)))
}

// open reads a scene, or a map, or rules, or a map with its rules.
func open(_ context.Context, c choice) (any, error) {
	var maps []file
	for _, f := range c.Files {
		switch {
		case f.is(scenefile.Extension):
			scene, err := scenefile.Read(f.Name, bytes.NewReader(f.Data))
			return opened{Scene: &scene}, err
		case f.is(".toml") || c.AsRules:
			text, err := rulesText(f)
			if err != nil {
				return nil, err
			}
			c.Rules, c.Own = text, true
		default:
			maps = append(maps, f)
		}
	}
	if len(maps) == 0 {
		return opened{Rules: c.Rules}, nil
	}
	return openMap(maps, c)
}

// rulesText accepts rules with a mistake, which the editor then shows in place, but not a file of another kind.
func rulesText(f file) (string, error) {
	rules, err := ReadRules(f.Name, bytes.NewReader(f.Data))
	if err != nil && rules.Text == "" {
		return "", err
	}
	lower := strings.ToLower(rules.Text)
	if err != nil && (!utf8.ValidString(lower) || !strings.Contains(lower, "terrain") && !strings.Contains(lower, "moves")) {
		return "", fmt.Errorf("%s is not a rules file", f.Name)
	}
	return rules.Text, nil
}

// openMap reads no file but those that the user picked. It keeps the user's own rules even if
// they lack a symbol or have a mistake: the user may mend them next.
func openMap(files []file, c choice) (any, error) {
	rules, rulesErr := parseRules(c.Rules)
	if rulesErr != nil {
		rules.Rules = overland.Walk()
	}
	beside := fstest.MapFS{}
	for _, f := range files {
		beside[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	main := files[max(slices.IndexFunc(files, func(f file) bool { return IsLevel(f.Name) || f.is(".yaml", ".yml") }), 0)]
	m, err := mapfile.Options{Rules: rules.Rules, Beside: beside, Tiles: c.Tiles, Level: c.Level}.Read(main.Name, bytes.NewReader(main.Data))
	if unchosen, ok := errors.AsType[*mapfile.ChoiceError](err); ok {
		what := map[string]string{"tiles": "layer", "level": "level"}[unchosen.Option]
		return opened{Ask: &ask{unchosen.Option, fmt.Sprintf("Which %s of %s?", what, main.Name), unchosen.Names}}, nil
	}
	if err != nil {
		if strings.Contains(err.Error(), "is not beside it") {
			err = fmt.Errorf("%s; pick both files together", strings.Split(err.Error(), ";")[0])
		}
		return nil, err
	}

	reply := opened{Notes: m.Notes, Fitted: !c.Own && (rulesErr != nil || IsLevel(main.Name) || !fits(m, rules.Rules))}
	if reply.Fitted {
		rules, err = RulesFor(main.Name, m)
	}
	if err != nil {
		return nil, err
	}
	if reply.Fitted && IsLevel(main.Name) {
		reply.Notes = append(reply.Notes, "Each kind of tile has a terrain in the rules. Add “blocked = true” to those that are walls.")
	}
	scene, err := NewScene(m, rules)
	reply.Scene = &scene
	return reply, err
}

type layerChoice struct {
	File file   `json:"file"`
	Name string `json:"name"`
	Size cell   `json:"size"`
}

// openLayer replies with rows of numbers.
func openLayer(_ context.Context, c layerChoice) (any, error) {
	if err := scenefile.CheckSize(c.Size.Point()); err != nil {
		return nil, err
	}
	grid, err := overland.NewGridFunc(c.Size[0], c.Size[1], func(int, int) rune { return '.' })
	if err != nil {
		return nil, err
	}
	if err := (mapfile.Options{}).ReadLayer(&mapfile.Map{Grid: grid}, c.Name, c.File.Name, bytes.NewReader(c.File.Data)); err != nil {
		return nil, err
	}
	m, err := scenefile.MapOf(grid)
	return m.Layers[c.Name], err
}
