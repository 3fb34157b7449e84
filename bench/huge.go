package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/overland/overland"
	"github.com/overland/overland/rulefile"
)

var hugeSide = flag.Int("side", 4096, "the width and height of the maps in the table huge")

const hugePatience = time.Minute

// huge times the command on one route from corner to corner, under many rules and budgets.
func huge([]*arena) error {
	folder, err := os.MkdirTemp("", "overland-huge")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := func(name string) string { return filepath.Join(folder, name) }
	if err := build(path("overland"), "./cmd/overland"); err != nil {
		return err
	}
	side := *hugeSide
	for seed, p := range []plan{{"town", side, side, town}, {"scatter", side, side, scatter}, {"maze", side, side, maze(2, 1)}, {"winding", side, side, maze(16, 8)}} {
		rows := p.sketch(uint64(seed)).rows()
		if err := errors.Join(
			os.WriteFile(path("plain"), withClearCorners(rows), 0o600),
			os.WriteFile(path("patched"), withClearCorners(patchwork(rows)), 0o600),
		); err != nil {
			return err
		}
		presets := presetsWithBudgets()
		for i, family := range append(presets, generalRules()...) {
			if !chosen(family.name, &arena{name: p.name}) {
				continue
			}
			mapName := "plain"
			if i >= len(presets) {
				mapName = "patched"
			}
			var text bytes.Buffer
			if err := errors.Join(rulefile.Write(&text, family.rules), os.WriteFile(path("rules.toml"), text.Bytes(), 0o600)); err != nil {
				return err
			}
			fmt.Printf("%-20s %-8s %s\n", family.name, p.name, timeRoute(path("overland"), "route", path(mapName), "--rules", path("rules.toml")))
		}
	}
	return nil
}

// withClearCorners writes a square map with room around both ends of the route, so that few are walled in.
func withClearCorners(rows []string) []byte {
	text, room := []byte(strings.Join(rows, "\n")), bytes.Repeat([]byte{'.'}, min(128, len(rows)))
	for y := range room {
		copy(text[y*(len(rows)+1):], room)
		copy(text[len(text)-y*(len(rows)+1)-len(room):], room)
	}
	return text
}

func presetsWithBudgets() (all []namedRules) {
	for _, preset := range overland.Presets() {
		if len(preset.Rules(0).Resources) == 0 {
			all = append(all, namedRules{preset.Name, preset.Rules(0)})
			continue
		}
		for _, budget := range []int{3, 10, 100, 1000, overland.MaxAmount} {
			all = append(all, namedRules{fmt.Sprint(preset.Name, " ", budget), preset.Rules(budget)})
		}
	}
	return all
}

// timeRoute puts a run in words. One that fails or takes too long is a result too.
func timeRoute(words ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), hugePatience)
	defer cancel()
	p, err := runProcess(ctx, words)
	outcome, _, _ := strings.Cut(p.output, "\n")
	if ctx.Err() != nil {
		outcome = "stopped"
	} else if outcome == "" && err != nil {
		outcome = "failed"
	}
	return fmt.Sprintf("%5.1f s %5d MiB  %.60s", p.took.Seconds(), p.peak>>20, outcome)
}
