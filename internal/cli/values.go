package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
)

var errNoMetres = errors.New("only a ROS map.yaml says how long a metre is")

// flagError says which flag and value a problem is with.
func flagError(flag, value string, problem error) error {
	return fmt.Errorf("--%s %s: %w", flag, textfile.Quote(value), problem)
}

// parseAmounts reads each NAME=N, or a bare N for rules with one resource.
func parseAmounts(flag string, values []string, rules overland.Rules) (overland.Amounts, error) {
	var amounts overland.Amounts
	for _, value := range values {
		name, number := "", value
		if i := strings.LastIndexByte(value, '='); i >= 0 {
			name, number = strings.TrimSpace(value[:i]), value[i+1:]
		}
		name, err := resourceNamed(name, rules, "write NAME=N")
		if err != nil {
			return nil, flagError(flag, value, err)
		}
		n, err := strconv.ParseFloat(strings.TrimSpace(number), 64) // so that 1e9 will do
		if err != nil || n != math.Trunc(n) || n < 0 || n > overland.MaxAmount {
			return nil, flagError(flag, value, fmt.Errorf("expected a whole number from 0 to %d", overland.MaxAmount))
		}
		if amounts == nil {
			amounts = overland.Amounts{}
		}
		amounts[name] = int(n)
	}
	return amounts, nil
}

func resourceNames(rules overland.Rules) (names []string) {
	for _, resource := range rules.Resources {
		names = append(names, resource.Name)
	}
	return names
}

// resourceNamed checks a resource's name. No name means the only one; the advice is for when there are several.
func resourceNamed(name string, rules overland.Rules, advice string) (string, error) {
	names := resourceNames(rules)
	switch {
	case len(names) == 0:
		return "", errors.New("these rules have no resource; choose others with --rules")
	case name == "" && len(names) == 1:
		return names[0], nil
	case name == "":
		return "", fmt.Errorf("these rules have several resources (%s); %s", strings.Join(names, ", "), advice)
	case !slices.Contains(names, name):
		return "", fmt.Errorf("unknown resource %q; %s", name, suggest.Hint(name, names))
	}
	return name, nil
}

func parsePair(value string) (image.Point, bool) {
	first, second, _ := strings.Cut(strings.Trim(value, "()[] "), ",")
	x, errX := strconv.Atoi(strings.TrimSpace(first))
	y, errY := strconv.Atoi(strings.TrimSpace(second))
	return image.Pt(x, y), errX == nil && errY == nil
}

func parseFacing(value string) (image.Point, error) {
	if i := slices.Index(facingNames, strings.ToLower(value)); i >= 0 {
		return []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[i], nil
	}
	if p, ok := parsePair(value); ok && p != (image.Point{}) {
		return p, nil
	}
	return image.Point{}, errors.New("expected north, east, south, west, or a DX,DY other than 0,0")
}

func parseMaxCost(value string) (*float64, error) {
	cost, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(cost) || cost < 0 {
		return nil, errors.New("expected a number that is 0 or more")
	}
	return &cost, nil
}

// parseDistance reads a number of cells or, on a ROS map, of metres.
func (q *question) parseDistance(value string) (float64, error) {
	distance, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if metres, ok := mapfile.ParseMetres(value); ok {
		if q.file.Frame == nil {
			return 0, errNoMetres
		}
		distance, err = metres/q.file.Frame.Resolution, nil
	}
	if err != nil || !(distance >= 0) {
		return 0, errors.New("expected a number that is 0 or more")
	}
	return distance, nil
}

func parseLayout(value string) (overland.Layout, error) {
	if i := slices.Index(overland.LayoutNames(), strings.ToLower(value)); i >= 0 {
		return overland.Layout(i), nil
	}
	return overland.Square, errors.New("unknown layout; " + suggest.Hint(value, overland.LayoutNames()))
}

func parseMemorySize(value string) (int64, error) {
	size, err := humanize.ParseBytes(value)
	if err != nil || size == 0 || size > math.MaxInt64 {
		return 0, errors.New("expected a size above 0, such as 256MiB or 4GiB")
	}
	return int64(size), nil
}

func parseEngine(value string) (overland.Engine, error) {
	if i := slices.Index(engineNames, strings.ToLower(value)); i >= 0 {
		return []overland.Engine{overland.Auto, overland.BFS, overland.DFS, overland.Dijkstra}[i], nil
	}
	return overland.Auto, errors.New("unknown engine; " + suggest.Hint(value, engineNames))
}
