package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A progress is a line on standard error that shows how far a job is.
// It is nil, and its methods do nothing, unless standard error is a terminal.
type progress struct {
	bar *progressbar.ProgressBar
}

// newProgress starts a bar that is full at total, or a spinner if total is -1.
func newProgress(cmd *cobra.Command, total int64) *progress {
	if !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	return &progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetWidth(24),
		progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine that draws behind the results
		progressbar.OptionClearOnFinish(),
	)}
}

// show moves the bar to done and puts text beside it. A line that cannot be drawn is no reason to stop.
func (p *progress) show(done int64, text string) {
	if p != nil {
		p.bar.Describe(text)
		_ = p.bar.Set64(done)
	}
}

// clear takes the line off the screen, until the next show.
func (p *progress) clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
