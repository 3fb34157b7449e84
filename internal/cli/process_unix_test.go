//go:build unix

package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A pipedBatch is the command answering queries from a pipe that stays open.
type pipedBatch struct {
	*exec.Cmd
	queries io.WriteCloser
	answers io.ReadCloser
	stderr  bytes.Buffer
}

// startPipedBatch returns once the command has answered a first query.
func startPipedBatch(t *testing.T) *pipedBatch {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	b := &pipedBatch{Cmd: exec.CommandContext(ctx, "overland", "batch", filepath.Join(repoRoot, "examples", "lake.txt"), "-")}
	b.queries, _ = b.StdinPipe()
	b.answers, _ = b.StdoutPipe()
	b.Stderr = &b.stderr
	if err := b.Start(); err != nil {
		t.Fatal(err)
	}
	b.ask(t, "0 0 1 1\n", "2\n")
	return b
}

func (b *pipedBatch) ask(t *testing.T, query, want string) {
	t.Helper()
	if _, err := io.WriteString(b.queries, query); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, len(want))
	if _, err := io.ReadFull(b.answers, got); string(got) != want {
		t.Fatalf("%q was answered with %q, %v", query, got, err)
	}
}

func TestBatchAnswersWhileItsInputIsOpen(t *testing.T) {
	b := startPipedBatch(t)
	b.ask(t, "0 0 2 0\r\n\r\n# more to come\n0 0", "2\n")
	b.ask(t, " 0 3\r", "\n3\n") // the empty row gives an empty line
	b.queries.Close()
	if err := b.Wait(); err != nil {
		t.Errorf("%v: %s", err, &b.stderr)
	}
}

func TestInterruptStopsACommandThatWaitsForInput(t *testing.T) {
	b := startPipedBatch(t)
	if err := b.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if status := exitStatus(b.Wait()); status != exitInterrupted || b.stderr.String() != "overland: interrupted\n" {
		t.Errorf("status %d, stderr %q", status, &b.stderr)
	}
}

func TestClosedPipeEndsTheCommandQuietly(t *testing.T) {
	b := startPipedBatch(t)
	b.answers.Close()
	if _, err := io.WriteString(b.queries, "0 0 1 1\n"); err != nil {
		t.Fatal(err)
	}
	if err := b.Wait(); err == nil || !strings.Contains(err.Error(), "broken pipe") || b.stderr.Len() > 0 {
		t.Errorf("ended with %v, stderr %q", err, &b.stderr)
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("no /dev/full here")
	}
	defer full.Close()
	for _, args := range []string{"route lake.txt", "reach lake.txt --json", "batch lake.txt lake.queries", "rules", "rules fly"} {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "overland", strings.Fields(args)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(repoRoot, "examples"), full, &stderr
		if status := exitStatus(cmd.Run()); status != exitError || !strings.Contains(stderr.String(), "no space") {
			t.Errorf("%s: status %d, stderr %q", args, status, &stderr)
		}
	}
}

func TestAPictureThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	picture := filepath.Join(dir, "route.png")
	writeFile(t, picture, "good")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 1; exec overland route examples/lake.txt --out "$0"`, picture)
	cmd.Dir = repoRoot
	output, err := cmd.CombinedOutput()
	kept, _ := os.ReadFile(picture)
	files, _ := os.ReadDir(dir)
	if exitStatus(err) != exitError || !bytes.Contains(output, []byte("cannot write")) || string(kept) != "good" || len(files) != 1 {
		t.Errorf("%v, printed %q, left %d bytes and %d files", err, output, len(kept), len(files))
	}
}
