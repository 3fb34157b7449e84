package overland_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func TestWhichGrownTerrainWins(t *testing.T) {
	rules := overland.Walk()
	rules.Size, rules.Resources = image.Pt(2, 1), []overland.Resource{{Name: "key", Capacity: 1}}
	gate := func(symbol string, cost float64) overland.Terrain {
		return overland.Terrain{Name: symbol, Symbols: symbol, Cost: &cost, Need: overland.Amounts{"key": 1}}
	}
	// The gates come before the obstacle in the rules, and A before B.
	rules.Terrains = slices.Insert(rules.Terrains, 1, gate("A", 5), gate("B", 7))
	for row, want := range map[string]float64{".BA": 5, ".AB": 5, "..B": 7, ".A#": none, "...": 1} {
		checkAuto(t, scene{rules: rules, rows: []string{row}}.finder(), overland.Query{To: []image.Point{{1, 0}}}, want)
	}
}

func TestARadiusOfAHalfCoversOneCell(t *testing.T) {
	for _, layout := range []overland.Layout{overland.Square, overland.OddRows, overland.EvenColumns} {
		for radius, want := range map[float64]float64{0.5: 2, 0.51: none} {
			rules := overland.Walk()
			rules.Layout, rules.Radius = layout, radius
			f := scene{rules: rules, rows: []string{"#####", "#####", "#...#", "#####", "#####"}}.finder()
			checkAuto(t, f, overland.Query{From: image.Pt(1, 2), To: []image.Point{{3, 2}}}, want)
		}
	}
}

func TestALinkClimbs(t *testing.T) {
	rules := overland.Walk()
	rules.Moves = []overland.Move{{Name: "lift", Link: "shaft", MaxClimb: new(3.0), CostPerClimb: 2}}
	f := scene{rules: rules, rows: []string{"...."}, layers: map[string][]float64{"shaft": {1, 1, 1, 1}, "height": {0, 9, 3, 5}}}.finder()
	for goal, want := range map[int]float64{1: none, 2: 7, 3: 12} {
		checkAuto(t, f, overland.Query{To: []image.Point{{goal, 0}}}, want)
	}
	checkAuto(t, f, overland.Query{From: image.Pt(1, 0), To: []image.Point{{0, 0}}}, 1)
}

func TestFacingOnHexesPointsAtACell(t *testing.T) {
	rules := overland.Walk()
	rules.Layout, rules.TurnCost = overland.OddRows, 3
	f := scene{rules: rules, rows: slices.Repeat([]string{"....."}, 5)}.finder()
	// The cell below is down and to the right from an even row, and down and to the left from an odd one.
	for _, c := range []struct {
		from, facing image.Point
		want         float64
	}{{image.Pt(2, 2), image.Pt(0, 1), 3}, {image.Pt(2, 1), image.Pt(0, 1), 5}, {image.Pt(2, 2), image.Pt(0, 2), 4}, {image.Pt(2, 1), image.Pt(2, 0), 1}} {
		checkAuto(t, f, overland.Query{From: c.from, Facing: c.facing, To: []image.Point{c.from.Add(image.Pt(1, 0))}}, c.want)
	}
}

func TestAKeyOpensOneDoor(t *testing.T) {
	rules := overland.Walk()
	rules.Resources = []overland.Resource{{Name: "key", Capacity: 3, Start: new(0)}}
	rules.Terrains = append(rules.Terrains,
		overland.Terrain{Name: "key", Symbols: "k", Gain: overland.Amounts{"key": 1}, Once: true},
		overland.Terrain{Name: "door", Symbols: "D", Spend: overland.Amounts{"key": 1}, Once: true})
	for row, want := range map[string]float64{"S.k.........D.D": none, "k.k.........D.D": 15} {
		checkAuto(t, scene{rules: rules, rows: []string{row}}.finder(), overland.Query{From: image.Pt(1, 0), To: []image.Point{{14, 0}}}, want)
	}
}

func TestAFieldLeadsAUnitInTheMiddleOfARun(t *testing.T) {
	rules := overland.Walk()
	rules.MinStraight, rules.MaxStraight = 2, 3
	field := must(scene{rules: rules, rows: []string{"....."}}.finder().Field(t.Context(), overland.Query{To: []image.Point{{4, 0}}}))
	for run, want := range []float64{5, 1, 1, 5} {
		if route, _ := field.Route(overland.Unit{At: image.Pt(3, 0), Facing: image.Pt(1, 0), Run: run}); route.Cost != want {
			t.Errorf("after a run of %d the cost is %v, want %v", run, route.Cost, want)
		}
	}
}

func TestThirtyTwoResources(t *testing.T) {
	rules, row := overland.Walk(), "."
	for i := range overland.MaxResources {
		name := fmt.Sprint("key", i)
		rules.Resources = append(rules.Resources, overland.Resource{Name: name, Capacity: 1, Start: new(0)})
		rules.Terrains = append(rules.Terrains,
			overland.Terrain{Name: name, Symbols: string(rune('α' + i)), Refill: []string{name}},
			overland.Terrain{Name: "door" + name, Symbols: string(rune('а' + i)), Need: overland.Amounts{name: 1}})
		row = string(rune('α'+i)) + row + string(rune('а'+i))
	}
	checkAuto(t, scene{rules: rules, rows: []string{row}}.finder(), overland.Query{From: image.Pt(32, 0), To: []image.Point{{64, 0}}}, 96)
}

func TestAnAnswerKeepsItsLayers(t *testing.T) {
	rules := overland.Walk()
	rules.Terrains[0].CostLayer = "mud"
	f := scene{rules: rules, rows: []string{"..."}, layers: map[string][]float64{"mud": {1, 2, 3}}}.finder()
	reach, field := must(f.Reach(t.Context(), overland.Query{})), must(f.Field(t.Context(), corners(f.Grid())))
	if err := f.Grid().SetValues("mud", overland.Value{At: image.Pt(1, 0), Value: 9}); err != nil {
		t.Fatal(err)
	}
	checkAuto(t, f, corners(f.Grid()), 12)
	route, _ := reach.Route(image.Pt(2, 0))
	if step, _, _ := field.Next(overland.Unit{}); route.Steps[0].Cost != 2 || step.Cost != 2 {
		t.Errorf("the first step costs %v in the reach and %v in the field, want 2", route.Steps[0].Cost, step.Cost)
	}
}

func TestCheckNamesTheFaultsOfEveryRule(t *testing.T) {
	rules := overland.Walk()
	rules.MaxTurn, rules.MinStraight, rules.MaxStraight, rules.Moves[0].MaxClimb = new(90.0), 2, 3, new(1.0)
	rules.Moves = append(rules.Moves, overland.Move{Name: "skate", Directions: overland.Orthogonal(), MaxHops: 3, Slide: true}, overland.Move{Name: "lift", Link: "height"})
	f := scene{rules: rules, rows: []string{".....", ".....", "....."}, layers: map[string][]float64{"height": {5: 2, 14: 0}}}.finder()
	q := overland.Query{Via: [][]image.Point{{{2, 0}}}, Visit: []image.Point{{4, 2}}, Block: []image.Point{{3, 1}}}
	for claim, want := range map[string]string{
		"":                                      "the route ends before stop 1 of those in order, such as at 2,0",
		"walk 0 1":                              `"walk" cannot take the rise of 2 from 0,0 to 0,1`,
		"walk 1 0 walk 1 1":                     `"walk" ends a straight run of 1 at 1,0, and the least is 2`,
		"walk 1 0 walk 2 0":                     "the route never stops at 4,2",
		"walk 1 0 walk 2 0 walk 1 0":            `"walk" turns by 180 degrees at 2,0, and the most is 90`,
		"skate 3 0 walk 4 0":                    `"walk" to 4,0 makes a straight run of more than 3`,
		"skate 2 0":                             `"skate" cannot stop at 2,0: it slides on`,
		"skate 3 0 skate 3 2":                   `"skate" passes over 3,1, which is blocked`,
		"lift 4 2":                              `"lift" does not link 0,0 with 4,2`,
		"walk 1 0 walk 2 0 skate 2 2 skate 4 2": "",
	} {
		var steps []overland.Step
		for words := range slices.Chunk(strings.Fields(claim), 3) {
			steps = append(steps, overland.Step{Move: words[0], To: image.Pt(int(words[1][0]-'0'), int(words[2][0]-'0'))})
		}
		if got := must(f.Check(t.Context(), q, steps)).Problem; got != want {
			t.Errorf("%s: got %q, want %q", claim, got, want)
		}
	}
}

func TestWorldsThatMakeNoSenseAreErrors(t *testing.T) {
	ask := func(change func(*scene)) error {
		s := scene{rules: overland.Breach(1), rows: slices.Repeat([]string{strings.Repeat(".", 70)}, 70), query: overland.Query{To: []image.Point{{1, 0}}}}
		s.layers = map[string][]float64{"mud": make([]float64, 4900), "height": make([]float64, 4900)}
		change(&s)
		if err := s.rules.Validate(); err != nil {
			return err
		}
		_, err := s.finder().Cost(t.Context(), s.query)
		return err
	}
	breaks := overland.Amounts{"breaks": 1}
	for want, change := range map[string]func(*scene){
		`layer "mud" at 1,1: a cost must be a finite number, 0 or more, not -1`: func(s *scene) { s.rules.Terrains[0].CostLayer, s.layers["mud"][71] = "mud", -1 },
		"not NaN": func(s *scene) { s.rules.Terrains[0].CostLayer, s.layers["mud"][0] = "mud", math.NaN() },
		"must be a whole number": func(s *scene) {
			s.rules.Terrains[0].SpendLayers, s.layers["mud"][0] = map[string]string{"breaks": "mud"}, 0.5
		},
		"needs whole heights":          func(s *scene) { s.rules.Moves[0].SpendPerClimb, s.layers["height"][9] = breaks, 0.5 },
		`layer "sand": the rules need`: func(s *scene) { s.rules.Terrains[1].CostLayer = "sand" },
		"there are no diagonals": func(s *scene) {
			s.rules.Layout, s.rules.Moves[0].Directions = overland.OddRows, overland.AllDirections()
		},
		"needs a from":         func(s *scene) { s.rules.Moves[0] = overland.Move{Name: "warp", Link: overland.LinkSymbol} },
		"takes no range":       func(s *scene) { s.rules.Moves[0] = overland.Move{Name: "warp", Link: "mud", MaxHops: 2} },
		"takes no onto":        func(s *scene) { s.rules.Moves[0] = overland.Move{Name: "rest", Stay: true, Onto: []string{}} },
		"cannot slide":         func(s *scene) { s.rules.Moves[0].Slide = true },
		"would change nothing": func(s *scene) { s.rules.Radius = 2 },
		"cannot have both":     func(s *scene) { s.rules.Radius, s.rules.Terrains[1].Once = 2, true },
		"does not fit hexes":   func(s *scene) { s.rules.Size, s.rules.Layout = image.Pt(2, 2), overland.OddRows },
		"would stick out":      func(s *scene) { s.rules.Radius, s.rules.Terrains[1].Blocked = 1, true },
		"take something once, and the limit is 64": func(s *scene) { s.rules.Terrains[1].Once, s.rows[5] = true, strings.Repeat("#", 70) },
		"only give once, and the limit is 4096":    func(s *scene) { s.rules.Terrains[0].Once, s.rules.Terrains[0].Gain = true, breaks },
		"the limit is 20":                          func(s *scene) { s.query.Visit = points(image.Rect(0, 0, 7, 3)) },
		"the limit is 256":                         func(s *scene) { s.query.Via = slices.Repeat([][]image.Point{{{}}}, 257) },
	} {
		if err := ask(change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := ask(func(s *scene) { s.rules.Terrains[1].CostLayer, s.layers["mud"][0] = "mud", -1 }); err != nil {
		t.Errorf("a cost where its terrain does not lie: %v", err)
	}
	if _, isLayer := errors.AsType[*overland.LayerError](plain(2, 2).SetLayer("mud", []float64{1})); !isLayer {
		t.Error("a layer of the wrong size is taken")
	}
}
