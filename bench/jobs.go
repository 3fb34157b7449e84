package main

import (
	"context"
	"embed"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/overland/overland"
)

//go:embed jobs
var jobRules embed.FS

const robot = "route WAREHOUSE --rules robot.toml --json "

// hardJobs are ordinary ones that are easy to make slow. Each has its goal, and what its output must hold.
var hardJobs = []struct {
	arguments string
	seconds   float64
	mebibytes int64
	want      string
}{
	{"route chargers --rules solar.toml", 2, 400, ""},
	{"route land --rules vehicle.toml", 2, 300, ""},
	{"route open --rules battery.toml --budget 100", 0.5, 100, "needs 510 battery"},
	{"route scatter --rules battery.toml --budget 100", 1, 100, "battery, has 100"},
	{"route vault --rules fly --budget 100 --to 250,250 --closest", 0.5, 100, "closest cell"},
	{"reach scatter --rules fly --budget 100", 1.5, 200, "in reach"},
	{"reach maze --rules breach --budget 100", 4, 400, "in reach"},
	{"tradeoff maze --rules breach --budget 100", 4, 400, "down to"},
	{"tradeoff rooms --rules stamina.toml", 5, 300, "down to"},
	{"tradeoff snake --rules breach --budget 30 --max-memory 64MiB", 10, 128, "down to"},
	{robot + "--from 60,167 --to 934,1505", 2, 400, `"found":false`},
	{robot + "--from 934,1505 --to 905,167", 2, 400, `"cost":21002,`},
	{robot + "--from 503,334 --to 503,1506", 2, 400, `"cost":14794,`},
	{"route potions --rules potions.toml", 1, 400, ""},
	{"route round --rules round.toml --visit v", 3, 400, ""},
	{"route keys --rules keys.toml --visit k", 2, 400, ""},
	{"reach portals --rules portals.toml", 1, 400, "in reach"},
	{robot + "--from 503,334 --to 503,344", 0.5, 400, `"found":true`},
	{robot + "--from 503,334 --to 503,344 --radius 5", 0.5, 400, `"found":true`},
}

// jobs times each of them as a whole process, once. It fails on a wrong answer, and not on a goal missed.
func jobs([]*arena) error {
	folder, err := os.MkdirTemp("", "overland-jobs")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := func(name string) string { return filepath.Join(folder, name) }
	rules, err := fs.Sub(jobRules, "jobs")
	if err == nil {
		err = os.CopyFS(folder, rules)
	}
	if err == nil {
		err = build(path("overland"), "./cmd/overland")
	}
	for i, p := range jobPlans {
		if err == nil {
			err = os.WriteFile(path(p.name), []byte(strings.Join(p.sketch(*mapSeed<<8+uint64(i)).rows(), "\n")), 0o600)
		}
	}
	if err != nil {
		return err
	}
	warehouse := filepath.Join(os.Getenv("OVERLAND_DATA"), "ros", "warehouse-costs.txt")
	for _, j := range hardJobs {
		words := strings.Fields(j.arguments)
		words[1] = strings.ReplaceAll(path(words[1]), path("WAREHOUSE"), warehouse)
		if _, err := os.Stat(words[1]); err != nil || !strings.Contains(j.arguments, *only) {
			continue
		}
		if strings.HasSuffix(words[3], ".toml") {
			words[3] = path(words[3])
		}
		p, err := runProcess(context.Background(), slices.Insert(words, 0, path("overland")))
		if p.output == "" || !strings.Contains(p.output, j.want) {
			return fmt.Errorf("%s: the output lacks %q: %w", j.arguments, j.want, err)
		}
		verdict := "ok  "
		if p.took.Seconds() > j.seconds || p.peak>>20 > j.mebibytes {
			verdict = "MISS"
		}
		fmt.Printf("%s %5.2f s (%v) %4d MiB (%d)  %s: %.30q\n", verdict, p.took.Seconds(), j.seconds, p.peak>>20, j.mebibytes, j.arguments, p.output)
	}
	return nil
}

var jobPlans = []plan{
	{"chargers", 1024, 1024, func(s sketch) { s.thinScatter().sprinkle("+", 262, 1) }},
	{"land", 1024, 1024, func(s sketch) { s.thinScatter().sprinkle("f^=", 2000, 8).sprinkle("+", 262, 1) }},
	{"open", 256, 256, func(sketch) {}},
	{"scatter", 512, 512, func(s sketch) { s.thinScatter() }},
	{"vault", 256, 256, func(s sketch) {
		s.thinScatter().fill(square(image.Pt(250, 250), 6), '#')
		s.fill(square(image.Pt(251, 251), 5), '.')
	}},
	{"maze", 1023, 1023, maze(1, 1)},
	{"rooms", 512, 512, rooms},
	{"snake", 1023, 1023, func(s sketch) {
		for y := 1; y < s.bounds.Dy(); y += 2 {
			s.fill(image.Rect(-1, y, s.bounds.Dx()-1, y+1).Add(image.Pt(y/2%2*2, 0)), '#')
		}
	}},
	{"potions", 256, 256, func(s sketch) { s.thinScatter().sprinkle("+", 260, 1) }},
	{"round", 256, 256, func(s sketch) { s.thinScatter().sprinkle("+", 40, 1).sprinkle("v", 10, 1) }},
	{"keys", 17, 9, func(s sketch) {
		maze(1, 1)(s)
		s.sprinkle("k", 16, 1).sprinkle("D", 8, 1)
	}},
	{"portals", 1024, 1024, func(s sketch) { s.thinScatter().sprinkle("AB", 15_000, 1) }},
}

// thinScatter walls a fifth of the cells, but none near the two ends.
func (s sketch) thinScatter() sketch {
	for y, row := range s.cells {
		for x := range row {
			if s.IntN(5) == 0 && x+y > 8 && x+y < 2*len(row)-10 {
				row[x] = '#'
			}
		}
	}
	return s
}

// sprinkle puts some patches of each symbol on open ground that is not shut in.
func (s sketch) sprinkle(symbols string, count, side int) sketch {
	isOpen := func(p image.Point) bool { return p.In(s.bounds) && s.cells[p.Y][p.X] == '.' }
	for _, symbol := range []byte(strings.Repeat(symbols, count)) {
		corner := s.point()
		for !isOpen(corner) || !slices.ContainsFunc(overland.Square.Neighbors(corner), isOpen) {
			corner = s.point()
		}
		for i := range side * side {
			if p := corner.Add(image.Pt(i%side, i/side)); isOpen(p) {
				s.cells[p.Y][p.X] = symbol
			}
		}
	}
	return s
}

// rooms are 15 cells across, and most of their walls have a door.
func rooms(s sketch) {
	side := s.bounds.Dx()
	for line := 15; line < side-1; line += 16 {
		s.fill(image.Rect(line, 0, line+1, side), '#')
		s.fill(image.Rect(0, line, side, line+1), '#')
	}
	for y := 0; y < side; y += 16 {
		for x := 0; x < side; x += 16 {
			for _, door := range []image.Point{{s.IntN(15), 15}, {15, s.IntN(15)}} {
				if s.IntN(5) > 0 || x+y <= 32 || x+y >= 2*side-64 {
					s.fill(square(door.Add(image.Pt(x, y)), 1), '.')
				}
			}
		}
	}
}
