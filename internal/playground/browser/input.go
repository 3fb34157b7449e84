package browser

import "math"

// Keys that are no character, as WebDriver numbers them.
const (
	Backspace = "\uE003"
	Tabulator = "\uE004"
	Control   = "\uE009"
	End       = "\uE010"
	Home      = "\uE011"
	Left      = "\uE012"
	Up        = "\uE013"
	Right     = "\uE014"
	Down      = "\uE015"
)

// A Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// An Action is one step of a pointer.
type Action = object

// Press puts a button down: 0 is the main one, and 2 the right.
func Press(button int) Action { return Action{"type": "pointerDown", "button": button} }

// Release lets a button go.
func Release(button int) Action { return Action{"type": "pointerUp", "button": button} }

// MoveTo moves a pointer in one step.
func MoveTo(p Point) Action {
	return Action{"type": "pointerMove", "x": math.Round(p.X), "y": math.Round(p.Y)}
}

// Stroke is a press at the first point, a move through the others, and a release.
func Stroke(points ...Point) []Action {
	actions := []Action{MoveTo(points[0]), Press(0)}
	for _, p := range points[1:] {
		actions = append(actions, MoveTo(p))
	}
	return append(actions, Release(0))
}

func (t Tab) perform(sources ...object) {
	t.Helper()
	t.do("input.performActions", object{"actions": sources}, nil)
}

// Mouse works the mouse.
func (t Tab) Mouse(actions ...Action) {
	t.Helper()
	t.perform(object{"type": "pointer", "id": "mouse", "actions": actions})
}

// Touch works some fingers at once.
func (t Tab) Touch(fingers ...[]Action) {
	t.Helper()
	var sources []object
	for i, actions := range fingers {
		sources = append(sources, object{"type": "pointer", "id": string(rune('a' + i)), "parameters": object{"pointerType": "touch"}, "actions": actions})
	}
	t.perform(sources...)
}

// Wheel scrolls down at a point.
func (t Tab) Wheel(at Point, pixels int) {
	t.Helper()
	t.perform(object{"type": "wheel", "id": "wheel", "actions": []Action{{"type": "scroll", "x": int(at.X), "y": int(at.Y), "deltaX": 0, "deltaY": pixels}}})
}

// Type presses each key in turn.
func (t Tab) Type(keys string) {
	t.Helper()
	t.TypeHolding("", keys)
}

// TypeHolding types while other keys are held down.
func (t Tab) TypeHolding(held, keys string) {
	t.Helper()
	var actions []Action
	add := func(kind, keys string) {
		for _, key := range keys {
			actions = append(actions, Action{"type": kind, "value": string(key)})
		}
	}
	add("keyDown", held)
	for _, key := range keys {
		add("keyDown", string(key))
		add("keyUp", string(key))
	}
	add("keyUp", held)
	t.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

// Focus gives an element the keyboard.
func (t Tab) Focus(selector string) {
	t.Helper()
	t.Until("$(%[1]q).focus(), document.activeElement === $(%[1]q)", selector)
}

// Fill types over what a box holds.
func (t Tab) Fill(selector, text string) {
	t.Helper()
	t.Focus(selector)
	t.TypeHolding(Control, "a")
	t.Type(text)
}

// Within brings an element into view, and returns the point that is some shares of the way across and down it.
func (t Tab) Within(selector string, across, down float64) Point {
	t.Helper()
	box := Evaluate[struct{ X, Y, Width, Height float64 }](t, `$(%[1]q).scrollIntoView({block: "nearest"}), $(%[1]q).getBoundingClientRect()`, selector)
	return Point{box.X + across*box.Width, box.Y + down*box.Height}
}

// Click clicks an element, once the page has stopped moving.
func (t Tab) Click(selector string) {
	t.Helper()
	t.Settle()
	t.Mouse(Stroke(t.Within(selector, 0.5, 0.5))...)
}

// Choose picks an option by its text. A browser without a window has no menu to click in.
func (t Tab) Choose(selector, option string) {
	t.Helper()
	t.Until(`(s => (s.selectedIndex = [...s.options].findIndex(o => o.text === %q)) >= 0 && s.dispatchEvent(new Event("change")))($(%q))`, option, selector)
	t.Settle()
}

// Cell returns the centre of a cell of the map.
func (t Tab) Cell(x, y int) Point {
	t.Helper()
	corner := t.Within("#map", 0, 0)
	at := Evaluate[[2]float64](t, `(await import("./geometry.js")).centerOf([%d, %d], (await import("./camera.js")).camera())`, x, y)
	return Point{corner.X + at[0], corner.Y + at[1]}
}

// AnswerQuestions takes the first choice each time that the page asks, until a file has replaced the example.
func (t Tab) AnswerQuestions() {
	t.Helper()
	t.Until(`$("#question[open] #question-choices button")?.click() ?? $("#note").innerText === ""`)
	t.Settle()
}
