package mapfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

type area struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
}

func (a area) bounds() image.Rectangle { return image.Rect(a.X, a.Y, a.X+a.Width, a.Y+a.Height) }

// A chunk is the tile ids of part of an infinite map, or of all of another, as the file has them.
type chunk struct {
	area
	encoding, compression string
	text                  []byte
	listed                []uint32 // with no encoding
}

// assemble returns a layer's ids, row by row.
func assemble(chunks []chunk, bounds image.Rectangle, infinite bool) ([]uint32, error) {
	if !infinite {
		return chunks[0].ids(bounds.Dx() * bounds.Dy())
	}
	all, total := make([]uint32, bounds.Dx()*bounds.Dy()), 0
	for _, c := range chunks {
		total += c.Width * c.Height
		if total > min(len(all), overland.MaxCells) {
			return nil, errors.New("its chunks overlap")
		}
		ids, err := c.ids(c.Width * c.Height)
		if err != nil {
			return nil, fmt.Errorf("the chunk at %d,%d: %w", c.X, c.Y, err)
		}
		for y := range c.Height {
			copy(all[(c.Y+y-bounds.Min.Y)*bounds.Dx()+c.X-bounds.Min.X:], ids[y*c.Width:][:c.Width])
		}
	}
	return all, nil
}

// ids returns exactly so many.
func (c *chunk) ids(count int) (ids []uint32, err error) {
	switch c.encoding {
	case "":
		ids = c.listed
	case "csv":
		ids, err = parseIDs(c.text, count)
	case "base64":
		ids, err = c.unpack(count)
	default:
		err = fmt.Errorf("the encoding must be csv or base64, not %s", textfile.Quote(c.encoding))
	}
	switch {
	case err != nil:
		return nil, err
	case len(ids) > count:
		return nil, fmt.Errorf("it has more than the %d cells that its size gives", count)
	case len(ids) < count:
		return nil, fmt.Errorf("it is cut short: it has %d of the %d cells that its size gives", len(ids), count)
	}
	return ids, nil
}

// parseIDs reads whole numbers with commas between them, and stops once it has more than some count.
func parseIDs(text []byte, count int) ([]uint32, error) {
	ids := make([]uint32, 0, min(count, len(text)/2)+1)
	for i := skipSpace(text, 0); i < len(text) && len(ids) <= count; i = skipSpace(text, i+1) {
		start, id := i, uint64(0)
		for ; i < len(text) && text[i]-'0' <= 9 && id <= math.MaxUint32; i++ {
			id = 10*id + uint64(text[i]-'0')
		}
		i = skipSpace(text, i)
		if i == start || id > math.MaxUint32 || i < len(text) && text[i] != ',' {
			return nil, fmt.Errorf("expected a whole number and a comma for cell %d, found %s", len(ids)+1, textfile.Quote(text[start:]))
		}
		ids = append(ids, uint32(id))
	}
	return ids, nil
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && text[i] <= ' ' {
		i++
	}
	return i
}

// unpack stops once it has more than some count, however far the data would swell.
func (c *chunk) unpack(count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(c.text), nil))
	if err != nil {
		return nil, err
	}
	var r io.Reader = bytes.NewReader(packed)
	switch c.compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	default:
		err = fmt.Errorf("the compression %s cannot be read; in Tiled, set the map's tile layer format to zlib or CSV", textfile.Quote(c.compression))
	}
	if err != nil {
		return nil, orCutShort(err)
	}
	data, err := io.ReadAll(io.LimitReader(r, 4*int64(count)+1))
	if err != nil {
		return nil, orCutShort(err)
	}
	if len(data) > 4*count {
		return nil, fmt.Errorf("unpacked, it swells past the %d cells that its size gives", count)
	}
	ids := make([]uint32, len(data)/4)
	for i := range ids {
		ids[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return ids, nil
}
