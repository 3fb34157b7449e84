package mapfile

import (
	"bufio"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/overland/overland/internal/textfile"
)

const maxROSSize = 1 << 20

// YAML refuses a tab on a line that looks empty.
var spacesAtEnd = regexp.MustCompile(`[ \t]+([\r\n]|$)`)

// readROS reads the YAML of a ROS map server, and the image that it names.
func (s *source) readROS(r io.Reader) (*Map, error) {
	text, err := s.readAll(r, maxROSSize)
	if err != nil {
		return nil, err
	}
	var keys map[string]yaml.Node
	if err := yaml.Unmarshal(spacesAtEnd.ReplaceAll(text, []byte("$1")), &keys); err != nil {
		return nil, s.errorf("as a ROS map: %v", err)
	}
	var (
		imageName, mode string
		origin          []float64
		negate          any
		frame           Frame
		rule            occupancyRule
		failure         error
	)
	read := func(key, want string, target any, valid func() bool) {
		node, given := keys[key]
		switch {
		case !given && key != "mode":
			failure = errors.Join(failure, s.errorf("the key %q of a ROS map is missing", key))
		case given && (node.Tag == "!!null" || node.Decode(target) != nil || !valid()):
			failure = errors.Join(failure, textfile.Errorf(s.name, node.Line, node.Column, "%s must be %s", key, want))
		}
	}
	read("image", "the name of a file", &imageName, func() bool { return imageName != "" })
	read("resolution", "a number of metres above 0", &frame.Resolution, func() bool { return frame.Resolution > 0 && isFinite(frame.Resolution) })
	read("origin", "[x, y, yaw]", &origin, func() bool { return len(origin) == 3 && isFinite(origin[0]+origin[1]+origin[2]) })
	read("free_thresh", "a number", &rule.free, func() bool { return isFinite(float64(rule.free)) })
	read("occupied_thresh", "a number", &rule.occupied, func() bool { return isFinite(float64(rule.occupied)) })
	read("negate", "0, 1, true or false", &negate, func() bool { return negate == 0 || negate == 1 || negate == true || negate == false })
	read("mode", "trinary, scale or raw", &mode, func() bool { return slices.Contains([]string{"trinary", "scale", "raw"}, strings.ToLower(mode)) })
	if first, ok := errors.AsType[*Error](failure); ok {
		return nil, first
	}
	rule.negate, rule.raw = negate == 1 || negate == true, strings.EqualFold(mode, "raw")

	var m *Map
	err = s.readBeside("image", imageName, func(file *source, r io.Reader) (err error) {
		m, err = file.readImage(bufio.NewReaderSize(r, textfile.BufferSize), rule)
		return err
	})
	if err != nil {
		return nil, err
	}
	frame.X, frame.Y, frame.Yaw, frame.Rows = origin[0], origin[1], origin[2], m.Grid.Bounds().Dy()
	m.name, m.Notes, m.Frame = s.name, s.notes, &frame
	return m, nil
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
