package drones

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	maxLogBacklog    = 1 << 20 // bytes
	maxResultBacklog = 64 << 20

	// lastPatience is how long a program that is leaving waits for a reader who is not reading.
	lastPatience = time.Second
)

// backlog is a writer that never waits, so that an unread pipe, or Ctrl-S,
// cannot stop a match. Past its limit it drops whole writes, and later says so.
type backlog struct {
	limit   int
	more    chan struct{}
	drained chan struct{} // closed when the last write is done, or one has failed
	err     error         // to be read after that

	mutex   sync.Mutex
	waiting []byte
	dropped int // lines
}

func newBacklog(out io.Writer, limit int) *backlog {
	b := &backlog{limit: limit, more: make(chan struct{}, 1), drained: make(chan struct{})}
	go func() {
		defer close(b.drained)
		for range b.more {
			if _, b.err = out.Write(b.take()); b.err != nil {
				return
			}
		}
	}()
	return b
}

// Write fails only once the real writer has.
func (b *backlog) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.dropped > 0 || len(b.waiting)+len(p) > b.limit {
		b.dropped += bytes.Count(p, []byte("\n"))
	} else {
		b.waiting = append(b.waiting, p...)
	}
	select {
	case <-b.drained:
		return 0, b.err
	default:
	}
	select {
	case b.more <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (b *backlog) take() []byte {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	text := b.waiting
	if b.dropped > 0 {
		text = fmt.Appendf(text, "[%d lines were dropped while nothing read them]\n", b.dropped)
	}
	b.waiting, b.dropped = nil, 0
	return text
}

// finish follows the last Write. It waits for the reader until ctx ends, and a moment more.
func (b *backlog) finish(ctx context.Context) error {
	close(b.more)
	select {
	case <-b.drained:
		return b.err
	case <-ctx.Done():
		b.waitBriefly()
		return nil // nor would anyone read an error
	}
}

// abandon is finish for a log, which is not worth more than that moment.
func (b *backlog) abandon() {
	close(b.more)
	b.waitBriefly()
}

func (b *backlog) waitBriefly() {
	select {
	case <-b.drained:
	case <-time.After(lastPatience):
	}
}
