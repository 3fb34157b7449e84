package mapfile

import (
	"bytes"
	"encoding/json"
	"io"
)

type tmjLayer struct {
	Type, Name, Compression string
	tmjChunk
	Chunks []tmjChunk
	Layers []tmjLayer
}

// A tmjChunk's data is an array of numbers, or a string of base64. The first is far quicker to read as CSV.
type tmjChunk struct {
	X, Y, Width, Height int
	Data                json.RawMessage
}

type tileTypes []tileType

// UnmarshalJSON takes an array, or the object by id that Tiled wrote before 1.2.
func (t *tileTypes) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tileType)(t))
	}
	var byID map[uint32]tileType
	err := json.Unmarshal(text, &byID)
	for id, tile := range byID {
		tile.ID = id
		*t = append(*t, tile)
	}
	return err
}

func (s *source) readTMJ(r io.Reader) (*Map, error) {
	var document struct {
		tiledMap
		Layers []tmjLayer
	}
	if err := s.decodeJSON(r, &document); err != nil {
		return nil, err
	}
	document.addTMJ("", document.Layers)
	return s.readTiled(&document.tiledMap)
}

func (t *tiledMap) addTMJ(group string, layers []tmjLayer) {
	for _, layer := range layers {
		t.addTMJ(layer.Name, layer.Layers)
		if layer.Type != "tilelayer" {
			continue
		}
		parts := layer.Chunks
		if !t.Infinite {
			parts = []tmjChunk{layer.tmjChunk}
		}
		var chunks []chunk
		for _, part := range parts {
			c := chunk{area: area{part.X, part.Y, part.Width, part.Height}, encoding: "csv", text: bytes.Trim(part.Data, "[]")}
			var encoded string
			if bytes.HasPrefix(part.Data, []byte(`"`)) && json.Unmarshal(part.Data, &encoded) == nil {
				c.encoding, c.compression, c.text = "base64", layer.Compression, []byte(encoded)
			}
			chunks = append(chunks, c)
		}
		t.addLayer(group, layer.Name, chunks)
	}
}
