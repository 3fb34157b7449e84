package render

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/rulefile"
)

// svgText returns the words of an SVG, and fails unless it is XML of only the elements that the encoder writes.
func svgText(t *testing.T, svg string) string {
	t.Helper()
	var words strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words.String()
		}
		switch token := must(token, err).(type) {
		case xml.CharData:
			words.Write(token)
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "rect", "path", "g", "text", "image"}, token.Name.Local) {
				t.Errorf("the SVG has a <%s>", token.Name.Local)
			}
		}
	}
}

// checkLayout fails if anything is off the sheet, in the picture or in the ends and middle of its animation.
func checkLayout(t *testing.T, name string, p Picture) {
	t.Helper()
	s := p.subject.layout(p.headline())
	last := len(s.frames) - 1
	for _, shape := range slices.Concat(s.shapes, s.frames[0].shapes(), s.frames[last/2].shapes(), s.frames[last].shapes()) {
		if b := shape.bounds(); !(b.min.x >= 0 && b.min.y >= 0 && b.max.x <= s.size.x && b.max.y <= s.size.y) {
			t.Errorf("%s: a %T at %v is off the sheet of %v", name, shape, b, s.size)
			return
		}
	}
}

func TestGallery(t *testing.T) {
	for name, picture := range gallery(t) {
		checkLayout(t, name, picture)
		if words := svgText(t, written(t, picture, "svg")); !strings.Contains(words, picture.headline()) {
			t.Errorf("%s lacks its headline: %s", name, words)
		}
	}
}

func TestEveryRandomCaseFitsItsSheet(t *testing.T) {
	file := must(os.Open("../testdata/cases/rules.jsonl"))
	defer file.Close()
	cases := 0
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); cases++ {
		var c struct {
			Name, Rules string
			Map         []string
			From        [2]int
			To          [][2]int
		}
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		f := finderOf(must(rulefile.Read("rules", strings.NewReader(c.Rules))), c.Map...)
		q := overland.Query{From: image.Pt(c.From[0], c.From[1])}
		pictures := []Picture{Reach(f, must(f.Reach(t.Context(), q)))}
		for _, to := range c.To {
			q.To = append(q.To, image.Pt(to[0], to[1]))
		}
		if resources := f.Rules().Resources; len(resources) > 0 {
			pictures = append(pictures, Tradeoff(f, must(f.Tradeoff(t.Context(), q, resources[0].Name))))
		}
		q.Closest = true
		for _, picture := range append(pictures, routePicture(t, f, q)) {
			checkLayout(t, picture.headline(), picture)
			if text := written(t, picture, "txt"); !strings.HasPrefix(text, picture.headline()) {
				t.Errorf("case %d reads %s", cases, text)
			}
		}
	}
	if cases == 0 {
		t.Error("no cases")
	}
}

func TestExtremeShapesAndNumbers(t *testing.T) {
	dear := overland.Fly(1e9)
	dear.Moves[0].Cost, dear.Moves[1].Cost, dear.Moves[1].SpendPerCell = new(1e14), new(1e-7), overland.Amounts{"fuel": 2e8}
	free := overland.Breach(2)
	free.Moves[0].Cost = new(0.0)
	for name, f := range map[string]*overland.Finder{
		"one row":    finderOf(overland.Breach(1), strings.Repeat(".", 30_000)),
		"one column": finderOf(overland.Breach(1), slices.Repeat([]string{"."}, 30_000)...),
		"dear":       finderOf(dear, "S.#..G"),
		"free":       finderOf(free, "S#.G"),
	} {
		checkLayout(t, name, routePicture(t, f, corners(f)))
		checkLayout(t, name, Reach(f, must(f.Reach(t.Context(), overland.Query{}))))
		checkLayout(t, name, Tradeoff(f, must(f.Tradeoff(t.Context(), corners(f), ""))))
	}
}

func TestNamesAndSymbolsStayText(t *testing.T) {
	const name = "<b>&\x1b[2J\u202e"
	f := finderOf(overland.Rules{
		Resources: []overland.Resource{{Name: name, Capacity: 2}},
		Terrains:  []overland.Terrain{{Name: "open", Symbols: "."}, {Name: name, Symbols: "<&\u200b", Spend: overland.Amounts{name: 1}, Cost: new(2.0)}, {Name: "wall", Symbols: "#", Blocked: true}},
		Moves:     []overland.Move{{Name: name, Directions: overland.Orthogonal()}},
	}, ".<.", "\u200b&.")
	for _, picture := range []Picture{routePicture(t, f, corners(f)).WithReason(name), Tradeoff(f, must(f.Tradeoff(t.Context(), corners(f), "")))} {
		for _, words := range []string{written(t, picture, "txt"), svgText(t, written(t, picture, "svg"))} {
			if !strings.Contains(words, `<b>&\x1b[2J\u202e`) || strings.ContainsFunc(words, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
				t.Errorf("got %q", words)
			}
		}
	}
}

func TestPNGShowsTheTerrainAndAFlightAsAnArc(t *testing.T) {
	rules := overland.Fly(3)
	rules.Terrains[1].Color = "#123456"
	f := finderOf(rules, "#####", "S.##G", "#####")
	picture := routePicture(t, f, corners(f))
	img := must(png.Decode(strings.NewReader(written(t, picture, "png"))))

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
		routePicture(t, f, corners(f)),
		Reach(f, must(f.Reach(t.Context(), overland.Query{}))),
		Tradeoff(f, must(f.Tradeoff(t.Context(), corners(f), ""))),
	} {
		film := must(gif.DecodeAll(strings.NewReader(written(t, picture, "gif"))))
		s := picture.subject.layout(picture.headline())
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

func TestSVGOfALargeMapStaysSmall(t *testing.T) {
	for _, f := range []*overland.Finder{scatter(1024, 10, overland.Breach(3)), serpent(1023, overland.Patrol(0))} {
		picture := routePicture(t, f, corners(f))
		if size := len(written(t, picture, "svg")); size > 100<<10 {
			t.Errorf("%s takes %d KiB", picture.headline(), size>>10)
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

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestErrors(t *testing.T) {
	f := finderOf(overland.Walk(), "SG")
	for format, write := range formats {
		if err := write(routePicture(t, f, corners(f)), fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s to a full disk: %v", format, err)
		}
		if err := write(Picture{}, io.Discard); !errors.Is(err, errNoSubject) {
			t.Errorf("%s of no picture: %v", format, err)
		}
	}
}
