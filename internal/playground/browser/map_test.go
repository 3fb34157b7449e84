package browser

import "strings"

func paint(v visit) {
	v.drag(3, 1, 3, 2) // from the wall, with the wall's brush
	v.Sees("#answer", "No route")
	v.Click("#brushes [value=eraser]")
	v.clickCell(3, 0)
	v.Sees("#answer", "Cost 6")
	v.drag(6, 0, 5, 2)
	v.Sees("#answer", "7 moves from 0,0 to 5,2")
	v.Sees("#cursor", "5,2 · open · cost 7")

	v.Click("#tab-search")
	v.Click("#undo")
	v.Sees("#answer", "Cost 6")
	v.Until(`!$("#search-panel").hidden`)
	v.Click("#tab-map")

	v.Focus("#width")
	v.Type(Down)
	v.Sees("#answer", "to 5,0")
	v.Type(Up)
	v.Sees("#answer", "to 6,0")

	for range 2 {
		v.Choose("#examples", "Fly between islands")
		v.Sees("#answer", "Cost 25")
		v.Fill("#budget-0", "0")
		v.Sees("#answer", "No route")
	}

	v.Resize(960, 900)
	before := v.Cell(5, 5)
	v.Mouse(MoveTo(before))
	v.Sees("#cursor", "5,5")
	v.Settle()
	if after := v.Cell(5, 5); after != before {
		v.t.Errorf("pointing moved a cell from %v to %v", before, after)
	}
}

func useTheKeyboard(v visit) {
	v.Focus("#map")
	v.Type(Right + Right + "g")
	v.Sees("#answer", "Cost 2")
	v.Type(Left)
	v.TypeHolding(" ", Down)
	v.Sees("#answer", "Cost 6")
	v.TypeHolding(Control, "z")
	v.Sees("#answer", "Cost 2")
}

func useAPhone(v visit) {
	v.Resize(375, 760)
	v.Until("document.documentElement.scrollWidth <= 375")
	v.Choose("#examples", "Break through a maze")
	v.Touch(Stroke(v.Cell(1, 0))) // beside the start
	v.Sees("#cursor", "1,0 · obstacle")
	v.Sees("#answer", "from 0,0")

	answer, middle := v.answer(), v.Cell(10, 4)
	spread := func(way float64) []Action {
		return Stroke(Point{middle.X + 15*way, middle.Y}, Point{middle.X + 30*way, middle.Y}, Point{middle.X + 60*way, middle.Y})
	}
	v.Touch(spread(-1), spread(1))
	v.Sees("#zoom", "Fit")
	v.Settle()
	if width := v.Cell(11, 4).X - v.Cell(10, 4).X; width < 30 || v.answer() != answer {
		v.t.Errorf("after a pinch a cell is %v wide, and the answer is %q", width, v.answer())
	}
	// Had the pinch painted, Undo would take back that in place of the tap.
	v.Click("#undo")
	v.Until(`$("#budget-0").value === "2" && (await import("./store.js")).state.scene.rows[0][1] === "."`)

	v.Resize(760, 375)
	v.Within("header", 0, 0)
	v.Until(`["#headline", "#map"].every(s => $(s).getBoundingClientRect().bottom <= innerHeight)`)
}

func zoomToOneCell(v visit) {
	v.Choose("#examples", "Fly between islands")
	v.Give("#open-file", publicFile(v.t, "movingai/Boston_0_512.map"))
	v.Sees("#answer", "Cost 780.66")
	before := read(v.t, v.save())
	for range 3 {
		v.Wheel(v.Cell(256, 256), -400)
		v.Settle()
	}
	if width := v.Cell(257, 256).X - v.Cell(256, 256).X; width < 20 {
		v.Fatalf("a cell is %v wide", width)
	}
	from := v.Cell(256, 256)
	v.Mouse(MoveTo(from), Press(2), MoveTo(Point{from.X + 90, from.Y}), Release(2))
	v.Settle()
	if moved := v.Cell(256, 256).X - from.X; moved < 89 || moved > 91 {
		v.t.Errorf("a pan of 90 moved the map by %v", moved)
	}
	v.clickCell(255, 257)
	v.Sees("#cursor", "255,257 · obstacle")
	v.Reload()
	path := v.save()
	v.commandAgrees(path)
	if after := read(v.t, path); strings.Count(after, "#")-strings.Count(before, "#") != 1 {
		v.t.Errorf("one click painted %d cells", strings.Count(after, "#")-strings.Count(before, "#"))
	}

	v.Focus("#map")
	v.Type("++++")
	v.Until(`(await import("./camera.js")).camera().size > 14`)
	v.Type("0")
	v.Until(`(await import("./camera.js")).camera().size < 2`)
}

func useTheNewWorlds(v visit) {
	v.Choose("#more-brushes", "stop, in order")
	v.clickCell(0, 2)
	v.clickCell(2, 0)
	v.Sees("#answer", "Cost 14")
	v.Choose("#more-brushes", "blocked cell")
	v.clickCell(3, 2)
	v.Sees("#answer", "No route")
	v.clickCell(3, 2)
	v.Click("#more summary")
	v.Fill("#within", "2")
	v.Sees("#answer", "Cost 12")
	v.Fill("#keep-0", "1")
	v.Sees("#answer", "No route")

	v.Choose("#examples", "A rover on a height map")
	v.Click(`#brushes [value="layer height"]`)
	v.Fill("#brush-value", "0")
	v.drag(1, 3, 12, 3)
	v.Sees("#answer", "Cost 13")
	v.commandAgrees(v.save())

	v.Choose("#examples", "A wide truck that steers")
	v.Sees("#answer", "Cost 42")
	v.Choose("#facing", "north")
	v.Sees("#answer", "Cost 44")

	v.Choose("#examples", "One field leads every unit")
	v.Mouse(MoveTo(v.Cell(14, 4)))
	v.Sees("#cursor", "14,4 · road · cost 1")

	// Near the right side of a hex in a shoved row, a square grid would name the next cell.
	v.Choose("#examples", "Turns on hexes, with enemies")
	a, b, c := v.Cell(4, 0), v.Cell(4, 1), v.Cell(5, 0)
	if middle := (a.X + c.X) / 2; b.X < middle-1 || b.X > middle+1 {
		v.t.Errorf("an odd row is at %v, not between %v and %v", b.X, a.X, c.X)
	}
	v.Mouse(MoveTo(Point{c.X - 3, b.Y}))
	v.Sees("#cursor", "4,1 · forest")
}
