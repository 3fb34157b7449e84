package playground

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/overland/overland"
)

// field has a wall with one gap, at 3,2. Through the gap costs 10, and through the wall 6.
func field() Scene {
	return Scene{
		Rows:     []string{"S..#..G", "...#...", "......."},
		Rules:    must(WriteRules(overland.Breach(0))).Text,
		Settings: Settings{To: cell{6, 0}},
	}
}

func TestInABrowser(t *testing.T) {
	chromium := openBrowser(t)
	for name, use := range map[string]func(tab, *Server){
		"paint, slide and restore a link": func(p tab, s *Server) { paintSlideAndLink(chromium, p, s) },
		"drag the ends":                   dragTheEnds,
		"keyboard":                        useTheKeyboard,
		"touch on a phone":                useAPhone,
		"edit the rules":                  editTheRules,
		"step through the search":         stepThroughTheSearch,
		"open and save":                   openAndSave,
		"cancel stale questions":          cancelStaleQuestions,
		"lose the board":                  loseTheBoard,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, field())
			p := openTab(chromium, t, s.URL())
			p.sees("#headline", "Cost 10")
			use(p, s)
		})
	}
}

func paintSlideAndLink(chromium context.Context, p tab, s *Server) {
	p.do(chromedp.MouseClickXY(p.cell(cell{3, 2})))
	p.sees("#answer", "No route")
	p.sees("#answer", "Needs 1 breaks, has 0.")

	x0, y := p.within("#budget-0", 0.02, 0.5)
	x1, _ := p.within("#budget-0", 0.5, 0.5)
	p.do(chromedp.DragAndDropXY(x0, y, x1, y, 4))
	p.sees("#answer", "Cost 6\n6 moves from 0,0 to 6,0, with 4 breaks left.")
	p.until(`document.querySelector("#tradeoff").ariaLabel === "1 breaks: cost 6"`)
	p.sees("#legend", "8")

	p.click("#copy-link")
	p.sees("#notice", "ink")
	link := evaluate[string](p, "location.hash")

	p.click("#undo")
	p.sees("#answer", "No route")
	p.click("#undo")
	p.sees("#answer", "Cost 10")
	p.click("#redo")
	p.sees("#remedy", "Give it 1")
	p.click("#remedy")
	p.sees("#answer", "with 0 breaks left")

	// The link holds everything: it opens on another server, which knows nothing of this scene.
	other := openTab(chromium, p, serve(p, must(FirstScene())).URL()+link)
	other.sees("#answer", "Cost 6\n6 moves from 0,0 to 6,0, with 4 breaks left.")
	other.do(chromedp.SendKeys(chromedp.CSS("#budget-0"), kb.Home))
	other.sees("#answer", "No route")

	damaged := openTab(chromium, p, s.URL()+link[:len(link)/2])
	damaged.sees("#notice", "damaged")
	damaged.sees("#answer", "Cost 10")
}

func dragTheEnds(p tab, _ *Server) {
	p.drag(cell{6, 0}, cell{5, 2})
	p.sees("#answer", "7 moves from 0,0 to 5,2")
	p.drag(cell{0, 0}, cell{1, 2})
	p.sees("#answer", "4 moves from 1,2 to 5,2")
	p.drag(cell{3, 0}, cell{3, 1}) // rubs the wall out
	p.sees("#cursor", "3,1 · open · cost 3")
}

func useTheKeyboard(p tab, _ *Server) {
	p.do(chromedp.Focus(chromedp.CSS("#map")), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight+"g"))
	p.sees("#answer", "Cost 2")
	p.do(chromedp.KeyEvent(kb.ArrowLeft + " "))
	p.sees("#answer", "Cost 4")
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.sees("#answer", "Cost 2")
}

func useAPhone(p tab, _ *Server) {
	p.usePhone()
	if width := evaluate[int](p, "document.documentElement.scrollWidth"); width > 375 {
		p.Errorf("the page is %d wide on a screen of 375", width)
	}
	p.do(chromedp.TapXY(p.cell(cell{3, 1})))
	p.sees("#answer", "Cost 8")
}

func editTheRules(p tab, _ *Server) {
	p.choose("#presets", "octile")
	p.sees("#answer", "Cost 7.66")
	p.do(chromedp.Focus(chromedp.CSS("#rules")), chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent("cots = 1"))
	p.sees("#rules-problem", `did you mean "cost"?`)
	p.sees("#rules-problem", "Line 14")
	p.sees("#answer", "The rules have a mistake.")
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, len("cots = 1")) + "from = []"))
	p.sees("#answer", "Cost 10")
	p.until(`document.querySelector("#rules-problem").hidden`)
}

func stepThroughTheSearch(p tab, _ *Server) {
	p.choose("#examples", "One mark per cell goes wrong")
	p.sees("#per-state", "breaks = 1")
	p.sees("#per-state", "breaks = 0")
	for range 3 {
		p.click("#wave-next")
	}
	p.sees("#story", "After 3 moves: an arrival at 1,2 has breaks = 1")
	p.do(chromedp.SendKeys(chromedp.CSS("#wave"), kb.End))
	p.sees("#per-cell-verdict", "Wrong: no route")
	p.sees("#per-state-verdict", "Right: 12 moves")
}

func openAndSave(p tab, _ *Server) {
	const markup = "<img src=x id=planted>"
	dir := p.TempDir()
	open := func(input, content string) {
		path := filepath.Join(dir, "given")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			p.Fatal(err)
		}
		p.do(chromedp.SetUploadFiles(chromedp.CSS(input), []string{path}))
	}
	saved := func(button, name string) string {
		p.click(button)
		for range 2000 {
			if content, _ := os.ReadFile(filepath.Join(dir, name)); len(content) > 0 {
				return string(content)
			}
			time.Sleep(10 * time.Millisecond)
		}
		p.Fatalf("%s was not saved", name)
		return ""
	}
	must(chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))

	open("#map-file", "\ufeffS;湖;.\r\n.;.;G\r\n")
	p.sees("#remedy", "Clear unknown symbols")
	rules := strings.ReplaceAll(`# mine
[resources."X"]
capacity = 2
[terrain."X"]
symbols = ".SG"
[terrain.lake]
symbols = "湖"
[moves."X"]
directions = "orthogonal"
`, "X", markup)
	open("#rules-file", rules)
	for _, part := range []string{"#answer", "#brushes", "#legend", "#budgets"} {
		p.sees(part, markup)
	}
	if evaluate[bool](p, `document.querySelector("#planted") !== null`) {
		p.Error("a name became markup")
	}

	p.drag(cell{2, 1}, cell{1, 1})
	p.sees("#answer", "Cost 2")
	if got := saved("#save-map", "map.txt"); got != "S湖.\n.G.\n" {
		p.Errorf("the saved map is %q", got)
	}
	if got := saved("#save-rules", "rules.toml"); got != rules {
		p.Errorf("the saved rules are %q", got)
	}
	if got := saved("#save-picture", "route.svg"); !strings.Contains(got, "Cost 2 in 2 moves") {
		p.Errorf("the saved picture is %q", got)
	}
}

func loseTheBoard(p tab, s *Server) {
	s.boards.mu.Lock()
	s.boards.recent = nil
	s.boards.mu.Unlock()
	p.do(chromedp.MouseClickXY(p.cell(cell{3, 0})))
	p.sees("#answer", "Cost 6")
}

// The first question never ends unless it is cancelled, and the second is stale before its turn.
func cancelStaleQuestions(p tab, _ *Server) {
	got := evaluate[string](p, `import("./lane.js").then(({Lane}) => new Promise(done => {
		const log = [];
		const lane = new Lane(10, reply => reply.pending || done([...log, "got " + reply.value].join(", ")));
		lane.want([1], signal => new Promise((_, fail) => signal.onabort = () => fail(log.push("cancelled 1"))));
		for (const n of [2, 3, 3]) lane.want([n], async () => (log.push("asked " + n), n));
		setTimeout(() => done("stuck"), 10000);
	}))`)
	if want := "cancelled 1, asked 3, got 3"; got != want {
		p.Errorf("got %q, want %q", got, want)
	}
}
