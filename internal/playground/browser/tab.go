package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Tab has the page in it. An exception that the page does not catch is a failure.
type Tab struct {
	Reporter
	browser *Browser
	id      string
}

// Open returns a new tab of a desktop's size, once the page in it has settled.
func (b *Browser) Open(r Reporter, address string) Tab {
	r.Helper()
	var created struct{ Context string }
	check(r, b.send("browsingContext.create", object{"type": "tab"}, &created))
	t := Tab{r, b, created.Context}
	r.Cleanup(func() {
		t.do("browsingContext.close", object{}, nil)
		if exceptions := b.exceptions; len(exceptions) > 0 {
			b.exceptions = nil
			r.Fatalf("the page threw %q", exceptions)
		}
	})
	t.do("browsingContext.setViewport", object{"viewport": object{"width": 1360, "height": 860}}, nil)
	t.Visit(address)
	return t
}

func (t Tab) do(method string, params object, result any) {
	t.Helper()
	params["context"] = t.id
	check(t, t.browser.send(method, params, result))
}

// Visit goes to an address.
func (t Tab) Visit(address string) {
	t.Helper()
	t.do("browsingContext.navigate", object{"url": address, "wait": "complete"}, nil)
	t.Settle()
}

// Activate brings the tab to the front.
func (t Tab) Activate() {
	t.Helper()
	t.do("browsingContext.activate", object{}, nil)
}

// Reload reloads at once.
func (t Tab) Reload() {
	t.Helper()
	t.do("browsingContext.reload", object{"wait": "complete"}, nil)
	t.Settle()
}

// Resize sets the window's size in CSS pixels.
func (t Tab) Resize(width, height int) {
	t.Helper()
	t.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
	t.Until("innerHeight === %d", height)
	t.Settle()
}

// Requests returns the addresses that the tab asks for during some use.
func (t Tab) Requests(use func()) []string {
	t.Helper()
	t.browser.requests = nil
	check(t, t.browser.send("session.subscribe", object{"events": []string{"network.beforeRequestSent"}, "contexts": []string{t.id}}, nil))
	use()
	return slices.Clone(t.browser.requests)
}

// Evaluate returns the value of a JavaScript expression, which may await. In it, $ is document.querySelector.
func Evaluate[T any](t Tab, script string, args ...any) (value T) {
	t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	script = fmt.Sprintf(script, args...)
	expression := "(async $ => JSON.stringify((" + script + ") ?? null))(s => document.querySelector(s))"
	check(t, t.browser.send("script.evaluate", object{"expression": expression, "target": object{"context": t.id}, "awaitPromise": true}, &reply))
	if reply.ExceptionDetails != nil {
		t.Fatalf("%s: %s", script, reply.ExceptionDetails.Text)
	}
	check(t, json.Unmarshal([]byte(reply.Result.Value), &value))
	return value
}

func eventually(happened func() bool) bool {
	for deadline := time.Now().Add(patience / 2); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Until waits for a condition in JavaScript.
func (t Tab) Until(condition string, args ...any) {
	t.Helper()
	condition = fmt.Sprintf(condition, args...)
	if !eventually(func() bool { return Evaluate[bool](t, "Boolean((%s))", condition) }) {
		t.Fatalf("never true: %s\nThe page reads:\n%s", condition, t.Text("body"))
	}
}

// Text returns what an element reads.
func (t Tab) Text(selector string) string {
	t.Helper()
	return Evaluate[string](t, "$(%q).innerText", selector)
}

// Sees waits for some words to be on show in an element.
func (t Tab) Sees(selector, words string) {
	t.Helper()
	t.Until("$(%[1]q)?.checkVisibility() && $(%[1]q).innerText.includes(%[2]q)", selector, words)
}

// Settle waits until no answer is on its way, and the page has been drawn.
func (t Tab) Settle() {
	t.Helper()
	const drawn = "await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))"
	t.Until(drawn + ` && $("#answer")?.ariaBusy === "false" && !$("[aria-busy=true]") && ` + drawn)
}

// Give picks files for a file input.
func (t Tab) Give(selector string, paths ...string) {
	t.Helper()
	var found struct{ Nodes []struct{ SharedID string } }
	t.do("browsingContext.locateNodes", object{"locator": object{"type": "css", "value": selector}}, &found)
	t.do("input.setFiles", object{"element": object{"sharedId": found.Nodes[0].SharedID}, "files": paths}, nil)
}

// Downloaded waits for a download, moves it out of the next one's way, and returns its path.
func (t Tab) Downloaded(name string) string {
	t.Helper()
	// A browser writes under another name, and renames the file when it is whole.
	path, moved := filepath.Join(t.browser.downloads, name), filepath.Join(t.TempDir(), name)
	if !eventually(func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 }) {
		t.Fatalf("%s was not saved\nThe page reads:\n%s", name, t.Text("body"))
	}
	content, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(moved, content, 0o644))
	check(t, os.Remove(path))
	return moved
}

// Screenshot returns the whole page as a PNG.
func (t Tab) Screenshot() []byte {
	t.Helper()
	t.Settle()
	var shot struct{ Data []byte }
	t.do("browsingContext.captureScreenshot", object{"origin": "document"}, &shot)
	return shot.Data
}
