package render

import (
	"image"
	"slices"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

// A kind is the cells that look alike: a terrain, or those of its tiles that have one name.
type kind struct {
	terrain *overland.Terrain
	palette.Look
	meaning string
	// sign stands for a cell that is a tile's number.
	sign rune
}

// obstacle reports whether a kind is drawn as a wall, be it one that can be broken.
func (k *kind) obstacle() bool { return k.terrain.Blocked || !k.Ground && !k.Lettered }

// A namedTiles is the tiles of one terrain that have one name.
type namedTiles struct {
	terrain int
	name    string
}

// findKinds gives the board a kind for each terrain, and after them one for each further name that a terrain has on the map.
func (b *board) findKinds() {
	names := b.surveyTiles()
	for i, look := range palette.Terrains(b.rules.Terrains) {
		terrain := &b.rules.Terrains[i]
		k := kind{terrain: terrain, Look: look, meaning: terrain.Name}
		if terrain.CostLayer == overland.ValueLayer && terrain.Color == "" && !terrain.Blocked {
			// Its number says all that there is to say about a cell.
			k.Look = palette.Look{Color: palette.Costs(0), Ground: true}
		}
		if terrain.Once {
			k.meaning += " (once)"
		}
		b.kinds = append(b.kinds, k)
	}
	// More names than this would be shades that nobody can tell apart.
	const mostNames = 5
	for terrain, names := range names {
		if len(names) < 2 || len(names) > mostNames {
			continue
		}
		whole := b.kinds[terrain]
		for i, name := range slices.Sorted(slices.Values(names)) {
			k := whole
			if name != "" {
				k.meaning = name + ": " + whole.meaning
			}
			if i == 0 {
				b.kinds[terrain] = k
				continue
			}
			k.Color = palette.Shade(whole.Color, i, len(names))
			b.kindByName[namedTiles{terrain, name}], b.kinds = len(b.kinds), append(b.kinds, k)
		}
	}
	b.chooseSigns()
}

// surveyTiles notes whether the map is of tile numbers, and returns the names that each terrain has on it.
func (b *board) surveyTiles() [][]string {
	names, seen := make([][]string, len(b.rules.Terrains)), map[namedTiles]bool{}
	b.grid.FindFunc(func(tile overland.Tile) bool {
		b.numbered = b.numbered || tile.Symbol() == overland.NoSymbol || tile.Name() != ""
		if named := (namedTiles{b.finder.TerrainOf(tile), tile.Name()}); named.terrain >= 0 && !seen[named] {
			seen[named], names[named.terrain] = true, append(names[named.terrain], named.name)
		}
		return false
	})
	return names
}

// chooseSigns gives each kind the first sign that is free: the usual one, a symbol of its own, or a letter of its name.
func (b *board) chooseSigns() {
	taken := map[rune]bool{}
	for i := range b.kinds {
		k, choices := &b.kinds[i], ""
		switch {
		case k.Ground:
			choices = ".,:;`"
		case !k.Lettered:
			choices = "#%&=+"
		default:
			choices = k.terrain.Symbols + k.meaning + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
		}
		k.sign = '?'
		for _, sign := range choices {
			if !taken[sign] && !unicode.IsSpace(sign) && !unicode.IsDigit(sign) {
				k.sign, taken[sign] = sign, true
				break
			}
		}
	}
}

func (b *board) kindOf(terrain int, tile overland.Tile) int {
	if kind, ok := b.kindByName[namedTiles{terrain, tile.Name()}]; ok {
		return kind
	}
	// A cell may have been set since the answer to something that the rules lack.
	return max(terrain, 0)
}

func (b *board) kindAt(cell image.Point) int {
	tile, _ := b.grid.Tile(cell)
	return b.kindOf(b.finder.TerrainOf(tile), tile)
}

// sampleGlyph returns the character for a kind in a legend.
func (b *board) sampleGlyph(kind int) string {
	if symbols := b.kinds[kind].terrain.Symbols; symbols != "" && !b.numbered {
		return glyph([]rune(symbols)[0])
	}
	return glyph(b.kinds[kind].sign)
}

// glyphAt returns the character for a cell: its own symbol, unless it is a number on a map of tile numbers.
func (b *board) glyphAt(cell image.Point, kind int) string {
	tile, _ := b.grid.Tile(cell)
	if _, isNumber := tile.Number(); isNumber && b.numbered {
		return glyph(b.kinds[kind].sign)
	}
	return glyph(tile.Symbol())
}
