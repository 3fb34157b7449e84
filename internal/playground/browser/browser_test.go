package browser

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// A visit is a fresh page on a server of its own, whose port gives it storage of its own.
type visit struct {
	Tab
	t                *testing.T
	browser          *Browser
	command, address string
	stop             func()
}

// The field has a wall with one gap, at 3,2. Through the gap costs 10, and through the wall 6.
const field = "S..#..G\n...#...\n.......\n"

func TestInBrowsers(t *testing.T) {
	command, site := Build(t), buildSite(t)
	for _, program := range []string{Chromium, Firefox} {
		t.Run(program, func(t *testing.T) {
			b := launchOrSkip(t, program)
			for name, use := range map[string]func(visit){
				"save and reopen":       saveAndReopen,
				"export":                exportMapAndRules,
				"open files":            openFiles,
				"open levels":           openLevels,
				"keep work":             keepWork,
				"links":                 followLinks,
				"paint":                 paint,
				"keyboard":              useTheKeyboard,
				"touch":                 useAPhone,
				"zoom":                  zoomToOneCell,
				"new worlds":            useTheNewWorlds,
				"number boxes":          typeNumbers,
				"plot":                  pointAtThePlot,
				"edit the rules":        editTheRules,
				"step through a search": stepThroughTheSearch,
				"stale questions":       cancelStaleQuestions,
				"static site":           func(v visit) { useTheStaticSite(v, site) },
			} {
				t.Run(name, func(t *testing.T) {
					address, stop := Play(t, command, write(t, "field.txt", field), "--rules", "breach", "--budget", "0")
					v := visit{b.Open(t, address), t, b, command, address, stop}
					v.Sees("#headline", "Cost 10")
					use(v)
				})
			}
		})
	}
}

func launchOrSkip(t testing.TB, program string) *Browser {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("needs %s on PATH", program)
	}
	return Launch(t, program)
}

// publicFile returns the path of one of the public maps, or skips the test.
func publicFile(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv("OVERLAND_DATA") == "" {
		t.Skip("set OVERLAND_DATA to the folder of public maps")
	}
	return filepath.Join(os.Getenv("OVERLAND_DATA"), name)
}

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}

func (v visit) drag(x0, y0, x1, y1 int) {
	v.Helper()
	v.Settle()
	v.Mouse(Stroke(v.Cell(x0, y0), v.Cell(x1, y1))...)
}

func (v visit) clickCell(x, y int) {
	v.Helper()
	v.drag(x, y, x, y)
}

func (v visit) save() string {
	v.Helper()
	v.Click("#save")
	return v.Downloaded("scene.overland")
}

// answer returns the settled answer in words.
func (v visit) answer() string {
	v.Helper()
	v.Settle()
	return v.Text("#answer")
}

// commandAgrees holds the cost on the page against that of "overland route".
func (v visit) commandAgrees(args ...string) {
	v.Helper()
	output, err := exec.Command(v.command, append([]string{"route", "--json"}, args...)...).Output()
	var route struct {
		Found bool
		Cost  float64
	}
	if json.Unmarshal(output, &route) != nil {
		exit, _ := errors.AsType[*exec.ExitError](err)
		v.Fatalf("route %q: %s", args, exit.Stderr)
	}
	want := "No route"
	if route.Found {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(route.Cost, 'f', 2, 64), 64)
		want = "Cost " + strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	v.Until(`$("#headline").innerText === %q`, want)
}

func (v visit) examples() []string {
	return Evaluate[[]string](v.Tab, `[...$("#examples").options].slice(1).map(o => o.text)`)
}
