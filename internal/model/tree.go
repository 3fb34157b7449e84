package model

import "slices"

// A Node is an arrival at a cell. Following Parent back to the root gives its route.
type Node struct {
	Cost         float64
	Cell, Parent int32
	// Link is for the engine's own use.
	Link int32
	// via packs the action that led here with the terrain that it landed on.
	via uint32
}

// NodeBytes is the size of a Node.
const NodeBytes = 24

// Root is the first node of a tree, and None is no node.
const (
	Root int32 = 0
	None int32 = -1
)

// MaxActions is as many as a node can tell apart.
const MaxActions = 1 << 24

// Action is the index of the action that led to the node.
func (n *Node) Action() int32 { return int32(n.via >> 8) }

// ChunkNodes is how many nodes are allocated at once.
const ChunkNodes = 1024

// A Tree records the arrivals of a search. It grows by chunks, so nodes never move
// and a large tree is never held twice.
type Tree struct {
	chunks []*[ChunkNodes]Node
	size   int32
	// Ends lists the cheapest wanted arrival at each cell that has one, cheapest first.
	Ends []int32
}

// Reset empties the tree and keeps its memory.
func (t *Tree) Reset() { t.size, t.Ends = 0, t.Ends[:0] }

// Len is the number of nodes.
func (t *Tree) Len() int32 { return t.size }

// Bytes is the memory in use.
func (t *Tree) Bytes() int64 { return int64(t.size)*NodeBytes + int64(len(t.Ends))*4 }

// At returns a node.
func (t *Tree) At(id int32) *Node { return &t.chunks[uint32(id)/ChunkNodes][uint32(id)%ChunkNodes] }

// Add makes a node.
func (t *Tree) Add(parent int32, cell int, cost float64, action int32, terrain uint8) (int32, *Node) {
	id := t.size
	if int(uint32(id)/ChunkNodes) == len(t.chunks) {
		t.chunks = append(t.chunks, new([ChunkNodes]Node))
	}
	t.size++
	n := t.At(id)
	*n = Node{Cost: cost, Cell: int32(cell), Parent: parent, via: uint32(action)<<8 | uint32(terrain)}
	return id, n
}

// Detach hands over the nodes in use, and keeps the spare memory.
func (t *Tree) Detach() *Tree {
	used := (int(t.size) + ChunkNodes - 1) / ChunkNodes
	detached := &Tree{chunks: slices.Clone(t.chunks[:used]), size: t.size, Ends: t.Ends}
	*t = Tree{chunks: slices.Delete(t.chunks, 0, used)}
	return detached
}

// Leg returns the move that led to a node other than the root.
func (t *Tree) Leg(n *Node, rules *Rules, width int) Leg {
	d := rules.Actions[n.Action()].Direction
	return Leg{n.Action(), (n.Cell - t.At(n.Parent).Cell) / int32(d.Y*width+d.X), uint8(n.via)}
}

// Legs overwrites legs with the route to a node.
func (t *Tree) Legs(legs []Leg, id int32, rules *Rules, width int) []Leg {
	legs = legs[:0]
	for n := t.At(id); n.Parent != None; n = t.At(n.Parent) {
		legs = append(legs, t.Leg(n, rules, width))
	}
	slices.Reverse(legs)
	return legs
}
