package process

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	// MaxLogBytes is how much of the end of a program's standard error is kept.
	MaxLogBytes = 64 << 10

	// maxTakenBytes is how much of it TakeLog returns at a time.
	maxTakenBytes = 2 << 10

	readBytes = 8 << 10 // at a time
)

// programLog remembers the end of what comes through a pipe.
type programLog struct {
	pipe  *os.File
	hide  []string
	ended chan struct{}

	mutex  sync.Mutex
	recent []byte
	total  int64
	taken  int64 // the total at the last take
}

// newLog returns a log, and the end of its pipe that a program writes to.
func newLog(hide []string) (*programLog, *os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	l := &programLog{pipe: ours, hide: hide, ended: make(chan struct{})}
	go func() {
		defer close(l.ended)
		l.follow()
	}()
	return l, theirs, nil
}

// close reads what is left, but not for long: a daemon may hold the pipe open.
func (l *programLog) close() {
	select {
	case <-l.ended:
	case <-time.After(exitGrace):
		l.catchUp() // on a busy machine, follow may not have read everything yet
	}
	_ = l.pipe.Close()
}

// add keeps some more bytes. The caller holds the mutex.
func (l *programLog) add(data []byte) {
	if len(l.recent) > 2*MaxLogBytes {
		l.recent = append(l.recent[:0], l.recent[len(l.recent)-MaxLogBytes:]...)
	}
	l.recent = append(l.recent, data...)
	l.total += int64(len(data))
}

// last returns the newest bytes, without what is hidden. The caller holds the mutex.
func (l *programLog) last(bytes int64) string {
	text := string(l.recent[max(int64(len(l.recent))-bytes, 0):])
	for _, hidden := range l.hide {
		text = strings.ReplaceAll(text, hidden, "")
	}
	return text
}

func (l *programLog) take() string {
	l.catchUp()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	fresh := l.total - l.taken
	l.taken = l.total
	return l.last(min(fresh, maxTakenBytes))
}

func (l *programLog) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.total > MaxLogBytes {
		return fmt.Sprintf("[%d earlier bytes were dropped]\n%s", l.total-MaxLogBytes, l.last(MaxLogBytes))
	}
	return l.last(MaxLogBytes)
}
