// Package model holds compiled rules, the map, and what a move means. Every engine works from it.
package model

import (
	"image"
	"math"
)

// Limits that the types here rely on.
const (
	MaxResources = 8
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
	TerrainOf map[rune]uint8
	TurnCost  float64

	// These are filled in by [Rules.Summarise]. Whole says that turns are free and
	// every move costs a whole number, and Uniform that they are and all moves cost the same.
	Features       Features
	Whole, Uniform bool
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
}

// A Move is a way of moving, whatever the direction.
type Move struct {
	Name                string
	MinHops, MaxHops    int
	Cost, CostPerCell   float64
	Spend, SpendPerCell Levels
	From, Over, Onto    TerrainSet
}

// An Action is a move in one of its directions.
type Action struct {
	*Move
	Direction image.Point
	Heading   Heading
	// ClearSides is how many of the two cells beside each hop must be clear: 0 unless it is diagonal.
	ClearSides int
}

// A Heading is an angle in quarter turns, from 0 up to 4.
type Heading float64

// NoHeading is that of a mover whose next turn is free.
const NoHeading Heading = -1

// HeadingOf returns the heading of a direction. Right angles between headings come out exact.
func HeadingOf(d image.Point) Heading {
	if d == (image.Point{}) {
		return NoHeading
	}
	x, y, quarters := float64(d.X), float64(d.Y), 0.0
	for x <= 0 || y < 0 {
		x, y, quarters = y, -x, quarters+1
	}
	const grain = 1 << 50
	return Heading(quarters + math.Round(math.Atan2(y, x)/(math.Pi/2)*grain)/grain)
}
