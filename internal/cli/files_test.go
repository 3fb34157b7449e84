package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A fileCase is some files, a command line, and what must come of it.
type fileCase struct {
	Name                string
	Files               map[string]string
	Args                []string
	Cost                *float64
	Output, Error, Says string
}

func (c fileCase) run(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range c.Files {
		writeFile(t, name, content)
	}
	args := c.Args
	if c.Output+c.Error+c.Says == "" {
		args = append(args, "--json")
	}
	stdout, stderr, status := runCommand(t, "", args...)
	firstLine, _, _ := strings.Cut(stdout, "\n")
	var right bool
	switch {
	case c.Error != "":
		right = status == exitError && strings.Contains(stderr, c.Error)
	case c.Says != "":
		right = strings.Contains(firstLine, c.Says)
	case c.Output != "":
		right = stdout == c.Output
	default:
		var route struct{ Cost *float64 }
		right = json.Unmarshal([]byte(stdout), &route) == nil && sameCost(route.Cost, c.Cost)
	}
	if !right {
		t.Errorf("%v: status %d, stdout %.300q, stderr %q", args, status, stdout, stderr)
	}
}

func TestStoredFiles(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(repoRoot, "testdata", "cases", "files.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range splitLines(string(text)) {
		var c fileCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, c.run)
	}
}

func TestWorldsAndFiles(t *testing.T) {
	files := map[string]string{
		"line":       "S.k.k.G\n",
		"noG":        "S.k.k..\n",
		"open":       "...\n...\n...\n",
		"costs.csv":  "S,25,3\n0,2.5,G\n",
		"maze":       "# #####\n#   #  \n  #    \n",
		"wide.csv":   "1,1,1\n1,1,1\n",
		"minus.csv":  "1,1,1\n1,1,-2\n1,1,1\n",
		"typo.csv":   "1,1,1\n1,l,1\n1,1,1\n",
		"grey.pgm":   "P2 3 3 255 1 9 1 1 9 1 1 2 1",
		"keys":       strings.Repeat("k", 65),
		"end.json":   `{"to":[5,0],"steps":[{"move":"walk","to":[1,0]},{"move":"walk","to":[2,0]},{"move":"walk","to":[3,0]}]}`,
		"cost.toml":  "terrain.t = {symbols = '.', cost = 'w'}\nmoves.walk.directions = 'orthogonal'",
		"once.toml":  "resources.r.capacity = 1\nterrain.t = {symbols = 'k', once = true, spend = {r = 1}}\nmoves.walk.directions = 'orthogonal'",
		"room.pgm":   "P2 3 2 255 254 205 254 254 254 254",
		"room.yaml":  "image: room.pgm\nresolution: 0.05\norigin: [-0.1, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
		"metres.txt": "-0.1m 1.05m 0.01m 1.09m\n",
		"sheet.csv":  "\nx1,y1,x2,y2,Fuel\n\n0,0,2,0,0\n,,,,\n\n0,0,2,0,\n\n",
		"bad.csv":    "x1,y1,x2,y2,fuel\n0,0,2,0,lots\n",
		"two.tmx": `<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="2" height="2">
			<tileset firstgid="1"><tile id="6" type="exit"/></tileset>
			<layer name="floor"><data encoding="csv">0,0,0,7</data></layer><layer name="value"><data encoding="csv">1,2,3,4</data></layer></map>`,
	}
	for args, c := range map[string]fileCase{
		"route line --walls # --via 4,0 --via 2,0":              {Cost: new(10.0)},
		"route line --walls # --via k --to S":                   {Cost: new(4.0)},
		"route line --walls # --visit k --to S":                 {Cost: new(8.0)},
		"route noG --walls # --visit k":                         {Cost: new(4.0)},
		"route noG --walls # --visit k --within 1":              {Error: "--within needs a goal"},
		"check noG end.json --walls # --via 2,0":                {Says: "not the cheapest: cost 3, which is 1 more"},
		"check line end.json --walls # --within 3":              {Says: "Legal and the cheapest"},
		"route line --walls # --rules fly --budget 9 --block k": {Says: "No route"},
		"field open --to 0,0 --block 1,0 --json":                {Output: `{"to":[[0,0]],"cost":[[0,1,4],[1,2,3],[2,3,4]]}` + "\n"},
		"reach open --via 1,1":                                  {Error: "not for reach"},
		"route open --layout odd-r":                             {Cost: new(3.0)},
		"route open --layout hex":                               {Error: `expected one of "square"`},
		"route open --layout odd-r --rules octile":              {Error: `--layout "odd-r": octile: moves.diagonal.directions: on hexes`},
		"route open --radius 1":                                 {Error: "would stick out"},
		"route open --radius 9999":                              {Error: `--radius "9999": walk: radius: a radius must be from 0 to 512`},
		"route open --radius 1m":                                {Error: "only a ROS map.yaml"},
		"route open --rules cost.toml":                          {Error: "give it with --layer w=FILE"},
		"route open --rules cost.toml --layer w":                {Error: "expected NAME=FILE"},
		"route open --rules cost.toml --layer w=wide.csv":       {Error: `wide.csv: the layer "w" is 3 x 2, but the map is 3 x 3`},
		"route open --rules cost.toml --layer w=minus.csv":      {Error: `minus.csv: layer "w" at 2,1: a cost must be`},
		"route open --rules cost.toml --layer w=typo.csv":       {Error: "typo.csv:2:3: each cell of a layer must be a number"},
		"route open --rules cost.toml --layer w=grey.pgm":       {Cost: new(5.0)},
		"route keys --rules once.toml":                          {Error: "keys: the map has 65 cells that take something once, and the limit is 64"},
		"route open --rules cost.toml --open .":                 {Error: "are for a preset"},
		"route open --open . --walls .":                         {Error: `'.' already stands for "open"`},
		"route costs.csv --rules weighted":                      {Cost: new(28.5)},
		"route costs.csv --rules weighted --walls 2..2.5":       {Cost: new(29.0)},
		"route costs.csv --rules weighted --open 0..3":          {Cost: new(3.5)},
		"route costs.csv --rules weighted8 --from 1,0":          {Cost: new(1.41421356)},
		"route maze --walls # --from 1,0 --to 6,1":              {Cost: new(8.0)},
		"route room.yaml --from -0.1m,1.05m --to 0m,1.05m":      {Cost: new(4.0)},
		"route room.yaml --to 1,1 --from 0,1 --json":            {Says: `"to":[1,1],"world":[-0.025,1.025],`},
		"route room.yaml --to 2,0 --open free --open unknown":   {Cost: new(2.0)},
		"route room.yaml --within 0.05m":                        {Cost: new(2.0)},
		"route room.yaml --to 9m,9m":                            {Error: "outside the map, which has its corners at about -0.10m,1.00m"},
		"route room.yaml --walls ocupied":                       {Error: `no cell is that; the map has 254 ("free"), 205 ("unknown")`},
		"batch room.yaml metres.txt":                            {Output: "4\n"},
		"batch open sheet.csv --rules fly --budget 2":           {Output: "2\n\n\n1\n"},
		"batch open sheet.csv --rules fly --budget 2 --have 1":  {Output: "2\n\n\n2\n"},
		"batch open bad.csv --rules fly --budget 2":             {Error: "bad.csv:2: the fuel must be a whole number"},
		"route two.tmx": {Error: `there is "floor", "value"; choose with --tiles NAME`},
		"route two.tmx --tiles floor --walls 1 --from 1,0 --to 0,1":                      {Cost: new(1.0)},
		"route two.tmx --tiles floor --walls 1 --to exit":                                {Cost: new(2.0)},
		"route two.tmx --tiles floor --rules octile":                                     {Error: "two.tmx is a map of hexes"},
		"route two.tmx --tiles floor --rules weighted --open 0..9 --layer value=two.tmx": {Cost: new(6.0)},
	} {
		c.Files, c.Args = files, strings.Fields(args)
		t.Run("", c.run)
	}
}

// TestRealFiles finds a route on other people's maps, in the folder that OVERLAND_DATA names.
func TestRealFiles(t *testing.T) {
	folder := os.Getenv("OVERLAND_DATA")
	if folder == "" {
		t.Skip("OVERLAND_DATA is not set")
	}
	for _, command := range []string{
		"ros/depot.yaml --from 1.8m,1.5m --to 28m,13m --radius 0.3m",
		"ros/warehouse.yaml --from -12m,-22m --to 12m,20m --rules octile",
		"tiled/desert.tmx --walls 1..29 --from 0,0 --to 23,14",
		"tiled/hexagonal-mini.tmx --walls 14 --from 10,10 --to 18,18",
		"tiled/orthogonal-outside.tmx --tiles Fringe --open 0 --from 10,10 --to 30,20",
		"ldtk/Typical_TopDown_example.ldtk --level World_Level_0 --from 3,4 --to 30,9",
	} {
		args := strings.Fields(command)
		args[0] = filepath.Join(folder, args[0])
		if stdout, stderr, status := runCommand(t, "", append([]string{"route", "--json"}, args...)...); status != exitDone || stderr != "" {
			t.Errorf("%s: status %d, stdout %.200q, stderr %q", command, status, stdout, stderr)
		}
	}
}
