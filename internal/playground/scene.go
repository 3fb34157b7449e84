package playground

import (
	"bytes"
	"image"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
	"github.com/overland/overland/rulefile"
)

// A Scene is everything that the user has set on the page.
type Scene = scenefile.Scene

// Rules are rules together with the text that they were read from, comments and all.
type Rules struct {
	overland.Rules
	Text string
}

// ReadRules reads a rules file. With a mistake in the rules, it still returns their text, unless that is too long.
func ReadRules(name string, r io.Reader) (Rules, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), rulefile.MaxSize+1))
	if err != nil {
		return Rules{}, err
	}
	var rules Rules
	if len(text) <= rulefile.MaxSize {
		rules.Text = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	rules.Rules, err = rulefile.Read(name, bytes.NewReader(text))
	return rules, err
}

func parseRules(text string) (Rules, error) { return ReadRules("rules", strings.NewReader(text)) }

// WriteRules gives valid rules a text.
func WriteRules(rules overland.Rules) (Rules, error) {
	var text strings.Builder
	err := rulefile.Write(&text, rules)
	return Rules{rules, text.String()}, err
}

// NewScene returns a scene of a map. If the map has no default start or goal, it takes
// the first or last cell of the largest open area, so that there is a route to see.
func NewScene(file *mapfile.Map, rules Rules) (Scene, error) {
	m, err := scenefile.MapOf(file.Grid)
	if err != nil {
		return Scene{}, err
	}
	if _, mistake := parseRules(rules.Text); mistake == nil {
		rules, err = withWhatFileBrings(file, rules)
	}
	if err != nil {
		return Scene{}, err
	}
	start, startErr := file.Start(rules.Rules)
	goal, goalErr := file.Goal(rules.Rules)
	// The corners of a level or a picture are seldom inside it.
	drawn := file.MovingAI || slices.ContainsFunc(slices.Collect(maps.Values(m.Tiles)), func(t scenefile.Tile) bool { return t.Name != "" })
	first, last := endsOfLargestArea(file.Grid, rules.Rules)
	if startErr != nil || drawn {
		start = first
	}
	if goalErr != nil || drawn {
		goal = last
	}
	return Scene{Map: m, Rules: rules.Text, Settings: scenefile.Settings{From: scenefile.CellOf(start), To: scenefile.CellOf(goal)}}, nil
}

// endsOfLargestArea returns the first and last cells, in reading order, of the most cells that touch and are not blocked.
func endsOfLargestArea(grid *overland.Grid, rules overland.Rules) (first, last image.Point) {
	size := grid.Bounds().Size()
	terrainOf, open := sorter(rules), make([]bool, 0, size.X*size.Y)
	for y := range size.Y {
		for _, tile := range grid.TileRow(y, nil) {
			terrain := terrainOf(tile)
			open = append(open, terrain < 0 || !rules.Terrains[terrain].Blocked)
		}
	}
	point := func(i int) image.Point { return image.Pt(i%size.X, i/size.X) }
	largest, sides := 0, overland.Orthogonal()
	for seed := range open {
		if !open[seed] {
			continue
		}
		open[seed] = false
		area := []int{seed}
		for i := 0; i < len(area); i++ {
			for _, side := range sides {
				p := point(area[i]).Add(side)
				if next := p.Y*size.X + p.X; p.In(grid.Bounds()) && open[next] {
					open[next], area = false, append(area, next)
				}
			}
		}
		if len(area) > largest {
			largest, first, last = len(area), point(seed), point(slices.Max(area))
		}
	}
	return first, last
}

// BlankScene returns a scene of open ground on which to try some rules.
func BlankScene(rules Rules) Scene {
	const width, height = 20, 12
	ground := "."
	if i := slices.IndexFunc(rules.Terrains, func(t overland.Terrain) bool { return !t.Blocked && t.Symbols != "" }); i >= 0 {
		ground = string([]rune(rules.Terrains[i].Symbols)[0])
	}
	return Scene{
		Map: scenefile.Map{Rows: slices.Repeat([]string{strings.Repeat(ground, width)}, height)}, Rules: rules.Text,
		Settings: scenefile.Settings{From: scenefile.Cell{1, 1}, To: scenefile.Cell{width - 2, height - 2}},
	}
}
