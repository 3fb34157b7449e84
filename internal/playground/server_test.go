package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/overland/overland"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// field has a wall with one gap, at 3,2. Through the gap costs 10, and through the wall 6.
func field() Scene {
	return sceneOf(must(WriteRules(overland.Breach(0))).Text, "S..#..G", "...#...", ".......")
}

// sceneOf returns a scene from the top left to the top right.
func sceneOf(rules string, rows ...string) Scene {
	scene := Scene{Rules: rules}
	scene.Rows, scene.To = rows, cell{len(rows[0]) - 1, 0}
	return scene
}

// serve runs a playground until the test ends.
func serve(t testing.TB, first Scene) *Server {
	t.Helper()
	s := must(Listen(0, &first))
	stopped := make(chan error)
	go func() { stopped <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return s
}

func (s *Server) respond(r *http.Request) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	s.handler().ServeHTTP(reply, r)
	return reply
}

// post returns the status and the body of the reply to a request.
func (s *Server) post(name string, request any) (int, string) {
	reply := s.respond(httptest.NewRequest(http.MethodPost, s.URL()+"api/"+name, bytes.NewReader(must(json.Marshal(request)))))
	return reply.Code, strings.TrimSuffix(reply.Body.String(), "\n")
}

func TestListensOnLoopbackOnly(t *testing.T) {
	s := serve(t, field())
	if !strings.HasPrefix(s.listener.Addr().String(), "127.0.0.1:") {
		t.Errorf("listening on %v", s.listener.Addr())
	}
	reply, err := http.Get(s.URL())
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if body := must(io.ReadAll(reply.Body)); !bytes.Contains(body, []byte("<title>Overland")) {
		t.Errorf("got %s", body)
	}
	if policy := reply.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestRefusesOtherSites(t *testing.T) {
	s := serve(t, field())
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:7147", "", http.StatusOK},
		{"127.0.0.1:7147", "http://127.0.0.1:7147", http.StatusOK},
		{"localhost:9000", "http://localhost:9000", http.StatusOK}, // a forwarded port
		{"example.test:7147", "", http.StatusForbidden},
		{"example.test:7147", "http://example.test:7147", http.StatusForbidden},
		{"localhost.example.test", "", http.StatusForbidden},
		{"", "", http.StatusForbidden},
		{"127.0.0.1:7147", "http://example.test", http.StatusForbidden},
		{"127.0.0.1:7147", "http://127.0.0.1:8000", http.StatusForbidden},
		{"127.0.0.1:7147", "null", http.StatusForbidden},
	} {
		for path, method := range map[string]string{"/": http.MethodGet, "/api/start": http.MethodPost} {
			r := httptest.NewRequest(method, path, strings.NewReader("{}"))
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			if got := s.respond(r).Code; got != c.want {
				t.Errorf("%s with Host %q and Origin %q: status %d, want %d", path, c.host, c.origin, got, c.want)
			}
		}
	}
}

func TestServesThePageAndNothingElse(t *testing.T) {
	s := serve(t, field())
	for _, entry := range must(fs.ReadDir(page, "page")) {
		reply := s.respond(httptest.NewRequest(http.MethodGet, s.URL()+entry.Name(), nil))
		if kind := reply.Header().Get("Content-Type"); reply.Code != http.StatusOK || !strings.Contains(kind, "/") {
			t.Errorf("%s: status %d, type %q", entry.Name(), reply.Code, kind)
		}
	}
	for _, path := range []string{"server.go", "examples/trap.txt", "%2e%2e/server.go", "api/start"} {
		if code := s.respond(httptest.NewRequest(http.MethodGet, s.URL()+path, nil)).Code; code == http.StatusOK {
			t.Errorf("%s was served", path)
		}
	}
}

func TestBoundsTheSizeOfARequest(t *testing.T) {
	s := serve(t, field())
	for _, declared := range []int64{maxBody + 1, -1} {
		r := httptest.NewRequest(http.MethodPost, s.URL()+"api/rules", bytes.NewReader(make([]byte, maxBody+1)))
		r.ContentLength = declared
		if code := s.respond(r).Code; code != http.StatusRequestEntityTooLarge {
			t.Errorf("with a declared length of %d: status %d", declared, code)
		}
	}
}

func TestBoundsTheTimeOfASearch(t *testing.T) {
	s := serve(t, field())
	q := s.upload(t, field())
	s = &Server{listener: s.listener, api: s.api, timeLimit: -time.Second}
	if code, body := s.post("reach", q); code != http.StatusServiceUnavailable || !strings.Contains(body, "takes longer") {
		t.Errorf("status %d: %s", code, body)
	}
}

func TestDropsASearchWhenItsRequestGoesAway(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	searcher := httptest.NewServer(serve(t, field()).guard(endpoint(func(ctx context.Context, _ request) (any, error) {
		leave()
		<-ctx.Done()
		ended <- ctx.Err()
		return nil, ctx.Err()
	})))
	defer searcher.Close()
	if reply, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodPost, searcher.URL, strings.NewReader("{}\n")))); err == nil {
		reply.Body.Close()
	}
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the search ended with %v", err)
	}
}
