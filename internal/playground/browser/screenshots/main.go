// Screenshots saves the page in each example, theme and size, to be looked at after a change.
//
//	go run ./screenshots FOLDER [FILE...]
//
// It also opens each FILE on the page. Files that go together are joined as in PATH.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/overland/overland/internal/playground/browser"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: go run ./screenshots FOLDER [FILE...]")
	}
	var r reporter
	defer r.cleanUp()
	r.check(os.MkdirAll(os.Args[1], 0o755))
	address, _ := browser.Play(&r, browser.Build(&r))
	for _, look := range []struct {
		name, settings string
		width, height  int
	}{
		{"light", "preferredColorScheme=1", 1360, 860},
		{"dark", "preferredColorScheme=0", 1366, 650},
		{"phone", "preferredColorScheme=1,primaryPointerType=2", 375, 760},
		{"landscape", "preferredColorScheme=0,primaryPointerType=2", 760, 375},
	} {
		var r reporter
		tab := browser.Launch(&r, browser.Chromium, "--hide-scrollbars", "--blink-settings="+look.settings).Open(&r, address)
		tab.Resize(look.width, look.height)
		tour(tab, func(name any) {
			r.check(os.WriteFile(filepath.Join(os.Args[1], fmt.Sprintf("%s-%v.png", look.name, name)), tab.Screenshot(), 0o644))
		})
		r.cleanUp()
	}
}

func tour(tab browser.Tab, save func(name any)) {
	titles := browser.Evaluate[[]string](tab, `[...$("#examples").options].slice(1).map(o => o.text)`)
	for i, title := range titles {
		tab.Choose("#examples", title)
		if browser.Evaluate[bool](tab, `!$("#search-panel").hidden`) {
			tab.Sees("#story", "begin")
			tab.Focus("#wave")
			tab.Type(browser.End)
		}
		save(i)
	}
	for _, path := range os.Args[2:] {
		tab.Choose("#examples", titles[0])
		tab.Give("#open-file", filepath.SplitList(path)...)
		tab.AnswerQuestions()
		save(filepath.Base(path))
	}
	tab.Choose("#examples", titles[0])
	tab.Fill("#budget-0", "0")
	tab.Fill("#max-cost", "-3")
	save("no-route")
	tab.Focus("#rules")
	tab.TypeHolding(browser.Control, browser.End)
	tab.Type("cots = 1")
	save("mistake")
}

type reporter struct{ cleanups []func() }

func (*reporter) Helper()            {}
func (r *reporter) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *reporter) Fatalf(format string, args ...any) {
	r.cleanUp()
	log.Panicf(format, args...)
}

func (r *reporter) TempDir() string {
	folder, err := os.MkdirTemp("", "screenshots")
	r.check(err)
	r.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func (r *reporter) check(err error) {
	if err != nil {
		r.Fatalf("%v", err)
	}
}

func (r *reporter) cleanUp() {
	for len(r.cleanups) > 0 {
		last := r.cleanups[len(r.cleanups)-1]
		r.cleanups = slices.Delete(r.cleanups, len(r.cleanups)-1, len(r.cleanups))
		last()
	}
}
