package playground

import (
	"context"
	"strings"

	"github.com/overland/overland/internal/palette"
)

// A description is what the page needs of some rules in order to draw them. It never learns what they mean.
type description struct {
	Terrains  []terrainLook  `json:"terrains"`
	Moves     []moveLook     `json:"moves"`
	Resources []resourceLook `json:"resources"`
}

type terrainLook struct {
	Name     string   `json:"name"`
	Symbols  []string `json:"symbols"`
	Color    string   `json:"color"`
	Blocked  bool     `json:"blocked"`
	Ground   bool     `json:"ground"`
	Lettered bool     `json:"lettered"`
}

type moveLook struct {
	Name  string    `json:"name"`
	Color string    `json:"color"`
	Dash  []float64 `json:"dash"`
}

type resourceLook struct {
	Name     string `json:"name"`
	Capacity int    `json:"capacity"`
	Color    string `json:"color"`
}

func describeRules(_ context.Context, text string) (any, error) {
	rules, err := parseRules(text)
	if err != nil {
		return nil, err
	}
	d := description{Resources: []resourceLook{}}
	for i, look := range palette.Terrains(rules.Terrains) {
		terrain := rules.Terrains[i]
		d.Terrains = append(d.Terrains, terrainLook{
			terrain.Name, strings.Split(terrain.Symbols, ""), palette.Hex(look.Color), terrain.Blocked, look.Ground, look.Lettered,
		})
	}
	for i, move := range rules.Moves {
		line := palette.Move(i)
		d.Moves = append(d.Moves, moveLook{move.Name, palette.Hex(line.Color), append([]float64{}, line.Dash...)})
	}
	for i, resource := range rules.Resources {
		d.Resources = append(d.Resources, resourceLook{resource.Name, resource.Capacity, palette.Hex(palette.Resource(i))})
	}
	return d, nil
}
