package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// A program that opens /dev/stdin or maps its input does not move the file's offset, but it does change its time of access.

func forgetAccess(file *os.File) { _ = unix.Futimes(int(file.Fd()), make([]unix.Timeval, 2)) }

func wasAccessed(file *os.File) bool {
	var stat unix.Stat_t
	return unix.Fstat(int(file.Fd()), &stat) != nil || stat.Atim.Sec != 0
}
