package render

import (
	"bytes"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/overland/overland"
)

func TestColoursFollowTheEnvironment(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a Windows console's colours follow its version")
	}
	none, basic, full := Terminal{}, Terminal{Color: true, Basic: true}, Terminal{Color: true}
	for _, c := range []struct {
		environment    string
		terminal, pipe Terminal
	}{
		{"", none, none},
		{"TERM=dumb", none, none},
		{"TERM=screen", basic, none},
		{"TERM=tmux", basic, none},
		{"TERM=xterm", basic, none},
		{"TERM=linux", basic, none},
		{"TERM=tmux-256color", full, none},
		{"TERM=screen COLORTERM=truecolor", full, none},
		{"TERM=xterm-256color CI=false", full, none},
		{"TERM=xterm-256color NO_COLOR=1", none, none},
		{"TERM=xterm-256color CLICOLOR=0", none, none},
		{"TERM=xterm-256color CLICOLOR_FORCE=0", full, none},
		{"TERM=xterm-256color CLICOLOR_FORCE=1", full, full},
		{"CLICOLOR_FORCE=1", basic, basic},
		{"CLICOLOR_FORCE=1 NO_COLOR=1", none, none},
	} {
		for _, setting := range strings.Fields("TERM= COLORTERM= CI= NO_COLOR= CLICOLOR= CLICOLOR_FORCE= GOOGLE_CLOUD_SHELL= " + c.environment) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
		}
		if terminal, pipe := colorsFor(true), TerminalOf(new(bytes.Buffer)); terminal != c.terminal || pipe != c.pipe {
			t.Errorf("%s: got %+v on a terminal and %+v in a pipe", c.environment, terminal, pipe)
		}
	}
}

func TestABasicTerminalGetsOnlySixteenColours(t *testing.T) {
	f := finderOf(overland.Fly(3), "S.##G")
	basicCode := regexp.MustCompile(`\x1b\[(([012]|([349]|10)[0-7]);?)+m`)
	for _, picture := range []Picture{routePicture(t, f), Reach(f, must(f.Reach(t.Context(), overland.Query{})))} {
		var out strings.Builder
		err := picture.Text(&out, Terminal{Color: true, Basic: true})
		if err != nil || !strings.Contains(out.String(), "97;4") || strings.Contains(basicCode.ReplaceAllString(out.String(), ""), "\x1b") {
			t.Errorf("got %q, %v", &out, err)
		}
	}
}
