package overland

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/model"
)

func (c *compiler) addSteering() {
	r := &c.source
	c.out.TurnCost, c.out.MostTurn = c.cost("turn_cost", &r.TurnCost), 2
	if r.MaxTurn != nil {
		if !(*r.MaxTurn >= 0) {
			c.fail("max_turn", "an angle must be 0 degrees or more, not %v", *r.MaxTurn)
		}
		c.out.MostTurn = min(*r.MaxTurn/90, 2)
	}
	if r.MinStraight < 0 || r.MaxStraight < 0 || r.MaxStraight > 0 && r.MaxStraight < r.MinStraight {
		c.fail("straight", "the least hops must be 0 or more, and the most no fewer")
	}
	// No run is as long as MaxCells hops.
	if r.MinStraight > 1 {
		c.out.LeastRun = int32(min(r.MinStraight, MaxCells))
	}
	if r.MaxStraight < MaxCells {
		c.out.MostRun = int32(r.MaxStraight)
	}
	c.out.Features |= model.Steering.When(c.out.MostTurn < 2 || c.out.LeastRun > 0 || c.out.MostRun > 0)
}

// addBody comes last, since it adds a terrain that no move may have.
func (c *compiler) addBody() {
	r, key, body := &c.source, "radius", &model.Body{Outside: uint8(len(c.out.Terrains))}
	if r.Size != (image.Point{}) {
		key = "size"
	}
	for _, blocked := range []bool{false, true} {
		for t, terrain := range slices.Backward(c.out.Terrains) {
			if terrain.Blocked == blocked && (blocked || terrain.Need != model.Levels{}) {
				body.Growing = append(body.Growing, uint8(t))
			}
		}
	}
	c.section = nil
	switch {
	case key == "radius" && r.Radius == 0:
	case key == "size" && r.Radius != 0:
		c.fail("radius", "a mover has a size or a radius, not both")
	case key == "size" && r.Layout != Square:
		c.fail(key, "a rectangle does not fit hexes: give a radius")
	case key == "size" && !r.Size.In(image.Rect(1, 1, MaxSize+1, MaxSize+1)):
		c.fail(key, "the width and the height must be from 1 to %d", MaxSize)
	case !(r.Radius >= 0 && r.Radius <= MaxSize/2):
		c.fail(key, "a radius must be from 0 to %d cells, not %v", MaxSize/2, r.Radius)
	case slices.ContainsFunc(r.Terrains, func(t Terrain) bool { return t.Once }):
		c.fail(key, "a mover with a %s would cover several cells that act once, so the rules cannot have both", key)
	case len(body.Growing) == 0:
		c.fail(key, "it would change nothing: only terrain that is blocked or has a need grows, and the rules have none")
	case len(r.Terrains) == MaxTerrains:
		c.fail(key, "with a %s the limit is %d terrains", key, MaxTerrains-1)
	default:
		body.Footprint, body.Covering = r.footprints()
		c.out.Body, c.out.Terrains = body, append(c.out.Terrains, model.Terrain{Name: "outside", Cost: 1, Blocked: true})
	}
}

func (r *Rules) footprints() (footprint, covering *model.Footprint) {
	if r.Radius == 0 {
		return model.Block(image.Rectangle{Max: r.Size}), model.Block(image.Rectangle{image.Pt(1, 1).Sub(r.Size), image.Pt(1, 1)})
	}
	layout, reach := model.Layout(r.Layout), int(1.2*r.Radius)+2
	disc := model.Disc(layout, image.Pt(reach, reach), func(way image.Point) bool {
		// A radius in metres is a quotient, whose rounding must not take in a cell that the disc only touches.
		radius := r.Radius * (1 - 1e-12)
		if layout != model.Square {
			return layout.SquaredLength(way) < (radius+0.5)*(radius+0.5)
		}
		return math.Hypot(max(math.Abs(float64(way.X))-0.5, 0), max(math.Abs(float64(way.Y))-0.5, 0)) < radius
	})
	return disc, disc
}

// Covers returns the cells that a mover covers at a position, on the map or not. The rules must be valid.
func (r Rules) Covers(at image.Point) (cells []image.Point) {
	if r.Size == (image.Point{}) && r.Radius == 0 {
		return []image.Point{at}
	}
	footprint, _ := r.footprints()
	for _, span := range footprint.Spans[model.Layout(r.Layout).Shove(at)] {
		for x := span.Min.X; x < span.Max.X; x++ {
			cells = append(cells, at.Add(image.Pt(x, span.Min.Y)))
		}
	}
	return cells
}
