// Package playground serves a page on which to paint a map, edit its rules and watch the answers follow.
//
// The page only draws: every answer comes from the library. It uploads a map once, as a board,
// and from then on sends only the rows that changed and small questions that name the board.
package playground

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/overland/overland/internal/textfile"
)

//go:embed page
var page embed.FS

// Limits on one request.
const (
	maxBody      = 32 << 20
	maxTime      = 20 * time.Second
	searchMemory = 512 << 20
)

// A Server is a playground that listens on the loopback interface.
type Server struct {
	listener net.Listener
	first    Scene
	boards   boards
	// timeLimit is maxTime but in tests.
	timeLimit time.Duration
}

// Listen takes a port, or any free one for 0, for a playground that opens on the scene.
func Listen(port int, first Scene) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, first: first, timeLimit: maxTime}, nil
}

// URL returns the page's address.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until ctx is done.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:        s.handler(),
		ReadTimeout:    s.timeLimit,
		WriteTimeout:   2 * s.timeLimit,
		MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	for name, handler := range map[string]http.Handler{
		"start":       endpoint(s.start),
		"rules":       endpoint(describeRules),
		"board":       endpoint(s.boards.add),
		"paint":       endpoint(s.boards.paint),
		"route":       endpoint(s.boards.asking(answerRoute)),
		"why":         endpoint(s.boards.asking(answerWhy)),
		"reach":       endpoint(s.boards.asking(answerReach)),
		"tradeoff":    endpoint(s.boards.asking(answerTradeoff)),
		"trace":       endpoint(s.boards.asking(answerTrace)),
		"picture":     endpoint(s.boards.asking(answerPicture)),
		"map-file":    endpoint(s.boards.asking(answerMapFile)),
		"open-map":    endpoint(openMap),
		"open-rules":  endpoint(openRules),
		"link":        endpoint(makeLink),
		"follow-link": endpoint(followLink),
	} {
		mux.Handle("POST /api/"+name, handler)
	}
	return s.guard(mux)
}

// guard turns away other sites: by Origin one that calls this port, and by Host one whose name was pointed at it.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		origin := r.Header.Get("Origin")
		if host != "127.0.0.1" && host != "localhost" || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "The playground answers only its own page, at "+s.URL(), http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		ctx, cancel := context.WithTimeout(r.Context(), s.timeLimit)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// servePage names the types itself, since package mime would read the system's tables.
func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	content, err := page.ReadFile("page" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	types := map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(content)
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
