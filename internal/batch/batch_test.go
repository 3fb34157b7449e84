package batch

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

const side = 40

// newField returns a finder on a seeded random map, and queries whose ends are up to span apart each way.
func newField(t testing.TB, count, span int) (*overland.Finder, string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	grid, err := overland.NewGridFunc(side, side, func(_, _ int) rune { return rune(".#"[random.IntN(2)]) })
	if err != nil {
		t.Fatal(err)
	}
	finder, err := overland.New(grid, overland.Breach(4))
	if err != nil {
		t.Fatal(err)
	}
	var queries strings.Builder
	for range count {
		x, y := random.IntN(side-span+1), random.IntN(side-span+1)
		fmt.Fprintln(&queries, x+random.IntN(span), y+random.IntN(span), x+random.IntN(span), y+random.IntN(span))
	}
	return finder, queries.String()
}

func runOn(t testing.TB, b Batch, queries string, out io.Writer) error {
	return b.Run(t.Context(), mapfile.NewQueryReader("q", strings.NewReader(queries), b.Finder.Grid().Bounds()), out)
}

// The limits run from too little for one query, through enough for one job but not for eight, to plenty.
func TestJobsNeverChangeTheResult(t *testing.T) {
	finder, queries := newField(t, 30, side)
	failed, passed := 0, 0
	for limit := int64(32 << 10); limit <= 32<<20; limit *= 4 {
		for _, json := range []bool{false, true} {
			var results []string
			for _, jobs := range []int{1, 8} {
				var out strings.Builder
				err := runOn(t, Batch{Finder: finder, Query: overland.Query{MaxMemory: limit, Engine: overland.Dijkstra}, Jobs: jobs, JSON: json}, queries, &out)
				switch {
				case errors.Is(err, overland.ErrMemory):
					failed++
				case err == nil:
					passed++
				default:
					t.Fatal(err)
				}
				results = append(results, fmt.Sprint(&out, err))
			}
			if results[0] != results[1] {
				t.Errorf("with %d bytes, one job gave\n%.500s\nand eight gave\n%.500s", limit, results[0], results[1])
			}
		}
	}
	if failed == 0 || passed == 0 {
		t.Errorf("the limits missed the edge: %d runs failed and %d passed", failed, passed)
	}
}

func BenchmarkShortQueries(b *testing.B) {
	finder, queries := newField(b, 100_000, 3)
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
			for b.Loop() {
				if err := runOn(b, Batch{Finder: finder, Jobs: jobs}, queries, io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestALongBatchPreparesAtTheSameQueryForAnyJobs(t *testing.T) {
	breaching, queries := newField(t, 400, side)
	rules := overland.Walk()
	rules.Terrains[1].Blocked, rules.Terrains[1].Cost = false, new(5.0)
	finder, err := overland.New(breaching.Grid(), rules)
	if err != nil {
		t.Fatal(err)
	}
	output := func(b Batch) string {
		var out strings.Builder
		b.Finder = finder
		if err := runOn(t, b, queries, &out); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	noRoom := overland.Query{MaxMemory: 8*5*side*side - 1}
	routes := output(Batch{Jobs: 1, JSON: true})
	if routes != output(Batch{Jobs: 8, JSON: true}) {
		t.Error("the routes depend on the jobs")
	}
	if routes == output(Batch{Jobs: 1, JSON: true, Query: noRoom}) {
		t.Error("no route differs from an unprepared finder's, so none was prepared")
	}
	if output(Batch{Jobs: 8}) != output(Batch{Jobs: 1, Query: overland.Query{Engine: overland.Dijkstra}}) {
		t.Error("the costs are not Dijkstra's")
	}
}
