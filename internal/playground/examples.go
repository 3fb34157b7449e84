package playground

import (
	"bytes"
	"embed"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
)

// Each example has a map NAME.txt, rules NAME.toml unless it uses a preset, and digits in NAME.LAYER.txt for each layer.
//
//go:embed examples
var exampleFiles embed.FS

type example struct {
	Title string `json:"title"`
	Scene Scene  `json:"scene"`
}

type cell = scenefile.Cell

var exampleList = []struct {
	name, title, note string
	preset            *overland.Rules
	adjust            func(*Scene)
}{
	{name: "islands", title: "Fly between islands", note: "It walks, or flies straight over water for 1 fuel a cell. Slide the fuel and watch the route change."},
	{
		name: "trap", title: "One mark per cell goes wrong", preset: new(overland.Breach(1)),
		note:   "It may break one wall. A search that marks each cell once spends that too early.",
		adjust: func(s *Scene) { s.Stepping = true },
	},
	{name: "maze", title: "Break through a maze", preset: new(overland.Breach(2)), note: "It may break through two walls, and picks the two that save the most."},
	{name: "drone", title: "A drone and its chargers", note: "Each move drains the battery, a headwind drains more, and a charger fills it."},
	{
		name: "keys", title: "Keys and doors", note: "A door opens only for its key, so the route fetches each key and comes back.",
		adjust: func(s *Scene) { s.HideReach = true },
	},
	{
		name: "tactics", title: "A unit's movement range", note: "Max cost is the unit's movement points, and the coloured cells are its range. Roads are cheap and forest is dear.",
		adjust: func(s *Scene) { s.MaxCost, s.Closest = new(6.0), true },
	},
	{
		name: "hexes", title: "Turns on hexes, with enemies", note: "The cost counts the turns that it ends on the way. No move may enter a blocked cell.",
		adjust: func(s *Scene) { s.Block, s.HideReach = []cell{{5, 3}, {8, 3}}, true },
	},
	{
		name: "rover", title: "A rover on a height map", note: "Climbing is dear, so it goes round to the pass. Pick the height brush to dig or to raise the ground.",
		adjust: func(s *Scene) { s.HideReach = true },
	},
	{
		name: "drone", title: "An inspection round", note: "It visits three stops in the best order, and is home with a reserve of 3. More has the start level and the reserve.",
		adjust: func(s *Scene) {
			s.To, s.Visit, s.HideReach = s.From, []cell{{9, 0}, {17, 4}, {4, 7}}, true
			s.Budget, s.Keep = overland.Amounts{"battery": 16}, overland.Amounts{"battery": 3}
		},
	},
	{
		name: "dungeon", title: "Stairs, and keys that are used up", note: "Two doors take two keys. The stairs lead to the floor on the right.",
		adjust: func(s *Scene) { s.HideReach = true },
	},
	{
		name: "truck", title: "A wide truck that steers", note: "It starts facing west, cannot reverse, fits no narrow gap, and calls at stop 1 first.",
		adjust: func(s *Scene) { s.Facing, s.Via, s.HideReach = cell{-1, 0}, []cell{{0, 7}}, true },
	},
	{
		name: "tactics", title: "One field leads every unit", note: "Each arrow is the best next step to the goal, all from one search. Drag the goal.",
		adjust: func(s *Scene) { s.Arrows = true },
	},
}

func examples() ([]example, error) {
	var all []example
	for _, e := range exampleList {
		scene, err := exampleScene(e.name, e.preset)
		if err != nil {
			return nil, err
		}
		scene.Note = e.note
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
	scene, err := NewScene(file, rules)
	if err != nil {
		return Scene{}, err
	}
	for _, layer := range rules.Layers() {
		digits, err := exampleFiles.ReadFile("examples/" + name + "." + layer + ".txt")
		if err != nil {
			return Scene{}, err
		}
		for line := range bytes.FieldsSeq(digits) {
			var row []float64
			for _, digit := range line {
				row = append(row, float64(digit-'0'))
			}
			scene.Layers[layer] = append(scene.Layers[layer], row)
		}
	}
	return scene, nil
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
	// Scene is the one on the command line, if there is one.
	Scene    *Scene    `json:"scene,omitempty"`
	Version  int       `json:"version"`
	Examples []example `json:"examples"`
	Presets  []preset  `json:"presets"`
	// Heat has the colours of a reach, cheapest first.
	Heat     []string `json:"heat"`
	MaxCells int      `json:"maxCells"`
	MaxSide  int      `json:"maxSide"`
}

func openingOn(first *Scene) (opening, error) {
	const presetBudget, heatBands = 3, 64
	o := opening{Scene: first, Version: scenefile.Version, MaxCells: scenefile.MaxCells, MaxSide: scenefile.MaxSide}
	for _, p := range overland.Presets() {
		rules, err := WriteRules(p.Rules(presetBudget))
		if err != nil {
			return o, err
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
