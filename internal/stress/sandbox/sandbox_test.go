package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

// The test binary plays the programs under test: "BINARY play PART ARGS…".
var parts = map[string]func(args []string){
	"echo": func(args []string) {
		info, _ := os.Stdin.Stat()
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%q %s %d", args, input, info.Size())
	},
	"crash": func([]string) {
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 1<<20), "last words")
		os.Exit(3)
	},
	"hang": func([]string) { time.Sleep(time.Minute) },
	"hog": func([]string) {
		hoard := make([]byte, 1<<30)
		for i := 0; i < len(hoard); i += 1024 {
			hoard[i] = 1
		}
		time.Sleep(time.Minute)
	},
	"babble": func([]string) {
		for {
			fmt.Print(strings.Repeat("y\n", 1000))
		}
	},
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "play" {
		parts[os.Args[2]](os.Args[3:])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

var roomy = Limits{Time: 20 * time.Second, Memory: 200 << 20, Output: 1 << 16}

func playing(t *testing.T, part ...string) *Program {
	t.Helper()
	p, err := New(append([]string{os.Args[0], "play"}, part...), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func run(t *testing.T, p *Program, input string, limits Limits) Result {
	t.Helper()
	result, err := p.Run(t.Context(), []byte(input), limits)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestInputIsAFileAndArgumentsSeeNoShell(t *testing.T) {
	p := playing(t, "echo", "$HOME; *")
	for _, input := range []string{"a longer input", "short"} {
		want := fmt.Sprintf(`["$HOME; *"] %s %d`, input, len(input))
		if got := run(t, p, input, roomy); got.Verdict != Finished || string(got.Stdout) != want {
			t.Errorf("got %q, %q; want %q", got.Verdict, got.Stdout, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	if got := run(t, playing(t, "crash"), "", roomy); got.Verdict != Crash || got.Exit != "exit status 3" ||
		len(got.Stderr) > 4<<10 || !strings.HasSuffix(string(got.Stderr), "last words") {
		t.Errorf("crash: %q, %q, %d bytes of errors", got.Verdict, got.Exit, len(got.Stderr))
	}
	brief := roomy
	brief.Time = 200 * time.Millisecond
	if got := run(t, playing(t, "hang"), "", brief); got.Verdict != TimeLimit || got.Time < brief.Time || got.Time > 5*time.Second {
		t.Errorf("hang: %q after %v", got.Verdict, got.Time)
	}
	if got := run(t, playing(t, "hog"), "", roomy); got.Verdict != MemoryLimit {
		t.Errorf("hog: %q with %d bytes", got.Verdict, got.Memory)
	}
	if got := run(t, playing(t, "babble"), "", roomy); got.Verdict != OutputLimit || int64(len(got.Stdout)) != roomy.Output {
		t.Errorf("babble: %q with %d bytes", got.Verdict, len(got.Stdout))
	}
}

func TestCancellingIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := playing(t, "hang").Run(ctx, nil, roomy); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAProgramThatCannotStart(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("main.py", nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"./missing": `cannot run "./missing"`, "main.py": "put its interpreter first"} {
		if _, err := New([]string{name}, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
