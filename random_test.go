package overland_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/overland/overland"
)

// A scene is a random question. Tests draw a seed and build from it, so a failure is replayed by its seed alone.
type scene struct {
	rules  overland.Rules
	rows   []string
	layers map[string][]float64
	query  overland.Query
}

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1135))} }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) point(rows []string) image.Point {
	return image.Pt(d.IntN(len(rows[0])), d.IntN(len(rows)))
}

func (d dice) amounts(resources []overland.Resource, odds, most int) overland.Amounts {
	amounts := overland.Amounts{}
	for _, r := range resources {
		if d.oneIn(odds) {
			amounts[r.Name] = d.IntN(most + 1)
		}
	}
	return amounts
}

// rows scatters symbols, the first being the most common, and then draws some walls and blocks.
func (d dice) rows(width, height int, symbols string) []string {
	cells := make([][]byte, height)
	density := pick(d, 0, 0.05, 0.2, 0.35, 0.5, 0.7)
	other := func() byte { return symbols[1+d.IntN(len(symbols)-1)] }
	for y := range cells {
		cells[y] = []byte(strings.Repeat(symbols[:1], width))
		for x := range cells[y] {
			if d.Float64() < density {
				cells[y][x] = other()
			}
		}
	}
	for range d.IntN(2 + (width+height)/8) {
		corner, symbol := image.Pt(d.IntN(width), d.IntN(height)), other()
		size := pick(d, image.Pt(1+d.IntN(8), height), image.Pt(width, 1+d.IntN(8)), image.Pt(d.IntN(20), d.IntN(20)))
		block := image.Rectangle{corner.Sub(size.Div(2)), corner.Add(size.Div(2))}.Intersect(image.Rect(0, 0, width, height))
		for y := block.Min.Y; y < block.Max.Y; y++ {
			for x := block.Min.X; x < block.Max.X; x++ {
				cells[y][x] = symbol
			}
		}
	}
	rows := make([]string, height)
	for y := range rows {
		rows[y] = string(cells[y])
	}
	return rows
}

// anyRules draws from all that needs no layer or special map. addWorld has the rest.
func (d dice) anyRules() overland.Rules {
	costs := pick(d, []float64{1}, []float64{0, 1, 1, 2, 5}, []float64{0, 0.1, 0.5, 1, 1, 1.4142135623730951, 3})
	rules := overland.Rules{}
	if len(costs) > 1 && d.oneIn(3) {
		rules.TurnCost = pick(d, costs...)
	}
	for _, name := range []string{"fuel", "air", "key"}[:pick(d, 0, 1, 1, 1, 2, 2, 3)] {
		resource := overland.Resource{Name: name, Capacity: pick(d, 0, 1, 2, 3, 5, 9)}
		if d.oneIn(3) {
			resource.Start = new(d.IntN(4))
		}
		rules.Resources = append(rules.Resources, resource)
	}
	var names []string
	for i, symbol := range ".#~+=" {
		terrain := overland.Terrain{Name: fmt.Sprint("t", i), Symbols: string(symbol), Cost: new(pick(d, costs...)), Blocked: i == 1}
		if i > 1 || d.oneIn(6) {
			terrain.Need, terrain.Spend, terrain.Gain = d.amounts(rules.Resources, 5, 3), d.amounts(rules.Resources, 3, 2), d.amounts(rules.Resources, 4, 3)
			for _, r := range rules.Resources {
				if d.oneIn(8) {
					terrain.Refill = append(terrain.Refill, r.Name)
				}
			}
		}
		names, rules.Terrains = append(names, terrain.Name), append(rules.Terrains, terrain)
	}
	some := func() []string {
		if !d.oneIn(4) {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(names), func(string) bool { return d.oneIn(4) })
	}
	for i := range 1 + d.IntN(3) {
		move := overland.Move{
			Name: fmt.Sprint("m", i), Cost: new(pick(d, costs...)), CutCorners: overland.Corners(d.IntN(3)),
			Directions: pick(d, overland.Orthogonal(), overland.Orthogonal(), overland.AllDirections(), overland.Diagonal(), overland.KnightDirections(),
				[]image.Point{{1, 0}, {2, 0}, {0, 1}, {-1 - d.IntN(3), d.IntN(5) - 2}, {d.IntN(3), -1}}),
			Spend: d.amounts(rules.Resources, 4, 2), From: some(), Over: some(), Onto: some(),
		}
		if d.oneIn(3) {
			move.MinHops = 1 + d.IntN(3)
			move.MaxHops = pick(d, 0, move.MinHops+2, overland.Unlimited)
			move.SpendPerCell = d.amounts(rules.Resources, 2, 2)
			if len(costs) > 1 && d.oneIn(2) {
				move.CostPerCell = pick(d, costs...)
			}
		}
		rules.Moves = append(rules.Moves, move)
	}
	return rules
}

// anyQuery draws every option now and then. With rarely at 1 it draws them all.
func (d dice) anyQuery(rules overland.Rules, rows []string, rarely int) overland.Query {
	q := overland.Query{
		From: d.point(rows), To: []image.Point{d.point(rows)},
		Budget: d.amounts(rules.Resources, rarely, 7), Have: d.amounts(rules.Resources, rarely, 5), Keep: d.amounts(rules.Resources, rarely, 2),
	}
	for range pick(d, 1, 2, 12) {
		if d.oneIn(rarely * 2) {
			q.To = append(q.To, d.point(rows))
		}
		if d.oneIn(rarely * 2) {
			q.Avoid = append(q.Avoid, d.point(rows))
		}
	}
	if d.oneIn(rarely) {
		q.Facing = image.Pt(d.IntN(5)-2, d.IntN(3)-1)
	}
	if d.oneIn(rarely) {
		q.MaxCost = new(float64(d.IntN(len(rows) + len(rows[0]))))
	}
	return q
}

func (d dice) anyScene() scene {
	s := scene{rules: d.anyRules(), rows: d.rows(1+d.IntN(10), 1+d.IntN(10), ".#~+=")}
	s.query = d.anyQuery(s.rules, s.rows, 4)
	if !d.oneIn(3) {
		d.addWorld(&s, pick(d, 3, 6))
	}
	return s
}

// floodScene has one four-way move and small costs, and is changed now and then so that it just misses the flood.
func (d dice) floodScene() scene {
	s := scene{rules: d.anyRules(), rows: d.rows(1+d.IntN(24), 1+d.IntN(24), ".#~+=")}
	costs := pick(d, []float64{1}, []float64{1, 2, 5}, []float64{0.5, 1, 3}, []float64{2, 3, 127}, []float64{0, 1, 0.1, 128})
	for i := range s.rules.Terrains {
		s.rules.Terrains[i].Cost = new(pick(d, costs...))
	}
	move := s.rules.Moves[0]
	s.rules.Moves = []overland.Move{{Name: "walk", Directions: overland.Orthogonal(), Spend: move.Spend, From: move.From, Onto: move.Onto}}
	s.rules.TurnCost = 0
	if len(s.rules.Resources) == 0 && d.oneIn(2) || d.oneIn(10) {
		s.rules.TurnCost = pick(d, costs...) * pick(d, 1.0, 8)
	}
	s.query = d.anyQuery(s.rules, s.rows, 3)
	s.query.To = s.query.To[:1]
	return s
}

// tunedScene is a preset, perhaps said another way or changed so that it just misses
// the tuned engines, on a map whose sides fall around the edges of words and tiles.
func (d dice) tunedScene() scene {
	budget := pick(d, 0, 1, 2, 2, 3, 4, 7)
	width, height := pick(d, 7, 8, 9, 61, 62, 63, 64, 65, 124, 127, 128, 129), pick(d, 1, 2, 5, 9, 20, 20, 66)
	if height < 10 && d.oneIn(4) {
		budget = pick(d, 20, 70)
	}
	if d.oneIn(2) {
		width, height = height, width
	}
	rules, symbols := overland.Presets()[pick(d, 0, 1, 1, 2, 2, 3, 3, 4, 4)].Rules(budget), ".#"
	last, obstacle := &rules.Moves[len(rules.Moves)-1], &rules.Terrains[1]
	switch d.IntN(16) {
	case 0, 1:
		rules.Terrains, symbols = append(rules.Terrains, overland.Terrain{Name: "rock", Symbols: "%", Blocked: true}), ".##%"
	case 2:
		cost := pick(d, 0, 0.1, 3)
		rules.Terrains[0].Cost, obstacle.Cost = &cost, &cost
	case 3:
		for _, amounts := range []overland.Amounts{obstacle.Spend, last.SpendPerCell} {
			for name := range amounts {
				amounts[name] = 2
			}
		}
	case 4:
		last.From = []string{"open"}
	case 5:
		last.MaxHops = 4
	case 6:
		last.Cost, last.CutCorners = new(pick(d, 1, 1.5, 2)), overland.Corners(d.IntN(2))
	case 7:
		if obstacle.Spend != nil {
			rules.Moves = append(rules.Moves, overland.Move{Name: "dig", Directions: overland.Orthogonal(), Onto: []string{"obstacle"}, Spend: obstacle.Spend})
			obstacle.Blocked, obstacle.Spend = true, nil
		}
	}
	s := scene{rules: rules, rows: d.rows(width, height, symbols)}
	s.query = d.anyQuery(rules, s.rows, 16)
	for range 3 {
		if goal := s.query.To[0]; s.rows[goal.Y][goal.X] != '.' {
			s.query.To[0] = d.point(s.rows)
		}
	}
	return s
}
