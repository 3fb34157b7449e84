package main

import (
	"os"
	"syscall"
)

// peakMemory is an upper bound: a child starts with the mark of its parent.
func peakMemory(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits on some systems
}
