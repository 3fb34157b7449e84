package mapfile

import (
	"image"
	"math"
	"strconv"
	"strings"
)

// A Frame places a map in the world, where lengths are in metres and y grows upwards.
type Frame struct {
	// Resolution is the side of a cell.
	Resolution float64
	// X and Y are where the map's bottom left corner is, and Yaw how far it is turned about that, in radians counter-clockwise.
	X, Y, Yaw float64
	Rows      int
}

// World returns where the centre of a cell is.
func (f *Frame) World(cell image.Point) (x, y float64) {
	right, up := (float64(cell.X)+0.5)*f.Resolution, (float64(f.Rows-cell.Y)-0.5)*f.Resolution
	sin, cos := math.Sincos(f.Yaw)
	return f.X + right*cos - up*sin, f.Y + right*sin + up*cos
}

// Cell returns the cell that holds a place, on the map or not. A cell has its left and lower edges.
func (f *Frame) Cell(x, y float64) image.Point {
	sin, cos := math.Sincos(f.Yaw)
	x, y = x-f.X, y-f.Y
	index := func(metres float64) int {
		// 0.15 / 0.05 is a little under 3.
		cells := math.Floor(metres/f.Resolution + 1e-9)
		if !(math.Abs(cells) < 1e9) {
			return -1
		}
		return int(cells)
	}
	return image.Pt(index(x*cos+y*sin), f.Rows-1-index(y*cos-x*sin))
}

// ParsePoint returns the cell at coordinates such as "1.8m" and "-2m", and reports whether both are in metres.
func (f *Frame) ParsePoint(xText, yText string) (image.Point, bool) {
	x, hasX := ParseMetres(xText)
	y, hasY := ParseMetres(yText)
	return f.Cell(x, y), hasX && hasY
}

// ParseMetres reads a length such as "1.8m", and reports whether text is one.
func ParseMetres(text string) (float64, bool) {
	number, found := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "m")
	metres, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return metres, found && err == nil && isFinite(metres)
}
