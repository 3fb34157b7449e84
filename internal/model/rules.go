// Package model holds compiled rules, the map, and what a move means. Every engine works from it.
package model

import "image"

// Limits that the types here rely on.
const (
	MaxResources = 32
	MaxAmount    = 1_000_000_000
	MaxTerrains  = 256
)

// Levels holds an amount for each resource, in the order of [Rules.Resources].
type Levels [MaxResources]int32

// Covers reports whether levels has at least as much of each of its resources as least.
func Covers(levels, least []int32) bool {
	for r, level := range levels {
		if level < least[r] {
			return false
		}
	}
	return true
}

// A TerrainSet is indexed by terrain.
type TerrainSet [MaxTerrains]bool

// Rules are compiled rules. They are never changed, so searches share them.
type Rules struct {
	Resources []Resource
	Terrains  []Terrain
	Moves     []Move
	Actions   []Action
	Legend    Legend
	Layout    Layout
	// Body is nil for a mover that is a point.
	Body *Body
	// MostTurn is in quarter turns. MostRun is 0 if runs may be of any length.
	TurnCost, MostTurn float64
	LeastRun, MostRun  int32
	// Layers names those that the rules read, and Height is among them if any move minds the rise.
	Layers []string
	Height LayerIndex

	// These are filled in by [Rules.Summarise]. Uniform says that turns are free and all moves cost the same.
	Features Features
	Uniform  bool
	// EachMove is that same cost.
	EachMove float64
	// PassesCells says that some move minds more cells than its two ends.
	LinksSymbols, WholeHeights, PassesCells bool
	// Landable is what some move may land on.
	Landable TerrainSet
}

// A Resource is something that runs out.
type Resource struct {
	Name            string
	Capacity, Start int32
	// These are the most that any landing gives, and needs.
	MostGain, MostNeed int32
}

// A Terrain is a kind of cell. A refill is a Gain of MaxAmount.
type Terrain struct {
	Name              string
	Cost              float64
	Need, Spend, Gain Levels
	// A layer takes the place of the Cost, and adds to what is spent of a resource.
	CostLayer             LayerIndex
	SpendLayers           []LayerIndex
	Blocked, Takes, Gives bool
	// Spent is what a cell is after its first landing, if it acts once.
	Spent *Terrain
}

// A Move is a way of moving, whatever the direction.
type Move struct {
	Name                      string
	MinHops, MaxHops          int
	Cost, CostPerCell         float64
	Spend, SpendPerCell, Gain Levels
	From, Over, Onto          TerrainSet
	// A link and a move that stays have one action, with no direction. A link without a layer joins like symbols.
	Link, Stay, Slide bool
	LinkLayer         LayerIndex
	// LimitsClimb says that the rise of each hop must lie between the least and the most.
	LimitsClimb                       bool
	LeastRise, MostRise, CostPerClimb float64
	SpendPerClimb                     Levels
}

// An Action is a move in one of its directions.
type Action struct {
	*Move
	Direction image.Point
	Heading   Heading
	// ClearSides is how many of the two cells beside each hop must be clear: 0 unless it is diagonal.
	ClearSides int
}

// MindsClimb reports whether heights play any part in the move.
func (m *Move) MindsClimb() bool {
	return m.LimitsClimb || m.CostPerClimb > 0 || m.SpendPerClimb != Levels{}
}

// ShapesGraph reports whether a layer decides which moves there are, and not just what they take.
func (r *Rules) ShapesGraph(layer LayerIndex) bool {
	for i := range r.Moves {
		if m := &r.Moves[i]; m.LinkLayer == layer || m.LimitsClimb && r.Height == layer {
			return true
		}
	}
	return false
}
