package terminal

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/kitty"
)

// The largest picture that a Stream draws. A larger window shows it in its corner.
const (
	maxStreamWidth  = 320
	maxStreamHeight = 100
)

// The size that is assumed of a window that gives none.
const (
	defaultWidth  = 80
	defaultHeight = 24
)

// A Stream takes keys in reads of a limited size and rate, which bounds how often a flood can have it draw.
const (
	streamReadBytes = 1024
	streamReadGap   = 5 * time.Millisecond
)

// Link leads to a distant terminal in raw mode. Its owner closes it, which must end all calls.
type Link interface {
	io.ReadWriter
	// Ping returns once all that was written before it has arrived.
	Ping() error
}

// StreamOptions describe a distant terminal.
type StreamOptions struct {
	Width, Height int
	// Abilities with a Cell are taken at their word. Otherwise the terminal is asked whether it shows images.
	// Either way it may report another size of cell at any time, as CSI 6 ; height ; width t.
	Abilities tui.Abilities
	Cache     *Cache // may be nil
	// Page is for a web page. Its images are sent in a briefer form, and it keeps them however slow the link is.
	Page bool
}

// Cache is what streams share to save time and memory. The zero value is ready.
type Cache struct {
	matcher colorMatcher
	grids   sync.Pool
	images  kitty.Cache
}

// Stream is a terminal at the far end of a link. It reads nothing of the
// process's environment, and handles no signal, so any number can be open.
type Stream struct {
	*keyboard
	*picture

	link      Link
	abilities tui.Abilities
	isPage    bool
	encoder   encoder
	inquiry   *inquiry
	stage     *kitty.Stage

	slow      atomic.Bool
	nextSize  atomic.Pointer[size] // reported, and not yet announced
	changeDue chan struct{}        // has a token when a Changed event is to be sent
	clearDue  atomic.Bool          // the window was resized since the last frame

	painted chan struct{} // closed when the last frame has been written
	failure atomic.Pointer[error]
	tasks   sync.WaitGroup
}

// OpenStream takes over a terminal. Call Restore, close the link, and then call Wait.
func OpenStream(link Link, options StreamOptions) *Stream {
	cache := cmp.Or(options.Cache, new(Cache))
	width, height := boundedSize(options.Width, options.Height)
	s := &Stream{
		picture:   newPicture(width, height, &cache.grids),
		link:      link,
		abilities: options.Abilities,
		isPage:    options.Page,
		changeDue: make(chan struct{}, 1),
		encoder:   encoder{matcher: &cache.matcher},
		painted:   make(chan struct{}),
	}
	s.inquiry = newInquiry(options.Abilities, maxGuestPixels, func() { nudge(s.changeDue) }, s.wake)
	s.stage = kitty.NewStage(kitty.Options{
		Cache: &cache.images, Guest: true, Page: options.Page, Go: s.start, Wake: s.wake, Fail: s.inquiry.giveUp,
	})
	s.keyboard = newKeyboard(func() {}, s.inquiry.hear) // one guest's Ctrl-Z must not stop the process
	for _, task := range []func(){s.decodeKeys, s.read, s.paint, s.announceChanges} {
		s.start(task)
	}
	return s
}

func boundedSize(width, height int) (int, int) {
	if width <= 0 || height <= 0 {
		return defaultWidth, defaultHeight
	}
	return min(width, maxStreamWidth), min(height, maxStreamHeight)
}

// Abilities says what the terminal can show, and whether the link is slow at present.
func (s *Stream) Abilities() tui.Abilities {
	abilities := s.abilities
	abilities.Cell = s.inquiry.cellSize(s.Size())
	if s.slow.Load() {
		abilities.Cell = image.Point{}
		abilities.SlowLink, abilities.Colors = true, min(abilities.Colors, tui.IndexedColors)
	}
	return abilities
}

// Resize reports a new size of the window. Any goroutine may call it, and it never waits.
func (s *Stream) Resize(width, height int) {
	s.nextSize.Store(&size{width, height})
	nudge(s.changeDue)
}

// SetCell reports a new size of a cell, in pixels. Any goroutine may call it.
func (s *Stream) SetCell(cell image.Point) { s.inquiry.hear(answer{cell: cell}) }

// Restore leaves the terminal fit for a shell. It waits for as long as the link blocks.
func (s *Stream) Restore() {
	close(s.closing)
	<-s.painted
	_, _ = s.link.Write(s.stage.Clear())
	s.leaveModes(s.link)
	_, _ = io.WriteString(s.link, leaveScreen) // nothing more can be done for a dead link
	s.endReads()
}

// Wait returns once nothing of the stream is running. Its only error is a panic, with its trace.
func (s *Stream) Wait() error {
	s.tasks.Wait()
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// start runs a task whose panic ends this stream, and not the process.
func (s *Stream) start(task func()) {
	s.tasks.Go(func() {
		defer func() {
			if problem := recover(); problem != nil {
				failure := fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
				s.failure.Store(&failure)
				s.post(Event{Kind: Interrupted})
			}
		}()
		task()
	})
}

func (s *Stream) read() {
	buffer := make([]byte, streamReadBytes)
	for {
		n, err := s.link.Read(buffer)
		if err != nil {
			s.feed(nil) // returns when the last keys have been decoded
			s.endReads()
			s.post(Event{Kind: Interrupted})
			return
		}
		s.feed(buffer[:n])
		time.Sleep(streamReadGap)
	}
}

// announceChanges makes few events of a burst of resizes.
func (s *Stream) announceChanges() {
	const gap = 100 * time.Millisecond
	for {
		select {
		case <-s.changeDue:
			if next := s.nextSize.Swap(nil); next != nil {
				s.inquiry.resized()
				s.resize(boundedSize(next.width, next.height))
				s.clearDue.Store(true)
			}
			s.post(Event{Kind: Changed})
			time.Sleep(gap)
		case <-s.closing:
			return
		}
	}
}

// paint sends the newest frame whenever the link has room for one.
func (s *Stream) paint() {
	defer close(s.painted)
	_, _ = io.WriteString(s.link, enterScreen) // a failed write shows up as a failed read
	s.enterModes(s.link)
	throttle, pongs := newThrottle(s.isPage), make(chan struct{}, 1)
	heartbeat := time.NewTicker(idlePingGap / 2)
	defer heartbeat.Stop()

	frameWaits := false
	for {
		now := time.Now()
		if allowance := throttle.allowance(now); frameWaits && allowance > 0 {
			frameWaits = false
			throttle.wrote(s.writeFrame(allowance))
		}
		if padding, due := throttle.startPing(time.Now()); due {
			s.ping(padding, pongs)
		}
		select {
		case <-s.pending:
			frameWaits = true
		case <-pongs:
			throttle.finishPing(time.Now())
			if throttle.slowForImages {
				s.inquiry.giveUp()
			}
			if s.slow.Swap(throttle.slow) != throttle.slow {
				nudge(s.changeDue)
			}
		case <-heartbeat.C:
		case <-s.closing:
			return
		}
	}
}

// writeFrame sends what has changed, and stops soon after so many bytes.
func (s *Stream) writeFrame(allowance int) (bytes int, withImage bool) {
	if s.clearDue.Swap(false) {
		s.stale.Store(true)
		bytes, _ = s.link.Write(append(s.stage.Clear(), clearScreen...)) // the window may reach beyond the picture
	}
	can := s.Abilities()
	s.encoder.colors = can.Colors
	text := s.encoder.frame(s.changes(can.Unicode), allowance)
	uploads, moves := s.imageChanges(s.stage, can.Cell)
	frame := s.appendQuestions(s.appendRequests(withImages(text, uploads, moves)), s.inquiry)
	if len(frame) > 0 {
		_, _ = s.link.Write(frame)
	}
	return bytes + len(frame), len(uploads)+len(moves) > 0
}

// ping pads with NUL, which terminals have always ignored.
func (s *Stream) ping(padding int, pongs chan<- struct{}) {
	if padding > 0 {
		_, _ = s.link.Write(make([]byte, padding))
	}
	s.start(func() {
		if s.link.Ping() == nil {
			nudge(pongs)
		}
	})
	if s.Abilities().Images() {
		time.Sleep(time.Millisecond) // an upload that overtook the ping would make the link seem slow
	}
}
