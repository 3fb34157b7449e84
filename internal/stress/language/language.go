// Package language turns a solution's source file into a command, with the tools that the user has installed.
package language

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/textfile"
)

// A Language is one that solutions are written in.
type Language struct {
	Name       string
	extensions []string
	// tools can each build or run a source. The first that is installed is used.
	tools []string
	// runners matches the names of the commands that run its programs.
	runners string
	// As judges do, it multiplies a problem's limits and adds some time to start.
	timeFactor, memoryFactor int64
	extraTime                time.Duration
	// readsInput matches a whole program, as against a LeetCode class. It is empty if the language has no driver.
	readsInput string
	build      func(*job) ([]string, error)
}

var languages = []*Language{
	{"C", []string{".c"}, []string{"gcc", "cc", "clang"}, "", 1, 1, 0, "", (*job).buildC},
	{"C++", []string{".cpp", ".cc", ".cxx", ".c++"}, []string{"g++", "c++", "clang++"}, "", 1, 1, 0, `cin\s*>>|\b(scanf|getchar|getline|fgets|fread)\s*\(`, (*job).buildCPP},
	{"Rust", []string{".rs"}, []string{"rustc"}, "", 1, 1, 0, "", (*job).buildRust},
	{"Go", []string{".go"}, []string{"go"}, "go", 2, 2, 0, `os\.Stdin|fmt\.Scan`, (*job).buildGo},
	{"Java", []string{".java"}, []string{"javac"}, "java", 2, 2, time.Second, `System\.in\b`, (*job).buildJava},
	{"JavaScript", []string{".js", ".cjs", ".mjs"}, []string{"node", "nodejs"}, "node(js)?", 3, 2, 2 * time.Second, `stdin|readFileSync`, (*job).buildJavaScript},
	{"Python", []string{".py"}, []string{"python3", "python", "pypy3"}, `(python|pypy|py)[\d.]*`, 3, 2, 2 * time.Second, `\binput\(|stdin|open\(0`, (*job).buildPython},
}

// OfFile returns the language of a source file by its name, or nil.
func OfFile(path string) *Language {
	return find(func(l *Language) bool { return slices.Contains(l.extensions, strings.ToLower(filepath.Ext(path))) })
}

// OfCommand returns the language that a command such as python3 runs, or nil.
func OfCommand(command string) *Language {
	return find(func(l *Language) bool {
		return l.runners != "" && regexp.MustCompile(`(?i)^(`+l.runners+`)(\.exe)?$`).MatchString(filepath.Base(command))
	})
}

func find(wanted func(*Language) bool) *Language {
	if i := slices.IndexFunc(languages, wanted); i >= 0 {
		return languages[i]
	}
	return nil
}

// Limits returns the time and memory that a run of a solution to p may take. A nil language gets those of C++.
func (l *Language) Limits(p *judge.Problem) (time.Duration, int64) {
	if l == nil {
		return p.Time, p.Memory
	}
	return p.Time*time.Duration(l.timeFactor) + l.extraTime, p.Memory * l.memoryFactor
}

// ErrNoTool means that a language's compiler or interpreter is not installed.
var ErrNoTool = errors.New("is not installed, or not on the PATH")

// A BuildError is a source that its compiler refused.
type BuildError struct{ Path, Output string }

func (e *BuildError) Error() string { return e.Path + " does not compile" }

// A job is the building of one source, in a folder of its own.
type job struct {
	ctx             context.Context
	problem         *judge.Problem
	path, dir, tool string
	source          []byte
	// isClass means that the source is a LeetCode solution, which needs a driver.
	isClass bool
}

// Build makes the source at path into a program in dir, which must be an absolute path, and returns the command that runs it there.
func (l *Language) Build(ctx context.Context, p *judge.Problem, path, dir string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	j := &job{ctx: ctx, problem: p, path: path, dir: dir}
	if j.source, err = io.ReadAll(textfile.NewReader(file)); err != nil {
		return nil, err
	}
	for _, tool := range l.tools {
		if j.tool, err = exec.LookPath(tool); err == nil {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot build %s: %s %w", path, l.tools[0], ErrNoTool)
	}
	j.isClass = p.Function != "" && l.readsInput != "" && bytes.Contains(j.source, []byte(p.Function)) &&
		!regexp.MustCompile(l.readsInput).Match(comments.ReplaceAll(j.source, nil))
	if !j.isClass && p.Function != "" && l.readsInput == "" && !bytes.Contains(j.source, []byte("main")) {
		return nil, fmt.Errorf("%s has no main function, which a solution in %s needs: it must read the arguments from standard input", path, l.Name)
	}
	return l.build(j)
}

var comments = regexp.MustCompile(`(?m)//.*|^\s*#.*|(?s:/\*.*?\*/)`)

// write saves a file in the job's folder.
func (j *job) write(name string, text []byte) error {
	return os.WriteFile(filepath.Join(j.dir, name), text, 0o600)
}

// compile runs the tool in the job's folder.
func (j *job) compile(args ...string) error {
	cmd := exec.CommandContext(j.ctx, j.tool, args...)
	cmd.Dir, cmd.WaitDelay = j.dir, time.Second
	output, err := cmd.CombinedOutput()
	if _, refused := errors.AsType[*exec.ExitError](err); refused {
		return &BuildError{j.path, string(output)}
	}
	return err
}

// binary returns where a compiler is to put the program.
func (j *job) binary() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(j.dir, "solution.exe")
	}
	return filepath.Join(j.dir, "solution")
}
