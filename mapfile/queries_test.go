package mapfile

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/overland/overland/internal/textfile/texttest"
)

var testBounds = image.Rect(0, 0, 4, 3)

const twoQueries = "(0,1)(3,2) (2,0)(1,0) "

// allQueries returns the queries in r as text, then the error if there is one.
func allQueries(r io.Reader) string {
	var text strings.Builder
	reader, queries := NewQueryReader("q", r, testBounds), make([]Query, 3)
	for {
		n, err := reader.Read(queries)
		for _, q := range queries[:n] {
			fmt.Fprint(&text, q.From.String()+q.To.String()+" ")
		}
		if errors.Is(err, io.EOF) {
			return text.String()
		}
		if err != nil {
			return text.String() + err.Error()
		}
	}
}

func TestQueriesHoweverTheyAreSaved(t *testing.T) {
	for path, text := range storedFiles(t, "queries") {
		savings := texttest.Savings(text)
		savings["title"] = "Queries for level 2\n\n" + text
		savings["Markdown fence"] = "```\n" + text + "```\n"
		savings["comments"] = "# first\n" + text + "# 1 1 1 1\n"
		savings["empty rows"] = strings.ReplaceAll(text, "\n", "\n,,,\n")
		savings["capitals"] = strings.ToUpper(text)
		for name, saved := range savings {
			if got := allQueries(strings.NewReader(saved)); got != twoQueries {
				t.Errorf("%s, %s: got %s", path, name, got)
			}
		}
	}
}

var readableQueries = []string{
	"0;1;3;2;\n2;0;1;0;",
	"0\t1\t3\t2\n2, 0, 1, 0",
	`"0","1","3","2"` + "\n(2,0) (1,0)",
	"0，1，3，2\n2.0 0 1E+00 0",
	"y2,x2,y1,x1\n2,3,1,0\n0,1,0,2",
	"# row1 col1 row2 col2\n1 0 2 3\n0 2 0 1",
	"unit,Start X,Start Y,note,goal_x,goal_y\n\"a, b\",0,1,,3,2\n#2,2,0,go west,1,0",
	"x0 y0 x1 y1\n0 1 3 2\n2 0 1 0",
	"Exported,2024-01-02,,\nsx,sy,gx,gy\n0,1,3,2\n2,0,1,0",
	"version 1.0\n0 my maps/a b.map 4 3 0 1 3 2 4.5\n0\t\t4\t3\t2\t0\t1\t0\t1",
	"0 a.map 4 3 0 1 3 2 4\n0 a.map 4 3 2 0 1 0 1",
}

func TestReadableQueries(t *testing.T) {
	for _, text := range readableQueries {
		if got := allQueries(strings.NewReader(text)); got != twoQueries {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

var refusedQueries = map[string]string{
	"0 1 3 2\n\n0 1 3\n":                   "(0,1)(3,2) q:3: expected the four numbers",
	"0 1 3 2\nthe end\n":                   "(0,1)(3,2) q:2: expected the four numbers",
	"2\n0 1 3 2\n":                         "q:1: expected the four numbers",
	"0 1 3 2 7\n":                          "q:1: expected the four numbers",
	"n/a 1 3 2\n0 1 3 2\n":                 `q:1: the start's x must be a whole number, not "n/a"`,
	"0 1 3 2\n#REF!,1,3,2\n":               `q:2: the start's x must be a whole number, not "#REF!"`,
	"#N/A,1,3,2\n":                         "q:1: the start's x must be a whole number",
	"0 1 3 1.5\n":                          "q:1: the goal's y must be a whole number",
	"0 1 NaN inf\n":                        "q:1: the goal's x must be a whole number",
	"0 -1 3 2\n":                           "q:1: the start 0,-1 is outside the map",
	"0 1 1e30 2\n":                         "q:1: the goal 1e30,2 is outside the map",
	"a,b,c,d\n0,1,3,2\n":                   "q:1: cannot tell from the header",
	"y x y x\n0 1 2 2\n":                   "q:1: cannot tell from the header",
	"y2,x2,y1,x1\n2,,1,0\n":                "q:2: a column that the header names is missing",
	"O O 2 l\n0 0 2 0\n":                   `q:1: the start's x must be a whole number, not "O"`,
	"hello world\n":                        "q:1: no line is a query",
	"S..#\n...G\n":                         "no line is a query",
	"version 1\n0 1 3 2\n":                 "q:2: expected a scenario's",
	"version 1\n0 a.map 3 4 0 1 2 2 4\n":   `q:2: this scenario is for a map of width "3" and height "4", but the map is 4 x 3`,
	"version 1\n0 a.map 4 3 0 1 3 2\n":     "q:2: this scenario is for a map",
	"version 1\n0 a.map 4 3 0 1 3 2 4,5\n": "q:2: this scenario is for a map",
}

func TestRefusedQueries(t *testing.T) {
	for text, want := range refusedQueries {
		if got := allQueries(strings.NewReader(text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestEndlessInputWithoutQueriesIsRefused(t *testing.T) {
	for _, repeat := range []string{"0", "\n", "#\n", "words\n", "\x00"} {
		if got := allQueries(&texttest.Endless{Repeat: repeat}); !strings.HasPrefix(got, "q:") {
			t.Errorf("%q: got %s", repeat, got)
		}
	}
}

// FuzzQueries checks that how the input arrives makes no difference.
func FuzzQueries(f *testing.F) {
	for _, text := range readableQueries {
		f.Add(text)
	}
	for text := range refusedQueries {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if whole, trickled := allQueries(strings.NewReader(text)), allQueries(iotest.OneByteReader(strings.NewReader(text))); whole != trickled {
			t.Errorf("%s, or %s", whole, trickled)
		}
	})
}

func BenchmarkQueries(b *testing.B) {
	reader, queries := NewQueryReader("q", &texttest.Endless{Repeat: "100 200 300 400\n"}, image.Rect(0, 0, 512, 512)), make([]Query, 1)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := reader.Read(queries); err != nil {
			b.Fatal(err)
		}
	}
}
