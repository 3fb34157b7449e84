package model

import "slices"

// A Node is an arrival at a cell. Following Parent back to the root gives its route.
type Node struct {
	Cell, Parent int32
	// via packs the action that led here with the terrain that it landed on.
	via uint32
}

// NewNode returns an arrival by an action.
func NewNode(parent, cell, action int32, terrain uint8) Node {
	return Node{cell, parent, uint32(action)<<8 | uint32(terrain)}
}

// Action is the index of the action that led to the node.
func (n *Node) Action() int32 { return int32(n.via >> 8) }

// Root is the first node of a tree, and None is no node.
const (
	Root int32 = 0
	None int32 = -1
)

// MaxActions is as many as a node can tell apart.
const MaxActions = 1 << 24

// An End is the cheapest arrival at a cell with which a route may end.
type End struct {
	Cost       float64
	Cell, Node int32
}

// A Tree records the arrivals of a search.
type Tree struct {
	// Shape numbers the cells.
	Shape
	Nodes List[Node]
	// Ends holds the cheapest goal or, if there are no goals, every cell reached, cheapest first.
	Ends List[End]
	// A search backwards has no ends. It keeps each node's cost and, if the rules have any, its course and its levels.
	Costs   List[float64]
	Courses List[Course]
	Levels  List[int32]
}

// Reset empties the tree and keeps its memory.
func (t *Tree) Reset(shape Shape) {
	t.Shape = shape
	t.Nodes.Reset()
	t.Ends.Reset()
	t.Costs.Reset()
	t.Courses.Reset()
	t.Levels.Reset()
}

// Bytes is the memory in use.
func (t *Tree) Bytes() int64 {
	return t.Nodes.Bytes() + t.Ends.Bytes() + t.Costs.Bytes() + t.Courses.Bytes() + t.Levels.Bytes()
}

// Terrain is that of the node's cell.
func (n *Node) Terrain() uint8 { return uint8(n.via) }

// Leg returns the move that led to a node other than the root.
func (t *Tree) Leg(n *Node, rules *Rules) Leg {
	return t.legBetween(t.Nodes.At(n.Parent), n, n.Action(), rules)
}

// LegOnwards returns the move that leaves a node of a search backwards.
func (t *Tree) LegOnwards(n *Node, rules *Rules) Leg {
	return t.legBetween(n, t.Nodes.At(n.Parent), n.Action(), rules)
}

func (t *Tree) legBetween(from, to *Node, action int32, rules *Rules) Leg {
	leg, a := Leg{Action: action, Hops: 1, Terrain: to.Terrain()}, &rules.Actions[action]
	if a.Link {
		leg.Link = to.Cell
	} else if !a.Stay && (rules.Layout != Square || int(to.Cell-from.Cell) != t.Index(a.Direction) || a.MaxHops > 1) {
		leg.Hops = int32(Hops(a.Direction, rules.Layout.Way(t.Point(int(from.Cell)), t.Point(int(to.Cell)))))
	}
	return leg
}

// Legs overwrites legs with the route to a node.
func (t *Tree) Legs(legs []Leg, id int32, rules *Rules) []Leg {
	legs = legs[:0]
	for n := t.Nodes.At(id); n.Parent != None; n = t.Nodes.At(n.Parent) {
		legs = append(legs, t.Leg(n, rules))
	}
	slices.Reverse(legs)
	return legs
}
