package sandbox

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// pipes carry a program's output. They are not left to os/exec, whose Wait would not return
// while a descendant of the program still held one open.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

func capture(cmd *exec.Cmd, stdout, stderr io.Writer) (*pipes, error) {
	p := &pipes{}
	for _, to := range []io.Writer{stdout, stderr} {
		r, w, err := os.Pipe()
		if err != nil {
			p.finish()
			return nil, err
		}
		p.readers, p.writers = append(p.readers, r), append(p.writers, w)
		p.copying.Go(func() { _, _ = io.Copy(to, r) })
	}
	cmd.Stdout, cmd.Stderr = p.writers[0], p.writers[1]
	return p, nil
}

// finish reads what is left. It gives up on a pipe held by a process that could not be ended.
func (p *pipes) finish() {
	closeAll := func(files []*os.File) {
		for _, f := range files {
			f.Close()
		}
	}
	closeAll(p.writers)
	giveUp := time.AfterFunc(time.Second, func() { closeAll(p.readers) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readers)
}

// A head keeps the first bytes written to it, and closes full when there are more.
type head struct {
	text       []byte
	limit      int64
	overflowed bool
	full       chan struct{}
}

func (h *head) Write(p []byte) (int, error) {
	room := min(int64(len(p)), h.limit-int64(len(h.text)))
	h.text = append(h.text, p[:room]...)
	if room < int64(len(p)) && !h.overflowed {
		h.overflowed = true
		close(h.full)
	}
	return len(p), nil
}

// A tail keeps the last bytes written to it.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const keep = 4 << 10
	t.text = append(t.text, p[max(0, len(p)-keep):]...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(p), nil
}
