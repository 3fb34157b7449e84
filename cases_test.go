package overland_test

import (
	"encoding/json"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/rulefile"
)

// A storedCase was answered by a search over every full state that shares no code with this module.
type storedCase struct {
	Name, Rules string
	Map         []string
	From        [2]int
	To          [][2]int
	Keep        overland.Amounts
	Cost        *float64
	Reach       [][]*float64
	Tradeoff    *struct {
		Resource string
		Rows     []tradeoffRow
	}
}

func orNone(cost *float64) float64 {
	if cost == nil {
		return none
	}
	return *cost
}

func TestStoredCases(t *testing.T) {
	for name, count := range map[string]int{"rules.jsonl": 600, "traps.jsonl": 28} {
		lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/cases/"+name)))), "\n")
		if len(lines) != count {
			t.Fatalf("%s has %d cases, want %d", name, len(lines), count)
		}
		for _, line := range lines {
			var c storedCase
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			t.Run(c.Name, c.check)
		}
	}
}

func (c storedCase) check(t *testing.T) {
	f := scene{rules: must(rulefile.Read("case", strings.NewReader(c.Rules))), rows: c.Map}.finder()
	q := overland.Query{From: image.Pt(c.From[0], c.From[1]), Keep: c.Keep}
	for _, goal := range c.To {
		q.To = append(q.To, image.Pt(goal[0], goal[1]))
	}
	checkAuto(t, f, q, orNone(c.Cost))
	checkTextbook(t, f, q, orNone(c.Cost))
	if c.Tradeoff != nil {
		checkTradeoff(t, f, q, c.Tradeoff.Resource, c.Tradeoff.Rows)
	}
	if c.Reach != nil {
		checkReach(t, f, overland.Query{From: q.From}, func(p image.Point) float64 { return orNone(c.Reach[p.Y][p.X]) })
	}
}
