//go:build !linux

package sandbox

import "os"

// Here /dev/stdin shares the file's offset, so that tells enough.

func forgetAccess(*os.File) {}

func wasAccessed(*os.File) bool { return false }
