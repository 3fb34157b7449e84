package mapfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile/texttest"
)

// tilesOf writes a grid as "0 12:wall/S 3".
func tilesOf(grid *overland.Grid) string {
	var rows []string
	for y := range grid.Bounds().Dy() {
		var cells []string
		for _, tile := range grid.TileRow(y, nil) {
			cells = append(cells, strings.TrimSuffix(tile.String()+":"+tile.Name(), ":"))
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, "/")
}

// packed returns Tiled's base64 of some ids.
func packed(compression string, ids ...uint32) string {
	var data bytes.Buffer
	var w io.Writer = &data
	switch compression {
	case "zlib":
		w = zlib.NewWriter(w)
	case "gzip":
		w = gzip.NewWriter(w)
	}
	_ = binary.Write(w, binary.LittleEndian, ids)
	if closer, ok := w.(io.Closer); ok {
		_ = closer.Close()
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func pngOf(picture image.Image) string {
	var file strings.Builder
	_ = png.Encode(&file, picture)
	return file.String()
}

// painted gives a picture of 3 x 2 some colours.
func painted(picture interface {
	image.Image
	Set(x, y int, c color.Color)
}, colors ...color.Color) string {
	for i, c := range colors {
		picture.Set(i%3, i/3, c)
	}
	return pngOf(picture)
}

// resized returns a PNG that claims another size.
func resized(file string, width, height uint32) string {
	data := []byte(file)
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return string(data)
}

func tmx(attributes, body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n<map " + attributes + ">\n" + body + "\n</map>\n"
}

func tmxData(attributes, data string) string {
	return tmx(`orientation="orthogonal" width="3" height="2" infinite="0"`,
		`<tileset firstgid="1"><tile id="0" class="grass"/></tileset><tileset firstgid="40" source="sets/walls.tsx"/>`+
			`<layer name="ground"><data `+attributes+">\n  "+data+"\n</data></layer><objectgroup name=\"spawns\"/>")
}

func tmjData(data string) string {
	return `{ "compressionlevel":-1, "height":2, "infinite":false, "layers":[{"type":"objectgroup", "name":"spawns"},
{"name":"ground", "type":"tilelayer", ` + data + `}], "orientation":"orthogonal", "width":3,
"tilesets":[{"firstgid":1, "tiles":{"0":{"type":"grass"}}}, {"firstgid":40, "source":"walls.tsj"}]}`
}

func ldtk(levels string) string {
	return `{"__header__": {"app": "LDtk"}, "defs": {"layers": [{"uid": 5, "intGridValues": [{"value": 1, "identifier": "grass"}, {"value": 42, "identifier": "wall"}, {"value": 7, "identifier": null}]},
{"uid": 6, "intGridValues": [{"value": 1, "identifier": "other"}]}]}, ` + levels + `}`
}

func rosWith(changes ...string) string {
	return strings.NewReplacer(changes...).Replace("# saved\nimage: room.pgm\nmode: trinary\nresolution: 0.05\norigin: [1, -2.5, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")
}

const (
	ldtkLevelText = `{"identifier": "Cave", "layerInstances": [{"__identifier": "Things", "__type": "Entities"},
{"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "layerDefUid": 5, "intGridCsv": [0,1,42,
42,7,1]}]}`
	level    = "0 1:grass 42:wall/42:wall 7 1:grass"
	room     = "0:occupied 89:occupied 100:unknown/205:unknown 206:free 255:free"
	roomPGM  = "P5\n# a room\n3 2\n255\n\x00\x59\x64\xcd\xce\xff"
	infinite = `orientation="orthogonal" width="30" height="20" infinite="1"`
)

var (
	levelIDs = []uint32{0, 1, 42, 0xA0000000 | 42, 0x10000000 | 7, 1}
	small    = image.Rect(0, 0, 3, 2)
	greys    = []color.Color{color.Gray{0}, color.Gray{89}, color.Gray{100}, color.Gray{205}, color.Gray{206}, color.Gray{255}}
	roomPNG  = painted(image.NewGray(small), greys...)
	beside   = fstest.MapFS{
		"sets/walls.tsx": {Data: []byte(`<?xml version="1.0"?><tileset name="walls"><tile id="2" type="wall"/></tileset>`)},
		"walls.tsj":      {Data: []byte(`{"tiles": [{"id": 2, "type": "wall"}]}`)},
		"w/Cave.ldtkl":   {Data: []byte(ldtkLevelText)},
		"room.pgm":       {Data: []byte(roomPGM)},
		"room.png":       {Data: []byte(roomPNG)},
	}
)

var textFormats = map[string]struct{ text, want string }{
	"table":                        {"120,-1,0.25\n1e3,S,inf\n", "120 -1 0.25/1000 S +Inf"},
	"table, aligned":               {" 12  -1.5\n100     3\n", "12 -1.5/100 3"},
	"table, quoted":                {`"12","0.5"` + "\n" + `"3","40"` + "\n", "12 0.5/3 40"},
	"decimal commas":               {"1,5;20\n3;-0,25\n", "1.5 20/3 -0.25"},
	"decimal commas, tabs":         {"1,5\t20\n3\t2,5E-01\n", "1.5 20/3 0.25"},
	"decimal commas, spaces":       {"1,5 20\n3 0,25\n", "1.5 20/3 0.25"},
	"decimal commas, three places": {"1,125;2\n", "1.125 2"},
	"table with a size":            {"2;3\n10;11;12\n13;14;15\n", "10 11 12/13 14 15"},
	"literal":                      {"grid = [\n [-1, 2.5e2, 0xFF],\n [1.5f, '12', 'S']\n]\n", "-1 250 255/1.5 12 S"},
	"plain PGM":                    {"P2\n3 # wide\n2\n255\n0 89 100\n205 206 255\n", room},
	"plain PGM, another white":     {"P2 2 1 15 15 7\n", "255:free 119:unknown"},
	"ROS":                          {rosWith(), room},
	"ROS, PNG, gathered":           {rosWith("room.pgm", "/home/robot/maps/room.png", "mode: trinary", ""), room},
	"ROS, negated":                 {rosWith("negate: 0", "negate: true"), "0:free 89:unknown 100:unknown/205:occupied 206:occupied 255:occupied"},
	"ROS, thresholds":              {rosWith("0.196", "0.25", "0.65", "0.6", "trinary", "Scale"), "0:occupied 89:occupied 100:occupied/205:free 206:free 255:free"},
	"ROS, raw":                     {rosWith("trinary", "raw"), "0:free 89:unknown 100:occupied/205:unknown 206:unknown 255:unknown"},
	"TMX, CSV":                     {tmxData(`encoding="csv"`, "0,1,42,\n2684354602,7,1"), level},
	"TMX, elements":                {tmxData("", `<tile/><tile gid="1"/><tile gid="42"/><tile gid="42"/><tile gid="7"/><tile gid="1"/>`), level},
	"TMX, base64":                  {tmxData(`encoding="base64"`, packed("", levelIDs...)), level},
	"TMX, zlib":                    {tmxData(`encoding="base64" compression="zlib"`, packed("zlib", levelIDs...)), level},
	"TMX, gzip":                    {tmxData(`encoding="base64" compression="gzip"`, packed("gzip", levelIDs...)), level},
	"TMX, infinite, in a group":    {tmx(infinite, `<group name="g"><layer><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">11,12</chunk><chunk x="0" y="1" width="2" height="1">13,14</chunk></data></layer></group>`), "11 12 0 0/0 0 13 14"},
	"TMJ, array":                   {tmjData(`"data":[0, 1, 42, 2684354602, 7, 1]`), level},
	"TMJ, base64":                  {tmjData(`"encoding":"base64", "compression":"", "data":"` + packed("", levelIDs...) + `"`), level},
	"TMJ, zlib":                    {tmjData(`"encoding":"base64", "compression":"zlib", "data":"` + strings.ReplaceAll(packed("zlib", levelIDs...), "/", `\/`) + `"`), level},
	"TMJ, gzip":                    {tmjData(`"encoding":"base64", "compression":"gzip", "data":"` + packed("gzip", levelIDs...) + `"`), level},
	"TMJ, infinite, in a group":    {`{"infinite":true, "orientation":"isometric", "layers":[{"type":"group", "layers":[{"type":"tilelayer", "chunks":[{"x":1, "y":-1, "width":1, "height":2, "data":[11,12]}]}]}]}`, "0 0/0 11/0 12"},
	"LDtk":                         {ldtk(`"levels": [` + ldtkLevelText + `]`), level},
	"LDtk, worlds":                 {ldtk(`"levels": [], "worlds": [{"identifier": "W", "levels": [` + ldtkLevelText + `]}]`), level},
	"LDtk, a level in its file":    {ldtk(`"levels": [{"identifier": "Cave", "externalRelPath": "w/Cave.ldtkl", "layerInstances": null}]`), level},
	"LDtk, a level's file alone":   {ldtkLevelText, "0 1 42/42 7 1"},
}

var binaryFormats = map[string]struct{ text, want string }{
	"raw PGM":          {roomPGM, room},
	"raw PGM, 16 bits": {"P5 2 1 65535\n\xff\xff\x64\x64", "255:free 100:unknown"},
	"raw PGM, spaces":  {"P5 2 1 255\n\n ", "10:occupied 32:occupied"},
	"PNG, grey":        {roomPNG, room},
	"PNG, 16 bits":     {painted(image.NewGray16(small), greys...), room},
	"PNG, palette":     {painted(image.NewPaletted(small, greys), greys...), room},
	"PNG, colour": {
		painted(image.NewNRGBA(small), color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.White, color.NRGBA{255, 255, 255, 128}, color.Transparent, color.Black),
		"76:occupied 150:unknown 255:free/255:unknown 0:unknown 0:occupied",
	},
}

func wantTiles(t *testing.T, name, text, want string) {
	t.Helper()
	if m, err := (Options{Beside: beside}).Read("m", strings.NewReader(text)); err != nil {
		t.Errorf("%s: %v", name, err)
	} else if got := tilesOf(m.Grid); got != want {
		t.Errorf("%s: got %s, want %s", name, got, want)
	}
}

func TestEveryEncodingOfEveryFormat(t *testing.T) {
	for name, c := range textFormats {
		for saving, text := range texttest.Savings(c.text) {
			wantTiles(t, name+", "+saving, text, c.want)
		}
	}
	for name, c := range binaryFormats {
		wantTiles(t, name, c.text, c.want)
	}
}

var brokenFiles = map[string]string{
	"P5 3 2 255\n\x00\x00\x00\x00":  "m: pixel 1,1 of 3 x 2: the file is cut short",
	"P5 8192 8192 255\n\x00":        "the file is cut short",
	"P5 9000 9000 255\n":            "m: its size is given as 9000 x 9000: the map has more than the limit",
	"P5 99999999999999999999 1 255": "width: the number is past the limit",
	"40,5;2\n3;1.000\n":             `m:2: "1.000" could be a fraction or have a mark for thousands`,
	"40\t2\n3\t1,000\n":             `m:2: "1,000" could be`,
	"P2 1 1 0 0":                    "greatest grey must be from 1",
	"P2 1 1 9 10":                   "10 is more than the greatest grey, 9",
	"P2 1 1 9 1 1":                  "more pixels than its size",
	"P2 2 1 9 1 x":                  "expected a whole number, found 'x'",
	roomPNG[:len(roomPNG)-20]:       "m: the PNG is cut short",
	resized(roomPNG, 50000, 50000):  "its size is given as 50000 x 50000",
	resized(roomPNG, 3, 1):          "too much pixel data",

	rosWith("resolution: 0.05", ""):         `m: the key "resolution" of a ROS map is missing`,
	rosWith("0.05", "0"):                    "m:4:13: resolution must be a number of metres above 0",
	rosWith(", 0]", "]"):                    "m:5:9: origin must be [x, y, yaw]",
	rosWith("negate: 0", "negate: [1]"):     "negate must be",
	rosWith("0.196", ""):                    "free_thresh must be a number",
	rosWith("trinary", "binary"):            "mode must be trinary, scale or raw",
	rosWith("room.pgm", "../secret.pgm"):    `its image "../secret.pgm" is not beside it`,
	rosWith("room.pgm", "sets/walls.tsx"):   "m: sets/walls.tsx: the image must be a PNG or a PGM",
	rosWith("room.pgm", "sets"):             "is not beside it",
	rosWith("origin: [1, -2.5, 0]", "a: ["): "as a ROS map: yaml: line",

	tmxData(`encoding="csv"`, "0,1,42,42,7"):                                                       `m: the layer "ground": it is cut short: it has 5 of the 6 cells`,
	tmxData(`encoding="csv"`, "0,1,42,42,7,1,1"):                                                   "more than the 6 cells",
	tmxData(`encoding="csv"`, "0,1,,42,7,1"):                                                       "for cell 3",
	tmxData(`encoding="csv"`, "0,1,4294967296,42,7,1"):                                             "for cell 3",
	tmxData(`encoding="base64" compression="zlib"`, packed("zlib", make([]uint32, 1<<16)...)):      "swells past the 6 cells",
	tmxData(`encoding="base64" compression="gzip"`, packed("gzip", levelIDs...)[:24]):              "cut short",
	tmxData(`encoding="base64" compression="zstd"`, "AAAA"):                                        `the compression "zstd" cannot be read`,
	tmxData(`encoding="csv"`, "0,1,42,42,7,1")[:200]:                                               "m:3: the file is cut short",
	tmx(`orientation="orthogonal" width="99999" height="99999"`, "<layer/>"):                       "more than the limit",
	tmx(`orientation="staggered" width="1" height="1"`, "<layer/>"):                                `not "staggered"`,
	tmx(`orientation="hexagonal" width="1" height="1"`, "<layer/>"):                                "needs a staggeraxis",
	tmx(`orientation="orthogonal" width="1" height="1"`, ""):                                       "it has no tile layer",
	tmx(infinite, `<layer><data><chunk x="99999" y="99999" width="1" height="1"/></data></layer>`): "more than the limit",
	`<?xml version="1.0"?><tileset/>`:                                                              `starts with <map>, and this file with "tileset"`,
	tmjData(`"data":[0, 1, 42, 42, 7, 1]`)[:150]:                                                   "m:2: the file is cut short",
	tmjData(`"data":[0, 1, -42, 42, 7, 1]`):                                                        "for cell 3",
	tmjData(`"width":"wide"`):                                                                      "cannot be this string",

	ldtk(`"levels": [` + ldtkLevelText + `,{"identifier": "Hall"}]`):                           `more than one level; there is "Cave", "Hall"`,
	ldtk(`"levels": [` + strings.Replace(ldtkLevelText, `Hei": 2`, `Hei": 3`, 1) + `]`):        "it has 6 of the 9 cells",
	ldtk(`"levels": [` + strings.Replace(ldtkLevelText, `Hei": 2`, `Hei": 99999999`, 1) + `]`): "more than the limit",
	ldtk(`"levels": [{"externalRelPath": "gone.ldtkl"}]`):                                      `its level "gone.ldtkl" is not beside it`,
}

func TestBrokenFiles(t *testing.T) {
	for text, want := range brokenFiles {
		_, err := Options{Beside: beside}.Read("m", strings.NewReader(text))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.300q: got %v, want %s", text, err, want)
		}
	}
}

func TestAMissingTileSetMattersOnlyToRulesWithNames(t *testing.T) {
	text := textFormats["TMX, CSV"].text
	if m, err := Read("m", strings.NewReader(text)); err != nil || len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "sets/walls.tsx") {
		t.Errorf("without names: got %+v, %v", m, err)
	}
	rules, _ := Choose(overland.Walk(), nil, []Selector{"wall"})
	if _, err := ReadFor("m", strings.NewReader(text), rules); err == nil || !strings.Contains(err.Error(), "sets/walls.tsx") {
		t.Errorf("with names: got %v", err)
	}
}

func TestChoosingALayer(t *testing.T) {
	layer := func(name string, id int) string {
		return fmt.Sprintf(`<layer name=%q><data encoding="csv">%d</data></layer>`, name, id)
	}
	text := tmx(`orientation="orthogonal" width="1" height="1"`, layer("Walls", 1)+`<group name="up">`+layer("Walls", 2)+layer("Roof", 3)+`</group>`)
	for wanted, want := range map[string]string{"Walls": "1", "up/Walls": "2", "roof": "3", "walls": "", "": "", "Floor": ""} {
		m, err := Options{Tiles: wanted}.Read("m", strings.NewReader(text))
		if choice, ok := errors.AsType[*ChoiceError](err); ok != (want == "") || ok && len(choice.Names) != 3 || !ok && tilesOf(m.Grid) != want {
			t.Errorf("%q: got %v, %v; want %s", wanted, m, err, want)
		}
	}
}

func TestHexagonalMapsBringTheirLayout(t *testing.T) {
	for stagger, want := range map[string]overland.Layout{"y odd": overland.OddRows, "y even": overland.EvenRows, "x odd": overland.OddColumns, "x even": overland.EvenColumns} {
		attributes := fmt.Sprintf(`orientation="hexagonal" width="1" height="1" staggeraxis=%q staggerindex=%q`, stagger[:1], stagger[2:])
		m, err := use(strings.NewReader(tmx(attributes, "<layer><data><tile/></data></layer>")), "")
		if err != nil {
			t.Fatal(err)
		}
		if finder, _ := m.Finder(overland.Walk()); finder.Rules().Layout != want {
			t.Errorf("%s: got %v", stagger, finder.Rules().Layout)
		}
		other := overland.Walk()
		other.Layout = want%overland.EvenColumns + 1
		if _, err := m.Finder(other); err == nil {
			t.Errorf("%s: rules of another layout were taken", stagger)
		}
	}
}

func TestFrame(t *testing.T) {
	for yaw, want := range map[float64][2]float64{0: {1.125, -1.975}, math.Pi / 2: {0.975, -1.875}} {
		frame := Frame{Resolution: 0.05, X: 1, Y: -2, Yaw: yaw, Rows: 4}
		x, y := frame.World(image.Pt(2, 3))
		if math.Hypot(x-want[0], y-want[1]) > 1e-9 || frame.Cell(x, y) != image.Pt(2, 3) {
			t.Errorf("yaw %v: the cell is at %v,%v, which is in %v", yaw, x, y, frame.Cell(x, y))
		}
	}
	if got := (&Frame{Resolution: 0.05, Rows: 4}).Cell(0.15, 0.15); got != image.Pt(3, 0) {
		t.Errorf("a corner is in %v", got)
	}
}

func TestALayerOfOneColumn(t *testing.T) {
	for _, text := range []string{"12\n0.5\n", "12\n0,5\n", "12,\n0.5,\n"} {
		m, _ := Read("m", strings.NewReader("S\nG\n"))
		err := Options{}.ReadLayer(m, "w", "l", strings.NewReader(text))
		if got := m.Grid.LayerRow("w", 1, m.Grid.LayerRow("w", 0, nil)); err != nil || !slices.Equal(got, []float64{12, 0.5}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestShortDecimalsReadAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		text := make([]byte, 1+random.IntN(19))
		for i := range text {
			text[i] = "0123456789012345678901234567890123456789..-e"[random.IntN(44)]
		}
		want, err := strconv.ParseFloat(string(text), 64)
		if got, ok := parseNumber(text, false); ok != (err == nil) || ok && got != want {
			t.Fatalf("%s: got %v, %v; want %v, %v", text, got, ok, want, err)
		}
	}
}

// fuzzFormat checks that a mistake is always an Error, and that what is read can be written and read again.
func fuzzFormat(f *testing.F, starts ...string) {
	seeds := slices.Collect(maps.Keys(brokenFiles))
	for _, c := range slices.Concat(slices.Collect(maps.Values(textFormats)), slices.Collect(maps.Values(binaryFormats))) {
		seeds = append(seeds, c.text)
	}
	for _, c := range readable {
		seeds = append(seeds, c.text)
	}
	for _, seed := range seeds {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(seed, start) }) {
			f.Add(seed)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Options{Beside: beside}.Read("m", strings.NewReader(text))
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Fatalf("%T: %v", err, err)
		}
		if err != nil || m.Grid.Bounds().Dx()*m.Grid.Bounds().Dy() > 1000 || !m.Grid.ContainsFunc(func(t overland.Tile) bool { return t.Symbol() == overland.NoSymbol }) {
			return
		}
		var written strings.Builder
		_ = Write(&written, m.Grid)
		again, err := Read("written", strings.NewReader(written.String()))
		for y := range m.Grid.Bounds().Dy() {
			if err != nil || !slices.EqualFunc(m.Grid.TileRow(y, nil), again.Grid.TileRow(y, nil), func(a, b overland.Tile) bool { return a.String() == b.String() }) {
				t.Fatalf("%s was written as %s: %v", tilesOf(m.Grid), written.String(), err)
			}
		}
	})
}

func FuzzTable(f *testing.F)   { fuzzFormat(f, "1", "2", " ", `"`) }
func FuzzLiteral(f *testing.F) { fuzzFormat(f, "[", "grid", "#", "c", "array", "import", `{"name`) }
func FuzzImage(f *testing.F)   { fuzzFormat(f, "P2", "P5", "\x89PNG") }
func FuzzROS(f *testing.F)     { fuzzFormat(f, "# saved") }
func FuzzTMX(f *testing.F)     { fuzzFormat(f, "<") }
func FuzzTMJ(f *testing.F)     { fuzzFormat(f, `{ "`, `{"infinite`) }
func FuzzLDtk(f *testing.F)    { fuzzFormat(f, `{"__`, `{"identifier`) }

// BenchmarkLoad reads a map of 2048 × 2048 in each form.
func BenchmarkLoad(b *testing.B) {
	const side = 2048
	random := rand.New(rand.NewPCG(5, 6))
	ids, picture := make([]uint32, side*side), image.NewGray(image.Rect(0, 0, side, side))
	for i := range ids {
		ids[i] = []uint32{0, 1, 42, 205, 254}[random.IntN(5)]
		picture.Pix[i] = uint8(ids[i])
	}
	table := func(before, between, after string, cell func(id uint32) string) string {
		var text strings.Builder
		for row := range slices.Chunk(ids, side) {
			text.WriteString(before + cell(row[0]))
			for _, id := range row[1:] {
				text.WriteString(between)
				text.WriteString(cell(id))
			}
			text.WriteString(after)
		}
		return text.String()
	}
	whole := func(id uint32) string { return strconv.Itoa(int(id)) }
	symbol := func(id uint32) string { return ".#"[id%2:][:1] }
	fraction := func(format byte, places int) func(uint32) string {
		return func(uint32) string { return strconv.FormatFloat(1000*random.Float64(), format, places, 64) }
	}
	list := func() string { return strings.TrimSuffix(table("", ",", ",\n", whole), ",\n") }
	large := strings.NewReplacer(`width="3" height="2"`, `width="2048" height="2048"`, `"height":2`, `"height":2048`, `"width":3`, `"width":2048`,
		`Wid": 3`, `Wid": 2048`, `Hei": 2`, `Hei": 2048`).Replace
	pgm := "P5 2048 2048 255\n" + string(picture.Pix)
	forms := map[string]func() string{
		"rows":           func() string { return table("", "", "\n", symbol) },
		"MovingAI":       func() string { return "type octile\nheight 2048\nwidth 2048\nmap\n" + table("", "", "\n", symbol) },
		"symbols":        func() string { return table("", ",", "\n", symbol) },
		"integers":       func() string { return table("", ", ", "\n", whole) },
		"quoted":         func() string { return table(`"`, `","`, "\"\n", whole) },
		"fractions":      func() string { return table("", ";", "\n", fraction('f', 3)) },
		"savetxt":        func() string { return table("", " ", "\n", fraction('e', 18)) },
		"literal":        func() string { return "m = [\n" + table("[", ", ", "],\n", whole) + "]" },
		"literalStrings": func() string { return "[" + table(`"`, "", "\",\n", symbol) + "]" },
		"literalChars":   func() string { return "{" + table("{'", "', '", "'},\n", symbol) + "}" },
		"plainPGM":       func() string { return "P2 2048 2048 255\n" + table("", " ", "\n", whole) },
		"rawPGM":         func() string { return pgm },
		"PNG":            func() string { return pngOf(picture) },
		"colorPNG": func() string {
			colors := image.NewNRGBA(picture.Rect)
			draw.Draw(colors, colors.Rect, picture, image.Point{}, draw.Src)
			return pngOf(colors)
		},
		"ROS":       func() string { return rosWith("room", "large") },
		"TMXCSV":    func() string { return large(tmxData(`encoding="csv"`, list())) },
		"TMXBase64": func() string { return large(tmxData(`encoding="base64"`, packed("", ids...))) },
		"TMXzlib":   func() string { return large(tmxData(`encoding="base64" compression="zlib"`, packed("zlib", ids...))) },
		"TMJ":       func() string { return large(tmjData(`"data":[` + list() + "]")) },
		"LDtk": func() string {
			return large(ldtk(`"levels": [` + strings.Replace(ldtkLevelText, "0,1,42,\n42,7,1", list(), 1) + "]"))
		},
	}
	files := maps.Clone(beside)
	files["large.pgm"] = &fstest.MapFile{Data: []byte(pgm)}
	for _, name := range slices.Sorted(maps.Keys(forms)) {
		b.Run(name, func(b *testing.B) {
			text := forms[name]()
			for b.Loop() {
				if m, err := (Options{Beside: files}).Read("m", strings.NewReader(text)); err != nil || m.Grid.Bounds().Size() != image.Pt(side, side) {
					b.Fatal(err)
				}
			}
		})
	}
}
