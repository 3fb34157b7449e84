//go:build unix

package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

// startGroup starts cmd as the leader of a new process group, and returns its id.
func startGroup(cmd *exec.Cmd) (int, error) {
	// The program inherits this limit. Hundreds of crashes must not each write a core file.
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	// Judges give a large stack, and solutions count on it for deep recursion and local arrays.
	var stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) == nil {
		stack.Cur = max(stack.Cur, min(stack.Max, Stack))
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack)
	}
	cmd.SysProcAttr.Setpgid = true
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return cmd.Process.Pid, nil
}

func killGroup(leader int) { _ = syscall.Kill(-leader, syscall.SIGKILL) }

// maxResident returns the most memory that a process held: bytes on macOS, kibibytes elsewhere.
func maxResident(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) //nolint:unconvert // 32 bits on some systems
	}
	return 0
}
