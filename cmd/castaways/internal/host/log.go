package host

import (
	"sync"

	"golang.org/x/time/rate"
)

// How many lines of one kind are logged: at once, and then each second.
const (
	logBurst     = 200
	logPerSecond = 1
)

// limitedLog keeps strangers from filling the disk with the lines that they cause. Each
// format has its own allowance, so that a flood of one kind of line hides no other.
type limitedLog struct {
	write func(format string, args ...any)

	mutex sync.Mutex
	kinds map[string]*lineKind // by format
}

type lineKind struct {
	allowance *rate.Limiter
	leftOut   int
}

func limitLog(write func(format string, args ...any)) func(format string, args ...any) {
	return (&limitedLog{write: write, kinds: map[string]*lineKind{}}).logf
}

func (l *limitedLog) logf(format string, args ...any) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	kind := l.kinds[format]
	if kind == nil {
		kind = &lineKind{allowance: rate.NewLimiter(logPerSecond, logBurst)}
		l.kinds[format] = kind
	}
	if !kind.allowance.Allow() {
		kind.leftOut++
		return
	}
	if kind.leftOut > 0 {
		format, args = format+" (lines like this that were left out: %d)", append(args, kind.leftOut)
	}
	kind.leftOut = 0
	l.write(format, args...)
}
