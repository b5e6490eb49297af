package host

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

const (
	outboxLines = 4096
	flushLimit  = 2 * time.Second
)

// Outbox writes lines in the background, so that an output which nobody reads
// stops no round. When too many are waiting, further ones are counted and dropped.
type Outbox struct {
	lines   chan string
	dropped atomic.Int64
	flushed chan struct{}
}

// NewOutbox returns an outbox that keeps its lines until Deliver.
func NewOutbox() *Outbox {
	return &Outbox{lines: make(chan string, outboxLines), flushed: make(chan struct{})}
}

// Add takes a line without its line break. Any goroutine may call it, until Close.
func (o *Outbox) Add(line string) {
	select {
	case o.lines <- line:
	default:
		o.dropped.Add(1)
	}
}

// Deliver starts the writing. Call it once, before Close.
func (o *Outbox) Deliver(w io.Writer) {
	go func() {
		defer close(o.flushed)
		for line := range o.lines {
			if _, err := fmt.Fprintln(w, line); err != nil {
				o.dropped.Add(1)
			}
		}
	}()
}

// Close waits a little for the last lines, and returns how many were lost in all.
func (o *Outbox) Close() (lost int) {
	close(o.lines)
	select {
	case <-o.flushed:
	case <-time.After(flushLimit):
	}
	return int(o.dropped.Load()) + len(o.lines)
}
