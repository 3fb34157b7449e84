package render_test

import (
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
	"github.com/overland/overland/render/internal/gallery"
)

func TestText(t *testing.T) {
	f := gallery.Finder(overland.Fly(3), "S.##.", "..##.", "####G")
	short := gallery.Corners(f)
	short.Budget, short.Closest, short.Avoid = overland.Amounts{"fuel": 0}, true, []image.Point{{1, 0}}
	for name, c := range map[string]struct {
		picture render.Picture
		want    string
	}{
		"a flight": {gallery.Route(gallery.Finder(overland.Fly(3), "S.##.", "####.", "####G"), gallery.Corners(f)), `
Cost 4 in 4 moves, from 0,0 to 4,2

  0 1 2 3 4
0 ●→⇒ ─#─#↓
1 # # # # ↓
2 # # # # ★

.GS open   # obstacle   → walk   ⇒ fly   ● start   ★ goal

move            to  cost  fuel
start          0,0     0     3
walk east      1,0     1     3
fly 3 east     4,0     2     0
walk south ×2  4,2     4     0
`},
		"the closest cell": {gallery.Route(f, short), `
No route from 0,0 to 4,2: needs 3 fuel, has 0
The closest cell is 1,1, at cost 2 in 2 moves.

  0 1 2 3 4
0 ●↓× # # .
1 → ○ # # .
2 # # # # ★

.GS open   # obstacle   × avoided   → walk   ○ closest   ● start   ★ goal

move         to  cost  fuel
start       0,0     0     0
walk south  0,1     1     0
walk east   1,1     2     0
`},
		"wide characters": {gallery.Route(gallery.Chinese(), gallery.Corners(gallery.Chinese())), `
Cost 6.5 in 5 moves, from 0,0 to 5,2

  0 1 2 3 4 5
0 ●→⇒ ─ ─ → ↓
1 林山湖湖山↓
2 原原山原原★

.原 平原   山 山   湖 湖泊   林 森林   → 步行   ⇒ 飞行   ● start   ★ goal

move            to  cost  燃料
start          0,0     0     3
步行 east      1,0     1     3
飞行 3 east    4,0     2     0
步行 east      5,0   4.5     0
步行 south ×2  5,2   6.5     0
`},
		"a reach": {gallery.Reach(f, overland.Query{MaxCost: new(3.0)}), `
6 cells in reach of 0,0, at a cost of up to 3

  0 1 2 3 4
0 ● 1 # # 2
1 1 2 # # 3
2 # # # # ·

# obstacle   · out of reach   ● start
`},
		"a trade-off": {render.Tradeoff(f, must(f.Tradeoff(t.Context(), overland.Query{To: short.To, Budget: overland.Amounts{"fuel": 5}}, ""))), `
Cost 4 with 3 fuel, down to 3 with 4

fuel  cost  moves
 0-2  none
   3     4      4  ██████████████████████████████
 4-5     3      3  ███████████████████████
`},
	} {
		if got := written(t, c.picture, "txt"); got != c.want[1:] {
			t.Errorf("%s: got\n%s\nwant%s", name, got, c.want)
		}
	}
}

func TestTextFitsTheScreen(t *testing.T) {
	for name, picture := range allPictures() {
		lines := strings.Split(written(t, picture, "txt"), "\n")
		if len(lines) > 100 {
			t.Errorf("%s takes %d lines", name, len(lines))
		}
		for _, line := range lines {
			if width := uniseg.StringWidth(line); width > 80 {
				t.Errorf("%s has a line %d wide: %s", name, width, line)
			}
		}
	}
}

func TestColourOnlyAddsToTheText(t *testing.T) {
	codes, trailing := regexp.MustCompile("\x1b\\[[0-9;]*m"), regexp.MustCompile(" +\n")
	for name, picture := range allPictures() {
		var out strings.Builder
		if err := picture.Text(&out, render.Terminal{Color: true, Width: 80, Height: 24}); err != nil || !codes.MatchString(out.String()) {
			t.Errorf("%s has no colour: %v", name, err)
		}
		if got, want := trailing.ReplaceAllString(codes.ReplaceAllString(out.String(), ""), "\n"), written(t, picture, "txt"); got != want {
			t.Errorf("%s without its colours is\n%s\nwant\n%s", name, got, want)
		}
	}
}
