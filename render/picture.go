// Package render shows a route, a reach, a field or a trade-off: as text for a terminal, or as PNG, SVG or GIF.
//
// Each kind of picture is laid out once, as a scene of plain shapes, and each format only draws shapes.
package render

import (
	"errors"
	"image/gif"
	"image/png"
	"io"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// A Picture is an answer that is ready to be shown. Make one with [Route], [Reach], [Field] or [Tradeoff].
// It reads the finder's grid when it is written, so write it before changing cells.
type Picture struct {
	subject subject
	reason  string
}

// A subject is what a picture is of.
type subject interface {
	// headline states the answer.
	headline() string
	// print writes what follows the headline in a terminal.
	print(*screen)
	// compose describes the picture under a headline.
	compose(headline string) *scene
	// answering returns a copy that shows the places of a query.
	answering(overland.Query) subject
}

var errNoSubject = errors.New("render: the picture is empty: make it with Route, Reach, Field or Tradeoff")

// WithReason returns the picture with a reason, such as "needs 4 fuel, has 2", after its headline.
func (p Picture) WithReason(reason string) Picture {
	p.reason = reason
	return p
}

// WithQuery returns a picture of a reach or a trade-off that also shows what its query
// named: goals, stops, and cells avoided and blocked. [Route] and [Field] are given theirs.
func (p Picture) WithQuery(query overland.Query) Picture {
	if p.subject != nil {
		p.subject = p.subject.answering(query)
	}
	return p
}

func (p Picture) headline() string {
	if p.reason == "" {
		return p.subject.headline()
	}
	return p.subject.headline() + ": " + p.reason
}

// Text writes the answer, the map, a legend and the details for a person to read in a terminal.
func (p Picture) Text(w io.Writer, terminal Terminal) error {
	if p.subject == nil {
		return errNoSubject
	}
	s := newScreen(terminal)
	s.line(s.paint(textfile.Printable(p.headline()), style{bold: true}))
	p.subject.print(s)
	_, err := s.out.WriteTo(w)
	return err
}

// SVG writes the picture as a drawing that scales. A large map is an image inside it, which keeps the file small.
func (p Picture) SVG(w io.Writer) error {
	return p.draw(func(s *scene) error {
		out, err := encodeSVG(s, textfile.Printable(p.headline()))
		if err == nil {
			_, err = out.WriteTo(w)
		}
		return err
	})
}

// PNG writes the picture at twice the size of its SVG.
func (p Picture) PNG(w io.Writer) error {
	return p.draw(func(s *scene) error {
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		return encoder.Encode(w, newCanvas(s, pixelsPerUnit).RGBA)
	})
}

// GIF writes the picture as a loop: the mover travelling with its gauge, the costs spreading, or each budget in turn.
func (p Picture) GIF(w io.Writer) error {
	return p.draw(func(s *scene) error { return gif.EncodeAll(w, animate(s)) })
}

func (p Picture) draw(encode func(*scene) error) error {
	if p.subject == nil {
		return errNoSubject
	}
	return encode(p.subject.compose(p.headline()))
}
