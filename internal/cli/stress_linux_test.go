package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestStressLeavesNothingRunningAfterASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		idFile := filepath.Join(t.TempDir(), "id")
		cmd := exec.CommandContext(t.Context(), "overland", "stress", "uva1600", "--time", "1m", "--run-time", "30s", "--",
			"sh", "-c", `sleep 30 & echo $! > "$0"; wait`, idFile)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		sleeper := 0
		for began := time.Now(); sleeper == 0 && time.Since(began) < 20*time.Second; time.Sleep(10 * time.Millisecond) {
			text, _ := os.ReadFile(idFile)
			sleeper, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if status := exitStatus(cmd.Wait()); status <= exitAnswerNo {
			t.Errorf("%v: exit status %d", signal, status)
		}
		if sleeper == 0 || !errors.Is(syscall.Kill(sleeper, 0), syscall.ESRCH) {
			t.Errorf("%v: process %d is still there", signal, sleeper)
		}
	}
}
