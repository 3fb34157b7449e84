package playground

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
)

var (
	errMapHoldsLess = errors.New("a plain map holds only symbols, a start and a goal, and this scene has more")
	errMapLosesEnds = errors.New("a plain map can mark the start and the goal only on terrain that has the symbols S and G")
)

// exportMap replies with the map as text, its marks S and G moved to the ends.
// It refuses if that and the exported rules would not open as the same question.
func exportMap(_ context.Context, scene Scene) (any, error) {
	rules, err := parseRules(scene.Rules)
	if err != nil {
		return nil, err
	}
	if len(scene.Tiles)+len(scene.Layers)+len(scene.Via)+len(scene.Visit)+len(scene.Block)+len(scene.Query(rules.Rules).Keep) > 0 ||
		scene.MaxCost != nil || scene.Within > 0 || scene.Facing != (scenefile.Cell{}) {
		return nil, errMapHoldsLess
	}
	grid, err := scene.Grid()
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := errors.Join(moveMarks(grid, rules.Rules, scene.Settings), mapfile.Write(&text, grid)); err != nil {
		return nil, err
	}
	reopened, err := mapfile.ReadFor("map.txt", bytes.NewReader(text.Bytes()), rules.Rules)
	if err != nil {
		return nil, err
	}
	start, startErr := reopened.Start(rules.Rules)
	goal, goalErr := reopened.Goal(rules.Rules)
	if startErr != nil || goalErr != nil || start != scene.From.Point() || goal != scene.To.Point() {
		return nil, errMapLosesEnds
	}
	return text.String(), nil
}

// moveMarks changes a symbol only within its terrain, which leaves the map's meaning alone.
func moveMarks(grid *overland.Grid, rules overland.Rules, ends scenefile.Settings) error {
	var cleared, marked []overland.Cell
	for _, mark := range []overland.Cell{{At: ends.To.Point(), Symbol: 'G'}, {At: ends.From.Point(), Symbol: 'S'}} {
		for _, terrain := range rules.Terrains {
			unmarked := []rune(strings.NewReplacer("S", "", "G", "").Replace(terrain.Symbols))
			if len(unmarked) == 0 || !strings.ContainsRune(terrain.Symbols, mark.Symbol) {
				continue
			}
			for _, at := range grid.Find(mark.Symbol) {
				cleared = append(cleared, overland.Cell{At: at, Symbol: unmarked[0]})
			}
			if strings.ContainsRune(terrain.Symbols, grid.At(mark.At)) {
				marked = append(marked, mark)
			}
		}
	}
	return grid.Set(append(cleared, marked...)...)
}

var capacitySetting = regexp.MustCompile(`(?i)(capacity\s*=\s*)[\d_]+`)

// exportRules replies with the rules, with the budgets and start levels written in. It keeps the user's own text where it can.
func exportRules(_ context.Context, scene Scene) (any, error) {
	rules, err := parseRules(scene.Rules)
	if err != nil {
		return nil, err
	}
	wanted := rules.Rules
	wanted.Resources = slices.Clone(rules.Resources)
	for i, resource := range wanted.Resources {
		capacity, start := levels(resource, scene.Query(rules.Rules))
		wanted.Resources[i].Capacity = capacity
		if resource.Start != nil || start < capacity {
			wanted.Resources[i].Start = &start
		}
	}
	next := wanted.Resources
	edited := capacitySetting.ReplaceAllStringFunc(rules.Text, func(setting string) string {
		if len(next) == 0 {
			return setting
		}
		capacity := next[0].Capacity
		next = next[1:]
		return capacitySetting.ReplaceAllString(setting, "${1}"+strconv.Itoa(capacity))
	})
	for _, text := range []string{rules.Text, edited} {
		if reread, err := parseRules(text); err == nil && reflect.DeepEqual(reread.Rules, wanted) {
			return text, nil
		}
	}
	written, err := WriteRules(wanted)
	return written.Text, err
}
