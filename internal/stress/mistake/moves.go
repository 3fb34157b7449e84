package mistake

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/overland/overland"
)

// changeMoves changes the move of that name, with the parts that other mistakes have split from it, or all for no name.
// It drops those that are left with no direction.
func (v *variant) changeMoves(name string, change func(*overland.Move)) {
	for i := range v.Rules.Moves {
		if m := &v.Rules.Moves[i]; name == "" || m.Name == name || strings.HasPrefix(m.Name, name+partMark) {
			change(m)
		}
	}
	v.Rules.Moves = slices.DeleteFunc(v.Rules.Moves, func(m overland.Move) bool { return len(m.Directions) == 0 && !m.Stay && m.Link == "" })
}

// partMark joins a move's name to that of a part of it.
const partMark = "--"

func (k *catalogue) terrainNames(wanted func(overland.Terrain) bool) []string {
	names := []string{}
	for _, t := range k.Rules.Terrains {
		if wanted(t) {
			names = append(names, t.Name)
		}
	}
	return names
}

func (k *catalogue) addMoveMistakes() {
	ground, obstacle := k.Rules.Terrains[0], k.Rules.Terrains[1]
	for _, move := range k.Rules.Moves {
		add := func(applies bool, hint string, change func(*overland.Move)) {
			if applies {
				k.add(fmt.Sprintf("The move %q %s", move.Name, hint), func(v *variant) { v.changeMoves(move.Name, change) })
			}
		}
		several, ranged, perCell := len(k.Rules.Moves) > 1, move.MaxHops > 1, len(move.SpendPerCell) > 0
		add(several && (move.Stay || len(move.Spend) == 0 && !perCell), "is never made", func(m *overland.Move) { m.Directions, m.Stay, m.Link = nil, false, "" })
		add(move.Stay, "is not counted, but it is a move like any other", func(m *overland.Move) { m.Cost = new(0.0) })
		add(several && !move.Stay && (obstacle.Blocked || move.Onto != nil), "is allowed to land on cells that it may not", func(m *overland.Move) {
			m.Onto = k.terrainNames(func(overland.Terrain) bool { return true })
		})
		add(move.CutCorners == overland.CutAlways, "never cuts a corner, but it may", func(m *overland.Move) { m.CutCorners = overland.CutNever })
		add(move.CutCorners == overland.CutAlways, "never passes between two obstacles, but it may", func(m *overland.Move) { m.CutCorners = overland.CutOne })
		add(move.CutCorners != overland.CutAlways && slices.Contains(move.Directions, image.Pt(1, 1)), "cuts corners that it may not", func(m *overland.Move) { m.CutCorners = overland.CutAlways })
		add(slices.Contains(move.Over, obstacle.Name), "is stopped by an obstacle, but it may pass over one", func(m *overland.Move) { m.Over = []string{ground.Name} })
		add(slices.Contains(move.Over, obstacle.Name) && len(move.Over) > 1, "is tried only over obstacles", func(m *overland.Move) { m.Over = []string{obstacle.Name} })
		add(ranged && move.CostPerCell == 0, "is counted once for each cell, but it is one move in all", func(m *overland.Move) { m.Cost, m.CostPerCell = new(0.0), 1 })
		add(perCell, "spends once, but it should spend for each cell", func(m *overland.Move) { m.Spend, m.SpendPerCell = move.SpendPerCell, nil })
		add(move.MaxHops > move.MinHops, "is never tried at its shortest length", func(m *overland.Move) { m.MinHops++ })
		for longest := max(1, move.MinHops); longest < min(5, move.MaxHops); longest++ {
			add(true, fmt.Sprintf("is never tried for more than %d cells", longest), func(m *overland.Move) { m.MaxHops = longest })
		}
		if perCell {
			k.add(fmt.Sprintf("The move %q is off by one: it spends for the cells passed over, and not for the one landed on", move.Name), func(v *variant) {
				v.fixLengths()
				v.changeMoves(move.Name, func(m *overland.Move) {
					for name, each := range move.SpendPerCell {
						m.Spend = overland.Amounts{name: max(0, m.Spend[name]-each)}
					}
				})
			})
		}
	}
}

func isBackward(d image.Point) bool { return d.X < 0 || d.Y < 0 }

func dropping(unwanted func(image.Point) bool) func(*overland.Move) {
	return func(m *overland.Move) { m.Directions = slices.DeleteFunc(slices.Clone(m.Directions), unwanted) }
}

func (k *catalogue) addDirectionMistakes() {
	drop := func(hint, move string, unwanted func(image.Point) bool) {
		k.add(hint, func(v *variant) { v.changeMoves(move, dropping(unwanted)) })
	}
	drop("Only moves right and down are tried, but a best route may have to go up or left", "", isBackward)
	users := map[image.Point]int{}
	for _, move := range k.Rules.Moves {
		if len(k.Rules.Moves) > 1 && len(move.Directions) > 0 {
			drop(fmt.Sprintf("The move %q is tried only right and down", move.Name), move.Name, isBackward)
		}
		for _, direction := range move.Directions {
			is := func(d image.Point) bool { return d == direction }
			drop(fmt.Sprintf("The move %q is never tried %s", move.Name, inWords(direction)), move.Name, is)
			if users[direction]++; users[direction] == 2 {
				drop("No move is ever tried "+inWords(direction), "", is)
			}
		}
	}
	first := k.Rules.Moves[0]
	if users[image.Pt(1, 1)] > 0 {
		drop("Diagonal moves are never tried, but they are allowed", "", func(d image.Point) bool { return d.X != 0 && d.Y != 0 })
	} else if slices.Equal(first.Directions, overland.Orthogonal()) {
		k.add("Diagonal steps are taken, but only the four straight ones are allowed", func(v *variant) {
			v.changeMoves(first.Name, func(m *overland.Move) {
				m.Directions, m.CutCorners = slices.Concat(m.Directions, overland.Diagonal()), overland.CutAlways
			})
		})
	}
	if !k.Rules.Terrains[1].Blocked {
		k.addOneWayObstacles("going up or left", isBackward)
		for _, direction := range overland.Orthogonal() {
			k.addOneWayObstacles(inWords(direction), func(d image.Point) bool { return d == direction })
		}
	}
}

// addOneWayObstacles splits from each move the directions in which it does not land on an obstacle, or does not start on one.
func (k *catalogue) addOneWayObstacles(how string, barred func(image.Point) bool) {
	others := k.terrainNames(func(t overland.Terrain) bool { return !t.Blocked && t.Name != k.Rules.Terrains[1].Name })
	add := func(verb string, end func(*overland.Move) *[]string) {
		k.add(fmt.Sprintf("An obstacle is never %s %s", verb, how), func(v *variant) {
			for i, m := range v.Rules.Moves {
				if *end(&m) == nil && len(m.Directions) > 0 {
					dropping(barred)(&v.Rules.Moves[i])
					dropping(func(d image.Point) bool { return !barred(d) })(&m)
					m.Name, *end(&m) = fmt.Sprint(m.Name, partMark, "barred", len(v.Rules.Moves)), others
					v.Rules.Moves = append(v.Rules.Moves, m)
				}
			}
			v.changeMoves("", func(*overland.Move) {})
		})
	}
	add("entered", func(m *overland.Move) *[]string { return &m.Onto })
	add("stepped off", func(m *overland.Move) *[]string { return &m.From })
}

func inWords(d image.Point) string {
	across, along := "to the right", "down"
	if d.X < 0 {
		across = "to the left"
	}
	if d.Y < 0 {
		along = "up"
	}
	switch x, y := max(d.X, -d.X), max(d.Y, -d.Y); {
	case y == 0 && x == 1:
		return across
	case x == 0 && y == 1:
		return along + "wards"
	case y == 0:
		return fmt.Sprint(x, " ", across)
	case x == 0:
		return fmt.Sprint(y, " ", along)
	default:
		return fmt.Sprintf("%d %s and %d %s", y, along, x, across)
	}
}
