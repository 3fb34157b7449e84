package overland_test

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/overland/overland"
)

// addWorld draws on layers, hexes, links, pickups, staying, steering, sliding, size and stops, each at some odds.
func (d dice) addWorld(s *scene, odds int) {
	d.addLayers(s, odds)
	d.addMoves(s, odds)
	rules := &s.rules
	if d.oneIn(odds) {
		rules.Layout = overland.Layout(1 + d.IntN(4))
		for i := range rules.Moves {
			if m := &rules.Moves[i]; m.Directions != nil {
				m.Directions = overland.Orthogonal()
			}
		}
	}
	if d.oneIn(odds) {
		rules.MaxTurn = pick(d, nil, new(0.0), new(45.0), new(60.0), new(90.0), new(135.0))
		rules.MinStraight = pick(d, 0, 0, 2, 3)
		rules.MaxStraight = pick(d, 0, 0, rules.MinStraight+1, rules.MinStraight+3)
	}
	if d.oneIn(odds) {
		d.addOnce(s)
	} else if d.oneIn(odds) {
		d.addSize(s)
	}
	d.addPlaces(s, odds)
}

func (d dice) addLayers(s *scene, odds int) {
	s.layers = map[string][]float64{}
	for _, name := range []string{"weight", "danger", "height", "pad"} {
		s.layers[name] = d.layer(s, name)
	}
	for i := range s.rules.Terrains {
		t := &s.rules.Terrains[i]
		if i%2 == 0 && d.oneIn(2*odds) {
			t.Cost, t.CostLayer = nil, "weight"
		}
		if len(s.rules.Resources) > 0 && d.oneIn(4*odds) {
			name := pick(d, s.rules.Resources...).Name
			delete(t.Spend, name)
			t.SpendLayers = map[string]string{name: "danger"}
		}
	}
}

func (d dice) layer(s *scene, name string) []float64 {
	options := map[string][]float64{
		"weight": pick(d, []float64{1, 2, 9}, []float64{0, 0.3, 1, 2.5}, []float64{2, 4}),
		"danger": {0, 0, 1, 2}, "height": {0, 0, 0, 1, 1, 3, -1}, "pad": {0, 0, 0, 0, 0, 0, 0, 1, -2.5},
	}[name]
	values := make([]float64, len(s.rows)*len(s.rows[0]))
	for i := range values {
		values[i] = pick(d, options...)
	}
	return values
}

func (d dice) addMoves(s *scene, odds int) {
	rules := &s.rules
	terrain := func() string { return pick(d, rules.Terrains...).Name }
	if d.oneIn(odds) {
		link := overland.Move{Name: "link", Link: "pad", Cost: new(pick(d, 0.0, 1, 3)), Spend: d.amounts(rules.Resources, 3, 2)}
		if d.oneIn(2) {
			link.Link, link.From = pick(d, "pad", overland.LinkSymbol, overland.LinkSymbol), []string{terrain(), terrain()}
		}
		rules.Moves = append(rules.Moves, link)
	}
	for i := range rules.Moves {
		m := &rules.Moves[i]
		m.Slide = max(m.MinHops, m.MaxHops) > 1 && d.oneIn(odds)
		if d.oneIn(2 * odds) {
			m.Gain = d.amounts(rules.Resources, 2, 2)
		}
		if d.oneIn(2 * odds) {
			m.MinClimb, m.MaxClimb = pick(d, nil, new(-1.0), new(math.Inf(-1))), pick(d, nil, new(0.0), new(1.0))
			m.CostPerClimb, m.SpendPerClimb = pick(d, 0, 0.5, 2), d.amounts(rules.Resources, 3, 2)
		}
	}
	if d.oneIn(odds) {
		stay := overland.Move{Name: "rest", Stay: true, Cost: new(pick(d, 0.0, 1, 4)), Spend: d.amounts(rules.Resources, 4, 1), Gain: d.amounts(rules.Resources, 2, 3)}
		if len(rules.Resources) > 0 && d.oneIn(2) {
			stay.Refill, stay.From = []string{rules.Resources[0].Name}, pick(d, nil, []string{terrain(), terrain()})
		}
		rules.Moves = slices.Insert(rules.Moves, d.IntN(len(rules.Moves)+1), stay)
	}
}

// addOnce leaves few such cells, since Dijkstra has a state for each set of them.
func (d dice) addOnce(s *scene) {
	for i, symbol := range []string{"+", "="} {
		t := &s.rules.Terrains[3+i]
		t.Once = true
		if i == 0 && d.oneIn(2) {
			t.Need, t.Spend, t.SpendLayers, t.Gain = nil, nil, nil, d.amounts(s.rules.Resources, 1, 3)
		}
		for y := range s.rows {
			s.rows[y] = strings.ReplaceAll(s.rows[y], symbol, ".")
		}
		for range 1 + d.IntN(2) {
			p := d.point(s.rows)
			s.rows[p.Y] = s.rows[p.Y][:p.X] + symbol + s.rows[p.Y][p.X+1:]
		}
	}
}

func (d dice) addSize(s *scene) {
	sized := s.rules
	if sized.Layout == overland.Square && d.oneIn(2) {
		sized.Size = image.Pt(1+d.IntN(3), 1+d.IntN(2))
	} else {
		sized.Radius = pick(d, 0.5, 0.6, 0.8, 1.2)
	}
	if s.fits(sized, s.query.From) {
		s.rules = sized
	}
}

func (s *scene) fits(rules overland.Rules, at image.Point) bool {
	return !slices.ContainsFunc(rules.Covers(at), func(p image.Point) bool { return !p.In(image.Rect(0, 0, len(s.rows[0]), len(s.rows))) })
}

func (d dice) addPlaces(s *scene, odds int) {
	q := &s.query
	for range pick(d, 1, 1, 4) {
		if d.oneIn(odds) {
			q.Block = append(q.Block, d.point(s.rows))
		}
	}
	if d.oneIn(2 * odds) {
		q.Within = pick(d, 0.5, 1, 1.5, 2)
	}
	if !d.oneIn(odds) {
		return
	}
	for range d.IntN(3) {
		q.Via = append(q.Via, []image.Point{d.point(s.rows), d.point(s.rows)}[:1+d.IntN(2)])
	}
	for range d.IntN(3) {
		q.Visit = append(q.Visit, d.point(s.rows))
	}
	if len(q.Via)+len(q.Visit) > 0 && d.oneIn(4) {
		q.To = nil
	}
}
