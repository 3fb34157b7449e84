package mapfile

import (
	"image"
	"io"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// ReadLayer gives a map's grid a layer from a file of numbers in any form, which must be of the map's size.
// Of several Tiled or LDtk layers it takes the one named like the layer. The options' Rules and Tiles play no part.
func (o Options) ReadLayer(m *Map, layer, name string, r io.Reader) error {
	size := m.Grid.Bounds().Size()
	o.Tiles, o.Rules = layer, overland.Rules{Terrains: []overland.Terrain{{Symbols: digits}}}
	s := source{Options: o, name: name, known: alphabetOf(o.Rules), layer: layer, oneColumn: size.X == 1}
	table, err := s.read(r)
	if err != nil {
		return err
	}
	if own := table.Grid.Bounds().Size(); own != size {
		return s.errorf("the layer %q is %d x %d, but the map is %d x %d", layer, own.X, own.Y, size.X, size.Y)
	}
	values := make([]float64, 0, size.X*size.Y)
	var row []overland.Tile
	for y := range size.Y {
		row = table.Grid.TileRow(y, row[:0])
		for x, tile := range row {
			value, isNumber := tile.Number()
			if !isNumber {
				return table.errorAt(image.Pt(x, y), tile, "each cell of a layer must be a number, not "+textfile.Quote(tile.String()))
			}
			values = append(values, value)
		}
	}
	m.Notes = append(m.Notes, table.Notes...)
	return m.Grid.SetLayer(layer, values)
}
