package playground

import (
	"bytes"
	"context"
	"embed"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/mapfile"
)

// Each example has a map NAME.txt, and rules NAME.toml unless it uses a preset.
//
//go:embed examples
var exampleFiles embed.FS

type example struct {
	Title string `json:"title"`
	Scene Scene  `json:"scene"`
}

// FirstScene returns what the playground shows when it is given nothing else.
func FirstScene() (Scene, error) { return exampleScene("islands", nil) }

func examples() ([]example, error) {
	var all []example
	for _, e := range []struct {
		name, title string
		preset      *overland.Rules
		adjust      func(*Scene)
	}{
		{name: "islands", title: "Fly between islands"},
		{name: "trap", title: "One mark per cell goes wrong", preset: new(overland.Breach(1)), adjust: func(s *Scene) { s.Stepping = true }},
		{name: "maze", title: "Break through a maze", preset: new(overland.Breach(2))},
		{name: "drone", title: "A drone and its chargers"},
		{name: "keys", title: "Keys and doors", adjust: func(s *Scene) { s.HideReach = true }},
		{name: "tactics", title: "A unit's movement range", adjust: func(s *Scene) { s.MaxCost, s.Closest = new(5.0), true }},
	} {
		scene, err := exampleScene(e.name, e.preset)
		if err != nil {
			return nil, err
		}
		if e.adjust != nil {
			e.adjust(&scene)
		}
		all = append(all, example{e.title, scene})
	}
	return all, nil
}

func exampleScene(name string, preset *overland.Rules) (Scene, error) {
	rules, err := exampleRules(name, preset)
	if err != nil {
		return Scene{}, err
	}
	text, err := exampleFiles.ReadFile("examples/" + name + ".txt")
	if err != nil {
		return Scene{}, err
	}
	file, err := mapfile.ReadFor(name, bytes.NewReader(text), rules.Rules)
	if err != nil {
		return Scene{}, err
	}
	return NewScene(file, rules)
}

func exampleRules(name string, preset *overland.Rules) (Rules, error) {
	if preset != nil {
		return WriteRules(*preset)
	}
	text, err := exampleFiles.ReadFile("examples/" + name + ".toml")
	if err != nil {
		return Rules{}, err
	}
	return parseRules(string(text))
}

type preset struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Rules   string `json:"rules"`
}

// An opening is all that the page needs in order to start.
type opening struct {
	Scene    Scene     `json:"scene"`
	Examples []example `json:"examples"`
	Presets  []preset  `json:"presets"`
	// Heat has the colours of a reach, cheapest first.
	Heat     []string `json:"heat"`
	MaxCells int      `json:"maxCells"`
	MaxSide  int      `json:"maxSide"`
}

func (s *Server) start(context.Context, struct{}) (any, error) {
	const presetBudget, heatBands = 3, 64
	o := opening{Scene: s.first, MaxCells: maxCells, MaxSide: maxSide}
	for _, p := range overland.Presets() {
		rules, err := WriteRules(p.Rules(presetBudget))
		if err != nil {
			return nil, err
		}
		o.Presets = append(o.Presets, preset{p.Name, p.Summary, rules.Text})
	}
	for band := range heatBands {
		o.Heat = append(o.Heat, palette.Hex(palette.Heat(float64(band)/(heatBands-1))))
	}
	var err error
	o.Examples, err = examples()
	return o, err
}
