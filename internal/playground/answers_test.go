package playground

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/overland/overland"
)

// upload returns the question that a page would ask about a scene.
func (s *Server) upload(t *testing.T, scene Scene) question {
	t.Helper()
	q := question{Settings: scene.Settings}
	if code, body := s.post("board", upload{Rows: scene.Rows, Rules: scene.Rules}); code != http.StatusOK || json.Unmarshal([]byte(body), &q.Board) != nil {
		t.Fatalf("status %d: %s", code, body)
	}
	return q
}

func TestAnswers(t *testing.T) {
	s := serve(t, field())
	q := s.upload(t, field())
	richer := q
	richer.Budget = overland.Amounts{"breaks": 5}
	moved := q
	moved.From, moved.To = cell{6, 0}, cell{3, 0}
	for _, c := range []struct {
		name    string
		request any
		want    string
	}{
		{"route", q, `{"found":true,"cost":10,`},
		{"route", richer, `{"found":true,"cost":6,`},
		{"tradeoff", richer, `[{"budget":0,"cost":10},{"budget":1,"cost":6}]`},
		{"paint", patch{q.Board, map[int]string{2: "...#..."}}, `1`},
		{"route", q, `{"found":false}`},
		{"why", q, `{"text":"needs 1 breaks, has 0","needs":{"breaks":1}}`},
		{"picture", q, `<title>No route from 0,0 to 6,0: needs 1 breaks, has 0</title>`},
		{"map-file", moved, "...#..S\n...#...\n...#..."},
		{"rules", "[terrain.a]\nsymbol = 1", `"line":2,"column":1`},
		{"open-rules", file{Data: []byte("\xff\xfe#\x00\r\x00\n\x00?\x00")}, `"#\n?"`},
		{"open-map", file{Data: []byte("#,.,.\n.,.,#\n"), Rules: "?"}, `"rows":["#..","..#"],"rules":"?","from":[1,0],"to":[1,1]`},
	} {
		if _, got := s.post(c.name, c.request); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestReachIsACostForEachCell(t *testing.T) {
	s := serve(t, field())
	q := s.upload(t, Scene{Rows: []string{".#.", "..."}, Rules: field().Rules, Settings: Settings{MaxCost: new(3.0), Closest: true}})
	_, body := s.post("reach", q)
	costs := make([]float64, 6)
	must(binary.Decode([]byte(body), binary.LittleEndian, costs))
	if want := []float64{0, -1, -1, 1, 2, 3}; !slices.Equal(costs, want) || len(body) != 8*len(want) {
		t.Errorf("got %v in %d bytes, want %v", costs, len(body), want)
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
		{"map-file", question{Board: "other"}, "no longer has this map"},
		{"route", "text", "cannot unmarshal"},
		{"paint", patch{q.Board, map[int]string{3: "......."}}, "row 3 does not fit"},
		{"paint", patch{q.Board, map[int]string{0: "."}}, "row 0 does not fit"},
		{"board", upload{Rules: rules}, "no rows"},
		{"board", upload{Rows: []string{"?"}, Rules: rules}, "?"},
		{"board", upload{Rows: square(2049), Rules: rules}, "the map is 2049 × 2049"},
		{"trace", s.upload(t, Scene{Rows: square(65), Rules: rules}), "too large to step through"},
		{"trace", s.upload(t, Scene{Rows: square(3), Rules: must(WriteRules(overland.Octile())).Text}), "every move to cost the same"},
		{"open-map", file{Name: "mine.txt", Data: []byte("...\n...\n..\n...\n")}, "mine.txt:3"},
		{"open-rules", file{Name: "huge.toml", Data: []byte(strings.Repeat("#\r\n", 1<<20))}, "huge.toml"},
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

func TestEveryExampleHasSomethingToShow(t *testing.T) {
	s := serve(t, field())
	for _, example := range must(examples()) {
		if _, body := s.post("route", s.upload(t, example.Scene)); !strings.Contains(body, `"steps":[{`) {
			t.Errorf("%s: %s", example.Title, body)
		}
	}
}
