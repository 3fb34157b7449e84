package playground

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// openBrowser starts Chromium, or skips the test if there is none.
func openBrowser(t testing.TB) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("the browser tests need chromium on PATH")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stopAllocator)
	browser, stopBrowser := chromedp.NewContext(allocator)
	t.Cleanup(stopBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A tab is the page in a browser, used as a person would. An exception or a refusal by the page's security policy fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func openTab(browser context.Context, t testing.TB, url string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1360, 860))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || message.Source == "security" {
				t.Errorf("the page says: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-done
	})
	p.do(chromedp.Navigate(url))
	p.settle()
	return p
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

func evaluate[T any](p tab, script string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

// until waits for a condition in JavaScript.
func (p tab) until(condition string, args ...any) {
	p.Helper()
	condition = fmt.Sprintf(condition, args...)
	for deadline := time.Now().Add(20 * time.Second); !evaluate[bool](p, "Boolean(%s)", condition); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never true: %s\nThe page reads:\n%s", condition, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// sees waits for some words to be on show in an element.
func (p tab) sees(selector, words string) {
	p.Helper()
	p.until("(e => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))", words, selector)
}

// settle waits until no answer is on its way.
func (p tab) settle() {
	p.Helper()
	evaluate[bool](p, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
	p.until(`document.querySelector("#answer")?.ariaBusy === "false" && !document.querySelector("[aria-busy=true]")`)
}

func (p tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// choose picks an option by its text. A headless browser has no menu to click in.
func (p tab) choose(selector, option string) {
	p.Helper()
	evaluate[bool](p, `(s => { s.selectedIndex = [...s.options].findIndex(o => o.text === %q); return s.dispatchEvent(new Event("change")) })(document.querySelector(%q))`,
		option, selector)
	p.settle()
}

// within returns the point that is some shares of the way across and down an element.
func (p tab) within(selector string, across, down float64) (x, y float64) {
	p.Helper()
	r := evaluate[[4]float64](p, "(r => [r.x, r.y, r.width, r.height])(document.querySelector(%q).getBoundingClientRect())", selector)
	return r[0] + across*r[2], r[1] + down*r[3]
}

func (p tab) cell(at cell) (x, y float64) {
	p.Helper()
	size := evaluate[[2]float64](p, `["#width", "#height"].map(s => document.querySelector(s).valueAsNumber)`)
	return p.within("#map", (float64(at[0])+0.5)/size[0], (float64(at[1])+0.5)/size[1])
}

func (p tab) drag(from, to cell) {
	p.Helper()
	x0, y0 := p.cell(from)
	x1, y1 := p.cell(to)
	p.do(chromedp.DragAndDropXY(x0, y0, x1, y1, 3))
}

func (p tab) prefer(scheme string) {
	p.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.Fatal(err)
	}
}

func (p tab) usePhone() {
	p.Helper()
	p.do(chromedp.EmulateViewport(375, 760, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait, chromedp.EmulateScale(2)))
	p.settle()
}

// TestSaveScreenshots saves the page in each example, theme and size, to be looked at after a change.
func TestSaveScreenshots(t *testing.T) {
	dir := os.Getenv("OVERLAND_GALLERY")
	if dir == "" {
		t.Skip("set OVERLAND_GALLERY to a folder to save the screenshots in")
	}
	p := openTab(openBrowser(t), t, serve(t, must(FirstScene())).URL())
	for _, look := range []string{"light", "dark", "phone"} {
		p.prefer(map[bool]string{false: "light", true: "dark"}[look == "dark"])
		if look == "phone" {
			p.usePhone()
		}
		save := func(name any) {
			p.settle()
			shot := must(chromedp.Run(p.ctx, chromedp.FullScreenshot(100)))
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("page-%s-%v.png", look, name)), shot, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		for i, example := range must(examples()) {
			p.choose("#examples", example.Title)
			if example.Scene.Stepping {
				p.sees("#story", "begin")
				p.do(chromedp.SendKeys(chromedp.CSS("#wave"), kb.End))
			}
			save(i)
		}
		p.choose("#presets", "walk")
		save("unknown-symbols")
		p.do(chromedp.Focus(chromedp.CSS("#rules")), chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent("cots = 1"))
		save("mistake")
		p.choose("#examples", must(examples())[0].Title)
		p.click("#tab-search")
		p.sees("#story", "begin")
		p.do(chromedp.SendKeys(chromedp.CSS("#wave"), strings.Repeat(kb.ArrowRight, 12)))
		save("layers")
		p.click("#tab-map")
		p.do(chromedp.SendKeys(chromedp.CSS("#budget-0"), kb.Home))
		save("no-route")
	}
}
