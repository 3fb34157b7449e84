package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/overland/overland"
)

// A kind is a change to a walk over patches of forest and water, or to its query.
type kind struct {
	name   string
	change func(*overland.Rules, *overland.Query, func() image.Point)
}

func withBattery(r *overland.Rules) {
	r.Resources = []overland.Resource{{Name: "battery", Capacity: 24}}
	r.Moves[0].Spend, r.Terrains[4].Refill = overland.Amounts{"battery": 1}, []string{"battery"}
}

func ofRules(name string, change func(*overland.Rules)) kind {
	return kind{name, func(r *overland.Rules, _ *overland.Query, _ func() image.Point) { change(r) }}
}

var kinds = []kind{
	ofRules("terrain", func(*overland.Rules) {}),
	ofRules("cost layer", func(r *overland.Rules) { r.Terrains[0].CostLayer = "weight" }),
	ofRules("spend layer", func(r *overland.Rules) {
		r.Resources, r.Terrains[2].SpendLayers = []overland.Resource{{Name: "risk", Capacity: 40}}, map[string]string{"risk": "weight"}
	}),
	ofRules("heights", func(r *overland.Rules) { r.Moves[0].MaxClimb, r.Moves[0].CostPerClimb = new(2.0), 2 }),
	ofRules("hexes", func(r *overland.Rules) { r.Layout = overland.OddRows }),
	ofRules("hex battery", func(r *overland.Rules) {
		r.Layout = overland.OddRows
		withBattery(r)
	}),
	ofRules("links", func(r *overland.Rules) { r.Moves = append(r.Moves, overland.Move{Name: "lift", Link: "pad"}) }),
	ofRules("game turns", func(r *overland.Rules) {
		r.Resources, r.Moves[0].Spend = []overland.Resource{{Name: "points", Capacity: 6}}, overland.Amounts{"points": 1}
		r.Moves = append(r.Moves, overland.Move{Name: "end", Stay: true, Cost: new(100.0), Refill: []string{"points"}})
	}),
	ofRules("steering", func(r *overland.Rules) { r.MaxTurn, r.MaxStraight = new(90.0), 3 }),
	ofRules("sliding", func(r *overland.Rules) {
		r.Moves = append(r.Moves, overland.Move{Name: "slide", Directions: overland.Orthogonal(), MaxHops: overland.Unlimited, Slide: true, Cost: new(9.0)})
	}),
	ofRules("size", func(r *overland.Rules) { r.Size = image.Pt(2, 2) }),
	ofRules("battery", withBattery),
	{"via 4", func(_ *overland.Rules, q *overland.Query, cell func() image.Point) {
		q.Via = [][]image.Point{{cell()}, {cell()}, {cell()}, {cell()}}
	}},
	{"visit 4", func(_ *overland.Rules, q *overland.Query, cell func() image.Point) {
		q.Visit = []image.Point{cell(), cell(), cell(), cell()}
	}},
}

// everyKind times each question under each kind of rule, on a new finder, beside the textbook Dijkstra's route.
func everyKind(arenas []*arena) error {
	for _, k := range kinds {
		for _, a := range arenas {
			if !chosen(k.name, a) {
				continue
			}
			line, err := k.time(a)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", k.name, a.name, err)
			}
			fmt.Printf("%-12s %-15s%s\n", k.name, a.name, line)
		}
	}
	return nil
}

func (k kind) time(a *arena) (string, error) {
	grid, err := overland.NewGrid(patchwork(a.rows)...)
	if err != nil {
		return "", err
	}
	random, trip, rules := rand.New(rand.NewPCG(*mapSeed, 14)), a.queries[len(a.queries)*3/4], generalRules()[0].rules
	q, size := overland.Query{From: trip.From, To: []image.Point{trip.To}}, grid.Bounds().Size()
	k.change(&rules, &q, func() image.Point { return a.queries[random.IntN(len(a.queries))].From })
	hills, layers := noise(random, size.X, size.Y, 12), map[string][]float64{}
	for cell := range size.X * size.Y {
		height, pad := math.Round(20*hills(cell%size.X, cell/size.X)), 0.0
		if random.IntN(5000) == 0 {
			pad = float64(random.IntN(8))
		}
		layers["height"], layers["weight"], layers["pad"] = append(layers["height"], height), append(layers["weight"], 1+math.Floor(height/5)), append(layers["pad"], pad)
	}
	for name, values := range layers {
		err = errors.Join(err, grid.SetLayer(name, values))
	}
	ctx, plain := context.Background(), q
	plain.Engine = overland.Dijkstra
	var line strings.Builder
	var costs [2]float64
	for _, question := range []struct {
		name string
		ask  func(*overland.Finder) error
	}{
		{"dijkstra", func(f *overland.Finder) (err error) { costs[0], err = f.Cost(ctx, plain); return err }},
		{"route", func(f *overland.Finder) error {
			route, err := f.Route(ctx, q)
			costs[1] = route.Cost
			return err
		}},
		{"reach", func(f *overland.Finder) error { _, err := f.Reach(ctx, overland.Query{From: q.From}); return err }},
		{"field", func(f *overland.Finder) error { _, err := f.Field(ctx, overland.Query{To: q.To}); return err }},
	} {
		began := time.Now()
		finder, newErr := overland.New(grid, rules)
		if err != nil || newErr != nil {
			return "", errors.Join(err, newErr)
		}
		if err := question.ask(finder); err != nil && !errors.Is(err, overland.ErrNoRoute) {
			return "", fmt.Errorf("%s: %w", question.name, err)
		}
		fmt.Fprintf(&line, " %s %7.1f ms", question.name, milliseconds(time.Since(began)))
	}
	if math.Abs(costs[0]-costs[1]) > 1e-7*costs[0] {
		return "", fmt.Errorf("the cost is %v, and Dijkstra's %v", costs[1], costs[0])
	}
	return line.String(), nil
}
