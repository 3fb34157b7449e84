package mistake

import (
	"fmt"
	"maps"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/judge"
)

// addAmount adds the mistake of using another value for a number of the input, or a capacity of the rules.
// With less than nothing there is no route.
func (k *catalogue) addAmount(hint, name string, change func(int) int) {
	k.add(hint, func(v *variant) {
		if i := v.AmountIndex(name); i >= 0 {
			v.misread = append(v.misread, func(c *judge.Case) bool {
				*c = c.WithAmount(i, change(c.Amounts[i]))
				return c.Amounts[i] >= 0
			})
			return
		}
		r := &v.Rules.Resources[slices.IndexFunc(v.Rules.Resources, func(r overland.Resource) bool { return r.Name == name })]
		r.Capacity = max(0, change(r.Capacity))
	})
}

// addResourceMistakes is for a budget: what starts full and is spent. Keys and turns have their mistakes in the terrain and the moves.
func (k *catalogue) addResourceMistakes(r overland.Resource) {
	name := r.Name
	if r.Start != nil || slices.ContainsFunc(k.Rules.Moves, func(m overland.Move) bool { return m.Gain[name] > 0 }) {
		return
	}
	budget := fmt.Sprintf("The budget of %s ", name)
	k.addAmount(budget+"is never used", name, func(int) int { return 0 })
	k.addAmount(budget+"never runs out", name, func(int) int { return overland.MaxAmount / 2 })
	k.addAmount(budget+"is off by one: one unit too many is used", name, func(n int) int { return n + 1 })
	if r.Capacity > 1 {
		k.addAmount(budget+"is off by one: the last unit is never used", name, func(n int) int { return max(0, n-1) })
		k.addAmount(budget+"is taken to be at most 1", name, func(n int) int { return min(n, 1) })
	}
	if i := k.AmountIndex(name); i >= 0 && k.Amounts[i].Min == 0 {
		k.addAmount(budget+"is off by one: the last unit is never used, and with none there is no route at all", name, func(n int) int { return n - 1 })
	}

	refills := func(t overland.Terrain) bool { return slices.Contains(t.Refill, name) }
	k.addToTerrains(budget+"is counted in total, but some cells restore it", refills, func(t *overland.Terrain) { t.Refill = nil })
	k.addToTerrains(budget+"gets back one unit where all of it should be restored", refills, func(t *overland.Terrain) {
		t.Refill, t.Gain = nil, overland.Amounts{name: 1}
	})
	if slices.ContainsFunc(k.Rules.Terrains, func(t overland.Terrain) bool { return refills(t) || t.Gain[name] > 0 }) {
		return
	}
	k.add(budget+"is restored on plain ground, but it is a total for the whole route", func(v *variant) { v.Rules.Terrains[0].Refill = []string{name} })
	k.add(fmt.Sprintf("The answer is read only from the slot for no %s left, but a route may arrive with some to spare", name), func(v *variant) { v.spendAll(r) })
}

// spent names the resource that spendAll adds. No amount of it is better than another, so only up to mostSpent is searched.
const spent, mostSpent = "all_spent", 128

// spendAll counts what is spent of r in a second resource, which must be full at the goal.
func (v *variant) spendAll(r overland.Resource) {
	counting := func(gain overland.Amounts, n int) overland.Amounts {
		with := overland.Amounts{spent: n}
		maps.Copy(with, gain)
		return with
	}
	v.Rules.Resources = append(v.Rules.Resources, overland.Resource{Name: spent, Capacity: overland.MaxAmount, Start: new(0)})
	for i, t := range v.Rules.Terrains {
		v.Rules.Terrains[i].Gain = counting(t.Gain, t.Spend[r.Name])
	}
	v.fixLengths()
	for i, m := range v.Rules.Moves {
		v.Rules.Moves[i].Gain = counting(m.Gain, m.Spend[r.Name])
	}
	v.misask = append(v.misask, func(_ judge.Case, q *overland.Query) {
		capacity, given := q.Budget[r.Name]
		if !given {
			capacity = r.Capacity
		}
		q.Keep = counting(q.Keep, capacity)
	})
}

// fixLengths replaces each move that spends for each cell by a move for each length, whose spending is one sum.
func (v *variant) fixLengths() {
	const longest = 32 // no map whose answers are evidence is longer
	var moves []overland.Move
	for _, m := range v.Rules.Moves {
		if len(m.SpendPerCell) == 0 {
			moves = append(moves, m)
			continue
		}
		for hops := max(1, m.MinHops); hops <= min(longest, max(1, m.MinHops, m.MaxHops)); hops++ {
			fixed := m
			fixed.Name, fixed.MinHops, fixed.MaxHops = fmt.Sprint(m.Name, partMark, hops), hops, hops
			fixed.Spend, fixed.SpendPerCell = overland.Amounts{}, nil
			maps.Copy(fixed.Spend, m.Spend)
			for name, each := range m.SpendPerCell {
				fixed.Spend[name] += each * hops
			}
			moves = append(moves, fixed)
		}
	}
	v.Rules.Moves = moves
}
