package overland

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/overland/overland/internal/model"
)

// Limits on maps and rules. Input past one is refused.
const (
	MaxCells     = 8192 * 8192
	MaxResources = model.MaxResources
	MaxAmount    = model.MaxAmount
	MaxTerrains  = model.MaxTerrains
	// MaxSize is the most cells across that a mover may be.
	MaxSize = 1024
	// MaxVia stops may be in order, and MaxVisit in any order.
	MaxVia   = model.MaxVia
	MaxVisit = model.MaxVisit
	// MaxTakeOnce cells may take something once, and MaxGiveOnce may only give once.
	MaxTakeOnce = model.MaxTakeOnce
	MaxGiveOnce = model.MaxGiveOnce
)

// LinkSymbol as a move's Link joins the cells that have the same symbol.
const LinkSymbol = "symbol"

// Unlimited as a move's MaxHops lets it go on to the edge of the map.
const Unlimited = math.MaxInt

// Rules say what a mover carries, what the map's symbols mean and how it moves.
// Fields whose default is not zero are pointers: write Cost: new(0.5).
type Rules struct {
	// TurnCost is the cost of a 90° change of direction, charged in proportion to the angle.
	TurnCost float64
	// MaxTurn is the most degrees by which a move's direction may differ from the heading. Nil allows any.
	MaxTurn *float64
	// A run is the hops made since the heading last changed. The mover may turn, take a link or end
	// only after none or at least MinStraight, and may not make more than MaxStraight, unless that is 0.
	MinStraight, MaxStraight int
	// On hexes a move's Directions must be [Orthogonal], which means the six cells around.
	Layout Layout
	// A mover may cover Size cells, with its position at the top left, or a disc of some Radius around its
	// position. Terrain that is blocked or has a Need then grows by that shape. Zero means a point.
	Size   image.Point
	Radius float64

	Resources []Resource
	Terrains  []Terrain
	Moves     []Move
}

// Amounts gives a whole number, from 0 to MaxAmount, for each of some resources, by name.
type Amounts map[string]int

// A Resource is something that runs out: fuel, breath, a key.
type Resource struct {
	Name     string
	Capacity int
	// Start is held at the start, up to the capacity in force. Nil means full.
	Start *int
}

// A Terrain is a kind of cell. It acts on a mover that lands on it, in the order
// Need, Spend, Gain, Refill, and not on one that starts on it or passes over it.
type Terrain struct {
	Name string
	// Symbols holds each character that stands for this terrain on a map.
	Symbols string
	// Tiles holds the numbers and names that do, and comes before the Symbols of any terrain.
	Tiles Tiles
	// Rest takes every cell that no other terrain does.
	Rest bool
	// Cost multiplies the cost of a move that lands here. Nil means 1.
	Cost *float64
	// CostLayer names a layer whose number at the cell takes the place of Cost.
	CostLayer string
	// Blocked leaves the terrain out of a move's default Onto and Over.
	Blocked bool
	// Need must be held before the move, and is not used up.
	Need Amounts
	// Spend is lost, and Gain won up to the capacity, on each landing.
	Spend, Gain Amounts
	// SpendLayers names, for some resources, a layer whose number at the cell is spent.
	SpendLayers map[string]string
	// Refill names the resources that each landing sets to their capacity.
	Refill []string
	// Once makes Need, Spend, Gain and Refill act only on a route's first landing on each cell.
	Once bool
	// Color is "#rrggbb" for pictures, or empty to have one chosen.
	Color string
}

// Tiles picks cells by their numbers and names. Where several terrains pick a cell, its number
// wins over its name, that over a range, and a narrower range over a wider. Of two as wide, the first wins.
type Tiles struct {
	Numbers []float64
	// Ranges are each the least and the most.
	Ranges [][2]float64
	Names  []string
}

// IsEmpty reports whether the tiles pick nothing.
func (t Tiles) IsEmpty() bool { return len(t.Numbers)+len(t.Ranges)+len(t.Names) == 0 }

// A Move goes some hops in one direction. It costs
// Cost × the landing terrain's Cost + CostPerCell × hops + CostPerClimb × the climb + the turn.
type Move struct {
	Name string
	// Directions are the hops. A hop passes over nothing, so a knight jumps anything.
	Directions []image.Point
	// Link, in place of Directions, goes to any other cell with the same symbol ([LinkSymbol], which
	// needs a From), or with the same number, other than 0, in the layer of this name.
	Link string
	// Stay, in place of Directions, goes nowhere and is not a landing. It takes only Cost, From, Spend, Gain and Refill.
	Stay bool
	// Slide forbids a ranged move to land where it could go on.
	Slide bool
	// MinHops of 0 means 1, and MaxHops of 0 means MinHops.
	MinHops, MaxHops int
	// Cost of nil means 1.
	Cost        *float64
	CostPerCell float64
	// Spend is taken once, and SpendPerCell for each hop.
	Spend, SpendPerCell Amounts
	// Gain and Refill join those of the terrain.
	Gain   Amounts
	Refill []string
	// A hop's rise is the [HeightLayer] where it ends, less that where it begins. It must lie
	// within MinClimb and MaxClimb, unless they are nil. Each unit of a rise above 0 is charged for.
	MinClimb, MaxClimb *float64
	CostPerClimb       float64
	SpendPerClimb      Amounts
	// From, Over and Onto name the terrains that the move may start on, pass over and land on.
	// An empty list allows none. Nil allows any for From, those not blocked for Onto,
	// and those not blocked and without Spend or Need for Over.
	From, Over, Onto []string
	CutCorners       Corners
}

// Corners says how many of the two cells beside a diagonal hop may be in the way.
// A cell is clear if it is in the move's Over, or of the same terrain as either end of the hop.
type Corners int

// The corner rules.
const (
	CutNever Corners = iota
	CutOne
	CutAlways
)

// Orthogonal returns the directions east, south, west and north.
func Orthogonal() []image.Point { return []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} }

// Diagonal returns the four diagonal directions.
func Diagonal() []image.Point { return []image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} }

// AllDirections returns the eight directions of a chess king.
func AllDirections() []image.Point { return append(Orthogonal(), Diagonal()...) }

// KnightDirections returns the eight jumps of a chess knight.
func KnightDirections() []image.Point {
	return []image.Point{{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}
}

// Validate returns the [RuleError] that [New] would give for these rules, or nil.
func (r Rules) Validate() error {
	_, err := compile(r)
	return err
}

// Layers returns the names of the layers that valid rules read.
func (r Rules) Layers() []string {
	compiled, err := compile(r)
	if err != nil {
		return nil
	}
	return compiled.Layers
}

// A RuleError is a mistake in a set of rules.
type RuleError struct {
	// Key is where the mistake is, as a rules file would name it: {"moves", "fly", "over"}.
	Key     []string
	Problem string
}

func (e *RuleError) Error() string { return strings.Join(e.Key, ".") + ": " + e.Problem }

// clone returns rules that share no memory with r.
func (r Rules) clone() Rules {
	r.Resources, r.Terrains, r.Moves = slices.Clone(r.Resources), slices.Clone(r.Terrains), slices.Clone(r.Moves)
	r.MaxTurn = clonePointer(r.MaxTurn)
	for i := range r.Resources {
		r.Resources[i].Start = clonePointer(r.Resources[i].Start)
	}
	for i := range r.Terrains {
		t := &r.Terrains[i]
		t.Cost, t.Refill = clonePointer(t.Cost), slices.Clone(t.Refill)
		t.Tiles = Tiles{slices.Clone(t.Tiles.Numbers), slices.Clone(t.Tiles.Ranges), slices.Clone(t.Tiles.Names)}
		t.SpendLayers = maps.Clone(t.SpendLayers)
		t.Need, t.Spend, t.Gain = maps.Clone(t.Need), maps.Clone(t.Spend), maps.Clone(t.Gain)
	}
	for i := range r.Moves {
		m := &r.Moves[i]
		m.Cost, m.Directions = clonePointer(m.Cost), slices.Clone(m.Directions)
		m.Spend, m.SpendPerCell = maps.Clone(m.Spend), maps.Clone(m.SpendPerCell)
		m.Gain, m.Refill, m.SpendPerClimb = maps.Clone(m.Gain), slices.Clone(m.Refill), maps.Clone(m.SpendPerClimb)
		m.MinClimb, m.MaxClimb = clonePointer(m.MinClimb), clonePointer(m.MaxClimb)
		m.From, m.Over, m.Onto = slices.Clone(m.From), slices.Clone(m.Over), slices.Clone(m.Onto)
	}
	return r
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
