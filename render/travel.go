package render

import (
	"strconv"

	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/internal/textfile"
)

// travel returns the frames in which the mover goes along the track, with a pause at each end.
func (t *track) travel() []frame {
	const mostFrames, framesPerMove = 160, 6
	moves := len(t.route.Steps)
	count := min(max(mostFrames/moves, 1), framesPerMove) * min(moves, mostFrames)
	frames := make([]frame, count+1)
	for i := range frames {
		frames[i] = frame{func() []shape {
			progress := float64(moves) * float64(i) / float64(count)
			made, at := int(progress), t.stops[moves]
			if made < moves {
				at = t.along(made, progress-float64(made))
			}
			mover := disc(at, t.plane.markRadius()*0.8, palette.Move(1).Color).outlined(white, t.plane.markRadius()*0.2)
			return append(t.gauge(at, made), mover...)
		}, 6}
	}
	frames[0].centiseconds, frames[count].centiseconds = 80, 200
	return frames
}

// gauge is a card beside the mover, with a bar for each resource after some moves.
func (t *track) gauge(mover point, moves int) []shape {
	const rowHeight, barWidth, pad = 18, 56, 7
	resources := t.route.Resources
	if len(resources) == 0 {
		return nil
	}
	names := make([]label, len(resources))
	nameWidth, numberWidth := 0.0, 0.0
	for r, resource := range resources {
		names[r] = tick(textfile.Printable(resource.Name), point{}, alignLeft).within(90)
		nameWidth = max(nameWidth, names[r].width())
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
	for r, resource := range resources {
		at, left := corner.add(point{pad, pad/2.0 + rowHeight*(float64(r)+0.5)}), t.left(moves, r)
		bar := at.add(point{nameWidth + pad, -4})
		names[r].at = at
		shapes = append(shapes, names[r],
			box{rectAt(bar, barWidth, 8), 0, hairline},
			box{rectAt(bar, barWidth*float64(left)/float64(max(resource.Capacity, 1)), 8), 0, palette.Resource(r)},
			label{text: strconv.Itoa(left), at: point{corner.x + width - pad, at.y}, size: smallSize, color: ink, align: alignRight, bold: true})
	}
	return shapes
}
