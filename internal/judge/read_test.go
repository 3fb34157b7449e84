package judge

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"
)

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func utf16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(replacing("\n", "\r\n")(s))
		return encoded
	}
}

func TestInputsAsPeopleSaveThem(t *testing.T) {
	forms := map[string]func(string) string{
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"byte order mark":  func(s string) string { return "\uFEFF" + s },
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"lower case":       strings.ToLower,
		"blank lines":      func(s string) string { return "\n \n" + replacing("\n", "\n\n")(s) },
		"trailing spaces":  replacing("\n", " \t\n"),
		"no last line end": strings.TrimSpace,
		"one line":         replacing("\n", " "),
		"tabs":             replacing(" ", "\t"),
		"commas":           replacing(" ", ",", "\n", ",,\n,,,\n"),
		"semicolons":       replacing(" ", ";", ",", ";"),
		"quotes":           func(s string) string { return `"` + replacing(" ", `","`, "\n", "\"\n\"")(s) + `"` },
		"no-break spaces":  replacing(" ", "\u00A0"),
		"full width":       width.Widen.String,
		"title":            func(s string) string { return "Sample Input 1\n" + s },
		"Chinese title":    func(s string) string { return "样例输入：\n\n" + s },
		"code fence":       func(s string) string { return "```text\n" + s + "```\n" },
		"DOS end of file":  func(s string) string { return s + "\x1A" },
	}
	for _, s := range samples {
		for name, save := range forms {
			saved := save(lines(s.input))
			for _, in := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				if got, err := judge(t.Context(), lookup(t, s.problem), in); err != nil || got != lines(s.want) {
					t.Errorf("%s, %s %.60q: got %q, %v; want %q", name, s.problem, s.input, got, err, s.want)
				}
			}
		}
	}
}

func TestOtherSpellingsOfAMap(t *testing.T) {
	for _, c := range []struct{ problem, input, want string }{
		{"sicily1135", "1 6 2/P P P P L P", "4"},
		{"uva1600", "1/2 3/0/001/100", "3"},
		{"leetcode1293", "Input: grid = [[0,1],[1,0]], k = 1", "2"},
		{"leetcode1293", "Example 1:/Input: grid=[[0,1],[1,0]],k=1", "2"},
		{"leetcode3568", `Input: classroom = ["LS", "RL"], energy = 4`, "3"},
		{"leetcode864", `grid = ['@.a', 'A.#']`, "2"},
		{"leetcode1293", "[/  [0, 1],/  [1, 0]/]/1", "2"},
	} {
		if got, err := judge(t.Context(), lookup(t, c.problem), strings.NewReader(lines(c.input))); err != nil || got != lines(c.want) {
			t.Errorf("%s %q: got %q, %v; want %q", c.problem, c.input, got, err, c.want)
		}
	}
}

var badInputs = []struct{ problem, input, printed, want string }{
	{"sicily1135", "", "", "in:1: case 1: the input ends before the number of rows"},
	{"sicily1135", "2 2 1/PP", "", "in:2: case 1: the input ends before cell 1 of row 2"},
	{"sicily1135", "2 2 1/PP//PX", "", `in:4: case 1: unknown symbol "X"; a cell is P or L`},
	{"sicily1135", "2 2 1\r\nPP\r\n\r\nP湖", "", `in:4: case 1: unknown symbol "湖"`},
	{"sicily1135", "1 2 1/P\x1b", "", `unknown symbol "\x1b"`},
	{"sicily1135", "2 3 1/PP/PP/PP", "", `in:2: case 1: expected row 1 to have 3 cells, found "PP"`},
	{"sicily1135", "2 2/PP/PP", "", `in:2: case 1: expected fuel (0 to 1000000000), found "PP"`},
	{"sicily1135", "x 2 1/PP/PP", "", `("x 2 1" was taken for a title)`},
	{"sicily1135", "0 2 1", "", `expected the number of rows (1 to 67108864), found "0"`},
	{"sicily1135", "1 1 -1/P", "", `found "-1"`},
	{"sicily1135", "1 1 1.5/P", "", `found "1.5"`},
	{"sicily1135", "1 2 1/PP/PP", "1", `in:3: expected the end of the input after case 1, found "PP"`},
	{"boj2206", "8193 8192", "", "in:1: case 1: 8193 rows of 8192 cells pass the limit"},
	{"boj2206", "99999999999999999999999 1", "", "expected the number of rows"},
	{"boj2206", "2 2 1/00/00", "", `in:2: case 1: expected row 1 to have 2 cells`},
	{"uva1600", "2/1 2/0/0 0/1 2/0/0 2", "1", `in:7: case 2: unknown symbol "2"`},
	{"uva1600", "2000000000/1 2/0/0 0", "1", "in:4: case 2: the input ends before the number of rows"},
	{"uva1600", "1/1 3/0/0 10", "", `in:4: case 1: expected row 1 to have 3 cells, found "10"`},
	{"leetcode1293", "[[0,0],[0]]/1", "", "in:1: case 1: row 2 has 1 cells, but row 1 has 2"},
	{"leetcode1293", "[[0,0],[0,0]]", "", "the input ends before breaks"},
	{"leetcode1293", "[[0,10]]/1", "", `expected cell 2 of row 1, found "10"`},
	{"leetcode1293", "[[]]/1", "", `expected cell 1 of row 1, found "]"`},
	{"leetcode1293", "[]/1", "", `expected "[" to open row 1`},
	{"leetcode864", `["@.a","A."]`, "", "row 2 has 2 cells, but row 1 has 3"},
	{"leetcode864", `["..a"]`, "", `the map must have one start "@", and has 0`},
	{"boj1194", "1 2/0.", "", `the map has no goal "1"`},
	{"abc176d", "1 2/1 1/2 1/..", "", "the start and the goal must be within the 1 rows and 2 columns"},
	{"abc176d", "1 2/0 1/1 2/..", "", `expected the start's row (1 to`},
	{"leetcode1293", "0 0/1", "", "expected a grid such as"},
}

func TestErrorsNameCaseAndLine(t *testing.T) {
	for _, c := range badInputs {
		got, err := judge(t.Context(), lookup(t, c.problem), strings.NewReader(lines(c.input)))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.TrimSpace(got) != c.printed {
			t.Errorf("%s %q: got %q, %v; want %q, %s", c.problem, c.input, got, err, c.printed, c.want)
		}
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	broken := errors.New("broken")
	for _, start := range []string{"2 2\n00\n", "1 2\n00\n"} {
		if _, err := judge(t.Context(), lookup(t, "boj2206"), io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken))); !errors.Is(err, broken) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, len(p))), nil
}

func TestMemoryFollowsTheDataAndNotTheHeader(t *testing.T) {
	for _, in := range []io.Reader{
		strings.NewReader("8192 8192\n" + strings.Repeat("0", 8192)),
		io.MultiReader(strings.NewReader("8192 8192\n"), endless('0')),
		endless('1'), endless('a'), endless(0),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := judge(t.Context(), lookup(t, "boj2206"), in)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
			t.Errorf("allocated %d bytes, error %v", used, err)
		}
	}
}

func readAll(p *Problem, in io.Reader) (cases []Case, err error) {
	for c, err := range p.Cases("in", in) {
		if err != nil {
			return nil, err
		}
		cases = append(cases, c.Clone())
	}
	return cases, nil
}

// FuzzCases checks that how the bytes arrive changes nothing, and that what is read can be written and read again.
func FuzzCases(f *testing.F) {
	for _, s := range samples[:15] {
		f.Add(lines(s.input))
	}
	for _, c := range badInputs {
		f.Add(lines(c.input))
	}
	var problems []*Problem
	for _, name := range Names() {
		problems = append(problems, lookup(f, name))
		f.Add(lookup(f, name).Samples[0].Input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, p := range problems {
			cases, err := readAll(p, strings.NewReader(input))
			slowly, slowErr := readAll(p, iotest.OneByteReader(strings.NewReader(input)))
			if (err == nil) != (slowErr == nil) || !reflect.DeepEqual(cases, slowly) {
				t.Fatalf("%s: %v, %v at once; %v, %v byte by byte", p.Name, cases, err, slowly, slowErr)
			}
			if err != nil {
				continue
			}
			if again, err := readAll(p, bytes.NewReader(p.Input(cases...))); err != nil || !reflect.DeepEqual(cases, again) {
				t.Fatalf("%s: %v was read back as %v, %v", p.Name, cases, again, err)
			}
			_, err = judge(t.Context(), p, strings.NewReader(input))
			if hasCornersForEnds := p.Start == TopLeft; err != nil && hasCornersForEnds {
				t.Fatalf("%s: %v", p.Name, err)
			}
		}
	})
}
