package web

import (
	"context"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

const (
	// heartbeat is how often a page is sent an empty cue. Its script cannot see the pings.
	heartbeat        = time.Second
	maxWaitingSounds = 8
)

// cue is what a page is told beside its picture. At most one field is set.
type cue struct {
	Controls *screen.Controls `json:"controls,omitempty"`
	Sound    screen.Sound     `json:"sound,omitempty"`
	Farewell string           `json:"farewell,omitempty"`
}

// window is a stream that is also a [screen.Page].
type window struct {
	*terminal.Stream
	controls    atomic.Pointer[screen.Controls]
	controlsDue chan struct{}
	sounds      chan screen.Sound
}

func newWindow(stream *terminal.Stream) *window {
	return &window{
		Stream: stream, controlsDue: make(chan struct{}, 1), sounds: make(chan screen.Sound, maxWaitingSounds),
	}
}

// ReportsReleases needs no question: every browser does.
func (w *window) ReportsReleases() bool { return true }

// Offer implements screen.Page.
func (w *window) Offer(controls screen.Controls) {
	if !reflect.DeepEqual(w.controls.Swap(&controls), &controls) && len(w.controlsDue) == 0 {
		w.controlsDue <- struct{}{}
	}
}

// Play drops a sound that would come late.
func (w *window) Play(sound screen.Sound) {
	select {
	case w.sounds <- sound:
	default:
	}
}

func (w *window) sendCues(ctx context.Context, conn *websocket.Conn) {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for {
		var next cue
		select {
		case <-w.controlsDue:
			next.Controls = w.controls.Load()
		case next.Sound = <-w.sounds:
		case <-beat.C:
		case <-ctx.Done():
			return
		}
		_ = wsjson.Write(context.WithoutCancel(ctx), conn, next) // a failed write shows up as a failed read
	}
}
