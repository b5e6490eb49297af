package terminal

import (
	"encoding/base64"
	"sync/atomic"
)

const (
	bell          = "\a"
	reportMouse   = "\x1b[?1000h\x1b[?1006h" // buttons but no movement, in decimal numbers
	unreportMouse = "\x1b[?1000l\x1b[?1006l"
)

// requests are what is to be asked of a terminal with its next frame. Nobody waits for them to be sent.
type requests struct {
	pending     chan struct{} // has a token when there is something to send
	bellDue     atomic.Bool
	copyDue     atomic.Pointer[string]
	mouseWanted atomic.Bool
	mouseOn     bool // belongs to whoever writes to the terminal
}

// Bell rings the terminal's bell.
func (r *requests) Bell() {
	r.bellDue.Store(true)
	r.wake()
}

// Copy puts a text on the user's clipboard. Some terminals will not, and none says whether it did.
func (r *requests) Copy(text string) {
	r.copyDue.Store(&text)
	r.wake()
}

// ReportMouse turns Clicked and Scrolled events on or off. While they are on, text cannot simply be selected.
func (r *requests) ReportMouse(on bool) {
	if r.mouseWanted.Swap(on) != on {
		r.wake()
	}
}

// wake has whoever writes to the terminal look for something to send.
func (r *requests) wake() { nudge(r.pending) }

// appendRequests adds those that are due.
func (r *requests) appendRequests(out []byte) []byte {
	if r.bellDue.Swap(false) {
		out = append(out, bell...)
	}
	if text := r.copyDue.Swap(nil); text != nil {
		out = append(out, "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(*text))+stringEnd...)
	}
	switch wanted := r.mouseWanted.Load(); {
	case wanted && !r.mouseOn:
		out, r.mouseOn = append(out, reportMouse...), true
	case !wanted && r.mouseOn:
		out, r.mouseOn = append(out, unreportMouse...), false
	}
	return out
}
