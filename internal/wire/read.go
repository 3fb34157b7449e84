package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// MaxRouteSize is the most bytes that a route file may have: about four million steps.
const MaxRouteSize = 256 << 20

// A Claim is a route as a file gives it, not yet checked. What the file leaves out is nil.
type Claim struct {
	From, To *image.Point
	Cost     *float64
	// Steps have only Move and To.
	Steps []overland.Step
}

// ReadRoute reads what [WriteRoute] writes. Only "steps" is required, and of each step "move" and "to".
func ReadRoute(name string, r io.Reader) (Claim, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), MaxRouteSize+1))
	if err != nil {
		return Claim{}, err
	}
	if len(text) > MaxRouteSize {
		return Claim{}, textfile.Errorf(name, 0, 0, "the route is larger than the limit of 256 MiB")
	}
	d := routeDecoder{Decoder: json.NewDecoder(bytes.NewReader(text))}
	if err := d.route(); err != nil {
		// The decoder's offsets are not from the start of the file; those of a whole parse are.
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(struct{}))); ok {
			return Claim{}, errorAt(name, text, max(syntax.Offset-1, 0), "not one JSON object: "+syntax.Error())
		}
		d.offset += int64(len(text[d.offset:]) - len(bytes.TrimLeft(text[d.offset:], " \t\r\n,:")))
		return Claim{}, errorAt(name, text, d.offset, err.Error())
	}
	if d.claim.Steps == nil {
		return Claim{}, textfile.Errorf(name, 0, 0, `there is no route in it: "steps" is missing`)
	}
	return d.claim, nil
}

func errorAt(name string, text []byte, offset int64, problem string) error {
	before := text[:offset]
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return textfile.Errorf(name, 1+bytes.Count(before, []byte("\n")), column, "%s", problem)
}

// A routeDecoder takes a route a step at a time, to know where a wrong one is.
type routeDecoder struct {
	*json.Decoder
	claim  Claim
	offset int64 // just before the value in hand
}

func (d *routeDecoder) route() error {
	if token, _ := d.Token(); token != json.Delim('{') {
		return errors.New(`expected an object with "steps", as route --json prints`)
	}
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return err
		}
		d.offset = d.InputOffset()
		key, _ := token.(string)
		switch string(bytes.ToLower([]byte(key))) {
		case "from":
			d.claim.From, err = d.point(key)
		case "to":
			d.claim.To, err = d.point(key)
		case "cost":
			if d.Decode(&d.claim.Cost) != nil {
				err = errors.New(`"cost" must be a number`)
			}
		case "steps":
			err = d.steps()
		default:
			err = d.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
	if _, err := d.Token(); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after the route")
	}
	return nil
}

func (d *routeDecoder) steps() error {
	if token, _ := d.Token(); token != json.Delim('[') {
		return errors.New(`"steps" must be an array`)
	}
	d.claim.Steps = []overland.Step{}
	for d.More() {
		d.offset = d.InputOffset()
		var step struct {
			Move string
			To   []*float64
		}
		err := d.Decode(&step)
		to, ok := pointOf(step.To)
		if err != nil || !ok || step.Move == "" {
			return fmt.Errorf(`step %d must be like {"move":"walk","to":[x,y]}, with whole numbers`, len(d.claim.Steps)+1)
		}
		d.claim.Steps = append(d.claim.Steps, overland.Step{Move: step.Move, To: to})
	}
	_, err := d.Token()
	return err
}

func (d *routeDecoder) point(key string) (*image.Point, error) {
	var numbers []*float64
	err := d.Decode(&numbers)
	p, ok := pointOf(numbers)
	if err != nil || !ok {
		return nil, fmt.Errorf("%q must be [x,y], with whole numbers", key)
	}
	return &p, nil
}

// pointOf takes pointers because a null would decode as 0.
func pointOf(numbers []*float64) (image.Point, bool) {
	if len(numbers) != 2 {
		return image.Point{}, false
	}
	for _, n := range numbers {
		if n == nil || *n != math.Trunc(*n) || math.Abs(*n) > overland.MaxAmount {
			return image.Point{}, false
		}
	}
	return image.Pt(int(*numbers[0]), int(*numbers[1])), true
}
