package playground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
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
}

// opened has a whole new scene, or else new rules.
type opened struct {
	Scene *Scene   `json:"scene,omitempty"`
	Rules string   `json:"rules,omitempty"`
	Notes []string `json:"notes,omitempty"`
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

// openMap accepts symbols that the rules lack, and rules with a mistake: the user may open or mend the rules next.
func openMap(files []file, c choice) (any, error) {
	rules, err := parseRules(c.Rules)
	if err != nil {
		rules.Rules = overland.Walk()
	}
	m, err := mapfile.ReadFor(files[0].Name, bytes.NewReader(files[0].Data), rules.Rules)
	if err != nil {
		return nil, err
	}
	if _, err := m.Finder(rules.Rules); err != nil && !c.Own {
		preset := overland.Walk()
		if m.MovingAI {
			preset = overland.Octile()
		}
		if rules, err = WriteRules(preset); err != nil {
			return nil, err
		}
	}
	scene, err := NewScene(m, rules)
	return opened{Scene: &scene, Notes: m.Notes}, err
}

// openLayer replies with rows of numbers.
func openLayer(context.Context, choice) (any, error) { return nil, errors.ErrUnsupported }

func fitRules(context.Context, upload) (any, error) { return nil, errors.ErrUnsupported }
