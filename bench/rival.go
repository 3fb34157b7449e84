package main

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/overland/overland/mapfile"
)

//go:embed rival
var rivalFiles embed.FS

// A rivalFolder holds the rival's program and its input.
type rivalFolder string

func (f rivalFolder) path(name string) string { return filepath.Join(string(f), name) }

func buildRival(name string) (rivalFolder, error) {
	source, err := rivalFiles.ReadFile("rival/" + name)
	if err != nil {
		return "", err
	}
	path, err := os.MkdirTemp("", "overland-race")
	if err != nil {
		return "", err
	}
	folder := rivalFolder(path)
	compiler := exec.Command("g++", "-std=c++17", "-O3", "-march=native", "-o", folder.path("rival"), "-x", "c++", "-")
	compiler.Stdin, compiler.Stderr = bytes.NewReader(source), os.Stderr
	if err := compiler.Run(); err != nil {
		return folder, fmt.Errorf("building the rival: %w", err)
	}
	return folder, nil
}

// write saves the text of a map, and a line for each query that begins with a prefix.
func (f rivalFolder) write(mapText, prefix string, queries []mapfile.Query) error {
	var scenario []byte
	for _, q := range queries {
		scenario = fmt.Appendln(append(scenario, prefix...), q.From.X, q.From.Y, q.To.X, q.To.Y)
	}
	if err := os.WriteFile(f.path("scen"), scenario, 0o600); err != nil {
		return err
	}
	return os.WriteFile(f.path("map"), []byte(mapText), 0o600)
}

// entrant runs the rival, which times itself.
func (f rivalFolder) entrant(arguments ...string) entrant {
	return func() (r result, err error) {
		var costs, seconds strings.Builder
		rival := exec.Command(f.path("rival"), append(arguments, f.path("map"), f.path("scen"))...)
		rival.Stdout, rival.Stderr = &costs, &seconds
		if err := rival.Run(); err != nil {
			return r, fmt.Errorf("the rival: %w: %s", err, &seconds)
		}
		for field := range strings.FieldsSeq(costs.String()) {
			cost, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return r, err
			}
			r.costs = append(r.costs, cost)
		}
		r.took, err = time.ParseDuration(strings.TrimSpace(seconds.String()) + "s")
		return r, err
	}
}
