package render

import (
	"fmt"
	"image"
	"math"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/model"
)

// A gait is how a step is shown.
type gait int

const (
	walking gait = iota // to a cell that touches
	leaping             // further, through the air
	sliding             // further, along the ground
	linking
	staying
	gaits
)

// A motion is what a step does on the board.
type motion struct {
	gait gait
	// move is an index into the rules' moves.
	move int
	// The step makes some hops, each a way in the layout. A link and a stay make none.
	hop  image.Point
	hops int
}

func (b *board) motionOf(from image.Point, step overland.Step) motion {
	m := motion{move: b.moveIndex[step.Move], hop: b.layout.Way(from, step.To), hops: 1}
	move := &b.rules.Moves[m.move]
	switch {
	case move.Link != "":
		return motion{gait: linking, move: m.move}
	case from == step.To:
		return motion{gait: staying, move: m.move}
	}
	directions := move.Directions
	if b.layout.hexes() {
		directions = b.layout.Sides()
	}
	for _, direction := range directions {
		if hops := model.Hops(direction, m.hop); hops >= max(move.MinHops, 1) && hops <= max(move.MaxHops, move.MinHops, 1) {
			m.hop, m.hops = direction, hops
			break
		}
	}
	switch touches := b.layout.SquaredLength(m.hop) <= 2; {
	case touches && m.hops == 1:
		m.gait = walking
	case touches && move.Slide:
		m.gait = sliding
	default:
		m.gait = leaping
	}
	return m
}

// passed returns the cells that a motion passes over.
func (b *board) passed(from image.Point, m motion) (cells []image.Point) {
	for hop := 1; hop < m.hops; hop++ {
		cells = append(cells, b.layout.Add(from, m.hop.Mul(hop)))
	}
	return cells
}

// octant numbers the compass point nearest to a motion's direction, clockwise from 0 for east.
func (b *board) octant(m motion) int {
	d := b.layout.vector(m.hop)
	return int(math.Round(math.Atan2(d.y, d.x)/(math.Pi/4))+8) % 8
}

// describe names a motion: "walk east", "fly 3 south", "jump +2,-1" or "rest".
func (b *board) describe(m motion) string {
	name, way, cells := b.rules.Moves[m.move].Name, m.hop.Mul(m.hops), m.hops
	switch {
	case m.hops == 0:
		return name
	case b.layout.hexes():
	case way.X == 0 || way.Y == 0 || way.X == way.Y || way.X == -way.Y:
		cells = length(way)
	default:
		return fmt.Sprintf("%s %+d,%+d", name, way.X, way.Y)
	}
	bearing := [...]string{"east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"}[b.octant(m)]
	if cells > 1 {
		return fmt.Sprintf("%s %d %s", name, cells, bearing)
	}
	return name + " " + bearing
}

// sign is the character for a motion, on the cell that it leaves.
func (b *board) sign(m motion) string {
	switch m.gait {
	case walking:
		return string([]rune("→↘↓↙←↖↑↗")[b.octant(m)])
	case linking:
		return "◎"
	case staying:
		return "‖"
	}
	return string([]rune("⇒⇘⇓⇙⇐⇖⇑⇗")[b.octant(m)])
}

// sampleSign is the sign for a motion in a legend, where every arrow points east.
func (b *board) sampleSign(m motion) string { return b.sign(motion{gait: m.gait}) }
