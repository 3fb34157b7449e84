package judge

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestBuiltInProblemsAgreeWithTheirSamples(t *testing.T) {
	if len(Names()) != 16 {
		t.Errorf("there are %d", len(Names()))
	}
	for _, name := range Names() {
		text := string(lookup(t, name).Text)
		for _, saved := range []string{text, replacing("\n", "\r\n")(text), utf16(unicode.LittleEndian)(text), "```toml\n" + text + "```\n", "My problem\n" + text} {
			if _, err := Read(t.Context(), name+".toml", strings.NewReader(saved)); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestMistakesInAProblemFile(t *testing.T) {
	for _, c := range []struct{ problem, old, new, want string }{
		{"boj2206", `output = "15"`, `output = "14"`, `mine.toml: sample 1 has the output "14", but the rules give "15"`},
		{"boj2206", "0111\n", "011\n", "mine.toml: sample 1:6: case 1: expected row 5"},
		{"boj2206", "add =", "ad =", `mine.toml:18:1: unknown key "output.ad"`},
		{"boj2206", "add = 1", `add = "1"`, "mine.toml:18:7: this key takes another kind of value"},
		{"boj2206", "add = 1", "add = = 1", "mine.toml:18:"},
		{"boj2206", "capacity", "capcity", `mine.toml:22:1: resources.breaks.capcity: unknown key`},
		{"boj2206", `"rows columns"`, `"rows colums"`, `did you mean "columns"`},
		{"boj2206", `"rows columns"`, `"rows"`, `"columns" is missing`},
		{"boj2206", `"rows columns", "map"`, `"map", "rows columns"`, "must come before the map"},
		{"boj2206", `"packed"`, `"tight"`, "input.map: expected one of"},
		{"boj2206", "rows = [1, 1000]", "", "limits.rows: expected [least, most]"},
		{"boj2206", "rows = [1, 1000]", "rows = [9, 1]", "limits.rows: expected [least, most]"},
		{"boj2206", "rows = [1, 1000]", "rows = [1, 1000000]", "up to 16777216 cells"},
		{"boj2206", `"top left"`, `"S"`, "problem.start: expected a symbol of the map"},
		{"boj2206", `symbols = "1"`, `symbols = "1,"`, "a problem's symbols are ASCII"},
		{"boj2206", `no_route = "-1"`, "", "output.no_route"},
		{"boj2206", `"2s"`, `"soon"`, "problem.time"},
		{"boj1261", "cost = 0", "cost = 0.25", "a problem's costs must be whole"},
		{"boj14442", "breaks = [1, 10]", "", "limits.breaks"},
		{"leetcode3568", "L = [0, 10]", "", "say how many cells 'L'"},
		{"leetcode3568", `"minMoves"`, `"min(); Moves"`, "input.function"},
	} {
		text := strings.Replace(string(lookup(t, c.problem).Text), c.old, c.new, 1)
		if _, err := Read(t.Context(), "mine.toml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %s", c.new, c.old, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range Names() {
		f.Add(string(lookup(f, name).Text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Read(t.Context(), "mine.toml", strings.NewReader(text))
		if err != nil {
			return
		}
		if c := p.NewCase(min(p.Rows.Min, 9), min(p.Cols.Min, 9), p.Ground()); p.Mend(c) {
			if _, err := readAll(p, strings.NewReader(string(p.Input(c)))); err != nil {
				t.Fatal(err)
			}
		}
	})
}
