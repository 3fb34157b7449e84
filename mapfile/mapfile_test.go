package mapfile

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile/texttest"
)

// rulesWith returns the walk preset with more symbols for open ground.
func rulesWith(symbols string) overland.Rules {
	rules := overland.Walk()
	rules.Terrains[0].Symbols += symbols
	return rules
}

// rowsOf joins a grid's rows with slashes.
func rowsOf(grid *overland.Grid) string {
	var rows []string
	for y := range grid.Bounds().Dy() {
		rows = append(rows, string(grid.Row(y, nil)))
	}
	return strings.Join(rows, "/")
}

// use reads a map as the command does.
func use(r io.Reader, symbols string) (*Map, error) {
	m, err := ReadFor("m", r, rulesWith(symbols))
	if err == nil {
		_, err = m.Finder(rulesWith(symbols))
	}
	return m, err
}

func wantRows(t *testing.T, name, text, symbols, want string) {
	t.Helper()
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		if m, err := use(r, symbols); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := rowsOf(m.Grid); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// storedFiles returns the text of each file in a folder of testdata. Every release must read these.
func storedFiles(t testing.TB, folder string) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*"))
	if len(paths) == 0 {
		t.Fatal("no files in", folder)
	}
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return files
}

func TestEveryFormHoweverItIsSaved(t *testing.T) {
	for path, text := range storedFiles(t, "maps") {
		savings := texttest.Savings(text)
		savings["title"] = "My first level\n\n" + text
		savings["Chinese title"] = "第一关：湖边\n" + text
		savings["Markdown fence"] = "```text\n" + text + "```\n"
		savings["blank line inside"] = strings.Replace(text, "\n", "\n\n", 2)
		savings["indented"] = "  " + strings.ReplaceAll(text, "\n", "\n  ")
		for name, saved := range savings {
			wantRows(t, path+", "+name, saved, "", "S..#/.#0./1..G")
		}
	}
}

var readable = []struct{ name, text, symbols, want string }{
	{"one cell", "S", "", "S"},
	{"one column", "S\n.\nG\n", "", "S/./G"},
	{"one column of a spreadsheet", "S,\n.,\nG,\n", "", "S/./G"},
	{"one row", "S,.,G", "", "S.G"},
	{"quoted cells", `"S","."` + "\n" + `"#","G"`, "", "S./#G"},
	{"quoted rows", `"S."` + "\n" + `"#G"`, "", "S./#G"},
	{"rows in a spreadsheet's column", "S.;;\n#G;;\n;;\n", "", "S./#G"},
	{"space after the separator", "S, .\n#, G", "", "S./#G"},
	{"aligned with spaces", "S   .\n#   G", "", "S./#G"},
	{"empty spreadsheet rows", ",,\nS,.,\n,,\n#,G,\n\"\",\"\",\"\"\n", "", "S./#G"},
	{"empty first column", ",S,.\n,#,G", "", "S./#G"},
	{"empty first column, tabs", "\tS\t.\n\t#\tG", "", "S./#G"},
	{"trailing tabs after spaced cells", "S .\t\n# G\t", "", "S./#G"},
	{"title in a spreadsheet", "Level one,,\n,,\nS,.,.\n#,.,G", "", "S../#.G"},
	{"title with a word for each column", "My lake\nS .\n# G", "", "S./#G"},
	{"header of names", "left,right\nS,.\n#,G", "", "S./#G"},
	{"Excel's separator line", "sep=;\nS;.\n#;G", "", "S./#G"},
	{"numbers with a point", "0.0,1.0\n1.0,0.0", "", "01/10"},
	{"numpy", "0.000e+00 1.000e+00\n1.000e+00 0.000e+00", "", "01/10"},
	{"rows that look like numbers", "0.0\n1.0", "", "0.0/1.0"},
	{"Chinese symbols", "起草\n山终", "起草山终", "起草/山终"},
	{"Chinese symbols, comma and title", "地图\n起，草，草\n山，草，终", "起草山终", "起草草/山草终"},
	{"ideographic spaces", "起\u3000草\n山\u3000终", "起草山终", "起草/山终"},
	{"emoji", "S⛰\uFE0F\n🌲G", "⛰🌲", "S⛰/🌲G"},
	{"emoji cells", "S,⛰\uFE0F\n🌲,G", "⛰🌲", "S⛰/🌲G"},
	{"letters as symbols", "grass\nwater", "graswte", "grass/water"},
	{"space as a symbol", "#####\n#S  #\n#  G#\n\n", " ", "#####/#S  #/#  G#"},
	{"rows of spaces", "   \nS #\n   \n# G\n \n", " ", "   /S #/   /# G"},
	{"space as a cell", "S, ,#\n , .,G", " ", "S #/ .G"},
	{"comma as a symbol", "S,,\n.,G", ",", "S,,/.,G"},
	{"comma as a spaced cell", "S , .\n, . G", ",", "S,./,.G"},
	{"comma as a quoted cell", `"S",",","G"`, ",", "S,G"},
	{"quote as a symbol", `"S"` + "\n" + `"G"`, `"`, `"S"/"G"`},
	{"brackets as symbols", "[S]\n[G]", "[]", "[S]/[G]"},
	{"JSON where brackets are symbols", "[\n \"[S\", \"G]\"]", "[]", "[S/G]"},
	{"JSON with any symbols", `["S ,", [" ", "\"", "\u6e56"], "\ud83c\udf32\\G",]`, ` ,"湖🌲\`, `S ,/ "湖/🌲\G`},
	{"JSON with a comment", "// my level\n[[0,1],[1.0,0]]", "", "01/10"},
	{"size, then rows", "2 3\n000\n010\n", "", "000/010"},
	{"size the other way, in a sheet", "Level\n3,2,\n0,0,0\n0,1,0\n", "", "000/010"},
	{"two columns are no size", "1 1\n0 0\n", "", "11/00"},
	{"symbols that look like a size", "3 1\n000\n", " 3", "3 1/000"},
	{"a literal that is returned", "def level():\n    cfg['a'] = 1\n    return [[0, 1], [1, 0]]\n", "", "01/10"},
	{"one word as a title", "Dungeon\nS..............G\n", "", "S..............G"},
	{"rows that start as a PGM does", "P2\n00\n", "2", "P2/00"},
	{"C", "#include <stdio.h>\n/* {{1}} */\nint a[2][2] = { {0, 1}, // top\n {1u, 0x0}, };\nint main() { puts(\"hi\"); }", "", "01/10"},
	{"C strings", "const char *rows[] = {\n\t\"S#\",\n\t\".G\"\n};", "", "S#/.G"},
	{"Java", "char[][] m = new char[][] { new char[] {'S', '#'}, {'.', 'G'} };", "", "S#/.G"},
	{"Go", "import (\n\"fmt\"\n)\nvar m = [][]float64{\n\t[]float64{0, 1},\n\t{1, 0},\n}", "", "01/10"},
	{"Python tuples", "# old = [[1]]\nm = ((False, True),  # top\n     (True, False))", "", "01/10"},
	{"NumPy's repr", "array([['S', '#'],\n       ['.', 'G']], dtype='<U1')", "", "S#/.G"},
	{"NumPy's strings", "[['S' '#']\n ['.' 'G']]", "", "S#/.G"},
	{"printed rows of characters", "['S', '#']\n['.', 'G']\n", "", "S#/.G"},
	{"rows cut from a literal", "  [0, 1],\n  [1, 0],\n", "", "01/10"},
	{"in a JSON object", `{"name": "cave", "rows": [[0,1],[1,0]]}`, "", "01/10"},
	{"in a nested JSON object", `{"level": {"rows": ["S#", ".G"]}}`, "", "S#/.G"},
	{"brackets and digits as symbols", "....\n((10\n[[01", "([", "..../((10/[[01"},
	{"Moving AI in capitals", "Type Octile\nWIDTH 2\nHeight\t1\nMAP\n.@", "", ".@"},
}

func TestReadableMaps(t *testing.T) {
	for _, c := range readable {
		wantRows(t, c.name, c.text, c.symbols, c.want)
	}
}

var refused = []struct{ text, symbols, want string }{
	{"", "", "m: the map has no rows"},
	{"\n,,\n", "", "m: the map has no rows"},
	{"[]", "", "m: the map has no rows"},
	{"S..\n...\n.G\n", "", "m:3: rows must be equally long, but this one has length 2 and the first has 3"},
	{"S.x.\n..G\n", "", "m:2: rows must be equally long"}, // a mistyped row is no title
	{"S..\n\n.?G\n", "", `m:3:2: the rules have no terrain with the symbol "?"`},
	{"S; .; .\n.; g; G\n", "", `m:2:4: the rules have no terrain with the symbol "g"; did you mean "G"?`},
	{"湖湖＃\n", "湖", `m:1:3: the rules have no terrain with the symbol "＃"; did you mean "#"?`},
	{"[\"S.\",\r\n [0, 7]]", "", `m:2:6: the rules have no terrain with the symbol "7"`},
	{"Lake\nS...\n...G\n", "", "if this line is a title or a header row"},
	{"A,B,C\n0,0,0\n", "", "if this line is a title or a header row"},
	{"0,1,2\n0,0,0\n", "", "if this line is a title or a header row"},
	{"3 3\n000\n000\n", "", "m:1: this line gives a size of 3 by 3, but the rows below it are 3 wide and 2 high"},
	{"POST\nS..\n..G\n", "", "if the first line is a title or a header row"},
	{",0,1\n0,0,0\n1,0,0\n", "", "m:2:1: this row starts further left"},
	{"wall,0\n0,0\n", "", `m:1:1: cells separated by "," must each be one character or a number, but this is "wall"`},
	{"wall,0,,\n0,0,0\n", "", `m:1:1: cells separated by ","`},
	{"wall 0\n0 0\n", "", `m:1:1: cells separated by " "`},
	{"0,0\n0,10\n", "", "m: cell 1,1: the rules have no terrain for the tile 10; the map has 0, 10"},
	{"0,0\n0,0.5\n", "", "the tile 0.5"},
	{"0,,0\n0,0,0\n", "", "m:1: field 2 is empty"},
	{"0,0\n0,0\n0;0\n", "", `m:3:1: cells separated by ","`},
	{"####\n#S #\n# G#\n", "", `m:2:3: the rules have no terrain with the symbol " "; remove it, or add it`},
	{" S#\nG# \n", "", "m:2:1: this row is not indented like the first"},
	{"# # #\nS   G\n", "", "a space is no symbol in these rules"},
	{"S . #\n. . G\n", " ", `" " is a symbol in these rules, but also stands between all the cells`},
	{"S,.,#\n.,.,G\n", ",", `"," is a symbol in these rules, but also stands between all the cells`},
	{"S, ., #\n., ., G\n", ", ", `"," is a symbol in these rules, but also stands between all the cells`},
	{"S,.,\n.,G,\n,,,,\n", ",", `"," is a symbol in these rules, but also stands between all the cells`},
	{"S  \n#\n  G\n", " ", "trailing spaces count"},
	{"S #\n\n# G\n", " ", "m:2: a space is a symbol in these rules, so this blank line may be a row"},
	{"S.\xba\xfe\n", "", "m:1:3: this is not UTF-8"},
	{"S\x00.\x00\n\x00", "", "UTF-16 without a byte order mark"},
	{"Se\u0301G", "e", "m:1:3: U+0301 is invisible or joins"},
	{`["S.",` + "\n" + `"G"]`, "", "m:2:4: rows must be equally long"},
	{`[[0,"wall"]]`, "", `m:1:5: a cell must be one character or a number, but this is "wall"`},
	{`[[0,null]]`, "", "m:1:5: expected a cell"},
	{`[[0,""]]`, "", "one character"},
	{`[0,1]`, "", "expected a row"},
	{`[[]]`, "", "no cells"},
	{`["S.",,"G."]`, "", "m:1:7: expected a row"},
	{`["S.`, "", "the file ends"},
	{`["\ud83c."]`, "", "surrogate"},
	{"[[0]],\n[1]]\n", "", "m:2:1: this row is outside the list"},
	{"ways = [(0, 1), (1, 0)]\nmaze = [[0, 0]]\n", "", "m:2: here is a second list"},
	{"[[0 0 ... 0]\n [0 0 ... 0]]", "", "m:1:7: NumPy left out cells"},
	{"[[0, 1}, [0, 0]]", "", "m:1:7: expected a cell"},
	{"[[0, 1], [0, 0]", "", "the file ends"},
	{"type hex\nheight 1\nwidth 1\nmap\n.\n", "", `m:1: a Moving AI map must be of the type octile, which has square cells, not "hex"`},
	// A row that is badly mistyped is no title.
	{"ffwwff.\nS..#\n...G\n", "", "m:2: rows must be equally long"},
	{"ffwwff\nS.....G\n", "", "m:2: rows must be equally long"},
	{"o o l o\n0 0 1 0 0\n", "", "m:2: rows must be equally long"},
	{"type octile\nheight 2\nwidth 2\nmap\n..\n", "", "m:5: the file ends after 1 of the 2 rows"},
	{"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "", "m:6: more rows than the height of 1"},
	{"type octile\nheight 1\nwidth 2\nmap\n...\n", "", "m:5: this row has length 3, but the header gives a width of 2"},
	{"type octile\nheight 1\nmap\n.\n", "", "m:3: a Moving AI header is"},
	{"type octile\nheight -1\n", "", "m:2: the height must be a whole number above 0"},
	{"type octile\nheight 8192\nwidth 8193\n", "", "m:3: by its header, the map has more than the limit"},
	{"type octile\nheight 99999999999999999999\n", "", "m:2: by its header, the map has more than the limit"},
}

func TestRefusedMaps(t *testing.T) {
	for _, c := range refused {
		m, err := use(strings.NewReader(c.text), c.symbols)
		if err == nil {
			t.Errorf("%q was read as %q", c.text, rowsOf(m.Grid))
		} else if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestNotes(t *testing.T) {
	for _, c := range []struct{ text, symbols, want string }{
		{"S#G \n.#. \n", " ", "every row ends in a space"},
		{"S#G\n.#.\n   \n", " ", "row of spaces"},
		{"0,1,2\n1,1,0\n", "2", "counts up like a header"},
		{"wall,tree\n0,0\n", "", "skipped as a header"},
		{"S #\n  G\n", " ", ""},
	} {
		m, err := use(strings.NewReader(c.text), c.symbols)
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(m.Notes, ""); !strings.Contains(notes, c.want) || c.want == "" && notes != "" {
			t.Errorf("%q: got %q, want %q", c.text, notes, c.want)
		}
	}
}

func TestDefaultStartAndGoal(t *testing.T) {
	const header = "type octile\nheight 1\nwidth 4\nmap\n"
	for text, want := range map[string]string{
		".G\nS.":        "(0,1) (1,0)",
		"..\n..":        "(0,0) (1,1)",
		"#.\n..":        "m has no S mark and its top left cell is blocked (1,1)",
		".S":            "(1,0) m has S but no G",
		"SGG":           "(0,0) m has more than one G",
		header + ".GS.": "(0,0) (3,0)",
		header + ".GS@": "(0,0) m has no G mark and its bottom right cell is blocked",
	} {
		m, err := Read("m", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		show := func(p image.Point, err error) string {
			if err != nil {
				return err.Error()
			}
			return p.String()
		}
		if got := show(m.Start(overland.Walk())) + " " + show(m.Goal(overland.Walk())); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestManySymbolsOverSeveralPages(t *testing.T) {
	var row strings.Builder
	for r := range rune(1000) {
		row.WriteRune('一' + r)
	}
	rows := strings.Repeat(strings.Repeat(".", 1000)+"\n", 100) + strings.Repeat(row.String()+"\n", 100)
	wantRows(t, "1000 symbols", rows, row.String(), strings.ReplaceAll(strings.TrimSpace(rows), "\n", "/"))
}

func TestEndlessInputIsRefused(t *testing.T) {
	const slack = 1 << 20
	for _, c := range []struct {
		start, repeat string
		within        int
	}{
		{"", "\x00", 0},
		{"", ".", overland.MaxCells},
		{"", strings.Repeat(".", 8192) + "\n", overland.MaxCells},
		{"", "\n", maxBlankLines},
		{"S.G\n", "\n", maxBlankLines},
		{"S.G\n", ".", 0},
		{"type octile\nheight 1\nwidth 1\nmap\n", ".", 0},
		{"type octile\nheight 9999\nwidth 9999\n", ".", 0},
		{"", "type octile\n", 0},
		{"[", " ", 2 * maxBlankLines},
		{"[[", "1", 0},
		{`["S.G","`, ".", 0},
	} {
		input := &texttest.Endless{Start: c.start, Repeat: c.repeat}
		if _, err := Read("m", input); err == nil || input.Given > c.within+slack {
			t.Errorf("%q, then %.9q: %v after %d bytes", c.start, c.repeat, err, input.Given)
		}
	}
}

func TestTheLargestMapIsRead(t *testing.T) {
	rows := &texttest.Endless{Repeat: strings.Repeat(".#", 4096) + "\n"}
	m, err := Read("m", io.LimitReader(rows, 8193*8192))
	if err != nil || m.Grid.Bounds().Size() != image.Pt(8192, 8192) || m.Grid.At(image.Pt(8191, 8191)) != '#' {
		t.Errorf("got %v", err)
	}
}

// FuzzMap checks that a mistake is always an Error, and that whatever is read can be written and read again.
func FuzzMap(f *testing.F) {
	for _, text := range storedFiles(f, "maps") {
		f.Add(text, "")
	}
	for _, c := range readable {
		f.Add(c.text, c.symbols)
	}
	for _, c := range refused {
		f.Add(c.text, c.symbols)
	}
	f.Fuzz(func(t *testing.T, text, symbols string) {
		if rulesWith(symbols).Validate() != nil {
			return
		}
		m, err := use(strings.NewReader(text), symbols)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		var written strings.Builder
		if err := Write(&written, m.Grid); err != nil {
			t.Fatal(err)
		}
		wantRows(t, "written as "+written.String(), written.String(), symbols, rowsOf(m.Grid))
	})
}

// TestRegularRowsReadAsOthersDo holds the quick way through a row against the plain one, which trailing spaces force.
func TestRegularRowsReadAsOthersDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	read := func(text string) string {
		m, err := Read("m", strings.NewReader(text))
		if err != nil {
			return "refused"
		}
		return tilesOf(m.Grid)
	}
	for _, clean := range []string{"0,1,.", "0, 1, .", `"0","1","."`, "0 1 .", "0  1  .", "0;1;.;", "10,2.5,0", "10; 2,5;0", "10  -2 0"} {
		for range 300 {
			row := []byte(clean)
			row[random.IntN(len(row))] = `0#,; "`[random.IntN(6)]
			text := clean + "\n" + string(row[:len(row)-random.IntN(2)])
			if quick, plain := read(text), read(text+"\u00A0   "); quick != plain {
				t.Fatalf("%q: got %s, want %s", text, quick, plain)
			}
		}
	}
}

func ExampleRead() {
	m, err := Read("level.csv", strings.NewReader("S,.,#\n.,.,G\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	goal, _ := m.Goal(overland.Walk())
	fmt.Println(m.Grid.Bounds().Size(), goal)
	// Output: (3,2) (2,1)
}
