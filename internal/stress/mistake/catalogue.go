package mistake

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/textfile"
)

type catalogue struct {
	*judge.Problem
	all []*Mistake
}

// All returns the mistakes that p's rules and format invite.
func All(p *judge.Problem) []*Mistake {
	k := &catalogue{Problem: p}
	k.addCountMistakes()
	k.addSearchMistakes()
	for _, r := range p.Rules.Resources {
		k.addResourceMistakes(r)
	}
	k.addTerrainMistakes()
	k.addMoveMistakes()
	k.addDirectionMistakes()
	k.addQuestionMistakes()
	return k.all
}

// WrongWord returns the mistake of printing that word when there is no route.
func WrongWord(p *judge.Problem, word string) *Mistake {
	hint := fmt.Sprintf("The wrong word for no route: the program prints %s, and the judge wants %q", textfile.Quote(word), p.NoRoute)
	if word == "" {
		hint = fmt.Sprintf("Nothing is printed when there is no route, and the judge wants %q", p.NoRoute)
	}
	return &Mistake{hint, true, func(v *variant) { v.NoRoute = word }}
}

func (k *catalogue) add(hint string, apply func(*variant)) {
	k.all = append(k.all, &Mistake{Hint: hint, apply: apply})
}

// addToTerrains adds a mistake that changes each terrain that it is about, if there is one.
func (k *catalogue) addToTerrains(hint string, about func(overland.Terrain) bool, change func(*overland.Terrain)) {
	if slices.ContainsFunc(k.Rules.Terrains, about) {
		k.add(hint, func(v *variant) {
			for i, t := range k.Rules.Terrains {
				if about(t) {
					change(&v.Rules.Terrains[i])
				}
			}
		})
	}
}

func (k *catalogue) addCountMistakes() {
	if k.Found != "" {
		return
	}
	wanted := ""
	if hasEvenCosts(k.Rules) && k.Add == 0 {
		wanted = ": the judge counts the moves"
	} else if hasEvenCosts(k.Rules) && k.Add == 1 {
		wanted = ": the judge counts the cells on the route, with the start once"
	}
	k.all = append(k.all,
		&Mistake{"Every answer is one too many" + wanted, true, func(v *variant) { v.Add++ }},
		&Mistake{"Every answer is one too few" + wanted, true, func(v *variant) { v.Add-- }})
}

func (k *catalogue) addTerrainMistakes() {
	isDoor := func(t overland.Terrain) bool { return len(t.Need) > 0 }
	const door = "A cell that needs something to be held, as a door needs its key, "
	k.addToTerrains(door+"is entered without it", isDoor, func(t *overland.Terrain) { t.Need = nil })
	k.addToTerrains(door+"is never entered", isDoor, func(t *overland.Terrain) { t.Blocked = true })
	k.addToTerrains(door+"uses it up, but it is kept", isDoor, func(t *overland.Terrain) { t.Spend = t.Need })
	k.addToTerrains("Blocked cells are entered like any other", func(t overland.Terrain) bool { return t.Blocked }, func(t *overland.Terrain) { t.Blocked = false })
	if !hasEvenCosts(k.Rules) {
		k.add("The moves are counted, and not what they cost", func(v *variant) { evenCosts(&v.Rules) })
	}
}

func (k *catalogue) addQuestionMistakes() {
	misask := func(hint string, change func(judge.Case, *overland.Query)) {
		k.add(hint, func(v *variant) { v.misask = append(v.misask, change) })
	}
	if !k.Layout.IsJSON() && !k.Square {
		k.add("The numbers of rows and columns are read in the wrong order", func(v *variant) {
			v.misread = append(v.misread, func(c *judge.Case) bool {
				c.Rows, c.Cols = c.Cols, c.Rows
				return true
			})
		})
	}
	if k.LandsOnStart {
		k.add("What is on the start is ignored, but it counts like any other cell", func(v *variant) { v.LandsOnStart = false })
	}
	if len(k.Keep) > 0 {
		k.add("The mover may arrive with nothing left, but it must keep some", func(v *variant) { v.Keep = nil })
	}
	if k.AmountIndex(judge.MaxCost) >= 0 {
		misask("The limit on a route's cost is ignored", func(_ judge.Case, q *overland.Query) { q.MaxCost = nil })
		k.addAmount("The limit on a route's cost is off by one: a route that just meets it is refused", judge.MaxCost, func(n int) int { return n - 1 })
		k.addAmount("The limit on a route's cost is off by one: a route that just passes it is taken", judge.MaxCost, func(n int) int { return n + 1 })
	}
	if k.Goal.IsSymbol() && k.Counts[k.Goal[0]].Max > 1 {
		misask("Only the first goal on the map counts, but any will do", func(_ judge.Case, q *overland.Query) { q.To = q.To[:1] })
		misask("Only the last goal on the map counts, but any will do", func(_ judge.Case, q *overland.Query) { q.To = q.To[len(q.To)-1:] })
	}
	if k.Visit == "" {
		return
	}
	misask("The stops are made in a fixed order, but any order is allowed", func(c judge.Case, q *overland.Query) {
		slices.SortStableFunc(q.Visit, func(a, b image.Point) int {
			return cmp.Compare(strings.IndexByte(k.Visit, c.Cells[c.Index(a)]), strings.IndexByte(k.Visit, c.Cells[c.Index(b)]))
		})
		q.Via, q.Visit = slices.Collect(slices.Chunk(q.Visit, 1)), nil
	})
	misask("One stop is taken to be enough, but all must be made", func(_ judge.Case, q *overland.Query) {
		if len(q.Visit) > 0 {
			q.Via, q.Visit = [][]image.Point{q.Visit}, nil
		}
	})
}
