package overland_test

import (
	"encoding/json"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/rulefile"
)

// A storedCase was answered by a search over every full state that shares no code with this module.
type storedCase struct {
	Name, Rules         string
	Map                 []string
	From                [2]int
	To                  [][2]int
	Keep                overland.Amounts
	Layers              map[string][][]float64
	Via                 [][2]int
	Visit, Avoid, Block [][2]int
	Facing              [2]int
	Within              float64
	Cost                *float64
	Reach, Field        [][]*float64
	Tradeoff            *struct {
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
	for name, count := range map[string]int{"rules.jsonl": 600, "traps.jsonl": 28, "worlds.jsonl": 660} {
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

func asPoints(pairs ...[2]int) (points []image.Point) {
	for _, pair := range pairs {
		points = append(points, image.Pt(pair[0], pair[1]))
	}
	return points
}

func (c storedCase) check(t *testing.T) {
	s := scene{rules: must(rulefile.Read("case", strings.NewReader(c.Rules))), rows: c.Map, layers: map[string][]float64{}}
	for name, rows := range c.Layers {
		s.layers[name] = slices.Concat(rows...)
	}
	f := s.finder()
	q := overland.Query{
		From: asPoints(c.From)[0], To: asPoints(c.To...), Keep: c.Keep, Within: c.Within, Facing: asPoints(c.Facing)[0],
		Visit: asPoints(c.Visit...), Avoid: asPoints(c.Avoid...), Block: asPoints(c.Block...),
	}
	for _, stop := range c.Via {
		q.Via = append(q.Via, asPoints(stop))
	}
	checkAuto(t, f, q, orNone(c.Cost))
	checkTextbook(t, f, q, orNone(c.Cost))
	if c.Tradeoff != nil {
		checkTradeoff(t, f, q, c.Tradeoff.Resource, c.Tradeoff.Rows)
	}
	if c.Reach != nil {
		checkReach(t, f, overland.Query{From: q.From, Facing: q.Facing, Avoid: q.Avoid, Block: q.Block}, func(p image.Point) float64 { return orNone(c.Reach[p.Y][p.X]) })
	}
	if c.Field != nil {
		checkField(t, f, q, func(p image.Point) float64 { return orNone(c.Field[p.Y][p.X]) })
	}
}
