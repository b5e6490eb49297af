package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	maxLogBytes    = 1 << 20
	maxResultBytes = 64 << 20

	// lastWait is how long a program that is leaving waits for a reader who is not reading.
	lastWait = time.Second
)

// Backlog is a writer of whole lines that never waits, so that an unread pipe, or Ctrl-S,
// cannot stop a match. Past its limit it drops what it is given. Goroutines may share one.
type Backlog struct {
	limit     int  // of the bytes that wait
	marksGaps bool // a line in the output says where lines were dropped
	stopped   chan struct{}

	mutex   sync.Mutex
	changed *sync.Cond
	waiting []byte
	gap     int // lines dropped since the last delivery
	unsent  int // lines given and not delivered, in all
	closed  bool
	err     error // of the real writer
}

// NewLog returns a backlog for a person to read, which says where it has dropped lines.
func NewLog() *Backlog { return newBacklog(maxLogBytes, true) }

// NewResults returns a larger backlog that adds no line of its own, as a program may be reading it.
func NewResults() *Backlog { return newBacklog(maxResultBytes, false) }

func newBacklog(limit int, marksGaps bool) *Backlog {
	b := &Backlog{limit: limit, marksGaps: marksGaps, stopped: make(chan struct{})}
	b.changed = sync.NewCond(&b.mutex)
	return b
}

// Write fails only once the real writer has.
func (b *Backlog) Write(lines []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.unsent += countLines(lines)
	switch {
	case b.err != nil:
		return 0, b.err
	case b.gap > 0 || len(b.waiting)+len(lines) > b.limit:
		b.gap += countLines(lines)
	default:
		b.waiting = append(b.waiting, lines...)
	}
	b.changed.Signal()
	return len(lines), nil
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// DeliverTo starts writing to out in the background, and returns b. Until then the lines are kept. Call it once.
func (b *Backlog) DeliverTo(out io.Writer) *Backlog {
	go b.deliver(out)
	return b
}

func (b *Backlog) deliver(out io.Writer) {
	defer close(b.stopped)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for b.err == nil {
		if len(b.waiting) == 0 && b.gap == 0 {
			if b.closed {
				return
			}
			b.changed.Wait()
			continue
		}
		text, lines := b.waiting, countLines(b.waiting)
		if b.gap > 0 && b.marksGaps {
			text = fmt.Appendf(text, "[%d lines were dropped while nothing read them]\n", b.gap)
		}
		b.waiting, b.gap = nil, 0

		b.mutex.Unlock()
		_, err := out.Write(text)
		b.mutex.Lock()
		if b.err = err; err == nil {
			b.unsent -= lines
		}
	}
}

// Finish follows the last Write. It waits for the reader until ctx ends, and a moment more.
// It returns how many lines never arrived, and the real writer's error.
func (b *Backlog) Finish(ctx context.Context) (lost int, err error) {
	b.mutex.Lock()
	b.closed = true
	b.changed.Signal()
	b.mutex.Unlock()

	select {
	case <-b.stopped:
	case <-ctx.Done():
	}
	select {
	case <-b.stopped:
	case <-time.After(lastWait):
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.unsent, b.err
}

// Close is Finish for an output that is worth only that moment.
func (b *Backlog) Close() (lost int) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	lost, _ = b.Finish(ctx)
	return lost
}
