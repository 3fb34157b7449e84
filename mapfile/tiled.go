package mapfile

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"io"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// A tiledMap is what the two forms of a Tiled map, XML and JSON, have in common.
type tiledMap struct {
	Orientation  string    `xml:"orientation,attr"`
	StaggerAxis  string    `xml:"staggeraxis,attr"`
	StaggerIndex string    `xml:"staggerindex,attr"`
	Width        int       `xml:"width,attr"`
	Height       int       `xml:"height,attr"`
	Infinite     bool      `xml:"infinite,attr"`
	Tilesets     []tileset `xml:"tileset"`

	// These are of the tile layers, in step.
	layerNames []string
	chunks     [][]chunk
}

type tileset struct {
	FirstGID uint32    `xml:"firstgid,attr"`
	Source   string    `xml:"source,attr"`
	Tiles    tileTypes `xml:"tile"`
}

// A tileType gives a tile's class, which only Tiled 1.9 writes as that.
type tileType struct {
	ID    uint32 `xml:"id,attr"`
	Type  string `xml:"type,attr"`
	Class string `xml:"class,attr"`
}

func (t *tiledMap) addLayer(group, name string, chunks []chunk) {
	if group != "" {
		name = group + "/" + name
	}
	t.layerNames, t.chunks = append(t.layerNames, name), append(t.chunks, chunks)
}

func (s *source) readTiled(t *tiledMap) (*Map, error) {
	layout, err := s.tiledLayout(t)
	if err != nil {
		return nil, err
	}
	layer, err := s.choose("tiles", "tile layer", s.Tiles, t.layerNames)
	if err != nil {
		return nil, err
	}
	bounds, err := s.tiledBounds(t)
	if err != nil {
		return nil, err
	}
	ids, err := assemble(t.chunks[layer], bounds, t.Infinite)
	if err != nil {
		return nil, s.errorf("the layer %s: %v", textfile.Quote(t.layerNames[layer]), err)
	}
	classes, err := s.tileClasses(t.Tilesets)
	if err != nil {
		return nil, err
	}
	const flipBits = 0xF << 28
	m, err := s.newMap(namedGrid(bounds.Size(), ids, flipBits, classes))
	if err == nil {
		m.Layout = layout
	}
	return m, err
}

// namedGrid makes a grid of ids, without some bits of each.
func namedGrid(size image.Point, ids []uint32, unwanted uint32, names map[uint32]string) (*overland.Grid, error) {
	return overland.NewTileGridFunc(size.X, size.Y, func(x, y int) overland.Tile {
		id := ids[y*size.X+x] &^ unwanted
		return overland.NumberTile(float64(id), names[id])
	})
}

func (s *source) tiledLayout(t *tiledMap) (overland.Layout, error) {
	switch t.Orientation {
	case "orthogonal", "isometric":
		return overland.Square, nil
	case "hexagonal":
		layouts := map[string]overland.Layout{"y odd": overland.OddRows, "y even": overland.EvenRows, "x odd": overland.OddColumns, "x even": overland.EvenColumns}
		if layout, ok := layouts[t.StaggerAxis+" "+t.StaggerIndex]; ok {
			return layout, nil
		}
		return 0, s.errorf("a hexagonal map needs a staggeraxis of x or y, and a staggerindex of odd or even")
	}
	return 0, s.errorf("a Tiled map's orientation must be orthogonal, isometric or hexagonal, not %s", textfile.Quote(t.Orientation))
}

// tiledBounds returns the map's cells in the editor's coordinates. All layers of an infinite map get the same.
func (s *source) tiledBounds(t *tiledMap) (image.Rectangle, error) {
	if !t.Infinite {
		return image.Rect(0, 0, t.Width, t.Height), s.checkSize(t.Width, t.Height)
	}
	bounds := image.Rect(0, 0, 1, 1)
	for _, chunks := range t.chunks {
		for _, c := range chunks {
			if err := s.checkSize(c.Width, c.Height); err != nil {
				return bounds, err
			}
			if !image.Pt(c.X, c.Y).In(image.Rect(-overland.MaxCells, -overland.MaxCells, overland.MaxCells, overland.MaxCells)) {
				return bounds, s.errorf("it has a chunk at %d,%d: %v", c.X, c.Y, errTooManyCells)
			}
			bounds = bounds.Union(c.bounds())
		}
	}
	// An odd shift would swap the shoved rows of hexes with the others.
	bounds.Min = image.Pt(bounds.Min.X&^1, bounds.Min.Y&^1)
	if bounds.Min != (image.Point{}) {
		s.note(0, fmt.Sprintf("the map is infinite, and its cell 0,0 is the editor's %d,%d", bounds.Min.X, bounds.Min.Y))
	}
	return bounds, s.checkSize(bounds.Dx(), bounds.Dy())
}

// tileClasses returns the class of each global id that has one. A tile set that cannot be read is an error only if the rules could miss its names.
func (s *source) tileClasses(sets []tileset) (map[uint32]string, error) {
	classes := map[uint32]string{}
	read := map[string]tileTypes{}
	for _, set := range sets {
		if _, done := read[set.Source]; set.Source != "" && !done {
			var external tileset
			err := s.readBeside("tile set", set.Source, func(file *source, r io.Reader) error { return file.decodeTileset(r, &external) })
			if err != nil && s.known.hasOwnNames {
				return nil, err
			} else if err != nil {
				s.notes = append(s.notes, err.Error()+"; so its tiles have no names")
			}
			read[set.Source] = external.Tiles
		}
		for _, tile := range append(set.Tiles, read[set.Source]...) {
			if class := max(tile.Type, tile.Class); class != "" {
				classes[set.FirstGID+tile.ID] = class
			}
		}
	}
	return classes, nil
}

func (s *source) decodeTileset(r io.Reader, set *tileset) error {
	text := bufio.NewReader(textfile.NewReader(r))
	if head, _ := text.Peek(64); bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		return s.decodeJSON(text, set)
	}
	return s.decodeXML(text, "tileset", set)
}
