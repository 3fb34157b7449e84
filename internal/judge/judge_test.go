package judge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

// samples are the judges' own, and the maps that break well-known solutions. A slash is a line break.
var samples = []struct{ problem, input, want string }{
	{"sicily1135", "4 4 2/PLLP/PPLP/PPPP/PLLP", "5"},
	{"uva1600", "3/2 5/0/0 1 0 0 0/0 0 0 1 0/4 6/1/0 1 1 0 0 0/0 0 1 0 1 1/0 1 1 1 1 0/0 1 1 1 0 0/2 2/0/0 1/1 0", "7/10/-1"},
	{"leetcode1293", "[[0,0,0],[1,1,0],[0,0,0],[0,1,1],[0,0,0]]/1", "6"},
	{"leetcode1293", "[[0,1,1],[1,1,1],[1,0,0]]/1", "-1"},
	{"boj2206", "6 4/0100/1110/1000/0000/0111/0000", "15"},
	{"boj14442", "6 4 2/0100/1110/1000/0000/0111/0000", "9"},
	{"boj14442", "4 4 3/0111/1111/1111/1110", "-1"},
	{"boj1600", "1/4 4/0 0 0 0/1 0 0 0/0 0 1 0/0 1 0 0", "4"},
	{"boj1600", "2/5 2/0 0 1 1 0/0 0 1 1 0", "-1"},

	{"sicily1135", "1 6 2/PPPPLP", "4"},
	{"sicily1135", "2 6 2/PLLPPP/PPPPLP", "5"},
	{"sicily1135", "1 1 1/P", "0"},
	{"sicily1135", "1 3 1/PLP", "impossible"},
	{"uva1600", "1/3 6/2/0 1 1 0 1 1/1 1 1 1 1 1/1 1 0 1 1 0", "9"},
	{"boj2206", "1 1/0", "1"},

	{"leetcode1091", "[[0,0,0],[1,1,0],[1,1,0]]", "4"},
	{"leetcode1091", "[[1]]", "-1"},
	{"leetcode2290", "[[0,1,1],[1,1,0],[1,1,0]]", "2"},
	{"leetcode3286", "[[1,1,1],[1,0,1],[1,1,1]]/5", "true"},
	{"leetcode3286", "[[1,1,1],[1,0,1],[1,1,1]]/4", "false"},
	{"leetcode3568", `["S."]/1`, "0"},
	{"boj1261", "3 3/011/111/110", "3"},
	{"boj16933", "1 4 1/0010", "5"},
	{"boj17836", "3 3 3/0 0 0/0 2 0/0 0 0", "Fail"},
	{"abc176d", "4 4/1 1/4 4/..#./..#./.#../.#..", "1"},

	// The start's content is ignored, and the goal is a cell like any other.
	{"sicily1135", "1 2 1/LP", "1"},
	{"sicily1135", "1 2 1/PL", "impossible"},
	{"sicily1135", "1 1 1/L", "0"},
	{"uva1600", "2/1 2/0/1 1/1 2/1/1 1", "-1/1"},
	{"boj2206", "1 3/111", "-1"},
	{"boj2206", "1 3/101", "3"},

	// Beyond the stated limits.
	{"sicily1135", "1 3 1000000000/PLP", "1"},
	{"boj14442", "1 1500 0/" + strings.Repeat("0", 1500), "1500"},
}

func lines(text string) string { return strings.ReplaceAll(text, "/", "\n") + "\n" }

func lookup(t testing.TB, name string) *Problem {
	t.Helper()
	p, err := Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func judge(ctx context.Context, p *Problem, in io.Reader) (string, error) {
	var out strings.Builder
	err := NewSolver(p).Judge(ctx, "in", in, &out)
	return out.String(), err
}

func TestSamplesOnEveryEngine(t *testing.T) {
	for _, s := range samples {
		p := lookup(t, s.problem)
		for _, engine := range []overland.Engine{overland.Auto, overland.BFS, overland.DFS, overland.Dijkstra} {
			if engine == overland.BFS && slices.Contains([]string{"leetcode2290", "boj1261", "abc176d"}, s.problem) {
				continue // their moves differ in cost
			}
			solver := NewSolver(p)
			solver.Engine = engine
			var out strings.Builder
			if err := solver.Judge(t.Context(), "in", strings.NewReader(lines(s.input)), &out); err != nil || out.String() != lines(s.want) {
				t.Errorf("%s %.60q on engine %v: got %q, %v; want %q", s.problem, s.input, engine, out.String(), err, s.want)
			}
		}
	}
}

func TestInputIsWrittenAsTheJudgeWritesIt(t *testing.T) {
	for _, s := range samples {
		p := lookup(t, s.problem)
		var cases []Case
		for c, err := range p.Cases("in", strings.NewReader(lines(s.input))) {
			if err != nil {
				t.Fatal(err)
			}
			cases = append(cases, c.Clone())
		}
		if got := string(p.Input(cases...)); got != lines(s.input) {
			t.Errorf("%s: wrote %q for %q", s.problem, got, s.input)
		}
	}
}

func TestPublishedUVaCases(t *testing.T) {
	data := os.Getenv("OVERLAND_DATA")
	if data == "" {
		t.Skip("OVERLAND_DATA is not set")
	}
	input, errIn := os.ReadFile(filepath.Join(data, "uva1600", "daleiyang.in"))
	want, errOut := os.ReadFile(filepath.Join(data, "uva1600", "daleiyang.out"))
	got, err := judge(t.Context(), lookup(t, "uva1600"), bytes.NewReader(input))
	if err := errors.Join(errIn, errOut, err); err != nil {
		t.Fatal(err)
	}
	if got != strings.Join(strings.Fields(string(want)), "\n")+"\n" {
		t.Error("the answers differ from the published ones")
	}
}

func TestTooLittleMemoryIsAnErrorAndNotNoRoute(t *testing.T) {
	p := lookup(t, "boj14442")
	solver := NewSolver(p)
	solver.Engine, solver.MaxMemory = overland.BFS, 1000
	var out strings.Builder
	err := solver.Judge(t.Context(), "in", bytes.NewReader(p.Input(p.NewCase(200, 200, '0'))), &out)
	if !errors.Is(err, overland.ErrMemory) || !strings.Contains(err.Error(), "case 1") || out.Len() > 0 {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestLookup(t *testing.T) {
	if p := lookup(t, "UVa1600"); p.Name != "uva1600" {
		t.Errorf("got %s", p.Name)
	}
	if _, err := Lookup("uva160"); err == nil || !strings.Contains(err.Error(), `did you mean "uva1600"`) {
		t.Errorf("got %v", err)
	}
}
