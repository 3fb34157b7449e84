package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
)

// animate draws a scene's frames. After the first, a frame holds only the pixels that changed.
func animate(s *scene) *gif.GIF {
	scale := float64(pixelsPerUnit)
	if s.size.x*s.size.y > 900*900 {
		scale = 1
	}
	c := newCanvas(s, scale)
	backdrop := &image.RGBA{Pix: slices.Clone(c.Pix), Stride: c.Stride, Rect: c.Rect}
	shown := image.NewRGBA(c.Rect)

	covered := c.drawAll(s.frames[0].shapes())
	colors := newQuantizer(backdrop, c.RGBA)
	transparent := uint8(len(colors.palette))
	all := append(slices.Clone(colors.palette), color.RGBA{})
	film := &gif.GIF{Config: image.Config{ColorModel: all, Width: c.Rect.Dx(), Height: c.Rect.Dy()}}

	for i, f := range s.frames {
		dirty := c.Rect
		if i > 0 {
			draw.Draw(c.RGBA, covered, backdrop, covered.Min, draw.Src)
			uncovered := covered
			covered = c.drawAll(f.shapes())
			dirty = covered.Union(uncovered)
		}
		patch := image.NewPaletted(dirty, all)
		for y := dirty.Min.Y; y < dirty.Max.Y; y++ {
			start := c.PixOffset(dirty.Min.X, y)
			now, before := c.Pix[start:][:4*dirty.Dx()], shown.Pix[start:]
			row := patch.Pix[patch.PixOffset(dirty.Min.X, y):][:dirty.Dx()]
			for x := range row {
				row[x] = transparent
				if p := pixel(now[4*x:]); p != pixel(before[4*x:]) {
					row[x] = colors.index(p)
				}
			}
			copy(before, now)
		}
		film.Image = append(film.Image, patch)
		film.Delay = append(film.Delay, f.centiseconds)
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return film
}
