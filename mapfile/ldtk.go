package mapfile

import (
	"bytes"
	"encoding/json"
	"image"
	"io"
	"slices"

	"github.com/overland/overland/internal/textfile"
)

type ldtkProject struct {
	Defs struct {
		Layers []struct {
			UID           int
			IntGridValues []struct {
				Value      uint32
				Identifier string
			}
		}
	}
	Levels []ldtkLevel
	Worlds []struct {
		Identifier string
		Levels     []ldtkLevel
	}
	// A level that is saved in a file of its own may be read alone, without its names.
	ldtkLevel
}

type ldtkLevel struct {
	Identifier      string
	ExternalRelPath string
	LayerInstances  []ldtkLayer
}

type ldtkLayer struct {
	Identifier  string `json:"__identifier"`
	Type        string `json:"__type"`
	Width       int    `json:"__cWid"`
	Height      int    `json:"__cHei"`
	LayerDefUID int
	IntGridCSV  json.RawMessage
}

func (s *source) readLDtk(r io.Reader) (*Map, error) {
	var project ldtkProject
	if err := s.decodeJSON(r, &project); err != nil {
		return nil, err
	}
	level, err := s.ldtkLevel(&project)
	if err != nil {
		return nil, err
	}
	layers := slices.DeleteFunc(level.LayerInstances, func(l ldtkLayer) bool { return l.Type != "IntGrid" })
	var layerNames []string
	for _, layer := range layers {
		layerNames = append(layerNames, layer.Identifier)
	}
	i, err := s.choose("tiles", "IntGrid layer", s.Tiles, layerNames)
	if err != nil {
		return nil, err
	}
	layer := &layers[i]
	if err := s.checkSize(layer.Width, layer.Height); err != nil {
		return nil, err
	}
	values, err := (&chunk{encoding: "csv", text: bytes.Trim(layer.IntGridCSV, "[]")}).ids(layer.Width * layer.Height)
	if err != nil {
		return nil, s.errorf("the intGridCsv of the layer %s: %v", textfile.Quote(layer.Identifier), err)
	}
	names := map[uint32]string{}
	for _, definition := range project.Defs.Layers {
		for _, value := range definition.IntGridValues {
			if definition.UID == layer.LayerDefUID {
				names[value.Value] = value.Identifier
			}
		}
	}
	return s.newMap(namedGrid(image.Pt(layer.Width, layer.Height), values, 0, names))
}

// ldtkLevel returns the level that is chosen, with its layers.
func (s *source) ldtkLevel(project *ldtkProject) (*ldtkLevel, error) {
	levels := project.Levels
	if project.LayerInstances != nil {
		if s.known.hasOwnNames {
			return nil, s.errorf("the names of a level's values are in its project; give the .ldtk file")
		}
		levels = append(levels, project.ldtkLevel)
	}
	var names []string
	for _, level := range levels {
		names = append(names, level.Identifier)
	}
	for _, world := range project.Worlds {
		for _, level := range world.Levels {
			levels, names = append(levels, level), append(names, world.Identifier+"/"+level.Identifier)
		}
	}
	i, err := s.choose("level", "level", s.Level, names)
	if err != nil {
		return nil, err
	}
	level := &levels[i]
	if level.LayerInstances == nil && level.ExternalRelPath != "" {
		err = s.readBeside("level", level.ExternalRelPath, func(file *source, r io.Reader) error { return file.decodeJSON(textfile.NewReader(r), level) })
	}
	return level, err
}
