package playground

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/render"
)

// answerRoute leaves the reason for no route to answerWhy: that takes several searches, and a drag should not wait for them.
func answerRoute(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	route, err := finder.Route(ctx, q.query())
	if err != nil && !errors.Is(err, overland.ErrNoRoute) {
		return nil, err
	}
	answer := wire.Answer{Found: err == nil, Closest: err != nil && q.Closest, Route: route}
	return stream(func(w io.Writer) error { return wire.WriteRoute(w, answer) }), nil
}

type why struct {
	Text  string           `json:"text"`
	Needs overland.Amounts `json:"needs,omitempty"`
}

func answerWhy(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	explanation, err := finder.Explain(ctx, q.query())
	return why{explanation.String(), explanation.Needs}, err
}

// answerReach replies with a little-endian float64 for each cell in reading order, which
// the page uses as it is. A cell that is out of reach has -1.
func answerReach(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	query := q.query()
	query.To, query.Closest = nil, false
	reach, err := finder.Reach(ctx, query)
	if err != nil {
		return nil, err
	}
	const size = 8
	bounds := finder.Grid().Bounds()
	costs := slices.Repeat(binary.LittleEndian.AppendUint64(nil, math.Float64bits(-1)), bounds.Dx()*bounds.Dy())
	for at, cost := range reach.Cells() {
		binary.LittleEndian.PutUint64(costs[size*(at.Y*bounds.Dx()+at.X):], math.Float64bits(cost))
	}
	return stream(func(w io.Writer) error {
		_, err := w.Write(costs)
		return err
	}), nil
}

type drop struct {
	Budget int     `json:"budget"`
	Cost   float64 `json:"cost"`
}

func answerTradeoff(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	query := q.query()
	query.Closest = false
	tradeoff, err := finder.Tradeoff(ctx, query, q.Resource)
	drops := make([]drop, len(tradeoff.Rows))
	for i, row := range tradeoff.Rows {
		drops[i] = drop{row.Budget, row.Route.Cost}
	}
	return drops, err
}

// answerPicture draws an SVG, which unlike a PNG never needs a font file.
func answerPicture(ctx context.Context, finder *overland.Finder, q question) (any, error) {
	answer, err := wire.Ask(ctx, finder, q.query())
	picture := render.Route(finder, q.query(), answer.Route, answer.Found)
	if answer.Why.Reason != "" {
		picture = picture.WithReason(answer.Why.String())
	}
	return stream(picture.SVG), err
}
