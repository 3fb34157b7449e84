package playground

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/render"
)

// answerRoute leaves the reason for no route to answerWhy: that takes several searches, and a drag should not wait for them.
func answerRoute(ctx context.Context, q question) (any, error) {
	route, err := q.finder.Route(ctx, q.query)
	if err != nil && !errors.Is(err, overland.ErrNoRoute) {
		return nil, err
	}
	answer := wire.Answer{Found: err == nil, Closest: err != nil && q.query.Closest, Route: route}
	return stream(func(w io.Writer) error { return wire.WriteRoute(w, answer) }), nil
}

// A table has little-endian float64s, which the page uses as they are. Each is -1 until it is set.
type table []byte

func newTable(length int) table {
	return slices.Repeat(binary.LittleEndian.AppendUint64(nil, math.Float64bits(-1)), length)
}

func (t table) set(i int, value float64) {
	binary.LittleEndian.PutUint64(t[8*i:], math.Float64bits(value))
}

func (t table) write(w io.Writer) error {
	_, err := w.Write(t)
	return err
}

// answerReach replies with the cost of each cell in reading order.
func answerReach(ctx context.Context, q question) (any, error) {
	query := q.query
	query.To, query.Via, query.Visit, query.Keep, query.Within, query.Closest = nil, nil, nil, nil, 0, false
	reach, err := q.finder.Reach(ctx, query)
	if err != nil {
		return nil, err
	}
	size := q.finder.Grid().Bounds().Size()
	costs := newTable(size.X * size.Y)
	for at, cost := range reach.Cells() {
		costs.set(at.Y*size.X+at.X, cost)
	}
	return stream(costs.write), nil
}

// answerField replies with the cost from each cell in reading order, and then the index of the cell that each steps to.
func answerField(ctx context.Context, q question) (any, error) {
	q.query.Closest = false
	field, err := q.finder.Field(ctx, q.query)
	if err != nil {
		return nil, err
	}
	size := q.finder.Grid().Bounds().Size()
	cells := size.X * size.Y
	reply := newTable(2 * cells)
	for i := range cells {
		at := image.Pt(i%size.X, i/size.X)
		if at.X == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if cost, ok := field.Cost(at); ok {
			reply.set(i, cost)
			if step, _, ok := field.Next(overland.Unit{At: at}); ok {
				reply.set(cells+i, float64(step.To.Y*size.X+step.To.X))
			}
		}
	}
	return stream(reply.write), nil
}

type drop struct {
	Budget int     `json:"budget"`
	Cost   float64 `json:"cost"`
}

func answerTradeoff(ctx context.Context, q question) (any, error) {
	query := q.query
	query.Closest = false
	tradeoff, err := q.finder.Tradeoff(ctx, query, q.resource)
	drops := make([]drop, len(tradeoff.Rows))
	for i, row := range tradeoff.Rows {
		drops[i] = drop{row.Budget, row.Route.Cost}
	}
	return drops, err
}

// answerPicture draws an SVG, which unlike a PNG never needs a font file.
func answerPicture(ctx context.Context, q question) (any, error) {
	answer, err := wire.Ask(ctx, q.finder, q.query)
	picture := render.Route(q.finder, q.query, answer.Route, answer.Found)
	if answer.Why.Reason != "" {
		picture = picture.WithReason(answer.Why.String())
	}
	return stream(picture.SVG), err
}
