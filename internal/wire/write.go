package wire

import (
	"encoding/json"
	"image"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/overland/overland"
)

// WriteRoute writes an answer as one line.
func WriteRoute(w io.Writer, answer Answer) error {
	e := encoder{w: w}
	e.answer(answer)
	return e.finish()
}

// AppendRoute appends what [WriteRoute] writes.
func AppendRoute(buf []byte, answer Answer) []byte {
	e := encoder{buf: buf}
	e.answer(answer)
	return append(e.buf, '\n')
}

// WriteReach writes the cost of each cell within bounds, row by row, as one line.
func WriteReach(w io.Writer, reach *overland.Reach, bounds image.Rectangle) error {
	e := encoder{w: w}
	e.point(`{"from":`, reach.From())
	return e.costs(bounds, reach.Cost)
}

// WriteField writes the cost from each cell within bounds, row by row, as one line.
func WriteField(w io.Writer, field *overland.Field, bounds image.Rectangle) error {
	e := encoder{w: w}
	e.raw(`{"to":[`)
	for i, goal := range field.To() {
		e.comma(i)
		e.point("", goal)
	}
	e.raw("]")
	return e.costs(bounds, field.Cost)
}

// costs ends an object with a table of costs.
func (e *encoder) costs(bounds image.Rectangle, costAt func(image.Point) (float64, bool)) error {
	e.raw(`,"cost":[`)
	for y := 0; y < bounds.Dy() && e.err == nil; y++ {
		e.comma(y)
		e.raw("[")
		for x := range bounds.Dx() {
			e.comma(x)
			if cost, ok := costAt(image.Pt(x, y)); ok {
				e.buf = AppendCost(e.buf, cost)
			} else {
				e.raw("null")
			}
			e.flushIfFull()
		}
		e.raw("]")
	}
	e.raw("]}")
	return e.finish()
}

// WriteTradeoff writes a trade-off as one line.
func WriteTradeoff(w io.Writer, tradeoff overland.Tradeoff) error {
	return World(nil).WriteTradeoff(w, tradeoff)
}

// WriteTradeoff also places each step.
func (world World) WriteTradeoff(w io.Writer, tradeoff overland.Tradeoff) error {
	e := encoder{w: w}
	e.text(`{"resource":`, tradeoff.Resource)
	e.raw(`,"rows":[`)
	for i, row := range tradeoff.Rows {
		e.comma(i)
		e.whole(`{"budget":`, row.Budget)
		e.cost(`,"cost":`, row.Route.Cost)
		e.steps(row.Route, world)
		e.raw("}")
	}
	e.raw("]}")
	return e.finish()
}

// WriteVerdict writes the verdict on a route of so many steps as one line. Steps count from 1.
func WriteVerdict(w io.Writer, verdict overland.Verdict, steps int) error {
	e := encoder{w: w}
	e.raw(`{"legal":` + strconv.FormatBool(verdict.Legal) + `,"cheapest":` + strconv.FormatBool(verdict.Cheapest))
	if verdict.Legal {
		e.cost(`,"cost":`, verdict.Route.Cost)
		e.cost(`,"best":`, verdict.Best)
	} else {
		if verdict.Step < steps {
			e.whole(`,"step":`, verdict.Step+1)
		}
		e.text(`,"problem":`, verdict.Problem)
	}
	e.raw("}")
	return e.finish()
}

// AppendCost appends [overland.FormatCost] of cost.
func AppendCost(buf []byte, cost float64) []byte {
	if whole := int64(cost); cost < 1<<53 && float64(whole) == cost {
		return strconv.AppendInt(buf, whole, 10)
	}
	return append(buf, overland.FormatCost(cost)...)
}

// An encoder builds JSON in buf and, if it has a writer, hands it over as it grows.
// Most of its methods append some fixed text and then a value.
type encoder struct {
	buf []byte
	w   io.Writer
	err error
}

func (e *encoder) answer(a Answer) {
	e.raw(`{"found":`)
	e.buf = strconv.AppendBool(e.buf, a.Found)
	if a.Why.Reason != "" {
		e.text(`,"reason":`, string(a.Why.Reason))
	}
	if a.Why.Start != "" {
		e.text(`,"start":`, a.Why.Start)
	}
	if a.Why.Goal != "" {
		e.text(`,"goal":`, a.Why.Goal)
	}
	if len(a.Why.Needs) > 0 {
		e.raw(`,"needs":{`)
		for i, name := range slices.Sorted(maps.Keys(a.Why.Needs)) {
			e.comma(i)
			e.text("", name)
			e.whole(":", a.Why.Needs[name])
		}
		e.raw("}")
	}
	if a.Found || a.Closest {
		e.cost(`,"cost":`, a.Route.Cost)
		e.point(`,"from":`, a.Route.From)
		e.point(`,"to":`, a.Route.To)
		e.steps(a.Route, a.World)
	}
	e.raw("}")
}

func (e *encoder) steps(route overland.Route, world World) {
	e.raw(`,"steps":[`)
	for i, step := range route.Steps {
		e.comma(i)
		e.text(`{"move":`, step.Move)
		e.point(`,"to":`, step.To)
		if world != nil {
			x, y := world(step.To)
			e.metres(`,"world":[`, x)
			e.metres(",", y)
			e.raw("]")
		}
		e.cost(`,"cost":`, step.Cost)
		e.raw(`,"left":{`)
		for r, left := range step.Left {
			e.comma(r)
			e.text("", route.Resources[r].Name)
			e.whole(":", left)
		}
		e.raw("}}")
		e.flushIfFull()
	}
	e.raw("]")
}

func (e *encoder) raw(text string) { e.buf = append(e.buf, text...) }

func (e *encoder) comma(index int) {
	if index > 0 {
		e.buf = append(e.buf, ',')
	}
}

func (e *encoder) whole(before string, n int) {
	e.buf = strconv.AppendInt(append(e.buf, before...), int64(n), 10)
}

func (e *encoder) cost(before string, cost float64) {
	e.buf = AppendCost(append(e.buf, before...), cost)
}

// metres rounds to a micrometre, which hides the error in a product such as 3 × 0.05.
func (e *encoder) metres(before string, length float64) {
	e.cost(before, math.Round(length*1e6)/1e6)
}

func (e *encoder) point(before string, p image.Point) {
	e.raw(before)
	e.whole("[", p.X)
	e.whole(",", p.Y)
	e.raw("]")
}

func (e *encoder) text(before, text string) {
	e.raw(before)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // a string cannot fail
			e.buf = append(e.buf, quoted...)
			return
		}
	}
	e.buf = append(append(append(e.buf, '"'), text...), '"')
}

func (e *encoder) flushIfFull() {
	if len(e.buf) >= 64<<10 && e.w != nil {
		e.flush()
	}
}

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.w.Write(e.buf)
	}
	e.buf = e.buf[:0]
}

func (e *encoder) finish() error {
	e.raw("\n")
	e.flush()
	return e.err
}
