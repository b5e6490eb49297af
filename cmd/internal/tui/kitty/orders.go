package kitty

import (
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/castaways/castaways/render/grid"
)

const (
	// paintWait is how long a frame waits for a new image. One that takes longer joins a later frame.
	paintWait = 25 * time.Millisecond
	// maxOwnPainters lets small images pass a large one, and leaves painters for other terminals.
	maxOwnPainters = 3

	// A guest may have a million pixels painted a second, and be so far ahead of that.
	timePerPixel, maxCredit = time.Microsecond, 256 * time.Second
	leastPixels             = 64 * 64 // that any painting counts as
)

// order is an image that is being fetched from the cache, on a goroutine of its own.
type order struct {
	due       time.Time
	done      chan struct{}
	cancelled chan struct{}
	awaited   atomic.Bool // a frame has gone without it
	sprite                // once it is done
}

func (o *order) isDone() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

// await reports whether the order is done in time. If not, the terminal is woken when it is.
func (o *order) await() bool {
	select {
	case <-o.done:
	case <-time.After(time.Until(o.due)):
		o.awaited.Store(true)
	}
	return o.isDone()
}

// order has just these images on order.
func (s *Stage) order(missing []grid.Image) {
	for picture, o := range s.orders {
		if !slices.Contains(missing, picture) {
			close(o.cancelled)
			delete(s.orders, picture)
		}
	}
	for _, picture := range missing {
		if s.orders[picture] == nil {
			o := &order{due: time.Now().Add(paintWait), done: make(chan struct{}), cancelled: make(chan struct{})}
			s.orders[picture] = o
			key := cacheKey{picture, s.cell, s.dialect}
			s.options.Go(func() { s.fill(o, key) })
		}
	}
}

func (s *Stage) fill(o *order, key cacheKey) {
	select {
	case s.painters <- struct{}{}:
		defer func() { <-s.painters }()
	case <-o.cancelled:
		return
	}
	var painted bool
	if o.sprite, painted = s.options.Cache.get(key); painted && s.options.Guest {
		s.charge(o.bounds)
	}
	close(o.done)
	if o.awaited.Load() {
		s.options.Wake()
	}
}

// charge counts a painting against a guest's credit.
func (s *Stage) charge(bounds image.Rectangle) {
	s.account.Lock()
	defer s.account.Unlock()
	cost := time.Duration(max(pixelsOf(bounds), leastPixels)) * timePerPixel
	owed := max(time.Until(s.paidAt), 0) + cost
	if s.paidAt = time.Now().Add(owed); owed > maxCredit {
		s.options.Fail()
	}
}

func pixelsOf(bounds image.Rectangle) int { return bounds.Dx() * bounds.Dy() }
