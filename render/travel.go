package render

import (
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/internal/textfile"
)

// travel returns the frames in which the mover goes along the track, with a pause at each end.
func (t *track) travel() []frame {
	const mostFrames, framesPerMove = 160, 6
	moves, resources := len(t.route.Steps), t.gauged()
	count := min(max(mostFrames/moves, 1), framesPerMove) * min(moves, mostFrames)
	frames := make([]frame, count+1)
	for i := range frames {
		frames[i] = frame{func() []shape {
			progress := float64(moves) * float64(i) / float64(count)
			made, at, radius := int(progress), t.positions[moves], t.plane.markRadius()
			if made < moves {
				at, radius = t.pose(made, progress-float64(made))
			}
			mover := disc(at, radius*0.8, palette.Move(1).Color).outlined(white, radius*0.2)
			return slices.Concat(t.plane.body(at), t.gauge(at, t.latest(resources, made), made), mover)
		}, 6}
	}
	frames[0].centiseconds, frames[count].centiseconds = 80, 200
	return frames
}

// pose returns the mover's place and radius a share of the way through step i.
// In a link it shrinks at one end and grows at the other, and in a stay it swells.
func (t *track) pose(i int, share float64) (point, float64) {
	radius := t.plane.markRadius()
	switch t.motions[i].gait {
	case linking:
		return t.positions[i+int(math.Round(share))], radius * max(math.Abs(1-2*share), 0.2)
	case staying:
		return t.positions[i], radius * (1 + share*(1-share))
	}
	return t.along(i, share), radius
}

// latest returns as many of some resources as fit on a gauge: those that changed last in some moves.
func (j *journey) latest(resources []int, moves int) []int {
	const mostRows = 5
	if len(resources) <= mostRows {
		return resources
	}
	var changed [overland.MaxResources]int
	for _, r := range resources {
		changed[r] = moves
		for changed[r] > 0 && j.left(changed[r]-1, r) == j.left(moves, r) {
			changed[r]--
		}
	}
	latest := slices.SortedStableFunc(slices.Values(resources), func(a, b int) int { return changed[b] - changed[a] })
	return slices.Sorted(slices.Values(latest[:mostRows]))
}

// gauge is a card beside the mover, with a bar for each of some resources after some moves.
func (t *track) gauge(mover point, resources []int, moves int) []shape {
	const rowHeight, barWidth, pad = 18, 56, 7
	if len(resources) == 0 {
		return nil
	}
	names := make([]label, len(resources))
	nameWidth, numberWidth := 0.0, 0.0
	for row, r := range resources {
		resource := t.route.Resources[r]
		names[row] = tick(textfile.Printable(resource.Name), point{}, alignLeft).within(90)
		nameWidth = max(nameWidth, names[row].width())
		numberWidth = max(numberWidth, label{text: strconv.Itoa(resource.Capacity), size: smallSize, bold: true}.width())
	}
	width, height := nameWidth+barWidth+numberWidth+4*pad, rowHeight*float64(len(resources))+pad

	// Above the mover unless that is off the map, and never off the sheet's sides.
	area, clearance := t.plane.frame(), t.plane.markRadius()+8
	corner := point{mover.x - width/2, mover.y - clearance - height}
	if corner.y < area.min.y-rulerRoom {
		corner.y = mover.y + clearance
	}
	if area.width() >= width {
		corner.x = min(max(corner.x, area.min.x-margin/2), area.max.x+margin/2-width)
	}
	shapes := box{rectAt(corner, width, height), 6, white}.outlined(softInk, 1)
	for row, r := range resources {
		at, left := corner.add(point{pad, pad/2.0 + rowHeight*(float64(row)+0.5)}), t.left(moves, r)
		bar := at.add(point{nameWidth + pad, -4})
		names[row].at = at
		shapes = append(shapes, names[row],
			box{rectAt(bar, barWidth, 8), 0, hairline},
			box{rectAt(bar, barWidth*float64(left)/float64(max(t.route.Resources[r].Capacity, 1)), 8), 0, palette.Resource(r)},
			label{text: strconv.Itoa(left), at: point{corner.x + width - pad, at.y}, size: smallSize, color: ink, align: alignRight, bold: true})
	}
	return shapes
}
