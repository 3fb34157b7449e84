package render_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
	"github.com/overland/overland/render/internal/gallery"
)

func flyingOn(layout overland.Layout, rows ...string) *overland.Finder {
	rules := overland.Fly(3)
	rules.Layout = layout
	return gallery.Finder(rules, rows...)
}

func TestWorldsInText(t *testing.T) {
	route := func(f *overland.Finder) render.Picture { return gallery.Route(f, gallery.Corners(f)) }
	corridor := gallery.Finder(overland.Walk(), ".......")
	weighted := must(overland.New(must(overland.NewTileGrid(3, 2, []float64{1, 25, 3, 2, 7, 1})), overland.Weighted()))
	for name, c := range map[string]struct {
		picture render.Picture
		want    string
	}{
		"shoved rows": {route(flyingOn(overland.OddRows, "S##", "###", "###", "#G#")), `
0 ●⇘# #
1  ╲## #
2 # ╲##
3  # ★ #
`},
		"shoved columns": {route(flyingOn(overland.OddColumns, "S###", "###G")), `
0 ●⇘    #
     ╲#    #
1 #     ╲#
     #     ★
`},
		"a slide and a link": {route(gallery.Castle(true)), `
0 ●⇒─~─~─~↓k# →>↓ # ★
1 # # # # ↓ # # ↓ # ↑
2 ◎>`},
		"stops and no goal": {gallery.Route(corridor, overland.Query{Via: [][]image.Point{{{1, 0}, {6, 0}}, {{3, 0}}}, Visit: []image.Point{{2, 0}, {5, 0}}}), `
0 ●→◆1◇ ◆2→ ◉ .
`},
		"near a goal": {gallery.Route(corridor, overland.Query{To: []image.Point{{4, 0}}, Within: 1, Block: []image.Point{{6, 0}}}), `
0 ●→→ → ◉ ★ ☆ ■
`},
		"a field": {gallery.Field(flyingOn(overland.Square, ".#.G."), overland.Query{To: []image.Point{{3, 0}}}), `
0 ⇒1 #  →1 ★  ←1
`},
		"a reach with its query": {gallery.Reach(corridor, overland.Query{From: image.Pt(2, 0), Avoid: []image.Point{{0, 0}}, Block: []image.Point{{5, 0}}}), `
0 × 1 ● 1 2 ■ ·
`},
		"weights": {route(weighted), `
0 ●↓ 25 3
1 →  →  ★
`},
		"tiles": {gallery.Route(gallery.Level(), overland.Query{To: []image.Point{{1, 0}}}), `
0 ●→★ % . b b .
1 . # % . b % .
2 . . . . # % .

. sand   # rock: solid   b bush   % wall: solid`},
	} {
		if got := written(t, c.picture, "txt"); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%s\nwant in it%s", name, got, c.want)
		}
	}
}

func TestLegendsExplainEachWorld(t *testing.T) {
	pictures := allPictures()
	for name, meanings := range map[string][]string{
		"route-odd-r":    {"within 2 of a goal", "avoided", "blocked", "end"},
		"route-castle":   {"key (once)", "climb", "rest"},
		"route-size":     {"mover of 2 × 2 cells"},
		"reach-size":     {"mover of 2 × 2 cells"},
		"route-stops":    {"stop, in order", "stop, in any order"},
		"route-layers":   {"mud (cost)", "danger (spends nerve)", "height"},
		"reach-layers":   {"mud (cost)", "danger (spends nerve)", "height"},
		"field-castle":   {"walk", "climb", "goal"},
		"tradeoff-stops": {"stop, in order", "stop, in any order"},
	} {
		shown := []string{svgText(t, written(t, pictures[name], "svg"))}
		if !strings.HasPrefix(name, "tradeoff") {
			shown = append(shown, written(t, pictures[name], "txt"))
		}
		for _, meaning := range meanings {
			if slices.ContainsFunc(shown, func(words string) bool { return !strings.Contains(words, meaning) }) {
				t.Errorf("%s does not say %q: %s", name, meaning, shown)
			}
		}
	}
}

func TestExtremeWorlds(t *testing.T) {
	climber := overland.Walk()
	climber.Moves[0].MaxClimb = new(math.MaxFloat64)
	steep := must(overland.NewGrid("..."))
	if err := steep.SetLayer(overland.HeightLayer, []float64{1e15, 0, -1e15}); err != nil {
		t.Fatal(err)
	}
	wide := overland.Walk()
	wide.Radius = 40
	crowded := overland.Query{Via: slices.Repeat([][]image.Point{{{0, 0}}, {{2, 0}}}, overland.MaxVia/2)}
	finders := []*overland.Finder{must(overland.New(steep, climber))}
	for layout := overland.OddRows; layout <= overland.EvenColumns; layout++ {
		finders = append(finders, flyingOn(layout, "."), flyingOn(layout, strings.Repeat(".", 2048)), flyingOn(layout, slices.Repeat([]string{"."}, 2048)...))
	}
	pictures := []render.Picture{
		gallery.Route(finders[0], crowded),
		gallery.Route(gallery.Finder(wide, slices.Repeat([]string{strings.Repeat(".", 90)}, 81)...), overland.Query{From: image.Pt(40, 40), To: []image.Point{{49, 40}}}),
		gallery.Field(gallery.Finder(overland.Walk(), ".#"), overland.Query{To: []image.Point{{1, 0}}}),
	}
	for _, f := range finders {
		pictures = append(pictures, gallery.Route(f, gallery.Corners(f)), gallery.Field(f, gallery.Corners(f)))
	}
	for _, picture := range pictures {
		render.CheckLayout(t, picture.Headline(), picture)
		if !strings.HasPrefix(written(t, picture, "txt"), picture.Headline()) || !strings.Contains(svgText(t, written(t, picture, "svg")), picture.Headline()) {
			t.Errorf("%q lacks its headline", picture.Headline())
		}
	}
}
