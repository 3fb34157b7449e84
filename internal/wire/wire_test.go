package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/internal/textfile/texttest"
)

var stored = Answer{Found: true, Route: overland.Route{
	To: image.Pt(4, 1), Cost: 2.5, Resources: []overland.Supply{{Name: "fuel"}, {Name: "air"}},
	Steps: []overland.Step{
		{Move: "walk", To: image.Pt(0, 1), Cost: 1, Left: []int{4, 1}},
		{Move: `"飞"`, To: image.Pt(4, 1), Cost: 1.5, Left: []int{0, 1}},
	},
}}

// storedFile is the answer stored as a file. Every release must write and read it.
func storedFile(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/route.json")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text)) + "\n"
}

func TestStoredRoute(t *testing.T) {
	text := storedFile(t)
	if got := string(AppendRoute(nil, stored)); got != text {
		t.Errorf("wrote %s", got)
	}
	want := Claim{From: &image.Point{}, To: &stored.Route.To, Cost: new(2.5)}
	for _, step := range stored.Route.Steps {
		want.Steps = append(want.Steps, overland.Step{Move: step.Move, To: step.To})
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(text), "", "  "); err != nil {
		t.Fatal(err)
	}
	savings := texttest.Savings(indented.String())
	savings["one line"] = text
	savings["letter case"] = strings.NewReplacer("steps", "Steps", "move", "MOVE").Replace(text)
	savings["numbers with a point"] = strings.ReplaceAll(text, "[4,1]", "[4.0,1.0]")
	for name, saved := range savings {
		if got, err := ReadRoute("r", strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var refused = map[string]string{
	"":                                      "r:1:1: not one JSON object",
	"{\"steps\":[]\n,}":                     "r:2:2: not one JSON object",
	`{"steps":[`:                            "not one JSON object",
	"{\"steps\":[]}\n{\"steps\":[]}":        "r:2:1: not one JSON object",
	"[]":                                    "r:1:1: expected an object",
	`{"found":false}`:                       "r: there is no route in it",
	`{"steps":{}}`:                          `r:1:10: "steps" must be an array`,
	`{"cost":"1","steps":[]}`:               `"cost" must be a number`,
	`{"from":[1,2,3],"steps":[]}`:           `r:1:9: "from" must be [x,y]`,
	`{"to":[null,2],"steps":[]}`:            `"to" must be [x,y]`,
	`{"to":[1e99,2],"steps":[]}`:            `"to" must be [x,y]`,
	`{"steps":[{"move":"a"}]}`:              "r:1:11: step 1 must be like",
	`{"steps":[{"to":[0,1]}]}`:              "step 1 must be like",
	`{"steps":[{"move":"a","to":[0.5,1]}]}`: "step 1 must be like",
}

func TestRefusedRoutes(t *testing.T) {
	for text, want := range refused {
		if _, err := ReadRoute("r", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := ReadRoute("r", &texttest.Endless{Start: `{"steps":[`, Repeat: " "}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("endless input gave %v", err)
	}
}

func longAnswer(steps int) Answer {
	answer := stored
	answer.Route.Steps = slices.Repeat(stored.Route.Steps[:1], steps)
	return answer
}

// A pieceWriter records the largest piece that it was given.
type pieceWriter struct {
	bytes.Buffer
	largest int
}

func (w *pieceWriter) Write(p []byte) (int, error) {
	w.largest = max(w.largest, len(p))
	return w.Buffer.Write(p)
}

func TestALongRouteStreamsAndReadsBack(t *testing.T) {
	const steps = 50_000
	var w pieceWriter
	if err := WriteRoute(&w, longAnswer(steps)); err != nil {
		t.Fatal(err)
	}
	if w.largest > 128<<10 || !bytes.Equal(w.Bytes(), AppendRoute(nil, longAnswer(steps))) {
		t.Errorf("written in pieces of up to %d bytes, or not as AppendRoute does", w.largest)
	}
	if claim, err := ReadRoute("r", &w); err != nil || len(claim.Steps) != steps {
		t.Errorf("read %d steps, %v", len(claim.Steps), err)
	}
}

func TestAppendCostIsFormatCost(t *testing.T) {
	for _, cost := range []float64{0, 1, 0.1 + 0.2, 1e-9, 1e15, 1<<53 - 1, 1 << 53, 1e6 + 0.5} {
		if got := AppendCost(nil, cost); string(got) != overland.FormatCost(cost) || !json.Valid(got) {
			t.Errorf("%v gave %s", cost, got)
		}
	}
}

// FuzzRoute checks the reader against encoding/json, and that any name is written as valid JSON.
func FuzzRoute(f *testing.F) {
	f.Add(storedFile(f))
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		decoded, _ := io.ReadAll(textfile.NewReader(strings.NewReader(text)))
		_, err := ReadRoute("r", strings.NewReader(text))
		if _, ok := errors.AsType[*textfile.Error](err); err != nil && !ok || err == nil && !json.Valid(decoded) {
			t.Errorf("got %v", err)
		}
		answer := Answer{Found: true, Route: overland.Route{Steps: []overland.Step{{Move: text}}}}
		if line := AppendRoute(nil, answer); !json.Valid(line) {
			t.Errorf("wrote %s", line)
		}
	})
}

func BenchmarkWriteRoute(b *testing.B) {
	answer := longAnswer(500_000)
	for b.Loop() {
		if err := WriteRoute(io.Discard, answer); err != nil {
			b.Fatal(err)
		}
	}
}
