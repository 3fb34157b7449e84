package scenefile

import (
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

// firstFile is in the first format of a file. It must open for ever: never replace it.
const firstFile = `{
"version": 2, "rows": ["...", ".#."], "layers": {"height": [[0, 1, 2], [3, 4, 5.5]]}, "rules": "# mine",
"from": [0, 1], "to": [2, 1], "via": [[1, 0]], "visit": [[2, 0]], "block": [[1, 1]], "within": 1.5, "facing": [0, -1],
"budget": {"fuel": 4, "gone": 1}, "have": {"fuel": 3}, "keep": {"fuel": 1}, "maxCost": 9, "closest": true, "arrows": true, "note": "Look."
}`

func TestAFileOpensWhole(t *testing.T) {
	want := overland.Query{
		From: image.Pt(0, 1), To: []image.Point{{2, 1}}, Via: [][]image.Point{{{1, 0}}}, Visit: []image.Point{{2, 0}}, Block: []image.Point{{1, 1}},
		Within: 1.5, Facing: image.Pt(0, -1), MaxCost: new(9.0), Closest: true,
		Budget: overland.Amounts{"fuel": 4}, Have: overland.Amounts{"fuel": 3}, Keep: overland.Amounts{"fuel": 1},
	}
	for _, text := range []string{firstFile, "\ufeff" + strings.ReplaceAll(firstFile, "\n", "\r\n") + "\r\n\r\n"} {
		scene := must(Read("f", strings.NewReader(text)))
		if got := scene.Query(overland.Fly(0)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
		if height, _ := must(scene.Grid()).Value("height", image.Pt(2, 1)); height != 5.5 {
			t.Errorf("the height is %v", height)
		}
		if linked := must(FollowLink(must(scene.Link()))); !reflect.DeepEqual(linked, scene) {
			t.Errorf("its link opens as %+v", linked)
		}
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(firstFile, old, text, 1) }
	for text, want := range map[string]string{
		firstFile[:90]:                              "f: this is not a whole scene",
		with("[0, 1]", "[null, 1]"):                 "must be [x, y]",
		with("1.5", `"far"`):                        `"within" cannot be this string`,
		firstFile + firstFile:                       "text after the end",
		with(": 2,", `: 3, "new": 1,`):              "newer version",
		with("maxCost", "max_cost"):                 `unknown field "max_cost"`,
		with("[[1, 0]]", "[[1, 2]]"):                "1,2 is outside the map",
		with("2], [3,", "2, 3], ["):                 "not 3 × 2",
		with(".#.", ".#"):                           "row 1",
		with("...", strings.Repeat(".", MaxSide+1)): "8193 × 2",
	} {
		if _, err := Read("f", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyTilesSurviveALink(t *testing.T) {
	number, symbol := overland.NumberTile, overland.SymbolTile
	tiles := []overland.Tile{number(1, ""), number(1, "wall"), symbol(firstStandIn), number(math.Inf(1), ""), number(-0.1, ""), symbol('#')}
	for i := range 8000 - len(tiles) { // past the characters for private use
		tiles = append(tiles, number(float64(100+i), ""))
	}
	m := must(MapOf(must(overland.NewTileGridFunc(len(tiles), 1, func(x, _ int) overland.Tile { return tiles[x] }))))
	if got := must(must(FollowLink(must(Scene{Map: m}.Link()))).Grid()).TileRow(0, nil); !slices.Equal(got, tiles) {
		t.Errorf("the row starts %v", got[:8])
	}
}
