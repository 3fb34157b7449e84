// Package safefile writes a file whole or not at all.
package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write saves what write produces at path. If anything fails, a file that was there stays as it was.
// It keeps that file's permissions and follows a symbolic link, even to a file that is not there yet.
func Write(path string, write func(io.Writer) error) error {
	err := save(path, write)
	if err == nil {
		return nil
	}
	// The temporary file's name would only puzzle the user.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func save(path string, write func(io.Writer) error) error {
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(targetOf(path), nil, write)
	}
	if err != nil {
		return err // a read-only file stays, though a rename could get past it
	}
	info, err := old.Stat()
	if err == nil && !info.Mode().IsRegular() {
		// A pipe or a device holds nothing to lose, and must not be replaced.
		return cmp.Or(fill(old, write), old.Close())
	}
	if err := cmp.Or(err, old.Close()); err != nil {
		return err
	}
	return replace(targetOf(path), info, write)
}

// targetOf follows symbolic links to their end, which need not exist. Opening the path has ruled out a loop.
func targetOf(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			// Join would cancel a ".." against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
}

// replace writes beside path and then renames, which is atomic within a folder.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	folder, _ := filepath.Split(path)
	name := fmt.Sprintf("%s.overland-%x.tmp", folder, rand.Uint64())
	// Unlike os.CreateTemp, this gives a new file the permissions that the umask asks for.
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := cmp.Or(fill(file, write), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(name, path)
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
