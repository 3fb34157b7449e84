package playground

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
	"github.com/overland/overland/rulefile"
)

// The largest map that the page takes. A browser's canvas has limits of its own.
const (
	maxCells = 2048 * 2048
	maxSide  = 8192
)

// A Scene is everything that the user has set on the page.
// Its JSON is the inside of a link, which later releases must open: add fields, but change none.
type Scene struct {
	Rows []string `json:"rows"`
	// Rules is TOML as the user typed it, mistakes and all.
	Rules string `json:"rules"`
	Settings
	HideReach bool `json:"hideReach,omitempty"`
	// Stepping shows the search step by step in place of the map.
	Stepping bool `json:"stepping,omitempty"`
}

// Settings are the part of a scene that makes a query.
type Settings struct {
	From    cell             `json:"from"`
	To      cell             `json:"to"`
	Budget  overland.Amounts `json:"budget,omitempty"`
	MaxCost *float64         `json:"maxCost,omitempty"`
	Closest bool             `json:"closest,omitempty"`
}

// A cell is x and y.
type cell [2]int

func cellOf(p image.Point) cell   { return cell{p.X, p.Y} }
func (c cell) point() image.Point { return image.Pt(c[0], c[1]) }

func (s Settings) query() overland.Query {
	return overland.Query{
		From: s.From.point(), To: []image.Point{s.To.point()},
		Budget: s.Budget, MaxCost: s.MaxCost, Closest: s.Closest, MaxMemory: searchMemory,
	}
}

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

// NewScene returns a scene of a map. If the map has no default start or goal, it takes the first or last cell that is not blocked.
func NewScene(file *mapfile.Map, rules Rules) (Scene, error) {
	bounds := file.Grid.Bounds()
	if err := checkSize(bounds); err != nil {
		return Scene{}, err
	}
	scene := Scene{Rows: make([]string, bounds.Dy()), Rules: rules.Text}
	var blocked []rune
	for _, terrain := range rules.Terrains {
		if terrain.Blocked {
			blocked = append(blocked, []rune(terrain.Symbols)...)
		}
	}
	var row []rune
	first := true
	for y := range scene.Rows {
		row = file.Grid.Row(y, row[:0])
		scene.Rows[y] = string(row)
		for x, symbol := range row {
			if slices.Contains(blocked, symbol) {
				continue
			}
			if scene.To = (cell{x, y}); first {
				scene.From, first = scene.To, false
			}
		}
	}
	if start, err := file.Start(rules.Rules); err == nil {
		scene.From = cellOf(start)
	}
	if goal, err := file.Goal(rules.Rules); err == nil {
		scene.To = cellOf(goal)
	}
	return scene, nil
}

// BlankScene returns a scene of open ground on which to try some rules.
func BlankScene(rules Rules) Scene {
	const width, height = 20, 12
	open := max(slices.IndexFunc(rules.Terrains, func(t overland.Terrain) bool { return !t.Blocked }), 0)
	ground := string([]rune(rules.Terrains[open].Symbols)[0])
	return Scene{
		Rows: slices.Repeat([]string{strings.Repeat(ground, width)}, height), Rules: rules.Text,
		Settings: Settings{From: cell{1, 1}, To: cell{width - 2, height - 2}},
	}
}

func checkSize(bounds image.Rectangle) error {
	if width, height := bounds.Dx(), bounds.Dy(); max(width, height) > maxSide || width*height > maxCells {
		return fmt.Errorf("the map is %d × %d, and the playground takes at most the area of 2048 × 2048, with sides up to %d", width, height, maxSide)
	}
	return nil
}

// gridOf refuses a map that is too large before it builds it.
func gridOf(rows []string) (*overland.Grid, error) {
	if len(rows) > 0 {
		if err := checkSize(image.Rect(0, 0, utf8.RuneCountInString(rows[0]), len(rows))); err != nil {
			return nil, err
		}
	}
	return overland.NewGrid(rows...)
}
