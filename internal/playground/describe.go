package playground

import (
	"context"
	"image"
	"maps"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/internal/scenefile"
)

// A description is what the page needs of some rules in order to draw them. It never learns what they mean.
type description struct {
	Terrains  []terrainLook  `json:"terrains"`
	Moves     []moveLook     `json:"moves"`
	Resources []resourceLook `json:"resources"`
	Layout    string         `json:"layout"`
	// Layers are those that the rules read.
	Layers []string `json:"layers"`
	// Body has the cells that a mover covers at 0,0 and at 1,1, which on hexes differ. It is empty for a point.
	Body [][]scenefile.Cell `json:"body"`
}

type terrainLook struct {
	Name     string   `json:"name"`
	Symbols  []string `json:"symbols"`
	Color    string   `json:"color"`
	Blocked  bool     `json:"blocked"`
	Ground   bool     `json:"ground"`
	Lettered bool     `json:"lettered"`
	Rest     bool     `json:"rest"`
}

type moveLook struct {
	Name  string    `json:"name"`
	Color string    `json:"color"`
	Dash  []float64 `json:"dash"`
	Link  bool      `json:"link"`
	Stay  bool      `json:"stay"`
}

type resourceLook struct {
	Name     string `json:"name"`
	Capacity int    `json:"capacity"`
	Start    *int   `json:"start,omitempty"`
	Color    string `json:"color"`
}

func describe(_ context.Context, u upload) (any, error) {
	rules, err := parseRules(u.Rules)
	if err != nil {
		return nil, err
	}
	legend, err := u.Legend()
	if err != nil {
		return nil, err
	}
	characters := charactersOf(rules.Rules, legend)
	d := description{
		Resources: []resourceLook{}, Layout: overland.LayoutNames()[rules.Layout],
		Layers: append([]string{}, rules.Layers()...), Body: bodyOf(rules.Rules),
	}
	for i, look := range palette.Terrains(rules.Terrains) {
		terrain := rules.Terrains[i]
		d.Terrains = append(d.Terrains, terrainLook{
			terrain.Name, append([]string{}, characters[i]...), palette.Hex(look.Color), terrain.Blocked, look.Ground, look.Lettered, terrain.Rest,
		})
	}
	for i, move := range rules.Moves {
		line := palette.Move(i)
		d.Moves = append(d.Moves, moveLook{move.Name, palette.Hex(line.Color), append([]float64{}, line.Dash...), move.Link != "", move.Stay})
	}
	for i, resource := range rules.Resources {
		d.Resources = append(d.Resources, resourceLook{resource.Name, resource.Capacity, resource.Start, palette.Hex(palette.Resource(i))})
	}
	return d, nil
}

// charactersOf sorts by terrain the characters that a map's rows may have. A brush paints its terrain's first.
func charactersOf(rules overland.Rules, legend scenefile.Legend) map[int][]string {
	all := slices.Sorted(maps.Keys(legend))
	for _, terrain := range rules.Terrains {
		all = append(all, []rune(terrain.Symbols)...)
	}
	// The digits may be taken by Tiles, and one of the others by Rest.
	all = append(all, []rune("1234567890.#~")...)
	characters, terrainOf := map[int][]string{}, sorter(rules)
	for _, character := range all {
		terrain := terrainOf(legend.Tile(character))
		characters[terrain] = append(characters[terrain], string(character))
	}
	return characters
}

func bodyOf(rules overland.Rules) [][]scenefile.Cell {
	const mostDrawn = 64 * 64
	body := [][]scenefile.Cell{}
	for _, at := range []image.Point{{0, 0}, {1, 1}} {
		covered := rules.Covers(at)
		if len(covered) == 1 || len(covered) > mostDrawn {
			break
		}
		var offsets []scenefile.Cell
		for _, p := range covered {
			offsets = append(offsets, scenefile.CellOf(p.Sub(at)))
		}
		body = append(body, offsets)
	}
	return body
}
