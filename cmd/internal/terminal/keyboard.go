package terminal

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// Requests of the kitty keyboard protocol. Other terminals ignore them.
const (
	pushAllFlags  = "\x1b[>31u"
	queryFlags    = "\x1b[?u"
	popFlags      = "\x1b[<u"
	queryIdentity = "\x1b[c" // which every terminal answers
)

const (
	escape           = '\x1b'
	maxSequenceBytes = 64                     // far above any key
	escapeWait       = 50 * time.Millisecond  // after this, a lone escape is the Esc key
	farewellLimit    = 300 * time.Millisecond // longest wait for the last releases
)

// keyboard takes over the reading of a terminal from tcell, which knows nothing
// of key releases. It decodes the kitty keyboard protocol itself and gives all
// other bytes to tcell's decoder, so that both kinds of event stay in order.
type keyboard struct {
	tcell.Tty
	events  chan<- tcell.Event
	classic tcell.InputProcessor

	reportsReleases atomic.Bool
	identified      chan struct{}

	reads      chan []byte   // from tcell's reader to run
	stopped    chan struct{} // closed when run has ended
	unfinished []byte        // the start of a sequence that was split across reads
}

// releasesEvent says that the terminal has agreed to report releases.
type releasesEvent struct{ tcell.EventTime }

func newKeyboard(tty tcell.Tty, events chan<- tcell.Event) *keyboard {
	return &keyboard{
		Tty:        tty,
		events:     events,
		classic:    tcell.NewInputProcessor(events),
		identified: make(chan struct{}, 1),
		reads:      make(chan []byte),
		stopped:    make(chan struct{}),
	}
}

// askForReleases does not wait for the answer, as most terminals give none.
// Here and below, a failed write shows up as a failed read.
func (k *keyboard) askForReleases() { _, _ = io.WriteString(k, pushAllFlags+queryFlags) }

// stopReleases waits out the reports already on their way, which would
// otherwise be typed into the shell.
func (k *keyboard) stopReleases() {
	_, _ = io.WriteString(k, popFlags)
	if k.reportsReleases.Load() {
		_, _ = io.WriteString(k, queryIdentity)
		select {
		case <-k.identified:
		case <-time.After(farewellLimit):
		}
	}
}

// Read is called by tcell, and leaves it nothing to decode. Nor does it decode
// anything itself: tcell cannot restore the terminal from its reader's goroutine.
func (k *keyboard) Read(buffer []byte) (int, error) {
	n, err := k.Tty.Read(buffer)
	select {
	case k.reads <- bytes.Clone(buffer[:n]):
	case <-k.stopped:
	}
	return 0, err
}

// Close is called by tcell after its last Read.
func (k *keyboard) Close() error {
	close(k.reads)
	return k.Tty.Close()
}

// run turns what is read into events, until the keyboard is closed.
func (k *keyboard) run() {
	defer close(k.stopped)
	for {
		var loneEscape <-chan time.Time
		if len(k.unfinished) == 1 && k.unfinished[0] == escape {
			loneEscape = time.After(escapeWait)
		}
		select {
		case chunk, open := <-k.reads:
			if !open {
				return
			}
			k.decode(chunk)
		case <-loneEscape:
			k.decodeToken(k.unfinished)
			k.unfinished = nil
		}
	}
}

func (k *keyboard) decode(chunk []byte) {
	k.unfinished = append(k.unfinished, chunk...)
	for n := tokenLength(k.unfinished); n > 0; n = tokenLength(k.unfinished) {
		k.decodeToken(k.unfinished[:n])
		k.unfinished = k.unfinished[n:]
	}
}

func (k *keyboard) decodeToken(token []byte) {
	if len(token) == 1 && token[0] == escape {
		k.events <- &keyEvent{Event: Event{Kind: KeyPressed, Key: Escape}}
		return
	}
	body, isSequence := bytes.CutPrefix(token, []byte{escape, '['})
	if !isSequence {
		k.classic.ScanUTF8(token)
		return
	}
	params, final := string(body[:len(body)-1]), body[len(body)-1]
	switch isReply := body[0] == '?'; {
	case isReply && final == 'c':
		select {
		case k.identified <- struct{}{}:
		default:
		}
	case isReply && final == 'u':
		k.reportsReleases.Store(grantsReleases(params[1:]))
		k.events <- new(releasesEvent)
	default:
		if key := kittyKey(params, final); key != nil {
			if key.Kind == KeyReleased { // proof enough, should the answer have been lost
				k.reportsReleases.Store(true)
			}
			k.events <- key
		} else {
			k.classic.ScanUTF8(token)
		}
	}
}

// tokenLength returns the length of the character or escape sequence that data
// starts with, or 0 if more of it is still to come. An escape before a letter is
// the Esc key, not Alt: with two people typing, that is the likelier reading.
func tokenLength(data []byte) int {
	switch {
	case !utf8.FullRune(data):
		return 0
	case data[0] != escape:
		_, size := utf8.DecodeRune(data)
		return size
	case len(data) == 1:
		return 0
	case data[1] != '[' && data[1] != 'O':
		return 1
	}
	for i := 2; i < len(data); i++ {
		switch b := data[i]; {
		case b < ' ' || i == maxSequenceBytes:
			return 1 // not a sequence after all
		case b >= '@' || b == '$': // rxvt ends some keys with a dollar
			return i + 1
		}
	}
	return 0
}
