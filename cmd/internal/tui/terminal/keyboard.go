package terminal

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// Requests to a terminal. It ignores those that it does not know.
const (
	pushAllFlags  = "\x1b[>31u" // of the kitty keyboard protocol
	queryFlags    = "\x1b[?u"
	popFlags      = "\x1b[<u"
	clearFlags    = "\x1b[=0u"
	queryIdentity = "\x1b[c" // which every real terminal answers

	markPastesAndFocus   = "\x1b[?2004h\x1b[?1004h"
	unmarkPastesAndFocus = "\x1b[?2004l\x1b[?1004l"
	markConsoleKeys      = "\x1b[?9001h" // win32-input-mode
	unmarkConsoleKeys    = "\x1b[?9001l"
)

const (
	queueLength = 256
	// floodLimit is how long presses may come faster than they are handled.
	// After that they are dropped, so that a Ctrl-C behind them is heard.
	floodLimit = 200 * time.Millisecond
	// maxKeyBytes is the longest read that may be a key rather than more of a paste.
	maxKeyBytes = 16
)

// keyboard reads a terminal. It takes that over from tcell, which knows nothing of key releases.
type keyboard struct {
	events  chan Event
	suspend func() // called for Ctrl-Z

	reportsReleases atomic.Bool
	lastKey         atomic.Pointer[time.Time]
	// mayStillReport says that releases of keys or buttons, or answers about images, may
	// be on their way when we leave. Leaving then takes one more round trip.
	mayStillReport atomic.Bool

	reads      chan []byte
	answers    chan struct{} // to queryIdentity
	pongs      chan struct{} // the same answers, for Local.ping
	closing    chan struct{} // closed once nobody takes events
	endReads   func()
	readsEnded chan struct{} // closed once nothing more will be read

	askedAt    atomic.Pointer[time.Time]
	roundTrip  atomic.Int64  // of the last question answered, as a Duration
	answerWait time.Duration // how long an answer is waited for, beyond the link's known delay

	// These belong to the goroutine of decodeKeys.
	decoder    decoder
	floodSince time.Time // when the queue of events was last empty
}

func newKeyboard(suspend func(), hear func(answer)) *keyboard {
	k := &keyboard{
		events:     make(chan Event, queueLength),
		suspend:    suspend,
		reads:      make(chan []byte),
		answers:    make(chan struct{}, 1),
		pongs:      make(chan struct{}, 1),
		closing:    make(chan struct{}),
		readsEnded: make(chan struct{}),
		answerWait: time.Second,
	}
	k.endReads = sync.OnceFunc(func() { close(k.readsEnded) })
	k.decoder.emit, k.decoder.hear = k.route, hear
	now := time.Now()
	k.lastKey.Store(&now)
	k.askedAt.Store(&now)
	return k
}

// Events is what the user does.
func (k *keyboard) Events() <-chan Event { return k.events }

// ReportsReleases says whether KeyRepeated and KeyReleased events will come.
// It starts false, and changes with a Changed event.
func (k *keyboard) ReportsReleases() bool { return k.reportsReleases.Load() }

// LastKey returns when a key was last pressed, or else when the terminal was opened.
func (k *keyboard) LastKey() time.Time { return *k.lastKey.Load() }

// enterModes asks for releases and a name, and does not wait for the answers. Here and in
// leaveModes, a failed write shows up as a failed read.
func (k *keyboard) enterModes(terminal io.Writer) {
	k.ask(terminal, markPastesAndFocus+markConsoleKeys+pushAllFlags+queryFlags+queryVersion)
}

// leaveModes waits out the answers and reports that are on their way, which would
// otherwise be typed into the shell.
func (k *keyboard) leaveModes(terminal io.Writer) {
	_, _ = io.WriteString(terminal, popFlags+unmarkPastesAndFocus+unmarkConsoleKeys+unreportMouse)
	k.awaitAnswer()
	if k.mayStillReport.Load() {
		k.ask(terminal, clearFlags)
		k.awaitAnswer()
	}
}

// ask sends requests, and a question whose answer shows that they have been dealt with.
func (k *keyboard) ask(terminal io.Writer, requests string) {
	drain(k.answers) // of one that came too late
	drain(k.pongs)
	now := time.Now()
	k.askedAt.Store(&now)
	_, _ = io.WriteString(terminal, requests+queryIdentity)
}

func (k *keyboard) awaitAnswer() {
	limit := k.askedAt.Load().Add(k.answerWait + 2*min(time.Duration(k.roundTrip.Load()), k.answerWait))
	select {
	case <-k.answers:
	case <-k.readsEnded:
	case <-time.After(time.Until(limit)):
	}
}

// feed hands bytes to decodeKeys.
func (k *keyboard) feed(chunk []byte) {
	select {
	case k.reads <- bytes.Clone(chunk):
	case <-k.readsEnded:
	}
}

// decodeKeys turns what is fed into events, until endReads.
func (k *keyboard) decodeKeys() {
	defer k.endReads()
	var givesUp <-chan time.Time
	for {
		select {
		case chunk := <-k.reads:
			wasPasting := k.decoder.pasting
			k.decoder.decode(chunk)
			if wasPasting && k.decoder.pasting && len(chunk) <= maxKeyBytes {
				continue // keys must not keep alive a paste whose end was lost
			}
		case <-givesUp:
			k.decoder.giveUp()
		case <-k.readsEnded:
			return
		}
		givesUp = nil
		if timeout := k.decoder.timeout(); timeout > 0 {
			givesUp = time.After(timeout)
		}
	}
}

// route takes each event from the decoder.
func (k *keyboard) route(event Event) {
	switch event.Kind {
	case identified:
		k.roundTrip.Store(int64(time.Since(*k.askedAt.Load())))
		nudge(k.answers)
		nudge(k.pongs)
	case suspendAsked:
		k.suspend()
	case Changed:
		k.mayStillReport.Store(true)
		k.reportsReleases.Store(k.decoder.releases.reported)
		k.post(event)
	case KeyPressed, KeyRepeated, Pasted, Clicked, Scrolled:
		if event.Kind == Clicked || k.decoder.console.isInUse() { // a release will follow
			k.mayStillReport.Store(true)
		}
		now := time.Now()
		k.lastKey.Store(&now)
		if !k.flooded(now) {
			k.post(event)
		}
	default:
		k.post(event)
	}
}

func (k *keyboard) flooded(now time.Time) bool {
	if len(k.events) == 0 {
		k.floodSince = now
	}
	return len(k.events) == queueLength && now.Sub(k.floodSince) > floodLimit
}

func (k *keyboard) post(event Event) {
	select {
	case k.events <- event:
	case <-k.closing:
	}
}

// nudge leaves a token in a channel with room for one, unless one is there.
func nudge(tokens chan<- struct{}) {
	select {
	case tokens <- struct{}{}:
	default:
	}
}

// drain takes such a token, if one is there.
func drain(tokens <-chan struct{}) {
	select {
	case <-tokens:
	default:
	}
}
