package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"

	"github.com/overland/overland/internal/palette"
)

// A mosaic of more cells than this is smaller as an embedded PNG than as outlines.
const maxOutlinedSquares, maxOutlinedHexes = 100 * 100, 50 * 50

func encodeSVG(s *scene, title string) (*bytes.Buffer, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%[1]v" height="%[2]v" viewBox="0 0 %[1]v %[2]v" role="img" `+
		`font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>%[3]s</title>
<rect width="%[1]v" height="%[2]v" fill="#ffffff"/>
`, number(s.size.x), number(s.size.y), html.EscapeString(title))
	for _, item := range s.shapes {
		switch s := item.(type) {
		case stroke:
			fmt.Fprintf(&out, `<path fill="none" stroke="%s" stroke-width="%v"%s d="%s"/>`,
				palette.Hex(s.Color), number(s.width), dashAttribute(s), pathData(s.lines))
		case polygon:
			fmt.Fprintf(&out, `<path fill="%s" d="%s"/>`, palette.Hex(s.color), pathData(s.outlines))
		case box:
			fmt.Fprintf(&out, `<rect %s rx="%v" fill="%s"/>`, placement(s.rect), number(s.radius), palette.Hex(s.color))
		case label:
			writeLabel(&out, s)
		case mosaic:
			if err := writeMosaic(&out, s); err != nil {
				return nil, err
			}
		}
		out.WriteByte('\n')
	}
	out.WriteString("</svg>\n")
	return &out, nil
}

// A number is written to a hundredth of a unit.
type number float64

func (n number) String() string {
	return strconv.FormatFloat(math.Round(float64(n)*100)/100, 'f', -1, 64)
}

func placement(r rect) string {
	return fmt.Sprintf(`x="%v" y="%v" width="%v" height="%v"`, number(r.min.x), number(r.min.y), number(r.width()), number(r.height()))
}

func dashAttribute(s stroke) string {
	if len(s.Dash) == 0 {
		return ""
	}
	lengths := make([]string, len(s.Dash))
	for i, length := range s.Dash {
		lengths[i] = number(length * s.width).String()
	}
	return ` stroke-dasharray="` + strings.Join(lengths, " ") + `"`
}

// pathData uses relative moves, which are short. Points are rounded first, so that errors do not add up.
func pathData(lines [][]point) string {
	var data strings.Builder
	var at point
	for _, points := range lines {
		for i, p := range points {
			p = point{math.Round(p.x * 20), math.Round(p.y * 20)}
			dx, dy := number((p.x-at.x)/20), number((p.y-at.y)/20)
			switch {
			case i == 0:
				data.WriteString("m" + dx.String() + " " + dy.String())
			case dy == 0:
				data.WriteString("h" + dx.String())
			case dx == 0:
				data.WriteString("v" + dy.String())
			default:
				data.WriteString("l" + dx.String() + " " + dy.String())
			}
			at = p
		}
	}
	return data.String()
}

func writeLabel(out *bytes.Buffer, l label) {
	fmt.Fprintf(out, `<text x="%v" y="%v" font-size="%v" fill="%s"`, number(l.at.x), number(l.baseline()), number(l.size), palette.Hex(l.color))
	switch l.align {
	case alignCenter:
		out.WriteString(` text-anchor="middle"`)
	case alignRight:
		out.WriteString(` text-anchor="end"`)
	}
	if l.bold {
		out.WriteString(` font-weight="bold"`)
	}
	fmt.Fprintf(out, ">%s</text>", html.EscapeString(l.text))
}

func writeMosaic(out *bytes.Buffer, m mosaic) error {
	switch cells := len(m.image.Pix) / 4; {
	case m.layout.hexes() && cells <= maxOutlinedHexes:
		writeOutlinedHexes(out, m)
	case m.layout.hexes():
		alone := mosaic{rect{max: m.max.sub(m.min)}, m.image, m.layout}
		m.image = newCanvas(&scene{size: alone.max, shapes: []shape{alone}}, pixelsPerUnit).RGBA
		return writeEmbeddedMosaic(out, m)
	case cells <= maxOutlinedSquares:
		writeOutlinedSquares(out, m)
	default:
		return writeEmbeddedMosaic(out, m)
	}
	return nil
}

// writeOutlinedHexes writes one path for each colour.
func writeOutlinedHexes(out *bytes.Buffer, m mosaic) {
	size := m.image.Rect.Size()
	cell := m.width() / m.layout.measure(size).x
	var colors []color.RGBA
	outlines := map[color.RGBA][][]point{}
	for i := range size.X * size.Y {
		c, center := m.colorOf(i), m.layout.center(image.Pt(i%size.X, i/size.X))
		if outlines[c] == nil {
			colors = append(colors, c)
		}
		outlines[c] = append(outlines[c], m.layout.outline(m.min.add(center.times(cell)), cell))
	}
	for _, c := range colors {
		fmt.Fprintf(out, `<path fill="%s" shape-rendering="crispEdges" d="%s"/>`, palette.Hex(c), pathData(outlines[c]))
	}
}

// writeOutlinedSquares writes one path for each colour, with a rectangle for each run in a row.
func writeOutlinedSquares(out *bytes.Buffer, m mosaic) {
	size := m.image.Rect.Size()
	var colors []color.RGBA
	runs := map[color.RGBA][]byte{}
	for y := range size.Y {
		for x, end := 0, 0; x < size.X; x = end {
			c := m.image.RGBAAt(x, y)
			for end < size.X && m.image.RGBAAt(end, y) == c {
				end++
			}
			if runs[c] == nil {
				colors = append(colors, c)
			}
			runs[c] = fmt.Appendf(runs[c], "M%d %dh%dv1H%[1]dz", x, y, end-x)
		}
	}
	fmt.Fprintf(out, `<g transform="translate(%v %v) scale(%v)" shape-rendering="crispEdges">`,
		number(m.min.x), number(m.min.y), number(m.width()/float64(size.X)))
	for _, c := range colors {
		fmt.Fprintf(out, `<path fill="%s" d="%s"/>`, palette.Hex(c), runs[c])
	}
	out.WriteString("</g>")
}

func writeEmbeddedMosaic(out *bytes.Buffer, m mosaic) error {
	colors := newQuantizer(m.image)
	indexed := image.NewPaletted(m.image.Rect, colors.palette)
	for i := range indexed.Pix {
		indexed.Pix[i] = colors.index(pixel(m.image.Pix[4*i:]))
	}
	var data bytes.Buffer
	if err := png.Encode(&data, indexed); err != nil {
		return err
	}
	fmt.Fprintf(out, `<image %s image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,%s"/>`,
		placement(m.rect), base64.StdEncoding.EncodeToString(data.Bytes()))
	return nil
}
