package overland_test

import (
	"image"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/plan"
)

// rough gives a preset a terrain ~ of cost 3, which the sweep and jump points do not take.
func rough(rules overland.Rules) overland.Rules {
	rules.Terrains = append(rules.Terrains, overland.Terrain{Name: "mud", Symbols: "~", Cost: new(3.0)})
	return rules
}

// springs has a drink of 2 on each ~, and a thirst of 1 on each step.
func springs(capacity int, directions []image.Point) overland.Rules {
	rules := rough(overland.Walk())
	rules.Resources = []overland.Resource{{Name: "water", Capacity: capacity, Start: new(4)}}
	rules.Terrains[2].Gain, rules.Moves[0].Spend, rules.Moves[0].Directions = overland.Amounts{"water": 3}, overland.Amounts{"water": 1}, directions
	return rules
}

// chargers has a battery, and no cell on the test's maps that refills it.
func chargers() overland.Rules {
	rules := springs(99, overland.AllDirections())
	rules.Resources[0].Start, rules.Terrains[2].Gain, rules.Terrains[1].Refill, rules.Terrains[1].Blocked = nil, nil, []string{"water"}, false
	return rules
}

func TestEachStageOfThePlanHandsOver(t *testing.T) {
	open, maze := plain(40, 40), must(overland.NewGrid(newDice(1).maze(40)...))
	large := must(overland.NewGrid(newDice(1).maze(120)...))
	random := newDice(2)
	wet := must(overland.NewGridFunc(30, 30, func(int, int) rune { return pick(random, '.', '.', '~') }))
	const tables = plan.ShortAStar | plan.Lagrangian
	var reached plan.Stage
	for name, c := range map[string]struct {
		grid   *overland.Grid
		rules  overland.Rules
		change func(*plan.Plan)
		want   plan.Stage
	}{
		"a straight walk":  {open, overland.Walk(), nil, plan.Probe},
		"a narrow sweep":   {maze, overland.Walk(), nil, plan.Probe | plan.FullSweep},
		"eight ways":       {maze, overland.Octile(), nil, plan.JumpPoints},
		"terrain costs":    {wet, rough(overland.Walk()), nil, plan.PlainFlood},
		"a resource":       {maze, rough(overland.Breach(2)), nil, plan.LabelledFlood},
		"no tuned engine":  {wet, rough(overland.Octile()), nil, plan.FullAStar},
		"an easy budget":   {open, overland.Knight(2), nil, plan.ShortAStar},
		"a binding budget": {maze, overland.Knight(9), func(p *plan.Plan) { p.TrialShare = 1 }, tables},
		"a wide sweep": {
			maze, overland.Breach(9), func(p *plan.Plan) { p.FewPlanes, p.Slice = 2, 8 },
			plan.Probe | plan.BriefAStar | plan.HastySweep,
		},
		"a slow sweep": {
			large, overland.Breach(9), func(p *plan.Plan) { p.HastyWork, p.LeastHastyWork, p.TrialShare = 0, 1, 0 },
			plan.Probe | plan.HastySweep | plan.Lagrangian | plan.BoundedAStar,
		},
		"back to the sweep": {
			large, overland.Breach(9), func(p *plan.Plan) {
				p.HastyWork, p.LeastHastyWork, p.TrialShare, p.MostTables, p.ManyLabels = 0, 1, 0, 0, 1
			},
			plan.Probe | plan.HastySweep | plan.Lagrangian | plan.BoundedAStar | plan.FullSweep,
		},
		"a crowded flood": {
			maze, rough(overland.Breach(9)), func(p *plan.Plan) { p.FloodCrowd, p.Slice, p.TrialShare = 0, 8, 0 },
			plan.LabelledFlood | plan.Lagrangian | plan.FullAStar,
		},
		"a few chargers": {
			wet, chargers(), func(p *plan.Plan) { p.Slice, p.ManyLabels, p.TrialShare = 8, 0, 0 }, tables | plan.ChargerTables | plan.FullAStar,
		},
		"a reach with a budget": {
			maze, overland.Breach(9), func(p *plan.Plan) { p.Slice, p.RelaxCrowd, p.RelaxLabels = 8, 0, 0 }, plan.BoundedAStar | plan.Relaxed | plan.ByAmount,
		},
		"a round of stops": {
			maze, overland.Walk(), func(p *plan.Plan) { p.Slice = 8 }, plan.ShortAStar | plan.TourTables | plan.FullAStar,
		},
		"crowded cells": {
			wet, springs(50, overland.AllDirections()), func(p *plan.Plan) { p.Slice, p.ManyLabels, p.TrialShare, p.RelaxCrowd, p.RelaxLabels = 8, 0, 0, 0, 0 },
			tables | plan.BoundedAStar | plan.Relaxed,
		},
		"a budget that may not be relaxed": {
			maze, overland.Knight(9), func(p *plan.Plan) { p.Skip, p.Slice, p.RelaxCrowd, p.RelaxLabels = plan.Lagrangian, 8, 0, 0 },
			plan.BoundedAStar | plan.Relaxed | plan.FullAStar,
		},
	} {
		f, q, p := must(overland.New(c.grid, c.rules)), corners(c.grid), plan.Default
		if c.change != nil {
			c.change(&p)
		}
		if c.want&plan.TourTables != 0 {
			q.Visit = []image.Point{{40, 0}, {0, 40}}
		}
		f.UsePlan(&p)
		got := costOf(t, f, q, overland.Auto)
		if c.want&plan.ByAmount != 0 {
			got, _ = must(f.Reach(t.Context(), overland.Query{})).Cost(q.To[0])
		}
		if ran, want := f.Ran(), costOf(t, f, q, overland.Dijkstra); ran != c.want || !near(got, want) {
			t.Errorf("%s: stages %012b and cost %v, want %012b and %v", name, ran, got, c.want, want)
		}
		reached |= c.want
	}
	if all := 2*plan.FullAStar - 1; reached != all {
		t.Errorf("no case has the stages %012b", all&^reached)
	}
}
