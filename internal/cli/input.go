package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

// readInput calls read on the file at path, or on standard input for "-", with the name to use in errors.
func readInput[T any](cmd *cobra.Command, path string, read func(name string, r io.Reader) (T, error)) (T, error) {
	if path == "-" {
		return read(inputName(path), cmd.InOrStdin())
	}
	var result T
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		result, err = read(path, interruptible(cmd.Context(), file))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == path {
		err = fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
	}
	return result, err
}

// inputName is what messages call a file.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// interruptible returns a reader of file that fails once ctx is done, even while it waits for input.
func interruptible(ctx context.Context, file *os.File) io.Reader {
	info, err := file.Stat()
	return &interruptibleReader{ctx: ctx, file: file, mayBlock: err != nil || !info.Mode().IsRegular()}
}

type interruptibleReader struct {
	ctx      context.Context
	file     *os.File
	mayBlock bool
	buffer   []byte // an abandoned read must not write to the caller's
}

func (r *interruptibleReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if !r.mayBlock {
		return r.file.Read(p)
	}
	if r.buffer == nil {
		r.buffer = make([]byte, 64<<10)
	}
	var n int
	done := make(chan error, 1)
	buffer := r.buffer[:min(len(p), len(r.buffer))]
	go func() {
		var err error
		n, err = r.file.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// An interruptibleWriter fails once ctx is done, so that Ctrl-C stops a long output.
type interruptibleWriter struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.w.Write(p)
}
