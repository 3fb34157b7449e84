package stress

import (
	"context"
	"time"
)

// A clock counts a hunt's time, and ends a context when it is up.
type clock struct {
	began time.Time
	total time.Duration
	alarm *time.Timer
	stop  context.CancelFunc
}

func (c *clock) start(ctx context.Context, total time.Duration) (context.Context, func()) {
	ctx, c.stop = context.WithCancel(ctx)
	c.began, c.total, c.alarm = time.Now(), total, time.AfterFunc(total, c.stop)
	return ctx, func() {
		c.alarm.Stop()
		c.stop()
	}
}

func (c *clock) elapsed() time.Duration { return time.Since(c.began) }

func (c *clock) left() time.Duration { return c.total - c.elapsed() }

// during holds the alarm while work runs, and counts its time only if it says so.
func (c *clock) during(work func() (counts bool)) {
	c.alarm.Stop()
	if began := time.Now(); !work() {
		c.began = c.began.Add(time.Since(began))
	}
	c.alarm.Reset(c.left())
	if c.left() <= 0 {
		c.stop()
	}
}
