package screen

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/internal/terminal"
)

// HushTime is how long hushed keys must rest. It is longer than the wait before
// a held key starts to repeat.
const HushTime = 700 * time.Millisecond

type hush struct {
	keys  []terminal.Key
	until time.Time
}

// Hush drops the presses and repeats of some keys, until all of them have
// rested for HushTime. Call it when a screen appears by itself, so that a key
// which is still being tapped for the last screen does not answer the new one.
func (l *Loop) Hush(keys ...terminal.Key) {
	l.hush = hush{keys: keys, until: l.Now().Add(HushTime)}
}

func (h *hush) drops(event terminal.Event, now time.Time) bool {
	if !now.Before(h.until) || event.Typed() == "" || !slices.Contains(h.keys, event.Key) {
		return false
	}
	h.until = now.Add(HushTime)
	return true
}
