package render_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
	"github.com/overland/overland/render/internal/gallery"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var allPictures = sync.OnceValue(gallery.All)

func written(t testing.TB, p render.Picture, format string) string {
	t.Helper()
	var out strings.Builder
	if err := gallery.Formats[format](p, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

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

func TestGallery(t *testing.T) {
	for name, picture := range allPictures() {
		render.CheckLayout(t, name, picture)
		if words := svgText(t, written(t, picture, "svg")); !strings.Contains(words, picture.Headline()) {
			t.Errorf("%s lacks its headline: %s", name, words)
		}
	}
}

func TestExtremeShapesAndNumbers(t *testing.T) {
	dear := overland.Fly(1e9)
	dear.Moves[0].Cost, dear.Moves[1].Cost, dear.Moves[1].SpendPerCell = new(1e14), new(1e-7), overland.Amounts{"fuel": 2e8}
	free := overland.Breach(2)
	free.Moves[0].Cost = new(0.0)
	for name, f := range map[string]*overland.Finder{
		"one row":    gallery.Finder(overland.Breach(1), strings.Repeat(".", 30_000)),
		"one column": gallery.Finder(overland.Breach(1), slices.Repeat([]string{"."}, 30_000)...),
		"dear":       gallery.Finder(dear, "S.#..G"),
		"free":       gallery.Finder(free, "S#.G"),
	} {
		render.CheckLayout(t, name, gallery.Route(f, gallery.Corners(f)))
		render.CheckLayout(t, name, gallery.Reach(f, overland.Query{}))
		render.CheckLayout(t, name, gallery.Tradeoff(f, gallery.Corners(f)))
	}
}

func TestNamesAndSymbolsStayText(t *testing.T) {
	const name = "<b>&\x1b[2J\u202e"
	f := gallery.Finder(overland.Rules{
		Resources: []overland.Resource{{Name: name, Capacity: 2}},
		Terrains:  []overland.Terrain{{Name: "open", Symbols: "."}, {Name: name, Symbols: "<&\u200b", Spend: overland.Amounts{name: 1}, Cost: new(2.0)}, {Name: "wall", Symbols: "#", Blocked: true}},
		Moves:     []overland.Move{{Name: name, Directions: overland.Orthogonal()}},
	}, ".<.", "\u200b&.")
	for _, picture := range []render.Picture{gallery.Route(f, gallery.Corners(f)).WithReason(name), gallery.Tradeoff(f, gallery.Corners(f))} {
		for _, words := range []string{written(t, picture, "txt"), svgText(t, written(t, picture, "svg"))} {
			if !strings.Contains(words, `<b>&\x1b[2J\u202e`) || strings.ContainsFunc(words, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
				t.Errorf("got %q", words)
			}
		}
	}
}

func TestSVGOfALargeMapStaysSmall(t *testing.T) {
	for _, f := range []*overland.Finder{gallery.Scatter(1024, 10, overland.Breach(3)), gallery.Serpent(1023, overland.Patrol(0))} {
		picture := gallery.Route(f, gallery.Corners(f))
		if size := len(written(t, picture, "svg")); size > 100<<10 {
			t.Errorf("%s takes %d KiB", picture.Headline(), size>>10)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestErrors(t *testing.T) {
	f := gallery.Finder(overland.Walk(), "SG")
	for format, write := range gallery.Formats {
		if err := write(gallery.Route(f, gallery.Corners(f)), fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s to a full disk: %v", format, err)
		}
		if err := write(render.Picture{}, io.Discard); !errors.Is(err, render.ErrNoSubject) {
			t.Errorf("%s of no picture: %v", format, err)
		}
	}
}

func BenchmarkRender1024(b *testing.B) {
	f := gallery.Scatter(1024, 10, overland.Breach(3))
	for kind, picture := range map[string]render.Picture{
		"route":    gallery.Route(f, gallery.Corners(f)),
		"reach":    gallery.Reach(f, overland.Query{}),
		"field":    gallery.Field(f, gallery.Corners(f)),
		"tradeoff": gallery.Tradeoff(f, gallery.Corners(f)),
	} {
		for format := range gallery.Formats {
			b.Run(kind+"/"+format, func(b *testing.B) {
				size := 0
				for b.Loop() {
					size = len(written(b, picture, format))
				}
				b.ReportMetric(float64(size)/1024, "KiB")
			})
		}
	}
}
