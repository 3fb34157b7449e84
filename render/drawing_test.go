package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func finderOf(rules overland.Rules, rows ...string) *overland.Finder {
	return must(overland.New(must(overland.NewGrid(rows...)), rules))
}

func corners(f *overland.Finder) overland.Query {
	return overland.Query{From: f.Grid().Find('S')[0], To: f.Grid().Find('G')}
}

func routePicture(t *testing.T, f *overland.Finder) Picture {
	return Route(f, corners(f), must(f.Route(t.Context(), corners(f))), true)
}

func encoded(t *testing.T, encode func(io.Writer) error) io.Reader {
	var out strings.Builder
	if err := encode(&out); err != nil {
		t.Fatal(err)
	}
	return strings.NewReader(out.String())
}

func TestPNGShowsTheTerrainAndAFlightAsAnArc(t *testing.T) {
	rules := overland.Fly(3)
	rules.Terrains[1].Color = "#123456"
	f := finderOf(rules, "#####", "S.##G", "#####")
	picture := routePicture(t, f)
	img := must(png.Decode(encoded(t, picture.PNG)))

	j := picture.subject.(*journey)
	p := mainPlane(j.board, j.focus())
	p.sheet(picture.headline())
	for what, c := range map[string]struct {
		at   point
		want color.RGBA
	}{
		"an obstacle":       {p.center(image.Pt(0, 0)), palette.RGB(0x123456)},
		"the start":         {p.center(image.Pt(0, 1)), ink},
		"the goal":          {p.center(image.Pt(4, 1)), gold},
		"the walk":          {p.center(image.Pt(1, 1)).sub(point{10, 0}), palette.Move(0).Color},
		"under the flight":  {p.center(image.Pt(2, 1)), palette.RGB(0x123456)},
		"the flight's peak": {p.center(image.Pt(2, 1)).add(point{0.5, -0.6}.times(p.cell)), palette.Move(1).Color},
	} {
		if got := color.RGBAModel.Convert(img.At(int(c.at.x*pixelsPerUnit), int(c.at.y*pixelsPerUnit))); got != c.want {
			t.Errorf("%s is %v, want %v", what, got, c.want)
		}
	}
}

// A GIF holds only what changes. Played back, it must match each frame drawn afresh.
func TestGIFPlaysBackAsItsFrames(t *testing.T) {
	f := finderOf(overland.Breach(2), "S#.", ".#G")
	for _, picture := range []Picture{
		routePicture(t, f),
		Reach(f, must(f.Reach(t.Context(), overland.Query{}))),
		Tradeoff(f, must(f.Tradeoff(t.Context(), corners(f), ""))),
	} {
		film := must(gif.DecodeAll(encoded(t, picture.GIF)))
		s := picture.subject.compose(picture.headline())
		screen := image.NewRGBA(film.Image[0].Rect)
		for i, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			if i%6 != 1 && i != len(s.frames)-1 {
				continue
			}
			want := newCanvas(s, pixelsPerUnit)
			want.drawAll(s.frames[i].shapes())
			for n, value := range want.Pix {
				if math.Abs(float64(value)-float64(screen.Pix[n])) > 64 {
					t.Fatalf("%s: frame %d differs at pixel %d", picture.headline(), i, n/4)
				}
			}
		}
		if len(film.Image) != len(s.frames) {
			t.Errorf("%s: %d frames, want %d", picture.headline(), len(film.Image), len(s.frames))
		}
	}
}

func TestDashes(t *testing.T) {
	got := dashes([]point{{0, 0}, {6, 0}, {6, 7}}, []float64{2, 0.5}, 2)
	want := [][]point{{{0, 0}, {4, 0}}, {{5, 0}, {6, 0}, {6, 3}}, {{6, 4}, {6, 7}}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}
