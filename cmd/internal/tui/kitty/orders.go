package kitty

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/castaways/castaways/render/grid"
)

const (
	// paintWait is how long a frame waits for a new image. One that takes longer joins a later frame.
	paintWait = 25 * time.Millisecond
	// maxOwnPainters lets small images pass a large one, and leaves painters for other terminals.
	maxOwnPainters = 3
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

// setOrders orders the missing images that are not on order yet, and cancels all other orders.
func (s *Stage) setOrders(missing []grid.Image) {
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

// fill fetches an order's sprite as soon as the stage has a painter free.
func (s *Stage) fill(o *order, key cacheKey) {
	select {
	case s.painters <- struct{}{}:
		defer func() { <-s.painters }()
	case <-o.cancelled:
		return
	}
	found, painted := s.options.Cache.get(key)
	if painted && s.options.Guest {
		if withinLimit := s.budget.spend(pixelsOf(found.bounds)); !withinLimit {
			s.options.Fail()
		}
	}
	o.sprite = found
	close(o.done)
	if o.awaited.Load() {
		s.options.Wake()
	}
}

// budget limits the painting that one guest causes. It allows a million
// pixels a second, and the guest may be up to maxDebt ahead of that.
type budget struct {
	mutex  sync.Mutex
	paidAt time.Time // when the painting so far will have been paid for
}

const (
	timePerPixel = time.Microsecond
	maxDebt      = 256 * time.Second
	minPixels    = 64 * 64 // that any painting counts as
)

// spend counts a painting, and reports whether the guest is still within the limit.
func (b *budget) spend(pixels int) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	debt := max(time.Until(b.paidAt), 0) + time.Duration(max(pixels, minPixels))*timePerPixel
	b.paidAt = time.Now().Add(debt)
	return debt <= maxDebt
}

func pixelsOf(bounds image.Rectangle) int { return bounds.Dx() * bounds.Dy() }
