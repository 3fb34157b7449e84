package render_test

import (
	"encoding/json"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/render"
	"github.com/overland/overland/render/internal/gallery"
	"github.com/overland/overland/rulefile"
)

type storedCase struct {
	Rules                        string
	Map                          []string
	Layers                       map[string][][]float64
	From, Facing                 [2]int
	To, Via, Visit, Avoid, Block [][2]int
	Within                       float64
	Field                        [][]*float64
}

func points(pairs ...[2]int) (all []image.Point) {
	for _, pair := range pairs {
		all = append(all, image.Pt(pair[0], pair[1]))
	}
	return all
}

// pictures answers every question that the case allows.
func (c storedCase) pictures(t *testing.T) []render.Picture {
	grid := must(overland.NewGrid(c.Map...))
	for name, rows := range c.Layers {
		if err := grid.SetLayer(name, slices.Concat(rows...)); err != nil {
			t.Fatal(err)
		}
	}
	f := must(overland.New(grid, must(rulefile.Read("rules", strings.NewReader(c.Rules)))))
	q := overland.Query{From: points(c.From)[0], Facing: points(c.Facing)[0], Avoid: points(c.Avoid...), Block: points(c.Block...)}
	pictures := []render.Picture{gallery.Reach(f, q)}
	q.To, q.Within, q.Visit = points(c.To...), c.Within, points(c.Visit...)
	for _, stop := range c.Via {
		q.Via = append(q.Via, points(stop))
	}
	if c.Field != nil {
		pictures = append(pictures, gallery.Field(f, q))
	}
	if len(f.Rules().Resources) > 0 {
		pictures = append(pictures, gallery.Tradeoff(f, q))
	}
	q.Closest = len(q.Via)+len(q.Visit) == 0
	return append(pictures, gallery.Route(f, q))
}

// Every picture is laid out and printed. One case in so many is also encoded, in each format by turns.
func TestEveryStoredCaseIsDrawn(t *testing.T) {
	const encodeEvery = 60
	for _, name := range []string{"rules.jsonl", "worlds.jsonl"} {
		for n, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("../testdata/cases/"+name)))), "\n") {
			var c storedCase
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			for _, picture := range c.pictures(t) {
				render.CheckLayout(t, name+": "+picture.Headline(), picture)
				if text := written(t, picture, "txt"); !strings.HasPrefix(text, picture.Headline()) {
					t.Errorf("%s:%d reads %s", name, n+1, text)
				}
				if n%encodeEvery == 0 && written(t, picture, []string{"svg", "png", "svg", "gif"}[n/encodeEvery%4]) == "" {
					t.Errorf("%s:%d has an empty picture", name, n+1)
				}
			}
		}
	}
}
