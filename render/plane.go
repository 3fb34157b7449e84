package render

import (
	"image"
	"math"
	"strconv"
)

const (
	// pixelsPerUnit keeps a PNG sharp on a slide. No block of a map is drawn smaller than one of its pixels.
	pixelsPerUnit = 2
	largestCell   = 64
	// Cells of at least this size are drawn one by one, with lines between them, letters and arrows.
	detailedCell = 16
	// A roomy cell holds a figure as well as a letter.
	roomyCell = 30
	// rulerRoom is left for the coordinates, above a map.
	rulerRoom = 20
)

// A plane is a view of a board, placed in a scene.
type plane struct {
	*board
	view
	origin point
	// cell is the distance between neighbours.
	cell float64
	// shading may be nil.
	shading *shading
}

// planeOf fits a window of the map in the room.
func planeOf(b *board, window image.Rectangle, room point) *plane {
	pixels := image.Pt(int(room.x*pixelsPerUnit), int(room.y*pixelsPerUnit))
	if b.layout.hexes() {
		pixels = pixels.Sub(image.Pt(1, 1))
	}
	v := fit(window, pixels)
	size := b.layout.measure(v.size())
	side := min(room.x/size.x, room.y/size.y, largestCell)
	// Whole pixels, so that cells are all one size.
	if side >= 4 {
		side = math.Floor(side)
	}
	side = math.Floor(side*pixelsPerUnit) / pixelsPerUnit
	return &plane{board: b, view: v, cell: side / float64(v.block)}
}

// newPlane fits the map in the room. If that leaves the focus too small to see, it shows only the part around it.
func newPlane(b *board, focus image.Rectangle, room point) *plane {
	whole := planeOf(b, b.grid.Bounds(), room)
	near := planeOf(b, b.around(focus, max(length(focus.Size())/8, 6)), room)
	if whole.cell < detailedCell/2 && near.cell >= 3*whole.cell {
		return near
	}
	return whole
}

// mainPlane is the map that a picture is built around. A large map gets a larger picture.
func mainPlane(b *board, focus image.Rectangle) *plane {
	if p := newPlane(b, focus, point{900, 620}); p.cell >= 3 {
		return p
	}
	return newPlane(b, focus, point{1024, 1024})
}

func (p *plane) detailed() bool { return p.cell >= detailedCell }

func (p *plane) frame() rect {
	size := p.layout.measure(p.size()).times(p.cell * float64(p.block))
	return rectAt(p.origin, size.x, size.y)
}

func (p *plane) center(cell image.Point) point {
	return p.origin.add(p.layout.center(cell.Sub(p.window.Min)).times(p.cell))
}

// corner is the way from a cell's centre to where a small sign goes. Each of x and y is 1 or -1.
func (p *plane) corner(x, y float64) point {
	if p.layout.hexes() {
		return point{x, y}.times(0.25 * p.cell)
	}
	return point{x, y}.times(0.31 * p.cell)
}

// sheet starts a picture, with the plane placed under the headline and its coordinates along two sides.
func (p *plane) sheet(headline string, notes ...string) *sheet {
	if extent := p.extent(p.view); extent != "" {
		notes = append(notes, "Showing "+extent+".")
	}
	gutter := math.Ceil(tick(strconv.Itoa(p.window.Max.Y), point{}, alignLeft).width() + 8)
	s := newSheet(p.frame().width()+gutter, headline, notes...)
	row := s.row(p.frame().height() + rulerRoom)
	p.origin = point{math.Floor(row.center().x - (p.frame().width()-gutter)/2), row.min.y + rulerRoom}

	every := wholeTickStep(p.window.Dx(), p.frame().width()/(gutter+12))
	if !p.detailed() {
		every = wholeTickStep(length(p.window.Size()), float64(length(p.window.Size()))*p.cell/64)
	}
	for x := ceilDiv(p.window.Min.X, every) * every; x < p.window.Max.X; x += every {
		s.add(tick(strconv.Itoa(x), point{p.center(image.Pt(x, p.window.Min.Y)).x, p.origin.y - 11}, alignCenter))
	}
	for y := ceilDiv(p.window.Min.Y, every) * every; y < p.window.Max.Y; y += every {
		s.add(tick(strconv.Itoa(y), point{p.origin.x - 7, p.center(image.Pt(p.window.Min.X, y)).y}, alignRight))
	}
	return s
}
