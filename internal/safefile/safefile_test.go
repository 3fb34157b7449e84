package safefile

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
		return then
	}
}

func wantFolder(t *testing.T, files int, path, content string) {
	t.Helper()
	got, err := os.ReadFile(path)
	entries, _ := os.ReadDir(".")
	if err != nil || string(got) != content || len(entries) != files {
		t.Errorf("%s holds %.20q (%v), among %d files; want %q among %d", path, got, err, len(entries), content, files)
	}
}

func TestAFailureKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("f", writing("good", nil)); err != nil {
		t.Fatal(err)
	}
	broken := errors.New("broken")
	for _, path := range []string{"f", "new"} {
		if err := Write(path, writing(strings.Repeat("half", 1<<16), broken)); !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
		wantFolder(t, 1, "f", "good")
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions")
	}
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("f", nil, 0o600), os.Symlink("f", "link"), Write("link", writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	wantFolder(t, 2, "f", "new")
	if info, err := os.Stat("f"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestErrorNamesTheUsersPath(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("no/f", writing("", nil)); err == nil || !strings.HasPrefix(err.Error(), "cannot write no/f: ") || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
}

func TestADanglingLinkStays(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	t.Chdir(t.TempDir())
	err := errors.Join(os.MkdirAll("a/b", 0o755), os.Symlink("a/b", "short"), os.Symlink("../../f", "a/b/last"),
		os.Symlink("short/last", "link"), Write("link", writing("new", nil)))
	if err != nil {
		t.Fatal(err)
	}
	wantFolder(t, 4, "f", "new")
	if target, err := os.Readlink("link"); target != "short/last" {
		t.Errorf("the link leads to %q, %v", target, err)
	}
	if err := os.Symlink("loop", "loop"); err != nil || Write("loop", writing("", nil)) == nil {
		t.Errorf("a loop was written through: %v", err)
	}
}
