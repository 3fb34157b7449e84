// Package sandbox runs a program on an input, without a shell and under caps on time, memory and
// output, and ends whatever the program started. It guards against mistakes, not against malice:
// the program has the user's rights.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A Verdict is how a run ended.
type Verdict string

// The verdicts. Whether a finished run's output is right is for the caller to say.
const (
	Finished    Verdict = ""
	Crash       Verdict = "crash"
	TimeLimit   Verdict = "time limit"
	MemoryLimit Verdict = "memory limit"
	OutputLimit Verdict = "output limit"
)

// Stack is the most bytes of stack that a program is given, where the system lets this process say.
const Stack = 256 << 20

// Limits are the caps on one run. Memory is resident memory, in bytes: address space that a
// runtime reserves and never touches does not count.
type Limits struct {
	Time           time.Duration
	Memory, Output int64
}

// A Result is what one run did.
type Result struct {
	Verdict Verdict
	// Exit says how a crash ended, such as "exit status 3" or "signal: segmentation fault".
	Exit string
	// Status is the exit status, or -1 after a signal.
	Status int
	// Unread means that the program seems not to have read its input.
	Unread bool
	// Stdout is the output up to its limit, and Stderr the last few kilobytes of the errors.
	Stdout, Stderr []byte
	Time           time.Duration
	// Memory is the most that was seen in use, or 0 if the run was too brief to tell.
	Memory int64
}

// A Program can be run on one input after another.
type Program struct {
	command []string
	dir     string
	// input is a file, not a pipe, as on the judges: fast readers ask for its size or map it.
	input *os.File
}

// oneAtATime lets a run take every process that appears below this one for its own.
var oneAtATime sync.Mutex

// New returns the program that command names, with its arguments, to be run in dir,
// or in the current folder if that is empty. The caller must Close it.
func New(command []string, dir string) (*Program, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		if _, here := os.Stat(command[0]); here == nil && (errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot)) {
			return nil, fmt.Errorf("cannot run %q: write ./%[1]s for the file in this folder, or put its interpreter first", command[0])
		}
		return nil, cannotRun(command[0], err)
	}
	input, err := os.CreateTemp("", "overland-input-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(input.Name()) // so that nothing is left however we end; where that fails, Close does it
	return &Program{command, dir, input}, nil
}

func cannotRun(name string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot run %q: %w", name, err)
}

// Close removes the file that held the inputs.
func (p *Program) Close() error {
	err := p.input.Close()
	_ = os.Remove(p.input.Name())
	return err
}

// Run gives the program an input and waits for it. When Run returns, also with ctx's error,
// the program and what it started have ended.
func (p *Program) Run(ctx context.Context, input []byte, limits Limits) (Result, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	if err := errors.Join(ctx.Err(), p.setInput(input)); err != nil {
		return Result{}, err
	}
	stdout, stderr := &head{limit: limits.Output, full: make(chan struct{})}, &tail{}
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Stdin, cmd.Dir = p.input, p.dir
	output, err := capture(cmd, stdout, stderr)
	if err != nil {
		return Result{}, err
	}
	family, err := start(cmd)
	if err != nil {
		output.finish()
		return Result{}, cannotRun(p.command[0], err)
	}
	result, err := watch(ctx, cmd, family, limits, stdout.full)
	family.end()
	output.finish()

	offset, seekErr := p.input.Seek(0, io.SeekCurrent)
	result.Stdout, result.Stderr = stdout.text, stderr.text
	result.Status, result.Unread = cmd.ProcessState.ExitCode(), seekErr == nil && offset == 0 && !wasAccessed(p.input)
	switch {
	case result.Verdict != Finished:
	case result.Memory > limits.Memory:
		result.Verdict = MemoryLimit
	case stdout.overflowed:
		result.Verdict = OutputLimit
	case !cmd.ProcessState.Success():
		result.Verdict, result.Exit = Crash, cmd.ProcessState.String()
	}
	return result, err
}

func (p *Program) setInput(input []byte) error {
	if _, err := p.input.WriteAt(input, 0); err != nil {
		return err
	}
	_, err := p.input.Seek(0, io.SeekStart)
	defer forgetAccess(p.input)
	return errors.Join(err, p.input.Truncate(int64(len(input))))
}

// watch returns once the program has exited, having killed it if it passed a limit or ctx ended.
func watch(ctx context.Context, cmd *exec.Cmd, family *family, limits Limits, tooMuchOutput <-chan struct{}) (result Result, err error) {
	began := time.Now()
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended
		close(exited)
	}()
	tick := time.NewTicker(pollEvery)
	defer tick.Stop()
	var starved time.Duration // spent waiting for a processor, which is not the program's fault
	for running := true; running && result.Verdict == Finished && err == nil; {
		select {
		case <-exited:
			running = false
		case <-ctx.Done():
			err = ctx.Err()
		case <-tooMuchOutput:
			result.Verdict = OutputLimit
		case <-tick.C:
			memory, waited := family.usage(time.Since(began))
			result.Memory, starved = max(result.Memory, memory), waited
			if result.Memory > limits.Memory {
				result.Verdict = MemoryLimit
			} else if time.Since(began)-starved > limits.Time {
				result.Verdict = TimeLimit
			}
		}
	}
	result.Time = max(0, time.Since(began)-starved)
	select {
	case <-exited:
		if result.Verdict == TimeLimit { // it is this process that was held up, as by Ctrl-Z
			result.Verdict = Finished
		}
	default:
		family.kill()
		_ = cmd.Process.Kill() // in case it has left its group
		<-exited
	}
	result.Memory = max(result.Memory, family.peak(cmd.ProcessState))
	return result, err
}
