package render

import (
	"image"
	"math"
	"slices"

	"github.com/overland/overland/internal/palette"
)

// A track is a journey laid on a plane.
type track struct {
	*journey
	plane *plane
	// stops has the position after each number of moves.
	stops []point
	// width is the line's.
	width float64
}

func newTrack(j *journey, p *plane) *track {
	width := min(max(p.cell*0.14, p.frame().width()/320, 2.4), 5)
	t := &track{journey: j, plane: p, stops: make([]point, len(j.route.Steps)+1), width: width}
	for n := range t.stops {
		t.stops[n] = p.center(j.at(n))
	}
	if p.detailed() {
		t.separateVisits()
	}
	return t
}

// separateVisits spreads the visits to one cell along its diagonal, so that the way back does not hide the way there.
func (t *track) separateVisits() {
	visits := map[image.Point][]int{}
	for n := range t.stops {
		visits[t.at(n)] = append(visits[t.at(n)], n)
	}
	for _, same := range visits {
		for i, n := range same {
			shift := ((float64(i)+0.5)/float64(len(same)) - 0.5) * 0.8 * t.plane.cell
			t.stops[n] = t.stops[n].add(point{shift, shift})
		}
	}
}

// leaps reports whether step i goes further than the next cell.
func (t *track) leaps(i int) bool { return length(t.delta(i)) > 1 }

// along returns the point a share of the way through step i.
func (t *track) along(i int, share float64) point {
	if !t.leaps(i) {
		return between(t.stops[i], t.stops[i+1], share)
	}
	// The arc bows upwards or to the right, unless that would take it off the map.
	from, to := t.stops[i], t.stops[i+1]
	chord := to.sub(from)
	bow := chord.turned().unit().times(min(0.2*chord.length(), max(0.8*t.plane.cell, 14)))
	if bow.y > 0 || bow.y == 0 && bow.x < 0 {
		bow = bow.times(-1)
	}
	if top := between(from, to, 0.5).add(bow); !t.plane.frame().overlaps(rect{top, top}) {
		bow = bow.times(-1)
	}
	return onArc(from, to, bow, share)
}

func onArc(from, to, bow point, share float64) point {
	return between(from, to, share).add(bow.times(4 * share * (1 - share)))
}

// lines returns the route's lines, by kind of move.
func (t *track) lines() [][][]point {
	lines := make([][][]point, len(t.rules.Moves))
	for i, step := range t.route.Steps {
		kind := t.moveIndex[step.Move]
		if i == 0 || step.Move != t.route.Steps[i-1].Move {
			lines[kind] = append(lines[kind], []point{t.stops[i]})
		}
		points, pieces := &lines[kind][len(lines[kind])-1], 1
		if t.leaps(i) {
			pieces = min(2+int(t.stops[i+1].sub(t.stops[i]).length()/6), 24)
		}
		for piece := range pieces {
			*points = t.extend(*points, t.along(i, float64(piece+1)/float64(pieces)))
		}
	}
	return lines
}

// extend adds a point to a line. It takes the place of the last one if
// that adds nothing to see: it is in a straight run, or within the line's width of the one before.
func (t *track) extend(points []point, p point) []point {
	if n := len(points); n >= 2 {
		before, after := points[n-1].sub(points[n-2]), p.sub(points[n-1])
		if before.length() < t.width*0.8 || math.Abs(before.cross(after)) < 1e-6 && before.dot(after) > 0 {
			points = points[:n-1]
		}
	}
	return append(points, p)
}

// shapes returns the route with its arrows, start and goals, and the legend's entries for them.
func (t *track) shapes() ([]shape, []entry) {
	lines := t.lines()
	var shapes []shape
	var entries []entry
	if len(t.route.Steps) > 0 {
		shapes = append(shapes, stroke{slices.Concat(lines...), t.width * 1.7, palette.Line{Color: white}})
	}
	for kind := range lines {
		if len(lines[kind]) > 0 {
			shapes = append(shapes, stroke{lines[kind], t.width, palette.Move(kind)})
			shapes = append(shapes, t.arrows(kind)...)
			entries = append(entries, t.moveEntry(kind))
		}
	}

	place := func(m marker, meaning string, at ...point) {
		for _, center := range at {
			shapes = append(shapes, m(center, t.plane.markRadius())...)
		}
		if len(at) > 0 {
			entries = append(entries, m.entry(meaning))
		}
	}
	end := t.stops[len(t.stops)-1]
	place(avoidMarker, "avoided", t.centers(t.avoid)...)
	if t.shortfall() != "" {
		place(closestMarker, "closest", end)
	}
	place(startMarker, "start", t.stops[0])
	goals := t.goals
	if t.found {
		goals = append([]image.Point{t.route.To}, goals...)
	}
	place(goalMarker, "goal", t.centers(goals)...)
	return shapes, entries
}

// centers returns where to mark some cells: those in view, and only the first of any whose marks would pile up.
func (t *track) centers(cells []image.Point) (centers []point) {
	apart := 1
	if !t.plane.detailed() {
		apart = int(math.Ceil(3 * t.plane.markRadius() / t.plane.cell))
	}
	taken := map[image.Point]bool{}
	for _, cell := range cells {
		if cell.In(t.plane.window) && !taken[cell.Div(apart)] {
			taken[cell.Div(apart)] = true
			centers = append(centers, t.plane.center(cell))
		}
	}
	return centers
}

// arrows marks the middle of each leap and of the last step of each straight run.
func (t *track) arrows(kind int) []shape {
	if !t.plane.detailed() {
		return nil
	}
	heads := polygon{color: palette.Move(kind).Color}
	for i, step := range t.route.Steps {
		if t.moveIndex[step.Move] == kind && (t.leaps(i) || i+1 == len(t.route.Steps) || t.delta(i+1) != t.delta(i)) {
			heads.outlines = append(heads.outlines, arrowhead(t.along(i, 0.5), t.stops[i+1].sub(t.stops[i]), t.width*1.6))
		}
	}
	if len(heads.outlines) == 0 {
		return nil
	}
	return []shape{heads}
}

func (t *track) moveEntry(kind int) entry {
	const half, pieces = 17, 10
	var bow point
	for i, step := range t.route.Steps {
		if t.leaps(i) && t.moveIndex[step.Move] == kind {
			bow.y = -8
			break
		}
	}
	return entry{func(center point) []shape {
		center = center.sub(bow.times(0.5))
		points := make([]point, pieces+1)
		for i := range points {
			points[i] = onArc(center.sub(point{half, 0}), center.add(point{half, 0}), bow, float64(i)/pieces)
		}
		return []shape{stroke{[][]point{points}, 3, palette.Move(kind)}}
	}, 2*half + 2, t.rules.Moves[kind].Name}
}
