package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/mapfile"
)

// readMap reads a map, with the files that it names in its folder, and passes on its notes.
func readMap(cmd *cobra.Command, path string, options mapfile.Options) (*mapfile.Map, error) {
	options.Beside = folderOf(path)
	file, err := readInput(cmd, path, options.Read)
	if choice, ok := errors.AsType[*mapfile.ChoiceError](err); ok && cmd.Flags().Lookup(choice.Option) != nil {
		return nil, fmt.Errorf("%w; choose with --%s NAME", err, choice.Option)
	} else if err != nil {
		return nil, err
	}
	tellNotes(cmd, file.Notes)
	return file, nil
}

func folderOf(path string) fs.FS {
	if path == "-" {
		return nil
	}
	return os.DirFS(filepath.Dir(path))
}

func tellNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		tell(cmd, "note: "+note)
	}
}

func (q *question) world() wire.World {
	if q.file.Frame == nil {
		return nil
	}
	return q.file.Frame.World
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

func (q *question) loadLayers(cmd *cobra.Command, level string) error {
	told := len(q.file.Notes)
	defer func() { tellNotes(cmd, q.file.Notes[told:]) }()
	for _, layer := range q.layers {
		options := mapfile.Options{Beside: folderOf(layer.path), Level: level}
		_, err := readInput(cmd, layer.path, func(name string, r io.Reader) (any, error) {
			return nil, options.ReadLayer(q.file, layer.name, name, r)
		})
		if err != nil {
			return err
		}
		if !slices.Contains(q.rules.Layers(), layer.name) {
			tell(cmd, fmt.Sprintf("note: these rules do not read the layer %q", layer.name))
		}
	}
	return nil
}

// shapeMover puts --layout, what the map brings and --radius into the rules.
func (f *queryFlags) shapeMover(cmd *cobra.Command, q *question) (err error) {
	if err := parseFlag(cmd, "layout", f.layout, parseLayout, &q.rules.Layout); err != nil {
		return err
	}
	if err := q.rules.Validate(); err != nil {
		return flagError("layout", f.layout, fmt.Errorf("%s: %w", inputName(f.rules), err))
	}
	if cmd.Flags().Changed("layout") {
		q.file.Layout = q.rules.Layout
	}
	q.rules, err = q.file.Fit(q.rules)
	if err != nil {
		return err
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
