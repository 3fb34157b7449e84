// Command bench times Overland against its rivals. A figure is a ratio from one run,
// and it fails if any cost differs from the rival's. The tables jobs, frames, kinds and huge have no rival.
//
//	go run . [-maps FOLDER] [-only TEXT] race|everyday|repeated|plain|command|jobs|frames|kinds|huge|all
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
)

var (
	mapFolder = flag.String("maps", "", "a `folder` of Moving AI .map and .map.scen files (default: generated maps)")
	only      = flag.String("only", "", "run only the rows whose name, such as \"fly 10 caves\", contains this `text`")
	rounds    = flag.Int("rounds", 3, "the races take the best of this many")
	profile   = flag.String("cpuprofile", "", "write a profile to this `file`")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	tables := map[string][]func([]*arena) error{
		"race": {race}, "everyday": {everyday}, "repeated": {repeated}, "plain": {plain}, "command": {command}, "jobs": {jobs}, "frames": {frames}, "kinds": {everyKind}, "huge": {huge},
		"all": {race, everyday, repeated, plain, command, jobs, frames, everyKind, huge},
	}
	if len(names) != 1 || tables[names[0]] == nil {
		return errors.New("name one table: race, everyday, repeated, plain, command, jobs, frames, kinds, huge or all")
	}
	arenas, err := loadArenas(*mapFolder)
	if err != nil {
		return err
	}
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	runtime.GOMAXPROCS(1) // the collector may not use a core that the rivals leave idle
	for _, table := range tables[names[0]] {
		if err := table(arenas); err != nil {
			return err
		}
	}
	return nil
}

func chosen(family string, a *arena) bool { return strings.Contains(family+" "+a.name, *only) }
