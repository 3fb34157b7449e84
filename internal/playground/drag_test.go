package playground

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/overland/overland"
	"github.com/overland/overland/mapfile"
)

// stopwatch notes, for each move of the pointer, the time until the frame that shows its answer has been drawn.
const stopwatch = `(() => {
	let moved = 0, shown = "";
	window.lags = [];
	addEventListener("pointermove", event => moved = event.timeStamp, true);
	const detail = document.querySelector("#detail");
	new MutationObserver(() => {
		if (!moved || detail.textContent === shown) return;
		const since = moved;
		shown = detail.textContent;
		setTimeout(() => lags.push(performance.now() - since));
	}).observe(detail, {childList: true});
	return true;
})()`

// BenchmarkDrag drags the start and the goal across 512 × 512 maps in Chromium, with the reach and the trade-off on.
// It reports the time from a move of the pointer to the frame that shows the new route.
func BenchmarkDrag(b *testing.B) {
	data := os.Getenv("OVERLAND_DATA")
	if data == "" {
		b.Skip("set OVERLAND_DATA to a folder with the Moving AI maps in movingai/")
	}
	chromium := openBrowser(b)
	for _, name := range []string{"Boston_0_512", "maze512-8-0"} {
		for preset, rules := range map[string]overland.Rules{"octile": overland.Octile(), "breach": overland.Breach(3), "fly": overland.Fly(10)} {
			for _, end := range []string{"start", "goal"} {
				b.Run(name+"/"+preset+"/"+end, func(b *testing.B) {
					file, scene := longestScenario(filepath.Join(data, "movingai", name+".map"), rules)
					way := openWay(b, file, scene, end == "goal")
					p := openTab(chromium, b, serve(b, scene).URL())
					lags := p.timeDrag(way, b.Loop)
					b.ReportMetric(lags[len(lags)/2], "median-ms")
					b.ReportMetric(lags[len(lags)*95/100], "p95-ms")
					b.ReportMetric(0, "ns/op")
				})
			}
		}
	}
}

// longestScenario returns a Moving AI map, and a scene of the last query in its .scen.
func longestScenario(path string, rules overland.Rules) (*mapfile.Map, Scene) {
	file := must(mapfile.Read(path, bytes.NewReader(must(os.ReadFile(path)))))
	scene := must(NewScene(file, must(WriteRules(rules))))
	queries := mapfile.NewQueryReader(path, bytes.NewReader(must(os.ReadFile(path+".scen"))), file.Grid.Bounds())
	for last := make([]mapfile.Query, 1); ; scene.From, scene.To = cellOf(last[0].From), cellOf(last[0].To) {
		if n, _ := queries.Read(last); n == 0 {
			return file, scene
		}
	}
}

// openWay returns open cells, a few apart, from one end of a scene's route to its middle.
func openWay(b *testing.B, file *mapfile.Map, scene Scene, fromGoal bool) []cell {
	query := scene.query()
	if fromGoal {
		query.From, query.To[0] = query.To[0], query.From
	}
	route := must(must(file.Finder(overland.Walk())).Route(b.Context(), query))
	way := []cell{cellOf(route.From)}
	for i := 6; i < len(route.Steps)/2; i += 6 {
		way = append(way, cellOf(route.Steps[i].To))
	}
	return way
}

// timeDrag holds the button down at the way's first cell and goes round the rest while more() allows. It returns the lags, sorted.
func (p tab) timeDrag(way []cell, more func() bool) []float64 {
	x, y := p.cell(way[0])
	p.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	evaluate[bool](p, "%s", stopwatch)
	for i := 0; more(); i++ {
		x, y := p.cell(way[1+i%(len(way)-1)])
		p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y, chromedp.ButtonLeft))
		p.until("lags.length > %d", i)
	}
	return slices.Sorted(slices.Values(evaluate[[]float64](p, "lags")))
}
