package playground

import (
	"errors"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func picked(namesAndTexts ...string) (c choice) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		c.Files = append(c.Files, file{namesAndTexts[i], []byte(namesAndTexts[i+1])})
	}
	return c
}

const twoLayers = `<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../art/set.tsx"/>
<layer name="floor" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
<layer name="things" width="3" height="2"><data encoding="csv">2,1,2,0,1,40</data></layer></map>`

const tileSet = `<tileset name="set" tilecount="50"><tile id="1" type="Stone wall"/></tileset>`

func TestAMapOpensWithRulesThatFit(t *testing.T) {
	level := picked("set.tsx", tileSet, "level.tmx", twoLayers)
	if reply := must(open(t.Context(), level)).(opened); reply.Ask == nil || strings.Join(reply.Ask.Choices, " ") != "floor things" {
		t.Fatalf("got %+v", reply)
	}
	level.Tiles = "things"
	s := serve(t, field())
	for _, c := range []struct {
		choice choice
		want   string
	}{
		{level, `"cost":2,"from":[1,0],"to":[2,1]`},
		{picked("a.map", "type octile\nheight 2\nwidth 4\nmap\n.@..\n@@..\n"), `"cost":1.41421356237,"from":[2,0],"to":[3,1]`},
		{picked("a.map", "type octile\nheight 1\nwidth 3\nmap\n..W\n"), `"cost":1,`},
		{picked("a.csv", "1,20,1\n1,0,2.5\n"), `"cost":23.5,`},
		{picked("a.txt", "S27+G\n"), `"cost":11,`},
		{picked("a.txt", "S.#G\n", "mine.toml", strings.Replace(field().Rules, "capacity = 0", "capacity = 1", 1)), `"cost":3,`},
	} {
		scene := *must(open(t.Context(), c.choice)).(opened).Scene
		if _, got := s.post("route", s.upload(t, scene)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.80s, want %s", c.choice.Files[0].Data, got, c.want)
		}
	}
}

func TestOwnRulesStayAsTyped(t *testing.T) {
	for _, rules := range []string{"[terrain.oops", "# mine\n" + field().Rules} {
		c := picked("a.txt", "S?G\n")
		c.Rules, c.Own = rules, true
		if got := must(open(t.Context(), c)).(opened).Scene.Rules; got != rules {
			t.Errorf("%q became %q", rules, got)
		}
	}
	utf16 := picked("a.toml", "\xff\xfe[\x00m\x00o\x00v\x00e\x00s\x00\r\x00\n\x00?\x00")
	if got := must(open(t.Context(), utf16)).(opened).Rules; got != "[moves\n?" {
		t.Errorf("got %q", got)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for want, c := range map[string]choice{
		"mine.txt:3":               picked("mine.txt", "...\n...\n..\n...\n"),
		"huge.toml":                picked("huge.toml", strings.Repeat("#\r\n", 1<<20)),
		"map.toml is not a rules":  picked("map.toml", "S..\n..G\n"),
		"pick both files together": picked("map.yaml", "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"),
	} {
		if _, err := open(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnExportedMapIsTheSameQuestion(t *testing.T) {
	moved, onWall, capped := field(), field(), field()
	moved.From, moved.To = cell{6, 0}, cell{1, 2}
	if got := must(exportMap(t.Context(), moved)); got != "...#..S\n...#...\n.G.....\n" {
		t.Errorf("got %q", got)
	}
	onWall.To, capped.MaxCost = cell{3, 0}, new(5.0)
	for want, scene := range map[error]Scene{errMapLosesEnds: onWall, errMapHoldsLess: capped} {
		if _, err := exportMap(t.Context(), scene); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestExportedRulesHoldTheAmounts(t *testing.T) {
	for _, comment := range []string{"# mine\n", "# capacity = 1 was too little\n"} {
		for _, start := range []int{9, 4} {
			scene := field()
			scene.Rules, scene.Budget, scene.Have = comment+scene.Rules, overland.Amounts{"breaks": 9}, overland.Amounts{"breaks": start}
			text := must(exportRules(t.Context(), scene)).(string)
			if capacity, got := levels(must(parseRules(text)).Resources[0], overland.Query{}); capacity != 9 || got != start {
				t.Errorf("a start of %d gives\n%s", start, text)
			}
		}
	}
}
