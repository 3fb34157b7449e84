package mapfile

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/overland/overland"
)

// The names of an image's cells.
const (
	free     = "free"
	occupied = "occupied"
	unknown  = "unknown"
)

// An occupancyRule names each grey, as ROS does.
type occupancyRule struct {
	free, occupied float32
	negate, raw    bool
}

var plainImage = occupancyRule{free: 0.196, occupied: 0.65}

func (rule occupancyRule) name(grey uint8, opaque bool) string {
	// In single precision, as in nav2, so that a grey that lies on a threshold falls on the same side.
	occupancy := float32(grey) / 255
	if !rule.negate {
		occupancy = 1 - occupancy
	}
	switch {
	case rule.raw && grey == 0:
		return free
	case rule.raw && grey == 100:
		return occupied
	case rule.raw || !opaque:
		return unknown
	case occupancy <= rule.free:
		return free
	case occupancy >= rule.occupied:
		return occupied
	}
	return unknown
}

func isPNG(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")) }

func (s *source) readImage(r *bufio.Reader, rule occupancyRule) (*Map, error) {
	decode := s.decodePGM
	if head, _ := r.Peek(8); isPNG(head) {
		decode = s.decodePNG
	}
	picture, err := decode(r)
	if err != nil {
		return nil, err
	}
	var solid, seeThrough [256]overland.Tile
	for grey := range solid {
		solid[grey] = overland.NumberTile(float64(grey), rule.name(uint8(grey), true))
		seeThrough[grey] = overland.NumberTile(float64(grey), rule.name(uint8(grey), false))
	}
	tile := func(x, y int) overland.Tile {
		c := picture.RGBA64At(x, y)
		luma := (299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)) / 1000
		if c.A == 0xFFFF {
			return solid[(luma+128)/257]
		}
		return seeThrough[(luma*255+uint32(c.A)/2)/max(uint32(c.A), 1)]
	}
	if greys, ok := picture.(*image.Gray); ok {
		tile = func(x, y int) overland.Tile { return solid[greys.Pix[y*greys.Stride+x]] }
	}
	return s.newMap(overland.NewTileGridFunc(picture.Bounds().Dx(), picture.Bounds().Dy(), tile))
}

func (s *source) decodePNG(r *bufio.Reader) (image.RGBA64Image, error) {
	var header bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(io.LimitReader(r, maxDocumentSize), &header))
	if err != nil {
		return nil, s.pngError(err)
	}
	if err := s.checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, s.pngError(err)
	}
	return picture.(image.RGBA64Image), nil // as is each kind that png returns
}

func (s *source) pngError(err error) error {
	if strings.HasSuffix(err.Error(), io.ErrUnexpectedEOF.Error()) || errors.Is(err, png.FormatError("not enough pixel data")) {
		return s.errorf("the PNG is cut short")
	}
	return s.errorf("%v", err)
}
