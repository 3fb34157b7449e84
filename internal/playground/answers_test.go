package playground

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/overland/overland"
)

// upload returns the question that a page would ask about a scene.
func (s *Server) upload(t *testing.T, scene Scene) request {
	t.Helper()
	q := request{Settings: scene.Settings}
	if code, body := s.post("board", scene); code != http.StatusOK || json.Unmarshal([]byte(body), &q.Board) != nil {
		t.Fatalf("status %d: %s", code, body)
	}
	return q
}

func TestAnswers(t *testing.T) {
	s := serve(t, field())
	q := s.upload(t, field())
	richer := q
	richer.Budget = overland.Amounts{"breaks": 5}
	for _, c := range []struct {
		name    string
		request any
		want    string
	}{
		{"route", q, `{"found":true,"cost":10,`},
		{"route", richer, `{"found":true,"cost":6,`},
		{"tradeoff", richer, `[{"budget":0,"cost":10},{"budget":1,"cost":6}]`},
		{"paint", patch{Board: q.Board, Rows: map[int]string{2: "...#..."}}, `1`},
		{"route", q, `{"found":false}`},
		{"why", q, `"text":"not enough breaks: it needs 1 and has 0"`},
		{"picture", q, `<title>No route from 0,0 to 6,0: needs`},
		{"rules", upload{Rules: "[terrain.a]\nsymbol = 1"}, `"line":2,"column":1`},
	} {
		if _, got := s.post(c.name, c.request); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTablesHaveANumberForEachCell(t *testing.T) {
	s := serve(t, field())
	q := s.upload(t, sceneOf(field().Rules, ".#.", "..."))
	q.MaxCost, q.Closest = new(3.0), true
	for name, want := range map[string][]float64{
		"reach": {0, -1, -1, 1, 2, 3},
		"field": {-1, 1, 0, 3, 2, 1, -1, 2, -1, 4, 5, 2},
	} {
		_, body := s.post(name, q)
		got := make([]float64, len(body)/8)
		must(binary.Decode([]byte(body), binary.LittleEndian, got))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	s := serve(t, field())
	q, rules := s.upload(t, field()), field().Rules
	outside := q
	outside.To = cell{7, 0}
	square := func(side int) []string { return slices.Repeat([]string{strings.Repeat(".", side)}, side) }
	for _, c := range []struct {
		name    string
		request any
		want    string
	}{
		{"route", outside, "outside the map"},
		{"route", request{Board: "other"}, "no longer has this map"},
		{"route", "text", "cannot unmarshal"},
		{"paint", patch{Board: q.Board, Rows: map[int]string{3: "......."}}, "row 3 does not fit"},
		{"paint", patch{Board: q.Board, Rows: map[int]string{0: "."}}, "row 0 does not fit"},
		{"board", upload{Rules: rules}, "no rows"},
		{"board", sceneOf(rules, "?"), "?"},
		{"board", sceneOf(rules, square(2049)...), "the map is 2049 × 2049"},
		{"trace", s.upload(t, sceneOf(rules, square(65)...)), "too large to step through"},
		{"trace", s.upload(t, sceneOf(must(WriteRules(overland.Octile())).Text, square(3)...)), "try the preset breach"},
	} {
		if code, got := s.post(c.name, c.request); code < http.StatusBadRequest || !strings.Contains(got, c.want) {
			t.Errorf("%s: status %d, %.200s; want %s", c.name, code, got, c.want)
		}
	}
}

func TestKeepsTheBoardsUsedLast(t *testing.T) {
	s := serve(t, field())
	used, idle := s.upload(t, field()), s.upload(t, field())
	for range maxBoards {
		s.upload(t, field())
		if code, body := s.post("route", used); code != http.StatusOK {
			t.Fatal(body)
		}
	}
	if code, _ := s.post("route", idle); code != http.StatusGone {
		t.Errorf("an idle board gives status %d", code)
	}
}

func TestEveryExampleHasARoute(t *testing.T) {
	s := serve(t, field())
	for _, example := range must(examples()) {
		if _, body := s.post("route", s.upload(t, example.Scene)); !strings.Contains(body, `"found":true`) {
			t.Errorf("%s: %s", example.Title, body)
		}
	}
}

func TestAnOfferGivesARoute(t *testing.T) {
	named := func(title string) Scene {
		all := must(examples())
		return all[slices.IndexFunc(all, func(e example) bool { return strings.Contains(e.Title, title) })].Scene
	}
	lowStart, capped, both, noKeys := named("islands"), named("islands"), named("islands"), named("Keys and doors")
	lowStart.Rules, lowStart.Budget = strings.Replace(lowStart.Rules, "capacity = 7", "capacity = 7\nstart = 3", 1), overland.Amounts{"fuel": 4}
	capped.MaxCost = new(20.0)
	both.MaxCost, both.Budget = new(1.0), overland.Amounts{"fuel": 0}
	noKeys.Budget = overland.Amounts{"jade": 0, "gold": 0}
	reserve := field()
	reserve.Keep = overland.Amounts{"breaks": 2}
	s := serve(t, field())
	for _, c := range []struct {
		scene Scene
		want  string
	}{{lowStart, "give it 6"}, {capped, "allow cost "}, {both, "give it 6, allow cost "}, {noKeys, "set jade to 1"}, {reserve, "give it 2"}} {
		q := s.upload(t, c.scene)
		_, body := s.post("why", q)
		var reply why
		if err := json.Unmarshal([]byte(body), &reply); err != nil || reply.Offer == nil {
			t.Fatalf("%s: %s", c.want, body)
		}
		q.Budget, q.Have, q.MaxCost = reply.Offer.Budget, reply.Offer.Have, reply.Offer.MaxCost
		if _, route := s.post("route", q); !strings.Contains(route, `"found":true`) || !strings.Contains(reply.Offer.Label, c.want) {
			t.Errorf("%s: after %s the route is %.40s", c.want, body, route)
		}
	}
}

func TestHeavySearchesTakeTurns(t *testing.T) {
	memory := newMemory(func() {})
	var holders atomic.Int32
	var searches sync.WaitGroup
	for range 3 {
		searches.Go(func() {
			_, err := memory.lend(t.Context(), func(bytes int64) (any, error) {
				if bytes == largeShare {
					defer holders.Add(-1)
					if holders.Add(1) > 1 {
						t.Error("two searches hold the large share")
					}
					// A light search gets through meanwhile.
					must(memory.lend(t.Context(), func(int64) (any, error) { return nil, nil }))
					time.Sleep(10 * time.Millisecond)
				}
				return nil, overland.ErrMemory
			})
			if !errors.Is(err, errMemory) {
				t.Errorf("got %v", err)
			}
		})
	}
	searches.Wait()
}

func TestAnIdleBoardKeepsItsMapAndDropsItsWorkspaces(t *testing.T) {
	b := newBoards()
	id := must(b.add(t.Context(), upload{Map: field().Map, Rules: field().Rules})).(string)
	before := must(b.find(id)).finder
	b.dropWorkspaces()
	if after := must(b.find(id)).finder; after == before || after.Grid() != before.Grid() {
		t.Error("the board must have a new finder on the same grid")
	}
}
