package browser

import (
	"fmt"
	"slices"
	"testing"
)

// stopwatch notes, for each move of the pointer, the time until the frame that shows its answer has been drawn,
// and the gaps between frames.
const stopwatch = `(() => {
	let moved = 0, shown = $("#detail").textContent;
	window.lags = [];
	window.gaps = [];
	const tick = last => requestAnimationFrame(now => (last && gaps.push(now - last), tick(now)));
	tick(0);
	addEventListener("pointerrawupdate", event => moved = event.timeStamp, true);
	new MutationObserver(() => {
		if (!moved || $("#detail").textContent === shown) return;
		const since = moved;
		shown = $("#detail").textContent;
		setTimeout(() => lags.push(performance.now() - since));
	}).observe($("#detail"), {childList: true});
})()`

// BenchmarkDrag drags each end to and fro along the route across a 512 × 512 map, in Chromium, with the reach on.
// It reports the time from a move of the pointer to the frame that shows the new route, and the time that a frame takes.
func BenchmarkDrag(b *testing.B) {
	path := publicFile(b, "movingai/Boston_0_512.map")
	chromium, command, site := launchOrSkip(b, Chromium), Build(b), buildSite(b)
	for _, engine := range []string{"server", "static"} {
		for _, preset := range []string{"octile", "breach"} {
			for _, zoom := range []int{1, 16, 64} {
				for _, end := range []string{"start", "goal"} {
					b.Run(fmt.Sprintf("%s/%s/zoom%d/%s", engine, preset, zoom, end), func(b *testing.B) {
						address := host(b, site)
						if engine == "server" {
							address, _ = Play(b, command)
						}
						tab := chromium.Open(b, address)
						tab.Give("#open-file", path)
						tab.Sees("#answer", "Cost 780.66")
						tab.Choose("#presets", preset)
						lags := timeDrag(tab, zoom, end == "goal", b.Loop)
						b.ReportMetric(lags[len(lags)/2], "median-lag-ms")
						b.ReportMetric(lags[len(lags)*95/100], "p95-lag-ms")
						gaps := slices.Sorted(slices.Values(Evaluate[[]float64](tab, "gaps")))
						b.ReportMetric(gaps[len(gaps)*95/100], "p95-frame-ms")
						b.ReportMetric(0, "ns/op")
					})
				}
			}
		}
	}
}

// timeDrag zooms in on an end, holds it, and goes round the cells near it while more() allows. It returns the lags, sorted.
func timeDrag(tab Tab, zoom int, goal bool, more func() bool) []float64 {
	route := Evaluate[[][2]int](tab, `(({from, steps}) => [from, ...steps.map(s => s.to)])((await import("./store.js")).state.route.value)`)
	if goal {
		slices.Reverse(route)
	}
	Evaluate[any](tab, `(c => (c.zoom(%d), c.reveal([%d, %d])))(await import("./camera.js"))`, zoom, route[0][0], route[0][1])
	tab.Settle()
	var way []Point
	for i := range 7 {
		cell := route[i*max(32/zoom, 1)]
		way = append(way, tab.Cell(cell[0], cell[1]))
	}
	tab.Mouse(MoveTo(way[0]), Press(0))
	defer tab.Mouse(Release(0))
	Evaluate[any](tab, "%s", stopwatch)
	for i := 0; more(); i++ {
		tab.Mouse(MoveTo(way[(i+1)%len(way)]))
		tab.Until("lags.length > %d", i)
	}
	return slices.Sorted(slices.Values(Evaluate[[]float64](tab, "lags")))
}
