package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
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
	for seed, p := range []plan{
		{"town", side, side, town}, {"scatter", side, side, scatter}, {"maze", side, side, maze(2, 1)},
		{"winding", side, side, maze(16, 8)}, {"citadel", side, side, citadel}, {"terraces", side, side, terraces},
	} {
		rows := clearCorners(p.sketch(uint64(seed)).rows(), "#")
		if err := errors.Join(
			os.WriteFile(path("plain"), []byte(strings.Join(rows, "\n")), 0o600),
			os.WriteFile(path("patched"), []byte(strings.Join(clearCorners(patchwork(rows), "~"), "\n")), 0o600),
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

// cornerRoom is the side of the square kept clear at each end of the route, so that few are walled in by chance.
const cornerRoom = 128

// clearCorners turns a symbol into open ground there.
func clearCorners(rows []string, symbol string) []string {
	rows, room := slices.Clone(rows), min(cornerRoom, len(rows))
	for y := range room {
		top, bottom := &rows[y], &rows[len(rows)-1-y]
		*top = strings.ReplaceAll((*top)[:room], symbol, ".") + (*top)[room:]
		*bottom = (*bottom)[:len(*bottom)-room] + strings.ReplaceAll((*bottom)[len(*bottom)-room:], symbol, ".")
	}
	return rows
}

// citadel is a town whose goal lies behind a wall 8 cells thick.
func citadel(s sketch) {
	town(s)
	s.fill(square(s.bounds.Max, 0).Inset(-cornerRoom-8), '#')
}

// terraces has walls 5 cells thick from side to side, each with a gap at one end. A shortcut through any saves the same.
func terraces(s sketch) {
	for y := 3; y < s.bounds.Dy()-8; y += 8 {
		s.fill(image.Rect(-1, y, s.bounds.Dx()-1, y+5).Add(image.Pt(y/8%2*2, 0)), '#')
	}
}

func presetsWithBudgets() (all []namedRules) {
	for _, preset := range overland.Presets() {
		if len(preset.Rules(0).Resources) == 0 {
			all = append(all, namedRules{preset.Name, preset.Rules(0)})
			continue
		}
		for _, budget := range []int{3, 10, 20, 100, 1000, overland.MaxAmount} {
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
