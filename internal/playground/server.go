// Package playground serves a page on which to paint a map, edit its rules and watch the answers follow.
//
// The page only draws: every answer comes from the library. It uploads a map once, as a board,
// and from then on sends only the rows that changed and small questions that name the board.
package playground

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"
)

//go:embed page
var page embed.FS

// A Server is a playground that listens on the loopback interface.
type Server struct {
	listener net.Listener
	api      http.Handler
	// timeLimit is MaxTime but in tests.
	timeLimit time.Duration
}

// Listen takes a port, or any free one for 0, for a playground that opens as [API] says.
func Listen(port int, first *Scene) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, api: API(first), timeLimit: MaxTime}, nil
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
	mux.Handle("POST /api/", s.api)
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
