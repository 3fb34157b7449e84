package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// runCommand runs the command in this process.
func runCommand(t *testing.T, stdin string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errOut bytes.Buffer
	root := newRootCommand("v1.2.3")
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&errOut)
	status = execute(t.Context(), root)
	return out.String(), errOut.String(), status
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAnErrorIsOneLineThatNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"map":      "S.#\n..G\n",
		"typo":     "\nS.#\n.xG\n",
		"escape":   "S\x1b.G\n",
		"twoS":     "S.S\n..G\n",
		"noG":      "S..\n",
		"corner":   "#..\n",
		"bad.toml": "[terrain.open]\nsymbols = \".SG#\"\n[moves.walk]\ndirections = \"all\"\nonto = [\"opne\"]\n",
		"two.toml": "resources.a.capacity=1\nresources.b.capacity=1\nterrain.t.symbols='.SG#'\nmoves.m.directions='all'\n",
		"key.toml": `"a\nb\u001b" = 1`,
	} {
		writeFile(t, name, content)
	}
	for args, want := range map[string]string{
		"rout map":                             `unknown command "rout"; did you mean "route"?`,
		"rout map --json":                      `did you mean "route"?`,
		"completion bsh":                       `did you mean "bash"?`,
		"route":                                "MAP is missing",
		"batch map":                            "QUERIES is missing",
		"route map map":                        `unexpected argument "map"`,
		"route map --budgte 1":                 `did you mean "--budget"?`,
		"route nowhere":                        "cannot read nowhere: ",
		"route .":                              "cannot read .: ",
		"route typo":                           `typo:3:2: the rules have no terrain with the symbol "x"; did you mean "X"?`,
		"route escape":                         `escape:1:2: the rules have no terrain with the symbol "\x1b"`,
		"route twoS":                           "twoS has more than one S; give the start with --from",
		"route noG":                            "noG has S but no G; give the goal with --to",
		"route corner":                         "top left cell is blocked; give the start with --from",
		"route map --rules flie":               `no such preset or file; did you mean "fly"?`,
		"route map --rules gone.toml":          "cannot read gone.toml: ",
		"route map --rules bad.toml":           `bad.toml:5:9: moves.walk.onto: unknown terrain "opne"`,
		"route map --rules key.toml":           `key.toml:1:1: a\nb\x1b: unknown key`,
		"route map --rules fly":                "needs --budget",
		"route map --budget 1":                 "these rules have no resource",
		"route map --rules fly --budget -1":    "from 0 to 1000000000",
		"route map --rules fly --budget 1.5":   "whole number",
		"route map --rules fly --budget 2e9":   "from 0 to 1000000000",
		"route map --rules fly --budget ful=1": `did you mean "fuel"?`,
		"route map --rules two.toml --have 1":  "several resources (a, b); write NAME=N",
		"route map --from 3,0":                 "outside the map, which is 3 x 2",
		"route map --from .":                   "3 cells with this symbol",
		"route map --from=":                    "expected x,y",
		"route map --to 1;1":                   "expected x,y",
		"route map --to Z":                     "no cell with this symbol",
		"route map --facing 0,0":               "other than 0,0",
		"route map --max-cost nan":             "0 or more",
		"route map --max-cost -1":              "0 or more",
		"route map --max-memory lots":          "such as 256MiB",
		"route map --max-memory 0":             "above 0",
		"route map --engine dijsktra":          `did you mean "dijkstra"?`,
		"route map --out map.jpg":              ".png, .svg or .gif",
		"route map --out no/such.png":          "cannot write no/such.png: ",
	} {
		stdout, stderr, status := runCommand(t, "", strings.Fields(args)...)
		if status != exitError || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, stdout %q, stderr %q; want one line with %q", args, status, stdout, stderr, want)
		}
	}
}

func TestVersionCanBeSet(t *testing.T) {
	if stdout, _, _ := runCommand(t, "", "--version"); stdout != "overland v1.2.3\n" {
		t.Errorf("got %q", stdout)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRootCommand("").Commands() {
		if cmd.Short == "" || !strings.Contains(cmd.Example, "overland "+cmd.Name()) {
			t.Errorf("%s lacks a summary or an example", cmd.Name())
		}
	}
}

func TestADoubtfulMapGetsANote(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "space.toml", "terrain.floor.symbols = ' SG'\nterrain.wall = {symbols = '#', blocked = true}\nmoves.walk.directions = 'orthogonal'")
	stdout, stderr, _ := runCommand(t, "S \n# \nG \n#.", "route", "-", "--rules", "space.toml")
	if !strings.Contains(stderr, `standard input:4:2: `) || stdout != "" {
		t.Errorf("an unknown symbol gave %q, %q", stdout, stderr)
	}
	stdout, stderr, status := runCommand(t, "S \n# \nG \n", "route", "-", "--rules", "space.toml", "--json")
	if status != exitDone || !strings.Contains(stdout, `"cost":4,`) || !strings.Contains(stderr, "note: standard input:1: every row ends in a space") {
		t.Errorf("got status %d, %q, %q", status, stdout, stderr)
	}
}
