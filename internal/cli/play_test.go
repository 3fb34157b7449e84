package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/overland/overland/internal/playground"
)

// startPlay runs the command until the test ends, and returns the address that it prints.
func startPlay(t *testing.T, args ...string) string {
	t.Helper()
	printed, out := io.Pipe()
	root := newRootCommand("")
	root.SetArgs(append([]string{"play", "--port", "0", "--no-open"}, args...))
	root.SetOut(out)
	status := make(chan int, 1)
	go func() {
		defer out.Close()
		status <- execute(t.Context(), root)
	}()
	t.Cleanup(func() {
		if got := <-status; got != exitDone {
			t.Errorf("play %v: exit status %d", args, got)
		}
	})
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address)
}

func TestPlayOpensOnWhatItIsGiven(t *testing.T) {
	example := func(name string) string { return filepath.Join(repoRoot, "examples", name) }
	for _, c := range []struct {
		args       []string
		row, rules string
		resource   string
		budget     int
	}{
		{[]string{"--rules", "knight", "--budget", "2"}, "....", "[moves.jump]", "jumps", 2},
		{[]string{example("lake.txt")}, "S...###", "[moves.walk]", "", 0},
		{[]string{example("drone.txt"), "--rules", example("drone.toml"), "--budget", "12"}, "S.....##", "# ", "battery", 12},
	} {
		reply, err := http.Post(startPlay(t, c.args...)+"api/start", "application/json", strings.NewReader("{}"))
		if err != nil {
			t.Fatal(err)
		}
		var opening struct{ Scene playground.Scene }
		err = json.NewDecoder(reply.Body).Decode(&opening)
		reply.Body.Close()
		if s := opening.Scene; err != nil || !strings.HasPrefix(s.Rows[0], c.row) || !strings.Contains(s.Rules, c.rules) || s.Budget[c.resource] != c.budget {
			t.Errorf("play %v opens on %+v, %v", c.args, s, err)
		}
	}
}

func TestPlaySaysWhatIsWrong(t *testing.T) {
	taken, err := url.Parse(startPlay(t))
	if err != nil {
		t.Fatal(err)
	}
	// A command that wrongly starts stops at once.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for want, args := range map[string][]string{
		"--port 0 takes any free port":     {"--port", taken.Port()},
		"from 0 to 65535":                  {"--port", "65536"},
		"needs --budget":                   {"--rules", "fly"},
		`did you mean "fly"`:               {"--rules", "flyy"},
		"no resource":                      {"--budget", "3"},
		"cannot read missing.txt":          {"missing.txt"},
		`no terrain with the symbol "+"`:   {filepath.Join(repoRoot, "examples", "drone.txt")},
		`unexpected argument "second.txt"`: {"first.txt", "second.txt"},
	} {
		root := newRootCommand("")
		root.SetArgs(append([]string{"play", "--no-open"}, args...))
		root.SetOut(cancelOnWrite(cancel))
		if err := root.ExecuteContext(ctx); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("play %v: got %v, want %s", args, err, want)
		}
	}
}

type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}
