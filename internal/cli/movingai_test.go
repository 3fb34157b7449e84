package cli

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestMovingAIWater takes the scenarios that start in water. Their lengths are published to two places.
func TestMovingAIWater(t *testing.T) {
	data := os.Getenv("OVERLAND_DATA")
	if data == "" {
		t.Skip("set OVERLAND_DATA to a folder with water/riverrun.map and its scenarios")
	}
	path := filepath.Join(data, "water", "riverrun.map")
	text, mapErr := os.ReadFile(path)
	all, scenarioErr := os.ReadFile(path + ".scen")
	if err := errors.Join(mapErr, scenarioErr); err != nil {
		t.Fatal(err)
	}
	rows := splitLines(string(text))[4:]
	scenarios := slices.DeleteFunc(splitLines(string(all))[1:], func(line string) bool {
		fields := strings.Fields(line)
		x, _ := strconv.Atoi(fields[4])
		y, _ := strconv.Atoi(fields[5])
		return rows[y][x] != 'W'
	})
	stdout, stderr, _ := runCommand(t, strings.Join(scenarios, "\n"), "batch", path, "-", "--rules", "octile")
	answers := splitLines(stdout)
	if len(answers) != 107 {
		t.Fatalf("%d answers: %s", len(answers), stderr)
	}
	for i, scenario := range scenarios {
		want, _ := strconv.ParseFloat(strings.Fields(scenario)[8], 64)
		if got, err := strconv.ParseFloat(answers[i], 64); err != nil || math.Abs(got-want) > 0.01 {
			t.Errorf("%s: got %s", scenario, answers[i])
		}
	}
}

// TestMovingAIScenarios holds batch --rules octile against the benchmark's published lengths.
// With -short it takes one scenario in a hundred.
func TestMovingAIScenarios(t *testing.T) {
	data := os.Getenv("OVERLAND_DATA")
	if data == "" {
		t.Skip("set OVERLAND_DATA to a folder with Moving AI maps and scenarios in movingai/")
	}
	files, _ := filepath.Glob(filepath.Join(data, "movingai", "*.map.scen"))
	if len(files) == 0 {
		t.Fatalf("no scenarios under %s", data)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var scenarios []string
			for i, line := range splitLines(string(text))[1:] {
				if line != "" && (i%100 == 0 || !testing.Short()) {
					scenarios = append(scenarios, line)
				}
			}
			queries := file
			if testing.Short() {
				queries = "-"
			}
			stdout, stderr, status := runCommand(t, "version 1\n"+strings.Join(scenarios, "\n"),
				"batch", strings.TrimSuffix(file, ".scen"), queries, "--rules", "octile")
			answers := splitLines(stdout)
			if status != exitDone || len(answers) != len(scenarios) {
				t.Fatalf("status %d, %d answers to %d scenarios: %s", status, len(answers), len(scenarios), stderr)
			}
			for i, scenario := range scenarios {
				fields := strings.Fields(scenario)
				want, _ := strconv.ParseFloat(fields[len(fields)-1], 64)
				// Some files round to six digits.
				if got, err := strconv.ParseFloat(answers[i], 64); err != nil || math.Abs(got-want) > 1e-5*want {
					t.Errorf("%s: got %s", scenario, answers[i])
				}
			}
		})
	}
}
