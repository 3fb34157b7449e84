package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// command times the overland command as a whole process.
func command(arenas []*arena) error {
	folder, err := os.MkdirTemp("", "overland-command")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := func(name string) string { return filepath.Join(folder, name) }
	a := arenas[len(arenas)-1]
	var queries []byte
	for _, q := range a.spaced(1000) {
		queries = fmt.Appendln(queries, q.From.X, q.From.Y, q.To.X, q.To.Y)
	}
	for name, content := range map[string][]byte{
		"empty.go": []byte("package main\nfunc main() {}\n"), "map": []byte(strings.Join(a.rows, "\n")),
		"queries": bytes.Repeat(queries, 3), "boj14442": largestBOJ14442(),
	} {
		if err := os.WriteFile(path(name), content, 0o600); err != nil {
			return err
		}
	}
	for program, source := range map[string]string{"overland": "./cmd/overland", "empty": path("empty.go")} {
		if err := build(path(program), source); err != nil {
			return err
		}
	}
	batch := []string{path("overland"), "batch", path("map"), path("queries"), "--rules", "breach", "--budget", "3", "--jobs"}
	judge := []string{path("overland"), "judge", "boj14442", path("boj14442"), "--engine"}
	for _, row := range []struct {
		name         string
		rounds       int
		sameOutput   bool
		slow, faster []string
	}{
		{"--version against an empty Go program", 200, false, []string{path("overland"), "--version"}, []string{path("empty")}},
		{"batch on " + a.name + ", 1 job against 2", 3, true, slices.Concat(batch, []string{"1"}), slices.Concat(batch, []string{"2"})},
		{"boj14442, bfs against auto", 1, true, slices.Concat(judge, []string{"bfs"}), slices.Concat(judge, []string{"auto"})},
	} {
		best := [2]process{{took: math.MaxInt64}, {took: math.MaxInt64}}
		for round := range 2 * row.rounds {
			p, err := runProcess(context.Background(), [2][]string{row.slow, row.faster}[round%2])
			if err != nil {
				return err
			}
			if p.took < best[round%2].took {
				best[round%2] = p
			}
		}
		if row.sameOutput && best[0].output != best[1].output {
			return fmt.Errorf("%s: the outputs differ", row.name)
		}
		fmt.Printf("%s: %.1f ms and %.1f ms, ratio %.2f; peak memory at most %d MiB and %d MiB\n", row.name, milliseconds(best[0].took),
			milliseconds(best[1].took), best[0].took.Seconds()/best[1].took.Seconds(), best[0].peak>>20, best[1].peak>>20)
	}
	return nil
}

func build(program, source string) error {
	if output, err := exec.Command("go", "-C", "..", "build", "-o", program, source).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w: %s", source, err, output)
	}
	return nil
}

type process struct {
	output string
	took   time.Duration
	peak   int64
}

func runProcess(ctx context.Context, words []string) (process, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stderr = os.Stderr
	began := time.Now()
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w", strings.Join(words, " "), err)
	}
	if cmd.ProcessState == nil {
		return process{}, err
	}
	return process{string(output), time.Since(began), peakMemory(cmd.ProcessState)}, err
}

// largestBOJ14442 has 1000 × 1000 cells, a third of them walls, and 10 breaks.
func largestBOJ14442() []byte {
	const side = 1000
	random, input := rand.New(rand.NewPCG(14442, 10)), fmt.Appendln(nil, side, side, 10)
	for y := range side {
		for x := range side {
			if x+y == 0 || x+y == 2*side-2 || random.IntN(3) > 0 {
				input = append(input, '0')
			} else {
				input = append(input, '1')
			}
		}
		input = append(input, '\n')
	}
	return input
}
