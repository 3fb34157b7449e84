package mapfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// maxDocumentSize is the most bytes of a format that is read whole.
const maxDocumentSize = 512 << 20

// A source is a file that is being read: what the readers of all formats share.
type source struct {
	Options
	name  string
	known *alphabet
	// layer is the name of the layer that the file is read for, if it is. oneColumn says that its map is one cell wide.
	layer     string
	oneColumn bool
	notes     []string
}

func (s *source) errorf(format string, args ...any) error {
	return textfile.Errorf(s.name, 0, 0, format, args...)
}

func (s *source) note(line int, text string) {
	s.notes = append(s.notes, textfile.Errorf(s.name, line, 0, "%s", text).Error())
}

// checkSize refuses a size that a file claims, before any memory is spent on it.
func (s *source) checkSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return s.errorf("its size is given as %d x %d, which has no cells", width, height)
	case width > overland.MaxCells/height:
		return s.errorf("its size is given as %d x %d: %v", width, height, errTooManyCells)
	}
	return nil
}

func (s *source) newMap(grid *overland.Grid, err error) (*Map, error) {
	if err != nil {
		return nil, s.errorf("%v", err)
	}
	return &Map{Grid: grid, Notes: s.notes, name: s.name}, nil
}

func (s *source) readAll(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, s.errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	return data, err
}

func (s *source) decodeJSON(r io.Reader, document any) error {
	text, err := s.readAll(r, maxDocumentSize)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, document)
	errorAt := func(offset int64, problem string) error {
		return textfile.Errorf(s.name, 1+bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")), 0, "%s", problem)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if syntax.Offset >= int64(len(text)) {
			return errorAt(syntax.Offset, "the file is cut short")
		}
		return errorAt(syntax.Offset, "this is not JSON: "+syntax.Error())
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errorAt(wrong.Offset, fmt.Sprintf("%q cannot be this %s", wrong.Field, wrong.Value))
	}
	if err != nil {
		return s.errorf("%v", err)
	}
	return nil
}

// readBeside calls read on a file that this one names, which must be in its folder or below.
// One that is not at its path there is looked for by its bare name, as when a level's files were gathered in one place.
func (s *source) readBeside(what, named string, read func(*source, io.Reader) error) error {
	if s.Beside == nil {
		return s.errorf("its %s %s cannot be read, since the map is not in a folder", what, textfile.Quote(named))
	}
	given := path.Clean(strings.ReplaceAll(named, `\`, "/"))
	for _, candidate := range []string{given, path.Base(given)} {
		// A pipe or a device would keep Open waiting.
		if info, err := fs.Stat(s.Beside, candidate); !fs.ValidPath(candidate) || err != nil || !info.Mode().IsRegular() {
			continue
		}
		file, err := s.Beside.Open(candidate)
		if err != nil {
			return s.errorf("its %s: %v", what, err)
		}
		defer file.Close()
		if candidate != given {
			s.note(0, fmt.Sprintf("its %s %s was read from %s beside it", what, textfile.Quote(named), textfile.Quote(candidate)))
		}
		return read(&source{Options: s.Options, name: s.name + ": " + candidate, known: s.known}, file)
	}
	return s.errorf("its %s %s is not beside it; files are read only from the map's own folder and below", what, textfile.Quote(named))
}

// A ChoiceError is a file with several levels or layers, of which [Options] picks none. It wraps an [*Error].
type ChoiceError struct {
	// Option is "tiles" or "level".
	Option string
	Names  []string
	err    error
}

func (e *ChoiceError) Error() string { return e.err.Error() }
func (e *ChoiceError) Unwrap() error { return e.err }

// choose returns the index of the name that is wanted, or of the only one. A name with a group before it, as
// in "floor/walls", may be given without, and in another letter case, if that leaves no doubt.
func (s *source) choose(option, what, wanted string, names []string) (int, error) {
	problem := fmt.Sprintf("it has no %s called %s", what, textfile.Quote(wanted))
	switch {
	case len(names) == 0:
		return 0, s.errorf("it has no %s", what)
	case len(names) == 1 && (wanted == "" || option == "tiles" && s.layer != ""):
		return 0, nil
	case wanted == "":
		problem = fmt.Sprintf("it has more than one %s", what)
	}
	for _, matches := range []func(string) bool{
		func(name string) bool { return name == wanted },
		func(name string) bool {
			return strings.EqualFold(name, wanted) || strings.EqualFold(path.Base(name), wanted)
		},
	} {
		if i := slices.IndexFunc(names, matches); i >= 0 && wanted != "" {
			if !slices.ContainsFunc(names[i+1:], matches) {
				return i, nil
			}
			problem = fmt.Sprintf("it has more than one %s called %s", what, textfile.Quote(wanted))
		}
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return 0, &ChoiceError{option, names, s.errorf("%s; there is %s", problem, strings.Join(quoted, ", "))}
}
