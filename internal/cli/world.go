package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// loadMap reads a map and passes on its notes.
func loadMap(cmd *cobra.Command, path string, rules overland.Rules) (*mapfile.Map, error) {
	file, err := readInput(cmd, path, func(name string, r io.Reader) (*mapfile.Map, error) { return mapfile.ReadFor(name, r, rules) })
	if err != nil {
		return nil, err
	}
	for _, note := range file.Notes {
		tell(cmd, "note: "+note)
	}
	return file, nil
}

// A layerFile is the value of a --layer.
type layerFile struct{ name, path string }

func parseLayers(values []string) (layers []layerFile, err error) {
	for _, value := range values {
		name, path, _ := strings.Cut(value, "=")
		if name == "" || path == "" {
			return nil, flagError("layer", value, errors.New("expected NAME=FILE"))
		}
		if slices.ContainsFunc(layers, func(l layerFile) bool { return l.name == name }) {
			return nil, flagError("layer", value, errors.New("this layer is given twice"))
		}
		layers = append(layers, layerFile{name, path})
	}
	return layers, nil
}

func (q *question) loadLayers(cmd *cobra.Command) error {
	for _, layer := range q.layers {
		_, err := readInput(cmd, layer.path, func(name string, r io.Reader) (any, error) { return nil, q.file.ReadLayer(layer.name, name, r) })
		if err != nil {
			return err
		}
		if !slices.Contains(q.rules.Layers(), layer.name) {
			tell(cmd, fmt.Sprintf("note: these rules do not read the layer %q", layer.name))
		}
	}
	return nil
}

// shapeMover puts --layout and --radius into the rules.
func (f *queryFlags) shapeMover(cmd *cobra.Command, q *question) error {
	if err := parseFlag(cmd, "layout", f.layout, parseLayout, &q.rules.Layout); err != nil {
		return err
	}
	if err := q.rules.Validate(); err != nil {
		return flagError("layout", f.layout, fmt.Errorf("%s: %w", inputName(f.rules), err))
	}
	if err := parseFlag(cmd, "radius", f.radius, q.parseDistance, &q.rules.Radius); err != nil {
		return err
	}
	if err := q.rules.Validate(); err != nil {
		return flagError("radius", f.radius, fmt.Errorf("%s: %w", inputName(f.rules), err))
	}
	return nil
}

// nameFile adds to an error of the library, which knows no files, the one that is at fault.
func (q *question) nameFile(err error) error {
	if _, ok := errors.AsType[*overland.OnceError](err); ok {
		return fmt.Errorf("%s: %w", inputName(q.path), err)
	}
	fault, ok := errors.AsType[*overland.LayerError](err)
	if !ok {
		return err
	}
	if fault.At == nil {
		return fmt.Errorf("%w; give it with --layer %s=FILE", fault, fault.Layer)
	}
	path := q.path
	if i := slices.IndexFunc(q.layers, func(l layerFile) bool { return l.name == fault.Layer }); i >= 0 {
		path = q.layers[i].path
	}
	return fmt.Errorf("%s: %w", inputName(path), fault)
}
