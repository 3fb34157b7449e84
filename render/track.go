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
	// positions has the one after each number of moves, and motions what each step does.
	positions []point
	motions   []motion
	// width is the line's.
	width float64
}

func newTrack(j *journey, p *plane) *track {
	width := min(max(p.cell*0.14, p.frame().width()/320, 2.4), 5)
	t := &track{journey: j, plane: p, positions: make([]point, len(j.route.Steps)+1), motions: make([]motion, len(j.route.Steps)), width: width}
	for n := range t.positions {
		t.positions[n] = p.center(j.at(n))
	}
	for i := range t.motions {
		t.motions[i] = j.motion(i)
	}
	if p.detailed() {
		t.separateVisits()
	}
	return t
}

// separateVisits spreads the visits to one cell along its diagonal, so that the way back does not hide the way there.
func (t *track) separateVisits() {
	visits := map[image.Point][]int{}
	for n := range t.positions {
		if n == 0 || t.at(n) != t.at(n-1) {
			visits[t.at(n)] = append(visits[t.at(n)], n)
		}
	}
	spread := point{0.8, 0.8}
	if t.layout.hexes() {
		// No line of hexes runs this way.
		spread = t.layout.orient(point{0, 0.8})
	}
	for _, same := range visits {
		for i, n := range same {
			t.positions[n] = t.positions[n].add(spread.times(((float64(i)+0.5)/float64(len(same)) - 0.5) * t.plane.cell))
		}
	}
	for n := 1; n < len(t.positions); n++ {
		if t.at(n) == t.at(n-1) {
			t.positions[n] = t.positions[n-1]
		}
	}
}

// arcs reports whether step i leaves the ground.
func (t *track) arcs(i int) bool { return t.motions[i].gait == leaping || t.motions[i].gait == linking }

// along returns the point a share of the way through step i.
func (t *track) along(i int, share float64) point {
	if !t.arcs(i) {
		return between(t.positions[i], t.positions[i+1], share)
	}
	// The arc bows upwards or to the right, unless that would take it off the map.
	from, to := t.positions[i], t.positions[i+1]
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
	for i, m := range t.motions {
		kind := m.move
		if i == 0 || kind != t.motions[i-1].move {
			lines[kind] = append(lines[kind], []point{t.positions[i]})
		}
		points, pieces := &lines[kind][len(lines[kind])-1], 1
		if t.arcs(i) {
			pieces = min(2+int(t.positions[i+1].sub(t.positions[i]).length()/6), 24)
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

// overlay returns the route with all its marks.
func (t *track) overlay() overlay {
	p, end := t.plane, t.positions[len(t.positions)-1]
	o := p.bodies(t.route.From, t.route.To)
	o.add(t.moves())
	o.add(p.keptOff())
	if t.shortfall() != "" {
		o.place(closestMarker, p.markRadius(), "closest", end)
	}
	if t.endsOffGoal() {
		o.place(endMarker, p.markRadius(), "end", end)
	}
	o.place(startMarker, p.markRadius(), "start", t.positions[0])
	// A goal that lies on another mark leaves its edge in sight.
	goalRadius := p.markRadius()
	if goals := t.goals(); slices.Contains(goals, t.route.From) || len(goals) > 0 && slices.Contains(t.query.Block, goals[0]) {
		goalRadius *= 0.7
	}
	o.place(goalMarker, goalRadius, "goal", p.centers(t.goals())...)
	o.add(t.stopMarks())
	return o
}

// moves draws each kind of move in its own way.
func (t *track) moves() (o overlay) {
	var casing [][]point
	var marks overlay
	for kind, lines := range t.lines() {
		switch move, look := t.rules.Moves[kind], palette.Move(kind); {
		case move.Stay:
			marks.add(t.stays(kind))
		case len(lines) == 0:
		case move.Link != "":
			o.shapes = append(o.shapes, stroke{lines, t.width * 0.45, palette.Line{Color: look.Color, Dash: []float64{0.01, 2.6}}})
			o.shapes = append(o.shapes, t.arrows(kind)...)
			marks.place(linkMarker(look.Color), t.plane.markRadius(), move.Name, t.ends(kind, 0, 1)...)
		default:
			casing = append(casing, lines...)
			o.add(overlay{append([]shape{stroke{lines, t.width, look}}, t.arrows(kind)...), []entry{t.moveEntry(kind)}})
		}
	}
	if len(casing) > 0 {
		o.shapes = slices.Insert(o.shapes, 0, shape(stroke{casing, t.width * 1.7, palette.Line{Color: white}}))
	}
	o.add(marks)
	return o
}

// ends returns where the steps of one kind begin (0) or end (1), without marks that would pile up.
func (t *track) ends(kind int, which ...int) (points []point) {
	taken := map[image.Point]bool{}
	for i, m := range t.motions {
		for _, end := range which {
			at := t.positions[i+end]
			spot := image.Pt(int(at.x/t.plane.markRadius()), int(at.y/t.plane.markRadius()))
			if m.move == kind && !taken[spot] {
				taken[spot], points = true, append(points, at)
			}
		}
	}
	return points
}

// stays marks where the mover pauses: beside the line, if there is room.
func (t *track) stays(kind int) (o overlay) {
	p, points, radius := t.plane, t.ends(kind, 0), t.plane.markRadius()*0.8
	if p.cell >= roomyCell {
		radius = max(0.18*p.cell, 7)
		for i := range points {
			points[i] = points[i].add(p.corner(-1, 1))
		}
	}
	o.place(stayMarker(palette.Move(kind).Color), radius, t.rules.Moves[kind].Name, points...)
	return o
}

// arrows marks the middle of each long move and of the last step of each straight run.
func (t *track) arrows(kind int) []shape {
	if !t.plane.detailed() {
		return nil
	}
	heads := polygon{color: palette.Move(kind).Color}
	for i, m := range t.motions {
		if m.move == kind && (m.gait != walking || i+1 == len(t.motions) || t.motions[i+1].hop != m.hop) {
			heads.outlines = append(heads.outlines, arrowhead(t.along(i, 0.5), t.positions[i+1].sub(t.positions[i]), t.width*1.6))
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
	if slices.ContainsFunc(t.motions, func(m motion) bool { return m.move == kind && m.gait == leaping }) {
		bow.y = -8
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
