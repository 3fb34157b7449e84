package model

// Peers returns the cells that a link joins a cell with, itself among them. It is empty if there is no other.
func (b *Board) Peers(m *Move, cell int) []int32 {
	return b.Groups(m)[b.linkValue(m.LinkLayer, cell)]
}

// Groups returns the cells that a link joins, by their symbol's code or their number.
func (b *Board) Groups(m *Move) map[float64][]int32 { return b.groups[m.LinkLayer] }

func (b *Board) linkValue(layer LayerIndex, cell int) float64 {
	if layer == 0 {
		return float64(b.codes[cell]) + 1
	}
	return b.Layers.At(layer, cell)
}

// findGroups leaves out those that no link can start from, which are most of the map.
func (b *Board) findGroups(rules *Rules) {
	starts := make([]*TerrainSet, len(rules.Layers)+1)
	for i := range rules.Moves {
		if m := &rules.Moves[i]; m.Link {
			if starts[m.LinkLayer] == nil {
				starts[m.LinkLayer] = new(TerrainSet)
			}
			for t, from := range m.From {
				starts[m.LinkLayer][t] = starts[m.LinkLayer][t] || from
			}
		}
	}
	b.groups = make([]map[float64][]int32, len(starts))
	for layer, from := range starts {
		if from != nil {
			b.groups[layer] = b.group(LayerIndex(layer), from)
		}
	}
}

func (b *Board) group(layer LayerIndex, from *TerrainSet) map[float64][]int32 {
	groups := map[float64][]int32{}
	for cell, terrain := range b.Cells {
		if from[terrain] {
			if value := b.linkValue(layer, cell); value < 0 || value > 0 {
				groups[value] = nil
			}
		}
	}
	// Like cells mostly lie in a row, so the last answer saves most look-ups.
	last, wanted := 0.0, false
	for cell := range b.Cells {
		if value := b.linkValue(layer, cell); value != last {
			last = value
			_, wanted = groups[value]
		}
		if wanted {
			groups[last] = append(groups[last], int32(cell))
		}
	}
	return groups
}
