package overland

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/model"
	"github.com/overland/overland/internal/suggest"
)

// A compiler turns rules into the form that engines use. It goes on after a mistake, and reports the first.
type compiler struct {
	source              Rules
	out                 model.Rules
	resources, terrains []string
	ranges              map[[2]float64]uint8
	// section is the key of the resource, terrain or move in hand.
	section []string
	err     error
}

func compile(rules Rules) (*model.Rules, error) {
	c := compiler{source: rules}
	switch {
	case len(rules.Resources) > MaxResources:
		c.fail("resources", "there are %d resources, and the limit is %d", len(rules.Resources), MaxResources)
	case len(rules.Terrains) > MaxTerrains:
		c.fail("terrain", "there are %d terrains, and the limit is %d", len(rules.Terrains), MaxTerrains)
	case rules.Layout < Square || rules.Layout > EvenColumns:
		c.fail("layout", "there is no layout %d", rules.Layout)
	case len(rules.Terrains) == 0:
		c.fail("terrain", "the rules need at least one terrain")
	case len(rules.Moves) == 0:
		c.fail("moves", "the rules need at least one move")
	}
	if c.err != nil {
		return nil, c.err
	}
	c.out.Layout = model.Layout(rules.Layout)
	c.addSteering()
	names := map[[2]string]bool{}
	enter := func(kind, name string) {
		c.section = []string{kind}
		if name == "" || names[[2]string{kind, name}] {
			c.fail(name, "each needs a name of its own")
		}
		names[[2]string{kind, name}], c.section = true, []string{kind, name}
	}
	for _, resource := range rules.Resources {
		enter("resources", resource.Name)
		c.addResource(resource)
	}
	for _, terrain := range rules.Terrains {
		enter("terrain", terrain.Name)
		c.addTerrain(terrain)
	}
	c.out.Moves = make([]model.Move, len(rules.Moves))
	for i, move := range rules.Moves {
		enter("moves", move.Name)
		c.out.Moves[i] = c.move(move)
		c.addActions(move, &c.out.Moves[i])
	}
	c.addBody()
	if c.err == nil {
		c.out.Summarise()
	}
	return &c.out, c.err
}

func (c *compiler) fail(key, format string, args ...any) {
	if c.err == nil {
		c.err = &RuleError{Key: append(slices.Clone(c.section), key), Problem: fmt.Sprintf(format, args...)}
	}
}

func (c *compiler) addResource(r Resource) {
	compiled := model.Resource{Name: r.Name, Capacity: c.amount("capacity", r.Capacity), Start: MaxAmount}
	if r.Start != nil {
		compiled.Start = c.amount("start", *r.Start)
	}
	c.resources, c.out.Resources = append(c.resources, r.Name), append(c.out.Resources, compiled)
}

func (c *compiler) addTerrain(t Terrain) {
	c.terrains = append(c.terrains, t.Name)
	c.addToLegend(t)
	if t.Color != "" {
		if _, err := strconv.ParseUint(t.Color[1:], 16, 24); err != nil || len(t.Color) != 7 || t.Color[0] != '#' {
			c.fail("color", "%q is not of the form #rrggbb", t.Color)
		}
	}
	compiled := model.Terrain{
		Name: t.Name, Cost: c.cost("cost", t.Cost), Blocked: t.Blocked,
		Need: c.levels("need", t.Need), Spend: c.levels("spend", t.Spend), Gain: c.gains(t.Gain, t.Refill),
	}
	c.addLayers(t, &compiled)
	compiled.Takes = compiled.Need != model.Levels{} || compiled.Spend != model.Levels{} || compiled.SpendLayers != nil
	compiled.Gives = compiled.Gain != model.Levels{}
	if t.Once && (compiled.Takes || compiled.Gives) {
		compiled.Spent = &model.Terrain{Name: t.Name, Cost: compiled.Cost, CostLayer: compiled.CostLayer}
	}
	c.out.Terrains = append(c.out.Terrains, compiled)
}

func (c *compiler) addLayers(t Terrain, compiled *model.Terrain) {
	if t.CostLayer != "" {
		if t.Cost != nil {
			c.fail("cost", "a cost is a number or a layer, not both")
		}
		compiled.CostLayer = c.layer("cost", t.CostLayer)
	}
	for _, name := range slices.Sorted(maps.Keys(t.SpendLayers)) {
		if _, both := t.Spend[name]; both {
			c.fail("spend", "what is spent of %q is a number or a layer, not both", name)
		}
		compiled.SpendLayers = model.Sized(compiled.SpendLayers, max(len(c.resources), 1))
		compiled.SpendLayers[c.lookUp("spend", "resource", name, c.resources)] = c.layer("spend", t.SpendLayers[name])
	}
}

func (c *compiler) layer(key, name string) model.LayerIndex {
	if name == "" {
		c.fail(key, "a layer needs a name")
	}
	if !slices.Contains(c.out.Layers, name) {
		c.out.Layers = append(c.out.Layers, name)
	}
	return model.LayerIndex(slices.Index(c.out.Layers, name) + 1)
}

func (c *compiler) gains(gain Amounts, refill []string) model.Levels {
	levels := c.levels("gain", gain)
	for _, name := range refill {
		levels[c.lookUp("refill", "resource", name, c.resources)] = MaxAmount
	}
	return levels
}

func (c *compiler) cost(key string, cost *float64) float64 {
	if cost == nil {
		return 1
	}
	if !(*cost >= 0) || math.IsInf(*cost, 1) {
		c.fail(key, "a cost must be a finite number, 0 or more, not %v", *cost)
	}
	return math.Abs(*cost) // -0 would print, and sort, as negative
}

func (c *compiler) amount(key string, n int) int32 {
	if err := checkAmount(n); err != nil {
		c.fail(key, "%v", err)
	}
	return int32(n)
}

func checkAmount(n int) error {
	if n < 0 || n > MaxAmount {
		return fmt.Errorf("an amount must be from 0 to %d, not %d", MaxAmount, n)
	}
	return nil
}

func (c *compiler) levels(key string, amounts Amounts) (levels model.Levels) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		levels[c.lookUp(key, "resource", name, c.resources)] = c.amount(key, amounts[name])
	}
	return levels
}

func (c *compiler) terrainSet(key string, names []string, byDefault func(terrain int) bool) (set model.TerrainSet) {
	for t := range c.terrains {
		set[t] = names == nil && byDefault(t)
	}
	for _, name := range names {
		set[c.lookUp(key, "terrain", name, c.terrains)] = true
	}
	return set
}

func (c *compiler) lookUp(key, kind, name string, known []string) int {
	index := slices.Index(known, name)
	if index < 0 && c.err == nil {
		c.fail(key, "%v", unknown(kind, name, known))
	}
	return max(index, 0)
}

func unknown(kind, name string, known []string) error {
	return fmt.Errorf("unknown %s %q: %s", kind, name, suggest.Hint(name, known))
}
