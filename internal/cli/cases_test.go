package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A storedCase is a line of testdata/cases, answered by an independent search.
type storedCase struct {
	Rules                    string
	Map                      []string
	From                     [2]int
	To                       [][2]int
	Keep                     map[string]int
	Cost                     *float64
	Reach, Field             [][]*float64
	Layers                   map[string][][]float64
	Via, Visit, Avoid, Block [][2]int
	Within                   float64
	Facing                   *[2]int
	Tradeoff                 *struct {
		Resource string
		Rows     []tradeoffRow
	}
}

type tradeoffRow struct {
	Budget int
	Cost   float64
}

// TestStoredCases takes each case from its files through the command to JSON.
func TestStoredCases(t *testing.T) {
	var lines []string
	for _, name := range []string{"rules.jsonl", "traps.jsonl", "worlds.jsonl"} {
		text, err := os.ReadFile(filepath.Join(repoRoot, "testdata", "cases", name))
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, splitLines(string(text))...)
	}
	if len(lines) != 1288 {
		t.Fatalf("found %d cases, want 1288", len(lines))
	}
	t.Chdir(t.TempDir())
	for i, line := range lines {
		var c storedCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(i+1), c.run)
	}
}

func (c storedCase) run(t *testing.T) {
	writeFile(t, "rules.toml", c.Rules)
	writeFile(t, "map.txt", strings.Join(c.Map, "\n"))
	common := []string{"map.txt", "--rules", "rules.toml", "--json"}
	for name, rows := range c.Layers {
		var table strings.Builder
		for _, row := range rows {
			fmt.Fprintln(&table, strings.Trim(fmt.Sprint(row), "[]")+",")
		}
		writeFile(t, name+".csv", strings.ReplaceAll(table.String(), " ", ","))
		common = append(common, "--layer", name+"="+name+".csv")
	}
	common = slices.Concat(common, pointFlags("avoid", c.Avoid...), pointFlags("block", c.Block...))
	from, stops := pointFlags("from", c.From), append(pointFlags("via", c.Via...), pointFlags("visit", c.Visit...)...)
	if c.Facing != nil {
		from = append(from, pointFlags("facing", *c.Facing)...)
	}
	goals := append(pointFlags("to", c.To...), fmt.Sprint("--within=", c.Within))
	for name, amount := range c.Keep {
		goals = append(goals, fmt.Sprintf("--keep=%s=%d", name, amount))
	}
	ask := func(result any, stdin string, yes bool, command string, args ...[]string) string {
		t.Helper()
		stdout, stderr, status := runCommand(t, stdin, slices.Concat([]string{command}, common, slices.Concat(args...))...)
		if err := json.Unmarshal([]byte(stdout), result); err != nil || stderr != "" || (status == exitDone) != yes {
			t.Fatalf("%s: status %d, stdout %s, stderr %s", command, status, stdout, stderr)
		}
		return stdout
	}

	var route struct {
		Found  bool
		Cost   *float64
		Reason string
	}
	printed := ask(&route, "", c.Cost != nil, "route", from, goals, stops)
	if route.Found != (c.Cost != nil) || !sameCost(route.Cost, c.Cost) || route.Found == (route.Reason != "") {
		t.Fatalf("route printed %s", printed)
	}
	if route.Found {
		ask(new(any), printed, true, "check", []string{"-"}, from, goals, stops)
	}
	askTable := func(want [][]*float64, command string, args []string) {
		if want == nil {
			return
		}
		var table struct{ Cost [][]*float64 }
		printed := ask(&table, "", true, command, args)
		if !slices.EqualFunc(table.Cost, want, func(a, b []*float64) bool { return slices.EqualFunc(a, b, sameCost) }) {
			t.Errorf("%s printed %s", command, printed)
		}
	}
	askTable(c.Reach, "reach", from)
	askTable(c.Field, "field", goals)
	if c.Tradeoff != nil {
		var tradeoff struct{ Rows []tradeoffRow }
		printed := ask(&tradeoff, "", len(c.Tradeoff.Rows) > 0, "tradeoff", []string{"--resource", c.Tradeoff.Resource}, from, goals, stops)
		if !slices.EqualFunc(tradeoff.Rows, c.Tradeoff.Rows, func(a, b tradeoffRow) bool { return a.Budget == b.Budget && sameCost(&a.Cost, &b.Cost) }) {
			t.Errorf("tradeoff printed %s, want %v", printed, c.Tradeoff.Rows)
		}
	}
}

func pointFlags(flag string, points ...[2]int) (args []string) {
	for _, p := range points {
		args = append(args, fmt.Sprintf("--%s=%d,%d", flag, p[0], p[1]))
	}
	return args
}

func sameCost(a, b *float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	return math.Abs(*a-*b) <= 1e-6*max(*b, 1)
}
