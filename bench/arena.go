package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/overland/overland/mapfile"
)

// An arena is a map of '.' and obstacles, with its queries from short to long.
type arena struct {
	name    string
	rows    []string
	queries []mapfile.Query
}

// spaced returns some queries, evenly spaced through the list.
func (a *arena) spaced(count int) []mapfile.Query {
	queries := make([]mapfile.Query, min(count, len(a.queries)))
	for i := range queries {
		queries[i] = a.queries[i*len(a.queries)/len(queries)]
	}
	return queries
}

func loadArenas(folder string) ([]*arena, error) {
	if folder == "" {
		return generateArenas()
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*.map"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no .map files in %s", folder)
	}
	arenas := make([]*arena, len(paths))
	for i, path := range paths {
		if arenas[i], err = loadArena(path); err != nil {
			return nil, err
		}
	}
	return arenas, nil
}

func loadArena(path string) (*arena, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m, err := mapfile.Read(path, file)
	if err != nil {
		return nil, err
	}
	a := &arena{name: strings.TrimSuffix(filepath.Base(path), ".map")}
	for y := range m.Grid.Bounds().Dy() {
		a.rows = append(a.rows, strings.NewReplacer("S", ".", "G", ".").Replace(string(m.Grid.Row(y, nil))))
	}
	scenario, err := os.Open(path + ".scen")
	if err != nil {
		return nil, err
	}
	defer scenario.Close()
	reader, some := mapfile.NewQueryReader(scenario.Name(), scenario, m.Grid.Bounds()), make([]mapfile.Query, 1024)
	for {
		n, err := reader.Read(some)
		if a.queries = append(a.queries, some[:n]...); errors.Is(err, io.EOF) {
			return a, nil
		} else if err != nil {
			return nil, err
		}
	}
}
