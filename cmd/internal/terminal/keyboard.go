package terminal

import (
	"bytes"
	"io"
	"sync"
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

	mutex      sync.Mutex
	unfinished []byte // the start of a sequence that was split across reads
	loneEscape *time.Timer
}

// releasesEvent says that the terminal has agreed to report releases.
type releasesEvent struct{ tcell.EventTime }

func newKeyboard(tty tcell.Tty, events chan<- tcell.Event) *keyboard {
	k := &keyboard{
		Tty:        tty,
		events:     events,
		classic:    tcell.NewInputProcessor(events),
		identified: make(chan struct{}, 1),
	}
	k.loneEscape = time.AfterFunc(escapeWait, k.pressEscape)
	return k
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

// Read is called by tcell, and leaves it nothing to decode.
func (k *keyboard) Read(buffer []byte) (int, error) {
	n, err := k.Tty.Read(buffer)
	k.decode(buffer[:n])
	return 0, err
}

func (k *keyboard) decode(chunk []byte) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.consume(chunk)
	k.loneEscape.Reset(escapeWait)
}

func (k *keyboard) consume(chunk []byte) {
	k.unfinished = append(k.unfinished, chunk...)
	for n := tokenLength(k.unfinished); n > 0; n = tokenLength(k.unfinished) {
		k.decodeToken(k.unfinished[:n])
		k.unfinished = k.unfinished[n:]
	}
}

func (k *keyboard) pressEscape() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if len(k.unfinished) == 1 && k.unfinished[0] == escape {
		k.decodeToken(k.unfinished)
		k.unfinished = nil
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
