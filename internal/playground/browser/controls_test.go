package browser

import "strings"

func typeNumbers(v visit) {
	for _, wrong := range []string{"-5", "2.5", Backspace + "abc"} {
		v.Fill("#budget-0", wrong)
		v.Sees("#budget-0-complaint", "Type a whole number from 0")
		v.Fill("#budget-0", "1")
		v.Until(`$("#budget-0-complaint").innerText === ""`)
	}
	// Two keys within one frame: drawing the good number must not wipe what follows it.
	v.Until(`["2", "2.5"].map(text => Object.assign($("#budget-0"), {value: text}).dispatchEvent(new Event("input")))`)
	v.Settle()
	v.Until(`$("#budget-0").value === "2.5"`)
	v.Fill("#budget-0", "1")
	v.Sees("#answer", "Cost 6")
	v.Fill("#max-cost", "-3")
	v.Sees("#max-cost-complaint", "0 or more")

	v.Fill("#max-cost", "7"+Tabulator)
	v.Fill("#max-cost", "5"+Tabulator)
	v.Sees("#answer", "The cheapest route costs 6")
	v.Click("#undo")
	v.Until(`$("#max-cost").value === "7"`)

	// Ctrl+Z in a box is the box's own, and takes back no stroke.
	v.clickCell(2, 0)
	v.Sees("#answer", "No route")
	v.Focus("#width")
	v.TypeHolding(Control, "z")
	v.Mouse(MoveTo(v.Cell(1, 0)), MoveTo(v.Cell(2, 0)))
	v.Settle()
	v.Sees("#cursor", "2,0 · obstacle")
}

func pointAtThePlot(v visit) {
	v.Choose("#examples", "Fly between islands")
	// at returns a point of the plot when its axis has so many budgets.
	at := func(budget, budgets float64) Point {
		left, right := v.Within("#tradeoff", 0, 0.5), v.Within("#tradeoff", 1, 0.5)
		return Point{left.X + 48 + (right.X-14-left.X-48)*budget/budgets, left.Y}
	}
	v.Mouse(Stroke(at(6.8, 15))...)
	v.Sees("#tradeoff-reading", "fuel 6: cost 30")
	v.Until(`$("#budget-0").value === "6"`)

	v.Mouse(MoveTo(Point{1, 1}))
	v.Fill("#budget-0", "20")
	v.Settle()
	p := at(10.5, 29)
	v.Mouse(MoveTo(p), Press(0))
	v.Settle()
	v.Mouse(MoveTo(Point{p.X + 1, p.Y}), Release(0))
	v.Settle()
	v.Until(`$("#budget-0").value === "10"`)

	v.Mouse(MoveTo(Point{1, 1}))
	v.Fill("#budget-0", "1000000000")
	v.Settle()
	v.Mouse(MoveTo(at(1, 4)))
	v.Until(`/^fuel \d\d?: cost/.test($("#tradeoff-reading").innerText)`)

	v.Resize(375, 760)
	p = v.Within("#tradeoff", 0.5, 0.9)
	v.Touch(Stroke(p, Point{p.X, p.Y - 40}, Point{p.X, p.Y - 90}))
	v.Settle()
	v.Until(`$("#budget-0").value === "1000000000"`)
}

func editTheRules(v visit) {
	v.Resize(1366, 650)
	v.Choose("#examples", "Fly between islands")
	v.Focus("#rules")
	v.TypeHolding(Control, End)
	v.Type("cots = 1")
	v.Sees("#rules-problem", `Line 27: moves.fly.cots: unknown key "cots"; did you mean "cost"?`)
	v.Sees("#line-numbers", "27")
	v.Until(`(e => e.clientHeight > 150 && e.scrollHeight - e.scrollTop - e.clientHeight < 12 && e.getBoundingClientRect().bottom <= innerHeight)($("#rules"))`)
	v.Type(strings.Repeat(Backspace, len("cots = 1")) + "from = []")
	v.Sees("#answer", "No route")
	v.Until(`$("#rules-problem").hidden`)
}

func stepThroughTheSearch(v visit) {
	v.Choose("#examples", "One mark per cell goes wrong")
	v.Sees("#per-state", "breaks = 0")
	for range 3 {
		v.Click("#wave-next")
	}
	v.Sees("#story", "After 3 moves: an arrival at 1,2 has breaks = 1")
	v.Focus("#wave")
	v.Type(End)
	v.Sees("#per-cell-verdict", "Wrong: no route")
	v.Sees("#per-state-verdict", "Right: 12 moves")
	v.Sees("#story", "needed the one at 1,2")
	v.Choose("#presets", "octile")
	v.Sees("#search-problem", "try the preset breach")
	v.Click("#tab-map")
}

// The first question never ends unless it is cancelled, and the second is stale before its turn.
func cancelStaleQuestions(v visit) {
	got := Evaluate[string](v.Tab, `await import("./lane.js").then(({Lane}) => new Promise(done => {
		const log = [];
		const lane = new Lane(10, reply => reply.pending || done([...log, "got " + reply.value].join(", ")));
		lane.want([1], signal => new Promise((_, fail) => signal.onabort = () => fail(log.push("cancelled 1"))));
		for (const n of [2, 3, 3]) lane.want([n], async () => (log.push("asked " + n), n));
	}))`)
	if want := "cancelled 1, asked 3, got 3"; got != want {
		v.t.Errorf("got %q, want %q", got, want)
	}
}
