package batch

// One goroutine reads queries in chunks, workers answer them, and the caller writes them out. A chunk
// is sized to take about a millisecond, so that handing it over costs little even when a query takes
// a microsecond. When a chunk turns out slow, workers with nothing else to do join in on it.

import (
	"bufio"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/overland/overland/mapfile"
)

const (
	chunkTime    = time.Millisecond
	maxChunkSize = 1024
	// While the oldest query is unanswered, reading goes on until this much waits behind it.
	maxWaitingBytes  = 16 << 20
	maxWaitingChunks = 8192
	bytesPerQuery    = 64
)

// A solver answers queries for one worker, between enter and leave.
type solver interface {
	enter()
	appendAnswer(ctx context.Context, buf []byte, query mapfile.Query) ([]byte, error)
	leave()
}

// A chunk is some queries in a row. Any worker may claim the next of them.
type chunk struct {
	queries  []mapfile.Query
	answers  [][]byte
	claimed  atomic.Int32
	finished atomic.Int32
	done     chan struct{}

	mu     sync.Mutex
	errs   map[int]error
	weight int64 // its part of pipeline.waiting
}

func (c *chunk) hasUnclaimed() bool { return int(c.claimed.Load()) < len(c.queries) }

type pipeline struct {
	inOrder   chan *chunk             // to the writer
	fresh     chan *chunk             // to the workers
	offers    chan *chunk             // from a busy worker to an idle one
	inHand    []atomic.Pointer[chunk] // by worker
	written   chan struct{}           // wakes the reader
	waiting   atomic.Int64            // bytes read or answered, and not yet written
	chunkSize atomic.Int32
	readErr   error // set before inOrder is closed
}

func run(ctx context.Context, source Source, out io.Writer, jobs int, newSolver func() solver, progress func(answered, line int)) error {
	p := &pipeline{
		inOrder: make(chan *chunk, maxWaitingChunks),
		fresh:   make(chan *chunk, 4*jobs),
		offers:  make(chan *chunk),
		inHand:  make([]atomic.Pointer[chunk], jobs),
		written: make(chan struct{}, 1),
	}
	p.chunkSize.Store(1)
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	go p.read(ctx, source) // not waited for: its input may stay open for ever
	for worker := range jobs {
		workers.Go(func() { p.work(ctx, worker, newSolver()) })
	}
	buffered := bufio.NewWriterSize(out, 64<<10)
	err := p.write(ctx, buffered, progress)
	if flushErr := buffered.Flush(); err == nil {
		err = flushErr
	}
	return err
}

func (p *pipeline) read(ctx context.Context, source Source) {
	defer close(p.inOrder)
	for {
		for p.waiting.Load() > maxWaitingBytes && ctx.Err() == nil {
			select {
			case <-p.written:
			case <-ctx.Done():
			}
		}
		queries := make([]mapfile.Query, p.chunkSize.Load())
		n, err := source.Read(queries)
		if err != nil {
			if !errors.Is(err, io.EOF) {
				p.readErr = err
			}
			return
		}
		c := &chunk{queries: queries[:n], answers: make([][]byte, n), done: make(chan struct{})}
		c.weight = int64(len(queries)) * bytesPerQuery
		p.waiting.Add(c.weight)
		for _, to := range []chan *chunk{p.inOrder, p.fresh} {
			select {
			case to <- c:
			case <-ctx.Done():
				p.readErr = ctx.Err()
				return
			}
		}
	}
}

func (p *pipeline) work(ctx context.Context, worker int, s solver) {
	for ctx.Err() == nil {
		if c := p.take(ctx); c != nil {
			p.inHand[worker].Store(c)
			s.enter()
			p.solve(ctx, c, s)
			s.leave()
			p.inHand[worker].Store(nil)
		}
	}
}

// take returns a chunk of its own for a worker if there is one, and else one to share.
func (p *pipeline) take(ctx context.Context) *chunk {
	select {
	case c := <-p.fresh:
		return c
	default:
	}
	for i := range p.inHand {
		if c := p.inHand[i].Load(); c != nil && c.hasUnclaimed() {
			return c
		}
	}
	select {
	case c := <-p.fresh:
		return c
	case c := <-p.offers:
		return c
	case <-ctx.Done():
		return nil
	}
}

// solve answers those queries of c that no other worker claims first.
func (p *pipeline) solve(ctx context.Context, c *chunk, s solver) {
	start := time.Now()
	buf := make([]byte, 0, 8*len(c.queries))
	solved, size := 0, 0
	for i := int(c.claimed.Add(1)) - 1; i < len(c.queries); i = int(c.claimed.Add(1)) - 1 {
		if i+1 < len(c.queries) {
			select {
			case p.offers <- c:
			default:
			}
		}
		answer, err := s.appendAnswer(ctx, buf, c.queries[i])
		if err != nil {
			c.fail(i, err)
		}
		c.answers[i], buf = answer, answer[len(answer):]
		solved++
		size += len(answer)
	}
	if solved == 0 {
		return
	}
	fitting := chunkTime * time.Duration(solved) / max(time.Since(start), 1)
	p.chunkSize.Store(int32(max(1, min(fitting, 2*time.Duration(p.chunkSize.Load()), maxChunkSize))))

	c.mu.Lock()
	c.weight += int64(size)
	c.mu.Unlock()
	p.waiting.Add(int64(size))
	if int(c.finished.Add(int32(solved))) == len(c.queries) {
		close(c.done)
	}
}

func (c *chunk) fail(i int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.errs == nil {
		c.errs = map[int]error{}
	}
	c.errs[i] = err
}

func (p *pipeline) write(ctx context.Context, out *bufio.Writer, progress func(answered, line int)) error {
	for answered := 0; ; {
		c, err := await(ctx, p.inOrder, out)
		if err != nil {
			return err
		}
		if c == nil {
			return p.readErr
		}
		if _, err := await(ctx, c.done, out); err != nil {
			return err
		}
		for i, answer := range c.answers {
			if err := c.errs[i]; err != nil {
				return &QueryError{Line: c.queries[i].Line, Err: err}
			}
			for range c.queries[i].Gap {
				_ = out.WriteByte('\n') // the next write fails too
			}
			if _, err := out.Write(answer); err != nil {
				return err
			}
		}
		p.waiting.Add(-c.weight)
		select {
		case p.written <- struct{}{}:
		default:
		}
		if answered += len(c.queries); progress != nil {
			progress(answered, c.queries[len(c.queries)-1].Line)
		}
	}
}

// await receives from ch. If that means waiting, it first lets the reader of out have what is ready.
func await[T any](ctx context.Context, ch chan T, out *bufio.Writer) (value T, err error) {
	select {
	case value = <-ch:
		return value, nil
	default:
	}
	if err := out.Flush(); err != nil {
		return value, err
	}
	select {
	case value = <-ch:
		return value, nil
	case <-ctx.Done():
		return value, ctx.Err()
	}
}
