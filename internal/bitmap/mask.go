package bitmap

import "github.com/overland/overland/internal/model"

// A Mask marks the cells of some terrains. In each of its planes, rising bits run the way of its name.
type Mask struct {
	East, West, South, North Plane

	edits uint64
	bitOf [model.MaxTerrains]uint8
}

// Sync brings the mask up to date with a problem's board, at the cost of the edits since
// the last call. The board and the terrains must be the same on every call.
func (m *Mask) Sync(p *model.Problem, terrains *model.TerrainSet) error {
	if p.Remembers(m.edits) {
		for cell := range p.ChangedSince(m.edits) {
			at := p.Point(cell)
			m.set(at.X, at.Y, uint64(m.bitOf[p.Cells[cell]]))
		}
	} else if err := m.build(p, terrains); err != nil {
		return err
	}
	m.edits = p.Edits
	return nil
}

func (m *Mask) set(x, y int, bit uint64) {
	m.East.set(x, y, bit)
	m.West.set(m.East.Mirrored(x), y, bit)
	m.South.set(y, x, bit)
	m.North.set(m.South.Mirrored(y), x, bit)
}

func (m *Mask) build(p *model.Problem, terrains *model.TerrainSet) error {
	for t, marked := range terrains {
		if marked {
			m.bitOf[t] = 1
		}
	}
	m.East.reset(p.Width, p.Height)
	for y := range p.Height {
		if y%16 == 0 && p.Check() != nil {
			return p.Err
		}
		row := p.Cells[y*p.Width:][:p.Width]
		for x := 0; x < len(row); x += 64 {
			m.East.Words[m.East.Index(x, y)] = pack(row[x:min(x+64, len(row))], &m.bitOf)
		}
	}
	m.West.mirror(&m.East)
	m.South.transpose(&m.East, p.Width, p.Height)
	m.North.mirror(&m.South)
	return nil
}

func pack(cells []uint8, bitOf *[model.MaxTerrains]uint8) (word uint64) {
	x := len(cells)
	for ; x >= 4; x -= 4 {
		four := cells[x-4 : x]
		word = word<<4 | uint64(bitOf[four[0]]+2*bitOf[four[1]]+4*bitOf[four[2]]+8*bitOf[four[3]])
	}
	for ; x > 0; x-- {
		word = word<<1 | uint64(bitOf[cells[x-1]])
	}
	return word
}
