//go:build unix && !linux

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

const pollEvery = 50 * time.Millisecond // each poll runs ps

// A family is a program's process group. A descendant that leaves the group is out of reach.
type family struct{ leader int }

func start(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	leader, err := startGroup(cmd)
	return &family{leader}, err
}

func (f *family) usage(time.Duration) (total int64, starved time.Duration) {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(table)) {
		var group int
		var kibibytes int64
		if _, err := fmt.Sscan(line, &group, &kibibytes); err == nil && group == f.leader {
			total += kibibytes << 10
		}
	}
	return total, 0
}

func (f *family) peak(state *os.ProcessState) int64 {
	if runtime.GOOS == "darwin" {
		return maxResident(state)
	}
	return maxResident(state) << 10
}

func (f *family) kill() { killGroup(f.leader) }

func (f *family) end() { f.kill() }
