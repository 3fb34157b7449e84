package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestDocs runs the console blocks of each page in order, in a copy of the repository.
// A block has "$ command" lines, each followed by all that it prints; a line "..." stands for any lines.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the docs' commands need sh")
	}
	total := 0
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/README.md"} {
		pages, _ := fs.Glob(os.DirFS(repoRoot), pattern)
		for _, page := range pages {
			text, err := os.ReadFile(filepath.Join(repoRoot, page))
			if err != nil {
				t.Fatal(err)
			}
			commands := consoleCommands(string(text))
			if total += len(commands); len(commands) > 0 {
				t.Run(page, func(t *testing.T) { runPage(t, page, commands) })
			}
		}
	}
	if total == 0 {
		t.Error("found no command in the docs")
	}
}

type docCommand struct {
	line   int
	script string
	output []string
}

func consoleCommands(page string) (commands []docCommand) {
	inBlock := false
	for i, line := range splitLines(page) {
		last := len(commands) - 1
		switch script, isCommand := strings.CutPrefix(line, "$ "); {
		case strings.HasPrefix(line, "```"):
			inBlock = line == "```console"
		case !inBlock:
		case isCommand:
			commands = append(commands, docCommand{line: i + 1, script: script})
		case last >= 0 && strings.HasSuffix(commands[last].script, `\`):
			commands[last].script += "\n" + line
		case last >= 0:
			commands[last].output = append(commands[last].output, line)
		}
	}
	return commands
}

func runPage(t *testing.T, page string, commands []docCommand) {
	dir := copyRepo(t)
	for _, command := range commands {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command.script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "NO_COLOR=1")
		output, err := cmd.CombinedOutput()
		// An error must be spelled out in the page, and never hide behind "...".
		showsError := slices.ContainsFunc(command.output, func(line string) bool { return strings.HasPrefix(line, "overland: ") })
		status := exitStatus(err)
		if !matches(command.output, splitLines(string(output))) || status != exitDone && status != exitAnswerNo && !showsError {
			t.Errorf("%s:%d: $ %s\nexit status %d, printed:\n%s\nthe page has:\n%s",
				page, command.line, command.script, status, output, strings.Join(command.output, "\n"))
		}
	}
}

func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

func matches(want, got []string) bool {
	if len(want) == 0 {
		return len(got) == 0
	}
	if want[0] == "..." {
		return matches(want[1:], got) || len(got) > 0 && matches(want, got[1:])
	}
	return len(got) > 0 && want[0] == got[0] && matches(want[1:], got[1:])
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		want, got string
		same      bool
	}{
		{"a b", "a b", true}, {"a ... d", "a b c d", true}, {"a ...", "a", true},
		{"a", "a b", false}, {"a b", "a", false}, {"... c", "a c d", false},
	} {
		if matches(strings.Fields(c.want), strings.Fields(c.got)) != c.same {
			t.Errorf("matches(%q, %q) is not %v", c.want, c.got, c.same)
		}
	}
}

// copyRepo copies the repository without its history, tools and builds.
func copyRepo(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	err := fs.WalkDir(os.DirFS(repoRoot), ".", func(path string, entry fs.DirEntry, err error) error {
		switch name := entry.Name(); {
		case err != nil || path == ".":
			return err
		case entry.IsDir() && (name[0] == '.' || name == "dist" || name == "node_modules"):
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(filepath.Join(dir, path), 0o755)
		case !entry.Type().IsRegular() || name[0] == '.' || path == "overland":
			return nil
		}
		content, err := os.ReadFile(filepath.Join(repoRoot, path))
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, path), content, 0o644)
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
