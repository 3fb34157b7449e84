package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/overland/overland/mapfile"
)

// A counter is a source of queries on the lines from 1 to last.
type counter struct {
	given atomic.Int64
	last  int
	end   error
}

func (c *counter) Read(queries []mapfile.Query) (int, error) {
	n := min(len(queries), c.last-int(c.given.Load()))
	if n == 0 {
		return 0, c.end
	}
	for i := range n {
		queries[i].Line = int(c.given.Add(1))
	}
	return n, nil
}

// A lineSolver answers a query with its line, after calling itself on it.
type lineSolver func(line int) error

func (lineSolver) enter() {}
func (lineSolver) leave() {}

func (s lineSolver) appendAnswer(_ context.Context, buf []byte, query mapfile.Query) ([]byte, error) {
	if err := s(query.Line); err != nil {
		return buf, err
	}
	return append(strconv.AppendInt(buf, int64(query.Line), 10), '\n'), nil
}

func runLines(ctx context.Context, source Source, out io.Writer, jobs int, s lineSolver) error {
	return run(ctx, source, out, jobs, func() solver { return s }, nil)
}

func instant(int) error { return nil }

func linesUpTo(last int) string {
	var text strings.Builder
	for line := range last {
		fmt.Fprintln(&text, line+1)
	}
	return text.String()
}

func TestAnswersComeInOrder(t *testing.T) {
	for _, jobs := range []int{1, 2, 7} {
		for _, count := range []int{0, 1, 50_000} {
			var out strings.Builder
			if err := runLines(t.Context(), &counter{last: count, end: io.EOF}, &out, jobs, instant); err != nil || out.String() != linesUpTo(count) {
				t.Errorf("%d queries on %d jobs: %v, or not in order", count, jobs, err)
			}
		}
	}
}

func TestAllAnswersBeforeTheFirstErrorAreWritten(t *testing.T) {
	broken := errors.New("broken")
	var out strings.Builder
	err := runLines(t.Context(), &counter{last: 9000, end: io.EOF}, &out, 4, func(line int) error {
		if line > 5000 {
			return broken
		}
		return nil
	})
	if failed, ok := errors.AsType[*QueryError](err); !ok || failed.Line != 5001 || !errors.Is(err, broken) || out.String() != linesUpTo(5000) {
		t.Errorf("a failed query gave %v", err)
	}
	out.Reset()
	if err := runLines(t.Context(), &counter{last: 5000, end: broken}, &out, 4, instant); !errors.Is(err, broken) || out.String() != linesUpTo(5000) {
		t.Errorf("a failed read gave %v", err)
	}
}

// The clock in these tests is synctest's, so they measure the sharing of work and not the machine.
func TestUnevenQueriesKeepEveryJobBusy(t *testing.T) {
	const jobs, queries = 4, 20_000
	for name, isSlow := range map[string]func(line int) bool{
		"all in one chunk": func(line int) bool { return line > queries-40 },
		"far apart":        func(line int) bool { return line%(queries/40) == 0 },
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := runLines(t.Context(), &counter{last: queries, end: io.EOF}, io.Discard, jobs, func(line int) error {
				if isSlow(line) {
					time.Sleep(time.Second)
				}
				return nil
			})
			if took := time.Since(start); err != nil || took > (40/jobs+1)*time.Second {
				t.Errorf("%s: 40 queries of a second took %v on %d jobs (%v)", name, took, jobs, err)
			}
		})
	}
}

func TestReadingWaitsForAStuckQuery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		source := &counter{last: 1 << 30}
		var running sync.WaitGroup
		running.Go(func() {
			err := runLines(ctx, source, io.Discard, 2, func(line int) error {
				if line == 1 {
					<-ctx.Done()
				}
				return nil
			})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		})
		synctest.Wait()
		if given := source.given.Load(); given > maxWaitingBytes/bytesPerQuery+maxChunkSize {
			t.Errorf("read %d queries ahead", given)
		}
		cancel()
		running.Wait()
	})
}
