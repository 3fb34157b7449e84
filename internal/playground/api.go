package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/internal/textfile"
)

// MaxTime is how long the caller of [API] should allow a request.
const MaxTime = 20 * time.Second

const maxBody = scenefile.MaxSize

// API answers the page's requests, behind the server or as WebAssembly.
// The page opens on first or, if that is nil, on what the browser kept or else an example.
func API(first *Scene) http.Handler {
	mux, boards := http.NewServeMux(), newBoards()
	for name, handler := range map[string]http.Handler{
		"start":       endpoint(func(context.Context, struct{}) (any, error) { return openingOn(first) }),
		"rules":       endpoint(describe),
		"board":       endpoint(boards.add),
		"paint":       endpoint(boards.paint),
		"route":       endpoint(boards.asking(answerRoute)),
		"why":         endpoint(boards.asking(answerWhy)),
		"reach":       endpoint(boards.asking(answerReach)),
		"field":       endpoint(boards.asking(answerField)),
		"tradeoff":    endpoint(boards.asking(answerTradeoff)),
		"trace":       endpoint(boards.asking(answerTrace)),
		"picture":     endpoint(boards.asking(answerPicture)),
		"map-file":    endpoint(exportMap),
		"rules-file":  endpoint(exportRules),
		"open":        endpoint(open),
		"open-layer":  endpoint(openLayer),
		"fit-rules":   endpoint(fitRules),
		"link":        endpoint(func(_ context.Context, scene Scene) (any, error) { return scene.Link() }),
		"follow-link": endpoint(func(_ context.Context, link string) (any, error) { return scenefile.FollowLink(link) }),
	} {
		mux.Handle("POST /api/"+name, handler)
	}
	return mux
}

// A stream is a reply that writes itself. Any other reply is sent as JSON.
type stream func(io.Writer) error

// endpoint serves a function whose request is JSON.
func endpoint[Request any](answer func(context.Context, Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		var reply any
		err := readRequest(w, r, &request)
		if err == nil {
			reply, err = answer(r.Context(), request)
		}
		// A write fails only when the page has gone, and then there is no one to tell.
		if write, ok := reply.(stream); ok && err == nil {
			w.Header().Set("Content-Type", "application/octet-stream")
			_ = write(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			var status int
			reply, status = failureOf(err)
			w.WriteHeader(status)
		}
		_ = json.NewEncoder(w).Encode(reply)
	})
}

// readRequest reads the body to its end: only then does net/http watch for the client going away.
func readRequest(w http.ResponseWriter, r *http.Request, request any) error {
	if r.ContentLength > maxBody {
		return &http.MaxBytesError{Limit: maxBody}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, request)
}

// A failure is an error as the page gets it.
type failure struct {
	Error string `json:"error"`
	// Problem, Line and Column are set for a mistake at a place in a file.
	Problem string `json:"problem,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
}

func failureOf(err error) (failure, int) {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return failure{Error: fmt.Sprintf("the playground takes at most %d MiB at a time", maxBody>>20)}, http.StatusRequestEntityTooLarge
	}
	if mistake, ok := errors.AsType[*textfile.Error](err); ok {
		return failure{err.Error(), mistake.Problem, mistake.Line, mistake.Column}, http.StatusBadRequest
	}
	switch {
	case errors.Is(err, errNoBoard):
		return failure{Error: err.Error()}, http.StatusGone
	case errors.Is(err, context.DeadlineExceeded):
		return failure{Error: "the search takes longer than the playground allows; the command has no time limit"}, http.StatusServiceUnavailable
	}
	return failure{Error: err.Error()}, http.StatusBadRequest
}
