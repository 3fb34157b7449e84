package rulefile

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile/texttest"
)

var everyKey = overland.Rules{
	TurnCost:  0.5,
	Resources: []overland.Resource{{Name: "fuel", Capacity: 1000, Start: new(0)}, {Name: "air", Capacity: 6}},
	Terrains: []overland.Terrain{
		{Name: "plain", Symbols: ".SG 草"},
		{
			Name: "deep water", Symbols: `~\"`, Cost: new(2.5), Blocked: true, Need: overland.Amounts{"air": 2},
			Spend: overland.Amounts{"air": 1, "fuel": 3}, Gain: overland.Amounts{"fuel": 1}, Refill: []string{"air"}, Color: "#3b73d1",
		},
	},
	Moves: []overland.Move{
		{Name: "walk", Directions: overland.AllDirections(), CutCorners: overland.CutOne},
		{
			Name: "dash", Directions: []image.Point{{1, 0}, {-2, 3}}, MinHops: 2, MaxHops: overland.Unlimited,
			Cost: new(0.0), CostPerCell: 0.25, Spend: overland.Amounts{"fuel": 1}, SpendPerCell: overland.Amounts{"air": 1},
			From: []string{"plain"}, Over: []string{}, Onto: []string{"plain", "deep water"},
		},
	},
}

func everyKeyFile(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/every-key.toml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func wantRules(t *testing.T, name, text string, want overland.Rules) {
	t.Helper()
	if got, err := Read("r", strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
	}
}

func written(t *testing.T, rules overland.Rules) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, rules); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEveryKeyHoweverItIsSaved(t *testing.T) {
	text := everyKeyFile(t)
	savings := texttest.Savings(text)
	savings["Markdown fence"] = "```toml\n" + text + "```\n"
	savings["title"] = "My first rules\n\n" + text
	savings["letter case"] = strings.NewReplacer(`"all"`, `"ALL"`, `"one"`, `"One"`, "[moves.walk", "[Moves.walk", "capacity", "Capacity", "turn_cost", "TURN_COST").Replace(text)
	savings["other TOML"] = strings.NewReplacer("1_000", "1e3", "= 6", "= 0x6", "need = { air = 2 }", "need.air = 2", "inf", "+inf").Replace(text)
	savings["emoji style"] = strings.Replace(text, "草", "草\uFE0F", 1)
	for name, saved := range savings {
		wantRules(t, name, saved, everyKey)
	}
}

func TestWrittenRulesReadBack(t *testing.T) {
	wantRules(t, "every key", written(t, everyKey), everyKey)
	for _, preset := range overland.Presets() {
		wantRules(t, preset.Name, written(t, preset.Rules(7)), preset.Rules(7))
	}
	if err := Write(new(strings.Builder), overland.Rules{}); err == nil {
		t.Error("wrote rules that are not valid")
	}
}

func TestTheKeysOfWorldsReadBack(t *testing.T) {
	worlds := overland.Rules{
		Layout: overland.OddColumns, MaxTurn: new(60.0), MinStraight: 2, MaxStraight: overland.Unlimited,
		Resources: []overland.Resource{{Name: "fuel", Capacity: 9}, {Name: "risk", Capacity: 5}},
		Terrains: []overland.Terrain{
			{Name: "ground", Rest: true, CostLayer: "weight", Spend: overland.Amounts{"fuel": 1}, SpendLayers: map[string]string{"risk": "danger"}},
			{
				Name: "potion", Gain: overland.Amounts{"fuel": 2}, Once: true,
				Tiles: overland.Tiles{Numbers: []float64{-1, 0.5}, Ranges: [][2]float64{{20, 35}, {100, math.Inf(1)}}, Names: []string{"red potion"}},
			},
		},
		Moves: []overland.Move{
			{
				Name: "skate", Directions: overland.Orthogonal(), MinHops: 1, MaxHops: 4, Slide: true,
				MinClimb: new(math.Inf(-1)), MaxClimb: new(1.5), CostPerClimb: 2, SpendPerClimb: overland.Amounts{"fuel": 3},
			},
			{Name: "portal", Link: overland.LinkSymbol, From: []string{"potion"}},
			{Name: "stairs", Link: "floors"},
			{Name: "rest", Stay: true, Gain: overland.Amounts{"risk": 1}, Refill: []string{"fuel"}},
		},
	}
	text, err := os.ReadFile("testdata/worlds.toml")
	if err != nil {
		t.Fatal(err)
	}
	wantRules(t, "the file", string(text), worlds)
	sized, round := overland.Walk(), overland.Walk()
	sized.Size, round.Radius = image.Pt(2, 3), 1.25
	for name, rules := range map[string]overland.Rules{"worlds": worlds, "size": sized, "radius": round, "water": overland.OctileWithWater()} {
		wantRules(t, name, written(t, rules), rules)
	}
}

const validStart = "[resources.fuel]\ncapacity = 3\n[terrain.open]\nsymbols = \".\"\n[moves.walk]\ndirections = \"all\"\n"

// mistakes follow validStart, so they begin on line 7, in [moves.walk].
var mistakes = map[string]string{
	"[terrain.a]\ntiles = [[9, 3]]":                        "r:8:1: terrain.a.tiles: in a range the least",
	"[terrain.a]\ntiles = ['12']":                          "r:8:10: terrain.a.tiles: expected a number with no quotes",
	"[terrain.a]\ntiles = [7]\n[terrain.b]\ntiles = [7.0]": `r:10:1: terrain.b.tiles: 7 already stands for "a"`,
	"[terrain.a]\nrest = true\n[terrain.b]\nrest = true":   `r:10:1: terrain.b.rest: "a" already takes the rest`,
	"cots = 1":                                `r:7:1: moves.walk.cots: unknown key "cots"; did you mean "cost"?`,
	"[terrains.wall]":                         `r:7:2: terrains: unknown key "terrains"; did you mean "terrain"?`,
	"turn_cost = 1":                           "r:7:1: moves.walk.turn_cost: turn_cost belongs at the top",
	"spend = { feul = 1 }":                    `r:7:11: moves.walk.spend: unknown resource "feul"`,
	"onto = [\n  \"open\",\n  \"Open\",\n]":   `r:9:3: moves.walk.onto: unknown terrain "Open"`,
	"cut_corners = \"allways\"":               `r:7:1: moves.walk.cut_corners: unknown keyword "allways"; did you mean "always"?`,
	"cut_corners = true":                      "r:7:1: moves.walk.cut_corners: expected text in quotes, found true",
	"cost = \"2\"":                            `r:7:1: moves.walk.cost: expected a number, found the text "2"`,
	"cost = -1":                               "r:7:1: moves.walk.cost: a cost must be",
	"cost = -nan":                             "r:7:1: moves.walk.cost: a cost must be",
	"cost = 1\nCost = 2":                      "r:8:1: moves.walk.cost: given twice",
	"cost = 1\ncost = 2":                      "r:8:1: ",
	"cost = 1,5":                              "r:7:9: ",
	"cost =":                                  "the value is missing",
	"cut_corners = never":                     "r:7:15: text needs quotes",
	"cut_corners = “one”":                     "r:7:15: unexpected character '“'",
	"cost\u00a0= 1":                           `r:7:5: unexpected character '\u00a0'`,
	"# \xba\xfe":                              "not UTF-8",
	"[moves.walk]":                            "r:7:",
	"cost = 010":                              "r:7:",
	"cost = 99999999999999999999":             "r:7:",
	"some words":                              "r:7:",
	"spend = 1":                               "expected amounts such as { fuel = 1 }, found 1",
	"spend = { fuel = 1.5 }":                  "r:7:11: moves.walk.spend.fuel: expected a whole number",
	"spend = { fuel = 4294967297 }":           "expected a whole number up to 1000000000",
	"spend = { fuel = -1 }":                   "r:7:",
	"over = \"open\"":                         `expected a list such as ["name"]`,
	"range = 3":                               "expected [least, most], found 3",
	"range = [0, 3]":                          "1 ≤ least ≤ most",
	"range = [2, 0]":                          "1 ≤ least ≤ most",
	"range = [1, nan]":                        "expected a whole number",
	"[moves.hop]":                             `r:7:8: moves.hop: the key "directions" is missing`,
	"[moves.hop]\ndirections = \"knigt\"":     `did you mean "knight"?`,
	"[moves.hop]\ndirections = [1, 2]":        "r:8:15: moves.hop.directions: expected [dx, dy], found 1",
	"[moves.hop]\ndirections = [[0, 0]]":      "r:8:1: moves.hop.directions: [0, 0] goes nowhere",
	"[resources.air]\nstart = 1":              `the key "capacity" is missing`,
	"[resources]\nair = 3":                    "r:8:1: resources.air: expected a table such as [resources.NAME], found 3",
	"[terrain.w]\nsymbols = \"#.\"":           "r:8:1: terrain.w.symbols: ",
	"[terrain.w]\nblocked = True":             "write true and false in small letters",
	"[terrain.w]\nsymbols='#'\ncolor = 'red'": "r:9:1: terrain.w.color: ",
	"[[moves.hop]]":                           "single brackets",
}

func TestMistakes(t *testing.T) {
	check := func(text, want string) {
		t.Helper()
		_, err := Read("r", strings.NewReader(text))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %.300v, want %s", strings.TrimPrefix(text, validStart), err, want)
		}
	}
	for text, want := range mistakes {
		check(validStart+text+"\n", want)
	}
	check("", "r: the file has no rules in it")
	check("turn_cost 1\n"+validStart, "r:1:")
	check("turn cost: high\n"+validStart, "r:1:")
	check("terrain.open.symbols = '.'", "r: moves: the rules need at least one move")
	check(validStart+numbered(32, "[resources.r%d]\ncapacity = 1\n"), "r:1:2: resources: there are 33 resources, and the limit is 32")
	check(validStart+numbered(256, "[terrain.t%d]\nsymbols = '#'\n"), "the limit is 256")
	check(validStart+"over = "+strings.Repeat("[", MaxSize/2), "r:7:")
	check(validStart+strings.Repeat("a.", MaxSize/4)+"a = 1", "r:7:")
	check(numbered(MaxSize/12, "k%d = 1\n"), "r:1:1: k0: unknown key")
}

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestSizeLimit(t *testing.T) {
	if _, err := Read("r", strings.NewReader(validStart+strings.Repeat("#", MaxSize-len(validStart)))); err != nil {
		t.Error(err)
	}
	endless := &texttest.Endless{Repeat: "#"}
	if _, err := Read("r", endless); err == nil || !strings.Contains(err.Error(), "1 MiB") || endless.Given > MaxSize+1 {
		t.Errorf("%v after %d bytes", err, endless.Given)
	}
}

// FuzzRules checks that a mistake is always an Error, and that rules once written read back and write the same.
func FuzzRules(f *testing.F) {
	f.Add(everyKeyFile(f))
	for text := range mistakes {
		f.Add(validStart + text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := Read("r", strings.NewReader(text))
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		first := written(t, rules)
		again, err := Read("r", strings.NewReader(first))
		if err != nil || written(t, again) != first {
			t.Fatalf("%v, from:\n%s", err, first)
		}
	})
}

func ExampleRead() {
	_, err := Read("boat.toml", strings.NewReader(`
[terrain.water]
symbols = "~"
[moves.sail]
directions = "all"
cots = 2
`))
	fmt.Println(err)
	// Output: boat.toml:6:1: moves.sail.cots: unknown key "cots"; did you mean "cost"?
}
