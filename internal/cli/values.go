package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
)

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

// resourceNamed checks a resource's name. No name means the only one; the advice is for when there are several.
func resourceNamed(name string, rules overland.Rules, advice string) (string, error) {
	var names []string
	for _, resource := range rules.Resources {
		names = append(names, resource.Name)
	}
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

// parseCells reads each x,y or symbol, and returns all the cells that they mean.
func parseCells(flag string, values []string, file *mapfile.Map) ([]image.Point, error) {
	grid := file.Grid
	var cells []image.Point
	for _, value := range values {
		symbol := strings.TrimSuffix(value, string(textfile.EmojiStyle))
		if r, size := utf8.DecodeRuneInString(symbol); size > 0 && size == len(symbol) {
			found := grid.Find(r)
			if len(found) == 0 {
				return nil, flagError(flag, value, errors.New("the map has no cell with this symbol"))
			}
			cells = append(cells, found...)
			continue
		}
		p, ok := parsePair(value)
		if !ok {
			return nil, flagError(flag, value, errors.New("expected x,y or one map symbol"))
		}
		if size := grid.Bounds().Size(); !p.In(grid.Bounds()) {
			return nil, flagError(flag, value, fmt.Errorf("outside the map, which is %d x %d and counts x,y from 0", size.X, size.Y))
		}
		cells = append(cells, p)
	}
	return cells, nil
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

// parseDistance reads a number of cells.
func (q *question) parseDistance(value string) (float64, error) {
	distance, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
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
