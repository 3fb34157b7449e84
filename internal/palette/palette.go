// Package palette chooses the colours and line styles that pictures, the terminal and the playground share.
package palette

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/overland/overland"
)

// RGB returns the opaque colour 0xrrggbb.
func RGB(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

// Hex returns c as "#rrggbb".
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Mix returns the colour that lies the given share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}

// InkOn returns a colour for lettering that can be read on the background.
func InkOn(background color.RGBA) color.RGBA {
	if 299*int(background.R)+587*int(background.G)+114*int(background.B) < 135_000 {
		return RGB(0xffffff)
	}
	return RGB(0x1f2933)
}

// A role is what a terrain does to a mover, as far as its look goes.
type role int

const (
	ground role = iota
	wall
	supply
	gate
	hazard
	rough
	roles
)

func roleOf(t overland.Terrain) role {
	switch {
	case t.Blocked:
		return wall
	case len(t.Need) > 0 || t.Once && len(t.Spend) > 0:
		return gate
	case len(t.Spend) > 0:
		return hazard
	case t.Cost != nil && *t.Cost > 1:
		return rough
	case len(t.Refill) > 0 || len(t.Gain) > 0:
		return supply
	}
	return ground
}

// A Look is how a terrain is drawn.
type Look struct {
	Color color.RGBA
	// Ground marks the ordinary terrain, on which a route is no news.
	Ground bool
	// Lettered is false for the ground and the main obstacle, which read better without their symbol.
	Lettered bool
}

// Terrains returns a look for each of the terrains, which keeps its own colour if it has one.
func Terrains(terrains []overland.Terrain) []Look {
	tints := [roles][]uint32{
		ground: {0xf4f1ea, 0xdfe8d0, 0xe3e0ee},
		wall:   {0x55606e, 0x5b8fb9, 0x7d6a58},
		supply: {0x9bdba0, 0xf7d774, 0x8fdcd2},
		gate:   {0xc5a3e0, 0xe8a3c3, 0xa9aee8},
		hazard: {0x9ccbee, 0xf2a58e, 0xc9d67c},
		rough:  {0xb7cf9a, 0xd2b48c, 0xb5b0a8},
	}
	kinds := make([]role, len(terrains))
	var count, used [roles]int
	for i, t := range terrains {
		kinds[i] = roleOf(t)
		count[kinds[i]]++
	}
	// Rules such as patrol have no plain terrain and none blocked: the first terrain
	// is the ground, and one that only takes its toll is the obstacle.
	if count[ground] == 0 && len(kinds) > 0 && kinds[0] != wall {
		kinds[0] = ground
	}
	if count[wall] == 0 && len(kinds) == 2 && kinds[1] == hazard {
		kinds[1] = wall
	}

	looks := make([]Look, len(terrains))
	for i, kind := range kinds {
		n, choices := used[kind], tints[kind]
		used[kind]++
		tint := Mix(RGB(choices[n%len(choices)]), RGB(0x404040), float64(n/len(choices)%4)*0.15)
		if own, err := strconv.ParseUint(strings.TrimPrefix(terrains[i].Color, "#"), 16, 24); err == nil {
			tint = RGB(uint32(own))
		}
		looks[i] = Look{Color: tint, Ground: kind == ground && n == 0, Lettered: n > 0 || kind > wall}
	}
	return looks
}

// Shade returns the i-th of count shades of a colour, of which the first is the colour itself.
// A dark one gets lighter, and a light one a little darker.
func Shade(c color.RGBA, i, count int) color.RGBA {
	share := float64(i) / float64(count)
	if InkOn(c) == RGB(0xffffff) {
		return Mix(c, RGB(0xc3cad2), share)
	}
	return Mix(c, RGB(0x8a7a4a), 0.35*share)
}

// A Line is how a kind of move is drawn. No two differ by colour alone.
type Line struct {
	Color color.RGBA
	// Dash gives the lengths of ink and gap by turns, in line widths. Nil is solid.
	Dash []float64
}

// Move returns the line for the rules' i-th move: solid, dashed, dotted, then a dash with more and more dots.
func Move(i int) Line {
	colors := []uint32{0xe0452b, 0x1c6fe0, 0x9b3fd1, 0x0b8a6b, 0xc77700, 0xd1348a}
	line := Line{Color: RGB(colors[i%len(colors)])}
	switch i {
	case 0:
	case 1:
		line.Dash = []float64{1.6, 1.9}
	case 2:
		line.Dash = []float64{0.01, 1.7}
	default:
		line.Dash = []float64{2.5, 1.7}
		for range i - 2 {
			line.Dash = append(line.Dash, 0.01, 1.7)
		}
	}
	return line
}

// Resource returns the colour of the gauge of the rules' i-th resource.
func Resource(i int) color.RGBA {
	colors := []uint32{0x0b8a6b, 0xc77700, 0x7a55c7, 0x1788b5, 0xc2477e, 0x6b8e23, 0x8d6e53, 0x5c6b7a}
	return RGB(colors[i%len(colors)])
}

// Heat returns the colour for a share, from 0 to 1, of the greatest cost.
// It darkens steadily, so it keeps its order in grey and to colour-blind eyes.
func Heat(share float64) color.RGBA {
	return ramp(share, 0xfdeea0, 0xfbc16b, 0xf28c5a, 0xd95b6c, 0xa23e8c)
}

// Costs is like [Heat], for a layer of costs. The colours of layers stay light enough for a route to show on them.
func Costs(share float64) color.RGBA { return ramp(share, 0xf7f3e8, 0xe2cb98, 0xb08d57) }

// Spending is like [Costs], for a layer that is spent.
func Spending(share float64) color.RGBA { return ramp(share, 0xf5f2f0, 0xcdbfe4, 0x937cc4) }

// Heights is like [Costs], for the layer of heights.
func Heights(share float64) color.RGBA { return ramp(share, 0xeef5e0, 0xbfd9a0, 0xb9b078, 0x9a7d5c) }

func ramp(share float64, stops ...uint32) color.RGBA {
	at := min(max(share, 0), 1) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return Mix(RGB(stops[i]), RGB(stops[i+1]), at-float64(i))
}

// Basic returns the number of the terminal colour, of 16, that has about the same hue. The nearest
// colour would not do: most of this palette is pale, and would all be white.
func Basic(c color.RGBA) int {
	const black, white, bright = 0, 7, 8
	least, most := int(min(c.R, c.G, c.B)), int(max(c.R, c.G, c.B))
	light := InkOn(c) != RGB(0xffffff)
	if most-least < 32 {
		switch {
		case most < 64:
			return black
		case !light:
			return black + bright
		case least < 240:
			return white
		}
		return white + bright
	}
	// Red, green and blue are the bits of a number.
	number := 0
	for bit, channel := range [...]uint8{c.R, c.G, c.B} {
		if 2*int(channel) > least+most {
			number |= 1 << bit
		}
	}
	if light {
		number += bright
	}
	return number
}
