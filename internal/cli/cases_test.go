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
	Rules    string
	Map      []string
	From     [2]int
	To       [][2]int
	Keep     map[string]int
	Cost     *float64
	Reach    [][]*float64
	Tradeoff *struct {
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
	for _, name := range []string{"rules.jsonl", "traps.jsonl"} {
		text, err := os.ReadFile(filepath.Join(repoRoot, "testdata", "cases", name))
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, splitLines(string(text))...)
	}
	if len(lines) != 628 {
		t.Fatalf("found %d cases, want 628", len(lines))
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
	from := fmt.Sprintf("--from=%d,%d", c.From[0], c.From[1])
	var keep, goals []string
	for name, amount := range c.Keep {
		keep = append(keep, fmt.Sprintf("--keep=%s=%d", name, amount))
	}
	for _, to := range c.To {
		goals = append(goals, fmt.Sprintf("--to=%d,%d", to[0], to[1]))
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
	printed := ask(&route, "", c.Cost != nil, "route", []string{from}, goals, keep)
	if route.Found != (c.Cost != nil) || !sameCost(route.Cost, c.Cost) || route.Found == (route.Reason != "") {
		t.Fatalf("route printed %s", printed)
	}
	if route.Found {
		ask(new(any), printed, true, "check", []string{"-"}, keep)
	}
	if c.Reach != nil {
		var reach struct{ Cost [][]*float64 }
		printed := ask(&reach, "", true, "reach", []string{from})
		if !slices.EqualFunc(reach.Cost, c.Reach, func(a, b []*float64) bool { return slices.EqualFunc(a, b, sameCost) }) {
			t.Errorf("reach printed %s", printed)
		}
	}
	if c.Tradeoff != nil {
		var tradeoff struct{ Rows []tradeoffRow }
		printed := ask(&tradeoff, "", len(c.Tradeoff.Rows) > 0, "tradeoff", []string{from, "--resource", c.Tradeoff.Resource}, goals, keep)
		if !slices.EqualFunc(tradeoff.Rows, c.Tradeoff.Rows, func(a, b tradeoffRow) bool { return a.Budget == b.Budget && sameCost(&a.Cost, &b.Cost) }) {
			t.Errorf("tradeoff printed %s, want %v", printed, c.Tradeoff.Rows)
		}
	}
}

func sameCost(a, b *float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	return math.Abs(*a-*b) <= 1e-6*max(*b, 1)
}
