package language

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
	"github.com/overland/overland/internal/stress/sandbox"
)

// build skips the test if the language's tools are missing. It checks that nothing is left beside the source.
func build(t *testing.T, p *judge.Problem, name string, source []byte) (*sandbox.Program, error) {
	t.Helper()
	home, dir := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(home, name), source, 0o600); err != nil {
		t.Fatal(err)
	}
	command, err := OfFile(name).Build(t.Context(), p, filepath.Join(home, name), dir)
	if errors.Is(err, ErrNoTool) {
		t.Skip(err)
	}
	if files, _ := os.ReadDir(home); len(files) != 1 {
		t.Errorf("the source's folder now has %v", files)
	}
	if err != nil {
		return nil, err
	}
	program, err := sandbox.New(command, dir)
	if err == nil {
		t.Cleanup(func() { program.Close() })
	}
	return program, err
}

func TestRightSolutionsPassAsTheyAre(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/solutions.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) { // not in parallel: a run would end another test's compiler as its own
			p, _ := judge.Lookup(path.Dir(file.Name))
			program, err := build(t, p, path.Base(file.Name), file.Data)
			if err != nil {
				t.Fatalf("%#v", err)
			}
			samples := p.Samples
			for inputs := gen.New(p, 1); len(samples) < 8 && p.Name != "leetcode3568"; {
				in, err := inputs.Next(t.Context(), len(samples) == 7)
				if err != nil {
					t.Fatal(err)
				}
				samples = append(samples, judge.Sample{Input: string(p.Input(in[0].Case)), Output: p.Answer(in[0].Cost)})
			}
			for _, sample := range samples {
				got, err := program.Run(t.Context(), []byte(sample.Input), sandbox.Limits{Time: time.Minute, Memory: 1 << 30, Output: 1 << 10})
				if err != nil || got.Verdict != sandbox.Finished || strings.TrimSpace(string(got.Stdout)) != sample.Output {
					t.Fatalf("%s: got %q, %s %s, %v; want %s", sample.Input, got.Stdout, got.Verdict, got.Stderr, err, sample.Output)
				}
			}
		})
	}
}

func TestTheCompilersErrorIsKept(t *testing.T) {
	p, _ := judge.Lookup("boj1261")
	for _, l := range languages {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			_, err := build(t, p, "broken"+l.extensions[0], []byte("\n\nthis is ) no program\n"))
			if refused, ok := errors.AsType[*BuildError](err); !ok || !strings.Contains(refused.Output, "3") {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func TestLimitsGoByTheLanguageOfACommand(t *testing.T) {
	p, _ := judge.Lookup("boj2206")
	for command, want := range map[string]time.Duration{"./a.out": 2, "/usr/bin/python3.12": 8, "java": 5, "./pythonic": 2} {
		if got, _ := OfCommand(command).Limits(p); got != want*time.Second {
			t.Errorf("%s: got %v", command, got)
		}
	}
}
