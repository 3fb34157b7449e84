// Package scenefile reads a scene: a map with its layers, its rules and a query, as the playground saves it in a file or a link.
//
// People keep both, so later releases must open them: add fields and raise [Version], but change none.
package scenefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

const (
	// Extension ends the name of a scene's file.
	Extension = ".overland"
	// Version is the latest format. An older release refuses it, where it would leave out what it does not know.
	Version = 2
	// MaxSize is the most bytes in a scene's JSON.
	MaxSize = 128 << 20
)

// The largest map in a scene. A browser's canvas has limits of its own.
const (
	MaxCells = 2048 * 2048
	MaxSide  = 8192
)

// A Scene is everything that the user has set on the page.
type Scene struct {
	Map
	// Rules is TOML as the user typed it, mistakes and all.
	Rules string `json:"rules"`
	Settings
	// Note says what to look at.
	Note      string `json:"note,omitempty"`
	HideReach bool   `json:"hideReach,omitempty"`
	// Arrows shows the field in place of the reach.
	Arrows bool `json:"arrows,omitempty"`
	// Stepping shows the search step by step in place of the map.
	Stepping bool `json:"stepping,omitempty"`
}

// Named reports whether a file's name is that of a scene.
func Named(name string) bool { return strings.EqualFold(filepath.Ext(name), Extension) }

// Read returns the scene in a file. Its map and its places are sound, but its rules may have a mistake.
func Read(name string, r io.Reader) (Scene, error) {
	scene, err := decode(textfile.NewReader(r))
	if err != nil {
		return Scene{}, textfile.Errorf(name, 0, 0, "%v", err)
	}
	return scene, nil
}

var errTooNew = errors.New("this scene is from a newer version of Overland")

func decode(r io.Reader) (Scene, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return Scene{}, err
	}
	if len(text) > MaxSize {
		return Scene{}, fmt.Errorf("a scene may have at most %d MiB", MaxSize>>20)
	}
	var file struct {
		Version int `json:"version"`
		Scene
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&file)
	switch wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); {
	case file.Version > Version:
		return Scene{}, errTooNew
	case isWrongType:
		return Scene{}, fmt.Errorf("%q cannot be this %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	case err != nil:
		return Scene{}, fmt.Errorf("this is not a whole scene: %s", strings.TrimPrefix(err.Error(), "json: "))
	case decoder.More():
		return Scene{}, errors.New("there is text after the end of the scene")
	}
	return file.Scene, file.check()
}

func (s Scene) check() error {
	grid, err := s.Grid()
	if err != nil {
		return err
	}
	for _, cell := range slices.Concat([]Cell{s.From, s.To}, s.Via, s.Visit, s.Block) {
		if !cell.Point().In(grid.Bounds()) {
			return &overland.OffMapError{What: "the cell", At: cell.Point(), Size: grid.Bounds().Size()}
		}
	}
	return nil
}

// CheckSize refuses a map that is too large for a scene.
func CheckSize(size image.Point) error {
	if max(size.X, size.Y) > MaxSide || size.X*size.Y > MaxCells {
		return fmt.Errorf("the map is %d × %d, and the playground takes at most the area of 2048 × 2048, with sides up to %d", size.X, size.Y, MaxSide)
	}
	return nil
}

func sizeOf(rows []string) image.Point {
	if len(rows) == 0 {
		return image.Point{}
	}
	return image.Pt(utf8.RuneCountInString(rows[0]), len(rows))
}
